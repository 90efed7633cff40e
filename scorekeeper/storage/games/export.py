"""Reads a group's games for an export, leaving out the damaged ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import false, func, select

from scorekeeper import gamefile
from scorekeeper.gamefile import Link, Record
from scorekeeper.scoring.game import check_game

from ..db.connection import Damaged, db
from ..db.types import GARBLED
from ..models import Group, Seat, StoredGame, moment
from . import games
from .games import EXAMPLE_ID, EXAMPLE_UID

BATCH_SIZE = 100


def record_of(stored: StoredGame) -> Record:
    began = moment(stored.started_at)
    return Record(
        game=stored.game,
        id=EXAMPLE_ID if stored.uid == EXAMPLE_UID else stored.uid,
        title=stored.title,
        started_at=began.replace(hour=0) if stored.day_only else began,
        changed_at=moment(stored.changed_at),
        note=stored.note,
        day_only=stored.day_only,
        continues=Link(id=stored.continues, seats=stored.carried_seats or ()) if stored.continues else None,
    )


def split(group: Group, most_bytes: int) -> list[list[int]]:
    """Return the ids of a group's games, in parts that are each small enough to import as a game file."""
    own_text = func.length(StoredGame.title) + func.length(StoredGame.note)
    query = select(StoredGame.id, func.length(StoredGame.facts), own_text).where(games.real_games(group))
    parts: list[list[int]] = [[]]
    filled = 0
    for game_id, facts, text in db.session.execute(query.order_by(StoredGame.started_at, StoredGame.id)):
        # At most: a file spaces its JSON out, adds names, ids and times, and takes up to four bytes for a letter.
        size = facts * 5 // 4 + 1000 + 4 * text
        if parts[-1] and (filled + size > most_bytes or len(parts[-1]) == gamefile.MOST_GAMES):
            parts.append([])
            filled = 0
        parts[-1].append(game_id)
        filled += size
    return parts


def whole_group(group: Group) -> Sequence[int]:
    """Return the ids of a group's games. It reads only an index, which a damaged game leaves readable."""
    query = select(StoredGame.id).where(StoredGame.group_id == group.id, StoredGame.deleted == false())
    return db.session.scalars(query.order_by(StoredGame.started_at, StoredGame.id)).all()


class LeftOut(NamedTuple):
    """As much as can still be read of a damaged game."""

    code: str
    names: list[str]
    started_at: int | None


class Export:
    """Iterates over games, less the example. A damaged one is skipped, and added to `left_out`."""

    def __init__(self, ids: Sequence[int]) -> None:
        self._ids = ids
        self.left_out: list[LeftOut] = []

    def __iter__(self) -> Iterator[StoredGame]:
        for first in range(0, len(self._ids), BATCH_SIZE):
            yield from self._readable(self._ids[first : first + BATCH_SIZE])

    def _readable(self, ids: Sequence[int]) -> list[StoredGame]:
        try:
            found = [stored for stored in games.by_ids(ids) if not stored.example]
            for stored in found:
                check_game(record_of(stored).game)
        except (Damaged, OverflowError, *GARBLED):
            db.session.rollback()
            if len(ids) > 1:
                return [stored for game_id in ids for stored in self._readable([game_id])]
            self.left_out += _describe_damaged(ids[0])
            return []
        return found


def _describe_damaged(game_id: int) -> list[LeftOut]:
    """Return what can be read of a damaged game, or nothing if it has been removed meanwhile."""
    code, seats = f"#{game_id}", []
    with suppress(Damaged):
        seats = list(db.session.scalars(select(Seat).filter_by(game_id=game_id).order_by(Seat.seat)))
        found = db.session.scalar(select(StoredGame.code).filter_by(id=game_id))
        if found is None:
            return []
        code = found
    return [LeftOut(code, [seat.player.name for seat in seats], seats[0].started_at if seats else None)]
