"""The forms that set a tournament up and run it."""

from dataclasses import replace
from typing import Any

from wtforms import Field, SelectMultipleField, StringField, ValidationError
from wtforms.validators import InputRequired
from wtforms.widgets import HiddenInput, TextArea

from scorekeeper.scoring import Refusal, Rules
from scorekeeper.scoring.game import check_total
from scorekeeper.scoring.refusal import Text
from scorekeeper.scoring.text import MAX_TITLE, clean_name, name_key
from scorekeeper.storage.models import StoredGame, StoredTournament
from scorekeeper.storage.tournaments.tournaments import TournamentTicket
from scorekeeper.tournament.facts import USUAL_ROUNDS, Tournament, check_players, check_rounds, check_series

from ..common.base_forms import OnceForm, RevisionForm
from ..common.fields import ButtonField, ChoiceField, CodeField, NameField, SeatList, TextField, WholeField, at_field
from ..common.i18n import _, _l
from ..play.setup.rules_forms import Control, RulesFields

USUAL_SERIES = 3


class ChangeForm(OnceForm):
    """A form that changes a tournament, and names the version that its page showed. With no more fields, a button."""

    seen = CodeField()

    def __init__(self, stored: StoredTournament, **options: Any) -> None:
        super().__init__(seen=stored.version, **options)
        self.stored, self.ticket = stored, TournamentTicket(self.seen.data or stored.version, self.digest)

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        self.seen.data, self.seen.raw_data = self.stored.version, None  # The page will show it as it now stands.


class SettingsFields(RulesFields):
    title = TextField(_l("Title"), most=MAX_TITLE)
    series = WholeField(_l("Series"), [InputRequired(_l("Enter the number of series."))], default=USUAL_SERIES)
    rounds = WholeField(_l("Rounds for each player in a series"), default=USUAL_ROUNDS)
    table_size = ChoiceField(_l("Tables"), words={"3": _l("Of three"), "4": _l("Of four")})
    ranking = ChoiceField(_l("Rank first by"), words={"points": _l("Place points"), "totals": _l("Sum of totals")})
    refresh = ButtonField()

    def validate_series(self, field: Field) -> None:
        with at_field():
            check_series(field.data)

    def validate_rounds(self, field: Field) -> None:
        with at_field():
            check_rounds(USUAL_ROUNDS if field.data is None else field.data)

    @property
    def sections(self) -> dict[str, list[Control]]:
        """Return the rules' controls, less the round limit, which the tournament sets, and the rules for two."""
        return {
            section: [each for each in controls if each is not self["round_limit"] and each.setting.players != 2]
            for section, controls in super().sections.items()
        }

    @property
    def settings(self) -> dict[str, Any]:
        """Return the settings as keyword arguments for `Tournament`."""
        return {
            "title": self.title.data or _("Tournament"),
            "rules": replace(self.rules(), round_limit=0),
            "rounds_each": self.rounds.data or USUAL_ROUNDS,
            "table_size": int(self.table_size.data or 3),
            "totals_first": self.ranking.data == "totals",
        }


class NewTournamentForm(SettingsFields, OnceForm):
    players = StringField(_l("Players, a name to a line"), widget=TextArea())
    known = SelectMultipleField(validate_choice=False)
    group = WholeField(name="table", widget=HiddenInput())

    def __init__(self, last: Rules) -> None:
        super().__init__()
        self.start_from(replace(last, round_limit=0))

    def validate_players(self, field: Field) -> None:
        if "," in (field.data or "") and len(field.data.strip().splitlines()) == 1:
            raise ValidationError(_("Put each name on a line of its own."))
        with at_field():
            check_players(self._names())

    def _names(self) -> tuple[str, ...]:
        """Return the names that are typed, and then those that are ticked and not typed too."""
        typed = []
        for number, line in enumerate((self.players.data or "").splitlines(), 1):
            try:
                typed += [clean_name(line.replace("\t", " "))] if name_key(line) else []
            except Refusal as refusal:
                raise refusal.within(Text("line %(number)s", number=number)) from None
        keys = set(map(name_key, typed))
        return (*typed, *(clean_name(name) for name in self.known.data or () if name_key(name) not in keys))

    def tournament(self) -> Tournament:
        return Tournament(players=self._names(), **self.settings)


class SettingsForm(SettingsFields, ChangeForm):
    def __init__(self, stored: StoredTournament) -> None:
        facts = stored.facts
        super().__init__(
            stored=stored,
            title=facts.title,
            series=len(facts.draw),
            rounds=facts.rounds_each,
            table_size=str(facts.table_size),
            ranking="totals" if facts.totals_first else "points",
        )
        self.start_from(facts.rules)


class PlayerForm(ChangeForm):
    name = NameField(_l("Name"), [InputRequired(_l("A player needs a name."))])


class SwapForm(ChangeForm):
    one = NameField(_l("Player"), [InputRequired(_l("Choose two different players."))])
    other = NameField(_l("Swaps with"), [InputRequired(_l("Choose two different players."))])


class NextStageForm(ChangeForm):
    """A form that starts a series or finishes the tournament, and says what to do with unfinished tables."""

    unfinished = ChoiceField(words=["leave", "end"])

    @property
    def end_unfinished(self) -> bool | None:
        return None if self.unfinished.data is None else bool(self.unfinished.data == "end")


def _a_total(form: "TotalsForm", field: Field) -> None:
    if field.data is None and field in form.shown:
        raise ValidationError(_("Enter this total, even if it is 0."))
    with at_field():
        check_total(field.data)


class TotalsForm(RevisionForm):
    totals = SeatList(WholeField(validators=[_a_total]))

    def __init__(self, stored: StoredGame) -> None:
        super().__init__(stored, totals=stored.game.totals)

    @property
    def shown(self) -> list[Field]:
        return list(self.totals)[: self.game.seating.sides]
