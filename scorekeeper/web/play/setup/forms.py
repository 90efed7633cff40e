"""The forms that set a game up, and those that change its start or end it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import wtforms
from wtforms import Field, FormField, StringField, ValidationError
from wtforms.validators import Optional, Regexp
from wtforms.widgets import HiddenInput

from scorekeeper.scoring import Game, Refusal, Rules, Start
from scorekeeper.scoring.game import check_barrel_rounds, check_game, check_players, check_start
from scorekeeper.scoring.seating import PAIRS, Seating
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import Form, OnceForm, RevisionForm
from ...common.fields import (
    SEATS,
    ButtonField,
    ChoiceField,
    CodeField,
    FlagField,
    NameField,
    PickField,
    SeatList,
    WholeField,
    at_field,
)
from ...common.i18n import _, _l, say
from .paper_forms import PaperRoundsField
from .rules_forms import RulesFields


class StartFields(wtforms.Form):
    """One side's total and counts, carried over from paper."""

    Meta = Form.Meta

    total = WholeField(_l("Total"))
    zeros = WholeField(_l("Zeros"))
    barrel_rounds = WholeField(_l("Barrel rounds used"))
    falls = WholeField(_l("Falls"))
    concessions = WholeField(_l("Concessions"))


def _starts(start: SeatList, seats: Iterable[int]) -> tuple[Start, ...]:
    return tuple(Start(**{name: count or 0 for name, count in start[seat].data.items()}) for seat in seats)


def _check_counts(start: SeatList, seats: Iterable[int], rules: Rules) -> None:
    """Check each starting count by itself, so that an error marks its own cell."""
    for seat in (start[each] for each in seats):
        for count in (each for each in seat if each.data):
            try:
                check_start(Start(**{count.short_name: count.data}), rules)
                if count.short_name == "barrel_rounds" and not seat.total.errors:
                    check_barrel_rounds(Start(total=seat.total.data or 0, barrel_rounds=count.data), rules)
            except Refusal as refusal:
                count.errors.append(say(refusal))
                start.errors = [*start.errors, seat.errors]


class PlayersFields(Form):
    """Two to four names. A seat between them may be left empty."""

    players = SeatList(NameField())

    @property
    def seat_names(self) -> list[str]:
        return [_("Player %(number)s", number=seat + 1) for seat in SEATS]

    @property
    def taken(self) -> list[int]:
        return [seat for seat in SEATS if self.players[seat].typed]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.players[seat].data for seat in self.taken)

    def validate_players(self, field: SeatList) -> None:
        if field.errors:
            return
        if len(self.taken) < 2:
            raise ValidationError(_("Enter at least two names."))
        with at_field():
            check_players(self.names)


GAME_CODE = Regexp(r"[0-9a-f]{12}\Z", message=_l("The request could not be read. Go back and try again."))


class SeatsFields(PlayersFields):
    """The names round the table, the dealer, and how four play."""

    first_dealer = PickField(_l("Dealer"))
    pairs = FlagField()  # Hidden and ignored with fewer than four players.
    add = StringField()  # Without JavaScript, a known name's button posts the form only to get it back filled in.

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        empty = [name for name in self.players if not name.typed.strip()]
        if self.add.data and empty:
            empty[0].raw_data = [self.add.data]

    @property
    def seat_labels(self) -> list[str]:
        """Return each seat's name, or for an empty seat its number."""
        return [name.typed or blank for name, blank in zip(self.players, self.seat_names, strict=True)]

    @property
    def seating(self) -> Seating:
        return PAIRS if self.pairs.data and len(self.taken) == PAIRS.players else Seating(len(self.taken))

    @property
    def dealer(self) -> int:
        """Return the dealer's place among the seats that are taken."""
        return self.taken.index(self.first_dealer.data) if self.first_dealer.data in self.taken else 0

    def validate_first_dealer(self, field: Field) -> None:
        if field.data and field.data not in self.taken:
            raise ValidationError(_("The dealer must be one of the players."))

    def is_seated(self, name: str) -> bool:
        return any(name_key(each.typed) == name_key(name) for each in self.players)


class NewGameForm(SeatsFields, PaperRoundsField, RulesFields, OnceForm):
    start = SeatList(FormField(StartFields))
    group = WholeField(name="table", widget=HiddenInput())
    code = CodeField(
        validators=[Optional(), GAME_CODE]
    )  # The script chooses it, and can go on alone if no reply comes.
    refresh = ButtonField()  # Like `add`, it only fills the form in.

    def __init__(self, last: Rules, **options: Any) -> None:
        super().__init__(**options)
        self.start_from(last)

    @property
    def only_filling_in(self) -> bool:
        return self.add.data is not None or self.refresh.pressed

    @property
    def sides(self) -> list[int]:
        """Return the form's seats that have a starting total. In pairs, those are the first two."""
        return self.taken[: self.seating.sides]

    def validate_start(self, field: SeatList) -> None:
        if any(start != Start() for start in _starts(field, set(SEATS) - set(self.sides))):
            raise ValidationError(
                _("A pair has one total. Enter the two totals in the first two columns.")
                if self.seating.pairs
                else _("A total is carried over for a seat with no name.")
            )
        with suppress(Refusal):  # Rules that do not fit together become the form's error, in `game`.
            _check_counts(field, self.sides, self.rules())

    def validate_rounds_before(self, field: Field) -> None:
        with suppress(Refusal):
            self.check_rounds_before(self.rules(), _starts(self.start, self.sides))

    def game(self) -> Game:
        game = Game(
            players=self.names,
            rules=self.rules(),
            first_dealer=self.dealer,
            start=_starts(self.start, self.sides),
            pairs=self.seating.pairs,
            rounds_before=self.rounds_before.data or 0,
        )
        check_game(game)
        return game

    @property
    def from_paper(self) -> bool:
        return bool(self.rounds_before.typed) or any(count.typed for seat in self.start for count in seat)


class StartForm(PaperRoundsField, RevisionForm):
    start = SeatList(FormField(StartFields))

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        starts = [{name: count or None for name, count in asdict(each).items()} for each in stored.game.start]
        super().__init__(stored=stored, start=starts, rounds_before=stored.game.rounds_before or None, **options)

    def validate_start(self, field: SeatList) -> None:
        _check_counts(field, range(self.game.seating.sides), self.game.rules)

    def validate_rounds_before(self, field: Field) -> None:
        self.check_rounds_before(self.game.rules, self.starts(), known=self.game.rounds_before)

    def starts(self) -> tuple[Start, ...]:
        return _starts(self.start, range(self.game.seating.sides))


class EndForm(RevisionForm):
    winner = ChoiceField(words=["highest", "none"])
