"""What a phone's script posts: its waiting changes, and a game that the server does not have."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from wtforms import IntegerField
from wtforms.validators import Optional

from ... import gamefile
from ...gamefile import Record, shapes
from ...scoring import Game, Refusal, Round, Rules, Start
from ...scoring.edits import VERSIONS_KEPT
from ...scoring.facts import Facts, round_from, setup_from
from ...scoring.refusal import N_
from ...scoring.rounds import Trail
from ...scoring.seating import Seating
from ...scoring.text import MAX_NOTE, clean_text
from ...scoring.validity import check_round
from ...storage.games.changes import Change
from ...storage.games.conflicts import Scorer, Ticket
from ...storage.games.patch import Action
from ...storage.models import now
from ..guards.tickets import LONGEST_WAIT, made_at, server_time
from .base import Form
from .fields import CodeField, WholeField
from .games import GAME_CODE

UNREADABLE = N_("The request could not be read. Go back and try again.")
MOST_CHANGES = 50
_LENIENT = Rules(ace_marriage=True, dark_bid=True, discards="lost", bidder_scores="taken")
"""An entry's earlier version may be from under any rules."""

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _Entry(_Shape):
    """Its other keys are a game file's."""

    model_config = ConfigDict(extra="allow")
    id: _Id
    was: Annotated[list[Facts], Field(max_length=VERSIONS_KEPT)] = []
    inserted: bool = False

    def round(self, seating: Seating) -> Round:
        was = tuple(map(_round, self.was))
        for old in was:
            check_round(old, _LENIENT, seating)
        return replace(_round(self.model_extra or {}), id=self.id, trail=Trail(was=was, inserted=self.inserted))


class _Copy(_Shape):
    model_config = ConfigDict(extra="allow")
    rounds: list[_Entry]


class SentChange(_Shape):
    """`Change` in static/sync/types.d.ts. Each kind has its own few of the optional fields."""

    id: _Id
    kind: Action
    at: int | None = None
    made_at: int | None = None
    round: _Entry | None = None
    entry: _Id | None = None
    before: _Id | None = None
    dealer: int | None = None
    rules: Facts | None = None
    start: list[Facts] | None = None
    highest_wins: bool = False
    game: _Copy | None = None

    def change(self, game: Game, revision: int, stamp: str | None, clock: int, scorer: Scorer) -> Change:
        if self.made_at is None:
            time = server_time(clock if self.at is None else self.at, clock)
        else:
            time = min(max(self.made_at, now() - LONGEST_WAIT), now())
        return Change(Ticket(revision, self.id, time, stamp, scorer), self.kind, self._arguments(game))

    def _arguments(self, game: Game) -> dict[str, Any]:
        match self.kind:
            case Action.RECORD if self.round:
                return {"round": self.round.round(game.seating)}
            case Action.INSERT if self.round:
                return {"before": self.before, "round": self.round.round(game.seating)}
            case Action.EDIT if self.round:
                return {"entry": self.round.id, "round": _round(self.round.model_extra or {})}
            case Action.REMOVE if self.entry:
                return {"entry": self.entry}
            case Action.DEALER if self.dealer is not None:
                return {"dealer": self.dealer}
            case Action.RULES if self.rules is not None:
                return {"rules": Rules.from_preset(**self.rules)}
            case Action.START if self.start is not None:
                shapes.check_game({"players": [], "rounds": [], "start": self.start})
                return {"start": [Start(**each) for each in self.start]}
            case Action.END:
                return {"highest_wins": self.highest_wins}
            case Action.COPY if self.game:
                setup = self.game.model_extra or {}
                shapes.check_game(setup | {"rounds": []})
                rounds = [each.round(game.seating) for each in self.game.rounds]
                return {"copy": setup_from(setup, game.players, rounds, Rules.from_preset(**setup.get("rules", {})))}
            case Action.REOPEN | Action.CONTINUE | Action.UNDO | Action.REDO:
                return {}
            case _:
                raise Refusal(UNREADABLE)


def _round(facts: Facts) -> Round:
    shapes.check_round(facts)
    return round_from(facts | {"note": clean_text(facts.get("note", ""), MAX_NOTE)})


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
    file = CodeField()

    def record(self) -> Record:
        records = gamefile.loads(self.file.typed)
        if len(records) != 1 or records[0].game.is_result:
            raise Refusal(UNREADABLE)
        began = made_at()
        started_at = records[0].started_at if began is None else datetime.fromtimestamp(began, UTC)
        return replace(records[0], started_at=started_at, changed_at=None)
