"""The forms that set a tournament up and run it."""

from dataclasses import replace
from typing import Any

from wtforms import Field, SelectMultipleField, ValidationError
from wtforms.validators import InputRequired

from scorekeeper.formats import name_list
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.text import MAX_TITLE, clean_name
from scorekeeper.storage.models import StoredGame, StoredTournament
from scorekeeper.storage.tournaments.tournaments import TournamentTicket
from scorekeeper.tournament.facts import USUAL_ROUNDS, check_rounds, check_series

from ..common.base_forms import Form, OnceForm, RevisionForm
from ..common.fields import (
    ButtonField,
    ChoiceField,
    CodeField,
    FlagField,
    NameField,
    SeatList,
    TextField,
    WholeField,
    at_field,
)
from ..common.i18n import _, _l
from ..history.result_forms import a_total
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


class ArrivalForm(PlayerForm):
    def validate_name(self, field: Field) -> None:
        """Read the name as a line of a pasted list."""
        found = name_list.read(field.data).names
        if len(found) != 1:
            raise ValidationError(_("Add one person at a time."))
        field.data = found[0]


class CorrectionForm(PlayerForm):
    new = NameField(_l("Name"), [InputRequired(_l("A player needs a name."))])
    person = ChoiceField(words=["same", "other"])

    @property
    def is_same(self) -> bool | None:
        return None if self.person.data is None else bool(self.person.data == "same")


class WishesForm(PlayerForm):
    stays = WholeField(name="table")
    apart = SelectMultipleField(validate_choice=False)

    @property
    def others(self) -> list[str]:
        return [clean_name(name) for name in self.apart.data or () if name]


class StrayForm(Form):
    game = CodeField()
    drop = ButtonField()


class SwapForm(ChangeForm):
    one = NameField(_l("Player"), [InputRequired(_l("Choose two different players."))])
    other = NameField(_l("Swaps with"), [InputRequired(_l("Choose two different players."))])


class NextStageForm(ChangeForm):
    """A form that starts a series or finishes the tournament, and says what to do with unfinished tables."""

    unfinished = ChoiceField(words=["leave", "end"])

    @property
    def end_unfinished(self) -> bool | None:
        return None if self.unfinished.data is None else bool(self.unfinished.data == "end")


def _entered(form: "TotalsForm", field: Field) -> None:
    left = form.left[form.totals.entries.index(field)].data
    if field.data is None and field in form.shown and not left:
        raise ValidationError(_("Enter this total, even if it is 0."))


class TotalsForm(RevisionForm):
    totals = SeatList(WholeField(validators=[_entered, a_total]))
    left = SeatList(FlagField())

    def __init__(self, stored: StoredGame) -> None:
        super().__init__(stored, totals=stored.game.totals)

    @property
    def shown(self) -> list[Field]:
        return list(self.totals)[: self.game.seating.sides]

    @property
    def handed_in(self) -> list[int | None]:
        return [None if left.data else total.data for total, left in zip(self.shown, self.left, strict=False)]
