"""The forms for a game's title, date and note, and for a past result, which has totals and no rounds."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Field, ValidationError
from wtforms.validators import InputRequired
from wtforms.widgets import HiddenInput

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Game, Refusal
from scorekeeper.scoring.game import FOUR_IN_PAIRS, check_game, check_total
from scorekeeper.scoring.seating import PAIRS
from scorekeeper.scoring.sheet import highest
from scorekeeper.scoring.text import MAX_TITLE
from scorekeeper.scoring.validity import ONE_FOR_EACH_PAIR
from scorekeeper.storage.games import continuations, details, games
from scorekeeper.storage.games.change_kinds import Change, SetDateAndNote, SetTitle
from scorekeeper.storage.games.conflicts import Stale
from scorekeeper.storage.games.details import Date
from scorekeeper.storage.models import StoredGame, moment, noon
from scorekeeper.storage.reports import evenings

from ..common.base_forms import AnyRevisionForm, Form, OnceForm, QueryForm, RevisionForm
from ..common.fields import (
    SEATS,
    ButtonField,
    ChoiceField,
    CodeField,
    DayField,
    FlagField,
    NoteField,
    SeatList,
    TextField,
    WholeField,
    at_field,
)
from ..common.i18n import _, _l, start_day, this_evening, zone
from ..play.setup.forms import PlayersFields
from ..play.sheet.wording import winners_line

_EARLIEST = noon(date(1900, 1, 1)) - 12 * 3600
"""The earliest time that a game file can hold."""


class DetailsFields(Form):
    title = TextField(_l("Title (optional)"), most=MAX_TITLE)
    day = DayField(_l("Date"), [InputRequired(_l("Enter the date."))], name="date")
    shown = DayField(widget=HiddenInput())  # The date that the form opened with.
    note = NoteField(_l("Note (optional)"))

    dated: StoredGame | None = None
    """The game whose date is being corrected."""

    @property
    def _keeps_the_date(self) -> bool:
        """Return whether the date is as it was shown. The reader's zone, and so the date, may have changed since."""
        return self.dated is not None and self.day.data in (self.shown.data, start_day(self.dated))

    def validate_day(self, field: Field) -> None:
        # Until a script has named the reader's zone, their today may be the server's tomorrow.
        if field.data > this_evening() + timedelta(days=1) and not self._keeps_the_date:
            raise ValidationError(_("That date is in the future."))

    def record(self, game: Game) -> Record:
        """Return the game with the form's title, date and note. A game that has a time of day keeps that."""
        dated, day = self.dated, self["day"].data
        if dated and self._keeps_the_date:
            began = dated.started_at
        elif dated and not dated.day_only:
            began = max(evenings.moved(dated.started_at, day, zone()), _EARLIEST)
        else:
            began = noon(day)
        return Record(
            game=game,
            title=self.title.data or "",
            started_at=moment(began),
            day_only=not dated or dated.day_only,
            note=self.note.data or "",
        )


class DetailsForm(DetailsFields, AnyRevisionForm):
    fingerprint = CodeField(name="mark")

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        parts = continuations.parts(stored)
        self.dated: StoredGame = parts[0]
        self.recorded_note = continuations.note_of(parts)
        data = {"day": start_day(self.dated), "note": self.recorded_note, "fingerprint": details.fingerprint(stored)}
        super().__init__(stored=stored, data=data, title=stored.title, shown=data["day"], **options)

    def changes(self) -> list[Change]:
        """Return the changes to apply. Raise `Stale` if they would overwrite anything that the form never showed."""
        stored, record = self.stored, self.record(self.game)
        shift = games.start_time(record) - self.dated.started_at
        overwrites = shift or record.note != self.recorded_note or record.title != stored.title
        if overwrites and self.fingerprint.data not in (None, details.fingerprint(stored)):
            raise Stale
        began = Date(stored.started_at + shift, stored.day_only)
        return [SetDateAndNote(self.ticket, began, record.note), SetTitle(self.ticket, record.title)]

    def refuse(self, refusal: Refusal) -> None:
        """Record the refusal, and renew the fingerprint, since the page will show the present details."""
        super().refuse(refusal)
        self.fingerprint.raw_data = [details.fingerprint(self.stored)]


def a_total(form: Form, field: Field) -> None:
    with at_field():
        check_total(field.data)


class ResultFields(PlayersFields, DetailsFields):
    """A result's players, totals and winners. In pairs, the first two seats hold the totals and the wins."""

    totals = SeatList(WholeField(validators=[a_total]))
    won = SeatList(FlagField())
    pairs = FlagField()
    switch = ButtonField()  # Saves nothing, and switches the form between pairs and single players.

    def switched(self) -> bool:
        """Return whether the switch to or from pairs was pressed. If so, rearrange what was typed to match."""
        if not self.switch.pressed:
            return False
        self.pairs.data = not self.pairs.data
        rows = self._as_pairs() if self.pairs.data else self._as_single_players()
        for seat, row in zip(SEATS, rows, strict=True):
            for field, text in zip((self.players[seat], self.totals[seat], self.won[seat]), row, strict=True):
                field.process(MultiDict({field.name: text}))
        return True

    def _row(self, name: int, *figures: int) -> tuple[str, str, str]:
        """Return the name typed in the seat `name`, with the first total and any win typed in the seats `figures`."""
        total = next(filter(None, (self.totals[seat].typed for seat in figures)), "")
        return self.players[name].typed, total, "true" if any(self.won[seat].data for seat in figures) else ""

    def _as_pairs(self) -> list[tuple[str, str, str]]:
        """Return the rows for pairs. Neighbours become partners, unless the first two have different totals."""
        first, second = (self.totals[seat].typed for seat in range(PAIRS.sides))
        one, two, three, four = SEATS if first and second and first != second else PAIRS.side_by_side
        return [self._row(one, one, three), self._row(two, two, four), self._row(three), self._row(four)]

    def _as_single_players(self) -> list[tuple[str, str, str]]:
        named = [seat for seat in PAIRS.side_by_side if seat in self.sides or seat in self.taken]
        return [self._row(seat, PAIRS.side(seat)) for seat in named] + [("", "", "")] * (len(SEATS) - len(named))

    @property
    def sides(self) -> list[int]:
        """Return the seats that hold a total."""
        return list(range(PAIRS.sides)) if self.pairs.data else self.taken

    def validate_players(self, field: SeatList) -> None:
        if self.pairs.data and len(self.taken) < PAIRS.players:
            raise ValidationError(_(FOUR_IN_PAIRS))
        super().validate_players(field)

    def validate_totals(self, field: SeatList) -> None:
        if self.pairs.data and any(field[seat].data not in (None, field[PAIRS.side(seat)].data) for seat in SEATS):
            raise ValidationError(_(ONE_FOR_EACH_PAIR))
        if any(seat not in self.taken and (field[seat].typed or self.won[seat].data) for seat in SEATS):
            raise ValidationError(_("A total or a win belongs to a seat with no name."))
        if any(not field[seat].typed for seat in self.sides) and not any(self.won.data):
            raise ValidationError(_("Enter every total, or mark who won."))

    def result(self) -> Record:
        totals = tuple(self.totals[seat].data for seat in self.sides)
        game = Game(players=self.names, pairs=bool(self.pairs.data), totals=totals)
        starred = (place for place, seat in enumerate(self.taken) if self.won[seat].data)
        game = replace(game, winners=game.seating.with_partners(starred))
        check_game(game)
        return self.record(game)


class _Kept(QueryForm):
    """The date and the choice of pairs, which a link carries over from the previous result."""

    day = DayField(name="date")
    pairs = FlagField()


class NewResultForm(ResultFields, OnceForm):
    group = WholeField(name="table", widget=HiddenInput())

    def __init__(self) -> None:
        kept = _Kept()
        day, pairs = (kept.day.data, kept.pairs.data) if kept.validate() else (None, None)
        super().__init__(day=day or this_evening(), pairs=pairs)


class ResultForm(ResultFields, RevisionForm):
    winner = ChoiceField(words=["starred", "highest"])
    """The answer to `doubt`."""

    doubt: list[str] | None = None
    """Two sentences to choose from, naming the starred player and the leader, if a correction made them differ."""

    def __init__(self, stored: StoredGame) -> None:
        game, self.dated = stored.game, stored
        data: dict[str, Any] = {"players": game.players, "totals": game.totals, "day": start_day(stored)}
        data |= {"won": [seat in game.winners for seat in SEATS], "note": stored.note, "pairs": game.pairs}
        super().__init__(stored=stored, data=data, title=stored.title, shown=data["day"])

    def result(self) -> Record:
        """Return the corrected result. Ask who won, by a `Refusal`, if the starred total is no longer the highest."""
        record = super().result()
        was, game = self.game, record.game
        leaders = _leaders(game)
        if self.winner.data == "highest":
            return replace(record, game=replace(game, winners=leaders))
        kept = set(game.winners) == set(was.winners)
        if (
            kept
            and set(was.winners) <= set(_leaders(was))
            and not set(game.winners) <= set(leaders)
            and not self.winner.data
        ):
            self.doubt = [winners_line(game, seats) for seats in (game.winners, leaders)]
            raise Refusal("The starred player no longer has the highest total. Who won?")
        # The form has no places. Those from a file stay, unless the correction decides them anew.
        if kept and game.seating == was.seating and (game.totals == was.totals or None in (game.totals or ())):
            return replace(record, game=replace(game, places=was.places))
        return record


def _leaders(result: Game) -> tuple[int, ...]:
    """Return the seats with the highest total, or the starred seats if any total is unknown."""
    known = [total for total in result.seating.by_seat(result.totals or ()) if total is not None]
    return highest(known) if len(known) == len(result.players) else result.winners
