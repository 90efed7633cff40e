"""A hidden group, where an import's games wait to enter or to be removed.

Games are written and deleted there a few at a time, and move between it and their group in one short transaction. So
an import and its undo are all or nothing, and keep no other writer waiting.
"""

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import aliased

from ..db.connection import db, writing
from ..games import derived, games
from ..models import Group, Import, Replacement, Result, Revision, Seat, StoredGame

AT_A_TIME = 100


def of(job: Import) -> Group:
    """Inside the caller's transaction. Nobody is given its key, and no address can hold its id."""
    group = db.session.get(Group, -job.id) or Group(id=-job.id, origin="", joined_to=job.group_id)
    db.session.add(group)
    db.session.flush()
    return group


def move(which: ColumnElement[bool], source: Group, target: Group) -> int:
    """Inside the caller's transaction. Returns how many games moved."""
    db.session.flush()
    connection, chosen = db.session.connection(), (StoredGame.group_id == source.id) & which
    connection.execute(
        update(Result).where(Result.game_id.in_(select(StoredGame.id).where(chosen))).values(group_id=target.id)
    )
    moved = connection.execute(update(StoredGame).where(chosen).values(group_id=target.id)).rowcount
    db.session.expire_all()
    source.touch()
    target.touch()
    return moved


def split_games(one: Group, other: Group) -> list[int]:
    """Both parts of each game whose parts are at these two groups."""
    earlier, found = aliased(StoredGame), []
    for here, there in ((one, other), (other, one)):
        query = select(StoredGame.id, earlier.id).where(
            StoredGame.group_id == here.id, StoredGame.continues.is_not(None)
        )
        query = query.join(earlier, (earlier.group_id == there.id) & (earlier.uid == StoredGame.continues))
        found += [game_id for pair in db.session.execute(query) for game_id in pair]
    return list(dict.fromkeys(found))


def refresh_parts(ids: list[int]) -> None:
    """Games are added one by one, but the parts of one depend on each other."""
    for stored in games.by_ids(ids):
        derived.refresh_parts(stored)


def clear(import_id: int, group_id: int) -> None:
    """Delete whatever is left there, and then the group itself."""
    while True:
        with writing(group_id):
            ids = db.session.scalars(select(StoredGame.id).filter_by(group_id=-import_id).limit(AT_A_TIME)).all()
            if not ids:
                db.session.execute(delete(Group).filter_by(id=-import_id))
                return
            for model in (Replacement, Result, Revision, Seat):
                db.session.execute(delete(model).where(model.game_id.in_(ids)))
            db.session.execute(delete(StoredGame).where(StoredGame.id.in_(ids)))
