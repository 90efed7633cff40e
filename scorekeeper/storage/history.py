"""Lists of games. No query here reads a game's rounds, or grows with the number of games."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import InstrumentedAttribute, defer, selectinload, undefer

from .database import db
from .models import Seat, StoredGame, Table

DELETED = "deleted"


@dataclass(frozen=True)
class Period:
    """From `start` up to, but not including, `end`."""

    start: int | None = None
    end: int | None = None

    def holds(self, time: InstrumentedAttribute[int]) -> list[ColumnElement[bool]]:
        lower = [] if self.start is None else [time >= self.start]
        return lower if self.end is None else [*lower, time < self.end]


ALL_TIME = Period()


def find(
    table: Table | None,
    most: int,
    skip: int = 0,
    state: str | None = None,
    player_id: int | None = None,
    period: Period = ALL_TIME,
    last_changed: bool = False,
) -> Sequence[StoredGame]:
    """Newest first, or the `last_changed` first. `state` is a game's state, or `DELETED`."""
    if table is None:
        return []
    query = select(StoredGame).options(defer(StoredGame.facts), undefer(StoredGame.outcome))
    query = query.options(selectinload(StoredGame.seats)).filter_by(table_id=table.id, deleted=state == DELETED)
    if state not in (None, DELETED):
        query = query.where(StoredGame.state == state)
    started_at, game_id = StoredGame.started_at, StoredGame.id
    if player_id is not None:
        query = query.join(StoredGame.seats).where(Seat.player_id == player_id)
        started_at, game_id = Seat.started_at, Seat.game_id
    if last_changed:
        query = query.order_by(StoredGame.changed_at.desc())
    query = query.where(*period.holds(started_at)).order_by(started_at.desc(), game_id.desc())
    return db.session.scalars(query.limit(most).offset(skip)).all()
