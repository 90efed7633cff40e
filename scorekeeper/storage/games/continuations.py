"""The parts of a game that went on with other players.

Each part is a game of its own, and names the one before it. The link holds while the earlier one is ended, and both
or neither are deleted. A file can name one game twice, or make a ring of them; then only the first link counts, and
once.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from sqlalchemy import bindparam, select
from sqlalchemy.orm import defer

from scorekeeper.chronicle.whole_game import Part, WholeGame
from scorekeeper.scoring import Refusal

from ..db.connection import db
from ..models import CONTINUED, ENDED, StoredGame

MOST_PARTS = 50
"""A correction is carried through every later part, in one transaction."""

_PARTS = select(StoredGame).options(defer(StoredGame.facts))
_SUCCESSOR = _PARTS.filter_by(group_id=bindparam("group"), continues=bindparam("uid"), deleted=bindparam("deleted"))
_SUCCESSOR = _SUCCESSOR.order_by(StoredGame.id).limit(1)


def named_by(stored: StoredGame) -> StoredGame | None:
    """Return the game that this one says it continues, whether or not the link holds."""
    if stored.continues is None:
        return None
    return db.session.scalar(_PARTS.filter_by(group_id=stored.group_id, uid=stored.continues))


def successor(stored: StoredGame) -> StoredGame | None:
    """Return the game that says it continues this one, whether or not the link holds."""
    return db.session.scalar(_SUCCESSOR, {"group": stored.group_id, "uid": stored.uid, "deleted": stored.deleted})


def later(stored: StoredGame) -> StoredGame | None:
    """Return the next part, if the link to it holds."""
    return successor(stored) if stored.state in (ENDED, CONTINUED) else None


def earlier(stored: StoredGame) -> StoredGame | None:
    """Return the previous part, if the link to it holds."""
    named = named_by(stored)
    return named if named and later(named) is stored else None


def walk(stored: StoredGame, step: Callable[[StoredGame], StoredGame | None]) -> Iterator[StoredGame]:
    """Yield every part that `step` leads to from this one, the nearest first."""
    seen, part = {stored}, step(stored)
    while part and part not in seen:
        yield part
        seen.add(part)
        part = step(part)


def parts(stored: StoredGame) -> list[StoredGame]:
    """Return all the game's parts, the first one first. A ring begins with the part that was stored first."""
    found = [stored, *walk(stored, later)]
    before = [*walk(stored, earlier)]
    if before and before[0] in found:
        first = found.index(min(found, key=lambda part: part.id))
        return found[first:] + found[:first]
    return [*reversed(before), *found]


def readable_parts(stored: StoredGame) -> list[StoredGame]:
    """As `parts`, but only as far as a damaged one on either side."""
    found = parts(stored)
    at = found.index(stored)
    before, after = ([*takewhile(lambda part: not part.damaged, side)] for side in (found[:at][::-1], found[at + 1 :]))
    return [*reversed(before), stored, *after]


def whole_game(some: Sequence[StoredGame]) -> WholeGame:
    """Score a game's parts. Its players' numbers are their ids."""
    return WholeGame(
        [Part(part.replay(), tuple(seat.player.id for seat in part.seats), part.carried_seats or ()) for part in some]
    )


def note_of(some: Sequence[StoredGame]) -> str:
    """Return a game's note. Its parts have the same one, unless a file or an earlier release gave them their own."""
    return "\n".join(dict.fromkeys(part.note for part in some if part.note))


def unlink(stored: StoredGame) -> None:
    """Make a later part a game of its own."""
    stored.continues = stored.carried_seats = None


def unlink_deleted_after(some: Sequence[StoredGame]) -> None:
    """A later part that was deleted by itself must not come back with the rest, or in the place of another."""
    query = _PARTS.filter_by(group_id=some[0].group_id, deleted=True)
    for other in db.session.scalars(query.where(StoredGame.continues.in_([part.uid for part in some]))).all():
        unlink(other)


def check_count(count: int) -> None:
    if count > MOST_PARTS:
        raise Refusal("A game can change its players at most %(most)s times.", most=MOST_PARTS - 1)


def within_the_limit(some: Sequence[StoredGame]) -> list[Sequence[StoredGame]]:
    """Return a game's parts in runs that each make a game of an allowed size."""
    return [some[first : first + MOST_PARTS] for first in range(0, len(some), MOST_PARTS)]


def split(some: Sequence[StoredGame]) -> None:
    """Make several games of one with too many parts. It is not refused, since its rounds may be nowhere else."""
    for run in within_the_limit(some) if len(some) > MOST_PARTS else ():
        unlink(run[0])
