"""What a phone's script posts: its waiting changes, and a game that the server does not have."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from wtforms import IntegerField
from wtforms.validators import Optional

from scorekeeper import gamefile
from scorekeeper.gamefile import Record, shapes
from scorekeeper.gamefile.shapes import Id
from scorekeeper.gamefile.times import is_day, time_from
from scorekeeper.scoring import Game, Refusal, Round, Rules, Start
from scorekeeper.scoring.edits import VERSIONS_KEPT
from scorekeeper.scoring.plain_data import Facts, round_from, setup_from
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import Trail
from scorekeeper.scoring.seating import Seating
from scorekeeper.scoring.text import MAX_NOTE, MAX_TITLE, clean_name, clean_note, clean_text
from scorekeeper.scoring.validity import check_round
from scorekeeper.storage.games import change_kinds as kinds
from scorekeeper.storage.games.change_kinds import Change
from scorekeeper.storage.games.conflicts import Ticket
from scorekeeper.storage.games.details import Date
from scorekeeper.storage.games.patch import Action
from scorekeeper.storage.models import moment, noon, now

from ...common.base_forms import Form
from ...common.fields import CodeField, WholeField
from ...guards.tickets import in_the_past, server_time
from ..setup.forms import GAME_CODE

UNREADABLE = N_("The request could not be read. Go back and try again.")
MOST_CHANGES = 50
_LENIENT = Rules(ace_marriage=True, dark_bid=True, discards="lost", bidder_scores="taken")
"""An entry's earlier version may be from under any rules."""


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _SentEntry(_Shape):
    """Its other keys are a game file's."""

    model_config = ConfigDict(extra="allow")
    id: Id
    was: Annotated[list[Facts], Field(max_length=VERSIONS_KEPT)] = []
    inserted: bool = False

    def round(self, seating: Seating) -> Round:
        was = tuple(map(_round, self.was))
        for old in was:
            check_round(old, _LENIENT, seating)
        return replace(_round(self.model_extra or {}), id=self.id, trail=Trail(was=was, inserted=self.inserted))


class _Copy(_Shape):
    """Its other keys are a game file's too."""

    model_config = ConfigDict(extra="allow")
    rounds: list[_SentEntry]
    deleted: bool | None = None

    def change(self, ticket: Ticket, seating: Seating) -> kinds.TakeCopy:
        setup = self.model_extra or {}
        shapes.check_game(setup | {"rounds": []})
        rounds, names = [each.round(seating) for each in self.rounds], [*map(clean_name, setup["players"])]
        details = {
            "title": setup.get("title") and clean_text(setup["title"], MAX_TITLE),
            "note": setup.get("note") and clean_note(setup["note"]),
            "date": list(_date(setup["started_at"])) if setup.get("started_at") else None,
            "deleted": self.deleted,
        }
        game = setup_from(setup, names, rounds, Rules.from_preset(**setup.get("rules", {})))
        return kinds.TakeCopy(ticket, game, {key: value for key, value in details.items() if value is not None})


class SentChange(_Shape):
    """`Change` in static/sync/types.d.ts. Its other keys are read only when its turn comes, so that it can be named."""

    model_config = ConfigDict(extra="allow")
    id: Id
    at: int | None = None
    made_at: int | None = None
    covers: list[Id] = []

    @property
    def adds_a_round(self) -> bool:
        return (self.model_extra or {}).get("kind") in (Action.RECORD, Action.INSERT, Action.COPY)

    def time(self, clock: int) -> int:
        """When it was made, by the server's clock."""
        if self.made_at is None:
            return server_time(clock if self.at is None else self.at, clock)
        return in_the_past(self.made_at)

    def change(self, ticket: Ticket, game: Game) -> Change:
        try:
            return _Arguments.model_validate(self.model_extra).change(ticket, game)
        except ValidationError:
            raise Refusal(UNREADABLE) from None


class _Arguments(_Shape):
    """Each kind of change has its own few of these."""

    kind: str
    round: _SentEntry | None = None
    entry: Id | None = None
    before: Id | None = None
    dealer: int | None = None
    players: list[str] | None = None
    pairs: bool = False
    rules: Facts | None = None
    start: list[Facts] | None = None
    rounds_before: int | None = None
    highest_wins: bool = False
    title: str | None = None
    started_at: str | None = None
    note: str | None = None
    seat: int | None = None
    name: str | None = None
    game: _Copy | None = None

    def change(self, ticket: Ticket, game: Game) -> Change:
        match self.kind:
            case Action.RECORD if self.round:
                return kinds.AddRound(ticket, self.round.round(game.seating))
            case Action.INSERT if self.round:
                return kinds.InsertRound(ticket, self.round.round(game.seating), self.before)
            case Action.EDIT if self.round:
                return kinds.CorrectRound(ticket, _round(self.round.model_extra or {}), self.round.id)
            case Action.REMOVE if self.entry:
                return kinds.RemoveRound(ticket, self.entry)
            case Action.NOTE if self.entry and self.note is not None:
                return kinds.NoteRound(ticket, self.entry, self.note)
            case Action.PLAYERS if self.players and self.dealer is not None:
                return kinds.Reseat(ticket, [*map(clean_name, self.players)], self.pairs, self.dealer)
            case Action.DEALER if self.dealer is not None:
                return kinds.SetDealer(ticket, self.dealer)
            case Action.RULES if self.rules is not None:
                return kinds.SetRules(ticket, Rules.from_preset(**self.rules), self.rounds_before)
            case Action.START if self.start is not None:
                shapes.check_game({"players": [], "rounds": [], "start": self.start})
                return kinds.SetStart(ticket, [Start(**each) for each in self.start], self.rounds_before)
            case Action.END:
                return kinds.End(ticket, self.highest_wins)
            case Action.TITLE if self.title is not None:
                return kinds.SetTitle(ticket, clean_text(self.title, MAX_TITLE))
            case Action.DETAILS if self.started_at and self.note is not None:
                return kinds.SetDateAndNote(ticket, _date(self.started_at), clean_note(self.note))
            case Action.SEAT if self.seat is not None and self.name is not None:
                return kinds.GiveSeat(ticket, self.seat, clean_name(self.name))
            case Action.SPELLING if self.seat is not None and self.name is not None:
                return kinds.Respell(ticket, self.seat, clean_name(self.name))
            case Action.COPY if self.game:
                return self.game.change(ticket, game.seating)
        for kind in (kinds.Reopen, kinds.Continue, kinds.Delete, kinds.Restore, kinds.Undo, kinds.Redo):
            if self.kind == kind.action:
                return kind(ticket)
        raise Refusal(UNREADABLE)


def _round(facts: Facts) -> Round:
    shapes.check_round(facts)
    return round_from(facts | {"note": clean_text(facts.get("note", ""), MAX_NOTE)})


def _date(text: str) -> Date:
    began = time_from(text) or moment(now())
    return Date(noon(began.date()), day_only=True) if is_day(text) else Date(int(began.timestamp()), day_only=False)


_CHANGES = TypeAdapter(Annotated[list[SentChange], Field(max_length=MOST_CHANGES)])


class ChangesForm(Form):
    """Changes in the order of their making, for the game as it stood at `stamp`."""

    stamp = CodeField()
    clock = IntegerField(default=0)
    changes = CodeField()

    def sent(self) -> list[SentChange]:
        try:
            return _CHANGES.validate_json(self.changes.typed or "[]")
        except ValidationError:
            raise Refusal(UNREADABLE) from None


class OfflineGameForm(Form):
    """A game that a phone started with no server, or that the server has lost, as a game file."""

    code = CodeField(validators=[GAME_CODE])
    group = WholeField(name="table")
    after = CodeField(validators=[Optional(), GAME_CODE])
    place = CodeField()  # The `uid` of the tournament's table at which it was played.
    file = CodeField()
    at = IntegerField(validators=[Optional()])
    clock = IntegerField(validators=[Optional()])

    def record(self) -> Record:
        records = gamefile.loads(self.file.typed)
        if len(records) != 1 or records[0].game.is_result:
            raise Refusal(UNREADABLE)
        record = replace(records[0], changed_at=None)
        if self.at.data is None or self.clock.data is None:
            return record
        return replace(record, started_at=moment(server_time(self.at.data, self.clock.data)))
