"""The one mechanism for changing a game: append a revision that holds a reversible patch of its facts."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select

from ..scoring import Game, Refusal
from ..scoring.engine import replay_valid
from ..scoring.facts import Facts, game_from, round_from
from ..scoring.game import check_length
from . import games
from .games import StoredGame
from .schema import now, revisions

MAX_REVISIONS = 20_000


class Action(StrEnum):
    RECORD = auto()
    EDIT = auto()
    INSERT = auto()
    REMOVE = auto()
    DEALER = auto()
    RULES = auto()
    START = auto()
    END = auto()
    REOPEN = auto()
    IMPORT = auto()
    UNDO = auto()
    REDO = auto()


class Stale(Exception):
    """The form was made from an earlier revision of the game."""


@dataclass(frozen=True)
class Ticket:
    """What a form carries: the revision it was made from, and a token that its repeats share."""

    revision: int
    token: str


@dataclass(frozen=True)
class Patch:
    """At `position`, `old` entries gave way to `new`; `setup` maps other keys to their old and new values."""

    position: int
    old: list[Facts]
    new: list[Facts]
    setup: dict[str, list[Any]]

    @classmethod
    def between(cls, before: Facts, after: Facts) -> "Patch":
        old, new = before["rounds"], after["rounds"]
        most, head, tail = min(len(old), len(new)), 0, 0
        while head < most and old[head] == new[head]:
            head += 1
        while tail < most - head and old[-1 - tail] == new[-1 - tail]:
            tail += 1
        keys = (before.keys() | after.keys()) - {"rounds"}
        setup = {key: [before.get(key), after.get(key)] for key in sorted(keys) if before.get(key) != after.get(key)}
        return cls(head, old[head : len(old) - tail], new[head : len(new) - tail], setup)

    @property
    def growth(self) -> int:
        return len(self.new) - len(self.old)

    def take_back(self, facts: Facts) -> Facts:
        rounds = facts["rounds"]
        restored = facts | {key: old for key, (old, _) in self.setup.items()}
        restored["rounds"] = rounds[: self.position] + self.old + rounds[self.position + len(self.new) :]
        return {key: value for key, value in restored.items() if value is not None}


@dataclass(frozen=True)
class Revision:
    number: int
    action: Action
    made_at: int
    patch: Patch
    previous_undo: int | None
    previous_redo: int | None


_OF_GAME = revisions.c.game_id == bindparam("game")
_BY_TOKEN = select(revisions.c.number).where(_OF_GAME, revisions.c.token == bindparam("token"))
_INSERT = insert(revisions)


def change(
    connection: Connection, stored: StoredGame, ticket: Ticket, action: Action, edit: Callable[[StoredGame], Facts]
) -> bool:
    """Apply `edit`, which returns the new facts or raises `Refusal`. Returns False if nothing was left to do."""
    if is_repeat(connection, stored, ticket):
        return False
    facts = edit(stored)
    if facts == stored.facts:
        return False
    append(connection, stored, ticket.token, action, facts, undo=stored.revision + 1, redo=None)
    return True


def undo(connection: Connection, stored: StoredGame, ticket: Ticket) -> Revision | None:
    """Returns the revision that was taken back."""
    if is_repeat(connection, stored, ticket) or stored.undo is None:
        return None
    last = _revision(connection, stored.id, stored.undo)
    facts = last.patch.take_back(stored.facts)
    append(connection, stored, ticket.token, Action.UNDO, facts, undo=last.previous_undo, redo=stored.revision + 1)
    return last


def redo(connection: Connection, stored: StoredGame, ticket: Ticket) -> Revision | None:
    """Returns the undo that was taken back."""
    if is_repeat(connection, stored, ticket) or stored.redo is None:
        return None
    last = _revision(connection, stored.id, stored.redo)
    facts = last.patch.take_back(stored.facts)
    append(connection, stored, ticket.token, Action.REDO, facts, undo=stored.revision + 1, redo=last.previous_redo)
    return last


def is_repeat(connection: Connection, stored: StoredGame, ticket: Ticket) -> bool:
    """Raises `Stale` for a form that is neither current nor a repeat."""
    if ticket.revision == stored.revision:
        return False
    if connection.scalar(_BY_TOKEN, {"game": stored.id, "token": ticket.token}) is None:
        raise Stale
    return True


def append(
    connection: Connection,
    stored: StoredGame,
    token: str,
    action: Action,
    facts: Facts,
    undo: int | None,
    redo: int | None,
) -> None:
    check_length(len(facts["rounds"]))
    if stored.revision >= MAX_REVISIONS:
        raise Refusal("A game takes at most %(most)s changes. Start a new one from these totals.", most=MAX_REVISIONS)
    patch = Patch.between(stored.facts, facts)
    number = stored.revision + 1
    connection.execute(
        _INSERT,
        {
            "game_id": stored.id,
            "number": number,
            "token": token,
            "action": action.value,
            "made_at": now(),
            "patch": json.dumps(vars(patch)),
            "previous_undo": stored.undo,
            "previous_redo": stored.redo,
        },
    )
    columns: dict[str, Any] = games.derived(facts, replay_valid(_game_after(stored, patch, facts)))
    state = columns.pop("state")
    if state != stored.state:  # Writing even the same value would rewrite its index.
        columns["state"] = state
    if not _draft_outlives(action, patch, facts):
        columns["draft"] = None
    games.set_columns(connection, stored.id, revision=number, undo=undo, redo=redo, changed_at=now(), **columns)
    if games.WON in (stored.state, state):
        games.refresh_results(connection, stored.id)


def _game_after(stored: StoredGame, patch: Patch, facts: Facts) -> Game:
    """Reads only the entries that changed, unless the set-up changed too."""
    if patch.setup:
        return game_from(facts, stored.names)
    rounds = list(stored.game.rounds)
    rounds[patch.position : patch.position + len(patch.old)] = map(round_from, patch.new)
    return replace(stored.game, rounds=tuple(rounds))


def _draft_outlives(action: Action, patch: Patch, facts: Facts) -> bool:
    """The round in progress goes on through a correction or an adjustment, but not into another deal."""
    if action in (Action.RECORD, Action.UNDO, Action.REDO) and patch.position + len(patch.new) == len(facts["rounds"]):
        return not patch.growth or all(each["kind"] == "adjustment" for each in patch.old + patch.new)
    return action is not Action.IMPORT


def log(connection: Connection, game_id: int, after: int = 0, most: int = 300) -> list[Revision]:
    """The latest revisions, newest first."""
    query = select(revisions).where(_OF_GAME, revisions.c.number > after).order_by(revisions.c.number.desc())
    return [_from_row(row) for row in connection.execute(query.limit(most), {"game": game_id})]


def _revision(connection: Connection, game_id: int, number: int) -> Revision:
    query = select(revisions).where(_OF_GAME, revisions.c.number == number)
    return _from_row(connection.execute(query, {"game": game_id}).one())


def _from_row(row: Any) -> Revision:
    patch = Patch(**json.loads(row.patch))
    return Revision(row.number, Action(row.action), row.made_at, patch, row.previous_undo, row.previous_redo)
