"""The parts of a game that went on with other players.

Each part is a game of its own, and names the one before it. The link holds while neither is deleted and the earlier
one is ended. A file can name one game twice, or make a ring of them; then only the first link counts, and once.
"""

from collections.abc import Callable, Iterator, Mapping

from sqlalchemy import select

from ...scoring import Refusal
from ..db.connection import db
from ..models import CONTINUED, ENDED, StoredGame

MOST_PARTS = 50
"""A correction is carried through every later part, in one transaction."""


def named_by(stored: StoredGame) -> StoredGame | None:
    """Return the game that this one says it continues, whether or not the link holds."""
    if stored.continues is None:
        return None
    return db.session.scalar(select(StoredGame).filter_by(group_id=stored.group_id, uid=stored.continues))


def successor(stored: StoredGame) -> StoredGame | None:
    """Return the game that says it continues this one, whether or not the link holds."""
    query = select(StoredGame).filter_by(group_id=stored.group_id, continues=stored.uid, deleted=False)
    return db.session.scalar(query.order_by(StoredGame.id).limit(1))


def later(stored: StoredGame) -> StoredGame | None:
    """Return the next part, if the link to it holds."""
    return successor(stored) if stored.state in (ENDED, CONTINUED) and not stored.deleted else None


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
    """Return all the game's parts, the first one first."""
    return [*reversed([*walk(stored, earlier)]), stored, *walk(stored, later)]


def check_count(count: int) -> None:
    if count > MOST_PARTS:
        raise Refusal("A game can change its players at most %(most)s times.", most=MOST_PARTS - 1)


def check_links(links: Mapping[str, str]) -> None:
    """Refuse a game of too many parts. `links` maps a part's uid to the one that it names."""
    for uid in links:
        seen = {uid}
        while (named := links.get(uid)) and named not in seen:
            seen.add(uid := named)
            check_count(len(seen))
