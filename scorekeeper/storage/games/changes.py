"""The one way to change a game's facts, whether the change comes from a form or from a phone's script.

static/sync/changes.js is its twin.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...gamefile import Link, Record
from ...scoring import Game, Refusal, Round, edits
from ...scoring.continuation import Place, continued
from .. import turns
from ..db.connection import db
from ..models import CONTINUED, ENDED, PLAYING, Revision, StoredGame
from . import continuations, derived, entry_ids, games, revisions
from .conflicts import Ticket, check_change
from .patch import Action, Patch


@dataclass(frozen=True)
class Change:
    ticket: Ticket
    """Its id, the revision that its maker saw, and when it was made."""
    action: Action
    arguments: Mapping[str, Any]
    """The keywords of the action's function in `_EDITS`."""


@dataclass(frozen=True)
class Applied:
    """What a change did, and how it left its game. Unlike the models, it stays as it is after the commit."""

    code: str
    revision: int
    action: Action
    patch: Patch
    game: Game
    state: str
    taken_back: Action | None = None
    """For an undo or a redo, the action of the revision that it took back."""


def _position(game: Game, entry: str | None) -> int:
    """Return an entry's position. No entry means the end of the sheet."""
    position = len(game.rounds) if entry is None else game.position_of(entry)
    if position is None:
        raise Refusal("That round is no longer on the sheet.")
    return position


_EDITS: dict[Action, Callable[..., Game]] = {
    Action.RECORD: edits.record,
    Action.INSERT: lambda game, before, round: edits.insert(game, _position(game, before), round),
    Action.EDIT: lambda game, entry, round: edits.correct(game, _position(game, entry), round),
    Action.REMOVE: lambda game, entry: edits.remove(game, _position(game, entry)),
    Action.DEALER: edits.set_dealer,
    Action.RULES: edits.set_rules,
    Action.START: edits.set_start,
    Action.END: edits.end,
    Action.REOPEN: edits.reopen,
    Action.COPY: edits.take_copy,
}


def apply(stored: StoredGame, change: Change) -> Applied | None:
    """Make the change, and commit it. Return None if it leaves the game as it was.

    Raises `Repeat` if it has been made already, `Stale` if its maker saw another revision, and any other `Refusal`.
    """
    ticket, action, taken_back = change.ticket, change.action, None
    with turns.changing(stored):
        check_change(stored, ticket)
        if action in (Action.UNDO, Action.REDO):
            number = stored.undo if action is Action.UNDO else stored.redo
            if number is None:
                return None
            last = db.session.get_one(Revision, {"game_id": stored.id, "number": number})
            revision, taken_back = revisions.take_back(stored, ticket, action, last), last.action
        elif action is Action.CONTINUE:
            revision = _continue(stored, ticket, **change.arguments)
        else:
            game = _EDITS[action](stored.game, **_with_entry_id(change))
            if game == stored.game:
                return None
            undo: int | None = stored.revision + 1
            if action is Action.REOPEN:
                undo = _undo_after_reopening(stored)
                _delete_empty_later_part(stored)
            revision = revisions.revise(stored, ticket, action, game, undo, redo=None)
        return Applied(stored.code, revision.number, action, revision.patch, stored.game, stored.state, taken_back)


def _with_entry_id(change: Change) -> Mapping[str, Any]:
    """Return the arguments, with an id for a new entry that has none. A phone's script chooses its own."""
    round: Round | None = change.arguments.get("round")
    if round is None or round.id or change.action is Action.EDIT:
        return change.arguments
    return {**change.arguments, "round": replace(round, id=entry_ids.for_change(change.ticket.token))}


def _continue(stored: StoredGame, ticket: Ticket, places: Sequence[Place] = ()) -> Revision:
    """End the game, and start its later part with these places. A phone names none, and sends that part itself."""
    if not stored.playing:
        raise Refusal("Only a game in progress can go on with other players.")
    continuations.check_count(len(continuations.parts(stored)) + 1)
    if places:
        link = Link(id=stored.uid, seats=tuple(place.seat for place in places))
        later = Record(game=continued(stored.replay(), places), title=stored.title, continues=link)
        games.create(stored.group, later, ticket.token)
    return revisions.append(stored, ticket, Action.CONTINUE, edits.end(stored.game), undo=None, redo=None)


def _undo_after_reopening(stored: StoredGame) -> int | None:
    """Undo passes over a change of players and its reopening, since it would end the game and bring nobody back."""
    endings = stored.revisions.select().where(Revision.action.in_([Action.END, Action.CONTINUE]))
    last = db.session.scalar(endings.order_by(Revision.number.desc()).limit(1))
    if last and last.action is Action.CONTINUE:
        return last.previous_undo if last.number == stored.revision else None
    return None if stored.state == CONTINUED else stored.revision + 1


def _delete_empty_later_part(stored: StoredGame) -> None:
    """A later part with no rounds was a slip, so reopening the earlier one deletes it."""
    if (later := continuations.later(stored)) and later.state in (PLAYING, ENDED) and not later.game.rounds:
        later.deleted, later.continues = True, None
        derived.refresh_parts(stored, later)
