"""A game's log. Each revision holds a reversible patch, and says what Undo and Redo took back before it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Row, func, select

from scorekeeper.scoring import Game, Refusal
from scorekeeper.scoring.rounds import dealer_of

from ..db.connection import db
from ..db.game_text import GameText
from ..models import Revision, StoredGame, now
from .conflicts import Ticket
from .patch import Action, Patch

MAX_REVISIONS = 20_000
MOST_BYTES_READ = 256 * 1024
"""Of patches at a time. One patch can hold two whole games."""


class Steps(NamedTuple):
    """The numbers of the revisions that Undo and Redo take back next."""

    undo: int | None
    redo: int | None


def latest(stored: StoredGame, most: int) -> Sequence[Revision]:
    """Return the latest revisions, the newest first, and fewer if they are large. None is newer than `stored`."""
    own = (Revision.game_id == stored.id) & (Revision.number <= stored.revision)
    sizes = db.session.scalars(
        select(func.length(Revision.patch)).where(own).order_by(Revision.number.desc()).limit(most)
    )
    count = max(1, sum(total <= MOST_BYTES_READ for total in accumulate(sizes)))
    return db.session.scalars(select(Revision).where(own).order_by(Revision.number.desc()).limit(count)).all()


def heads(stored: StoredGame, last: int) -> Sequence[Row[int, str, int]]:
    """Return the number, token and time of each revision up to `last`, the oldest first."""
    query = select(Revision.number, Revision.token, Revision.made_at).filter_by(game_id=stored.id)
    return db.session.execute(query.where(Revision.number <= last).order_by(Revision.number)).all() if last else []


def last_position(stored: StoredGame, removed: str) -> int:
    """Return the position that an entry had when it was removed. If that was long ago, return the end of the sheet."""
    end = len(stored.game.rounds)
    patches = (each.patch for each in latest(stored, 100))
    found = (patch.position for patch in patches if any(round.id == removed for round in patch.old))
    return min(next(found, end), end)


def check_room(stored: StoredGame, game: Game) -> None:
    """Refuse to make `game` the next revision, if there are too many or it has an entry twice."""
    if stored.revision >= MAX_REVISIONS:
        raise Refusal("A game takes at most %(most)s changes. Start a new one from these totals.", most=MAX_REVISIONS)
    if len({round.id for round in game.rounds}) < len(game.rounds):
        raise Refusal("That round is on the sheet already.")


def append(stored: StoredGame, ticket: Ticket, action: Action, patch: Patch, text: GameText, steps: Steps) -> None:
    """Append the revision that gives the game this text. Only `changes` calls it."""
    stored.revision += 1
    revision = Revision(
        number=stored.revision,
        token=ticket.token,
        made_at=ticket.made_at or now(),
        action=action,
        patch=patch,
        previous_undo=stored.undo,
        previous_redo=stored.redo,
    )
    stored.revisions.add(revision)
    stored.text, (stored.undo, stored.redo) = text, steps
    stored.changed_at = max(revision.made_at, min(stored.changed_at, now()))
    if _is_play(revision):
        stored.played_at = max(revision.made_at, min(stored.played_at, now()))
    if not _draft_outlives(action, patch, stored.game):
        stored.draft = None


def cover(stored: StoredGame, ids: Sequence[str]) -> None:
    """Note that the game has what the changes with these ids did, so that no phone sends them again."""
    if ids:
        stored.covered = tuple(dict.fromkeys([*stored.covered, *ids]))[-MAX_REVISIONS:]


def _is_play(revision: Revision) -> bool:
    """Return whether a round was played. An adjustment is a correction, and so is a round entered again after Undo."""
    is_new = revision.action is Action.RECORD and revision.previous_redo is None
    return is_new and any(dealer_of(each) is not None for each in revision.patch.new)


def _draft_outlives(action: Action, patch: Patch, game: Game) -> bool:
    """Return whether the round in progress survives a change: a correction does not end it, a deal does."""
    dealing = (Action.RECORD, Action.UNDO, Action.REDO, Action.COPY)
    if action in dealing and patch.position + len(patch.new) == len(game.rounds):
        return len(patch.old) == len(patch.new) or all(dealer_of(each) is None for each in patch.old + patch.new)
    return True
