"""A table's games on their way into a file."""

from collections.abc import Iterator

from sqlalchemy import select

from ..gamefile import Link, Record
from . import games
from .database import db
from .games import EXAMPLE_ID, EXAMPLE_UID
from .models import StoredGame, Table, moment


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


def whole_table(table: Table) -> Iterator[StoredGame]:
    query = select(StoredGame.id).where(games.real_games(table)).order_by(StoredGame.started_at, StoredGame.id)
    return games.by_ids(db.session.scalars(query).all())
