"""Staging: a hidden group in which an import's games wait to be added, or after its undo to be deleted.

Games are written and deleted there in small batches, and move to or from their real group in one short transaction. So
an import and its undo are all or nothing, and another phone's save waits for one batch or move at most.
"""

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import aliased

from ..db.connection import db, writing
from ..models import Group, Import, Replacement, Result, Revision, Seat, StoredGame, StoredTournament

BATCH_SIZE = 100
RESULTS_IN_A_BATCH = 900
GAMES_MOVED_WHOLE = 1500


def group_for(job: Import) -> Group:
    """Return the import's staging group, creating it if need be. Nobody is given its key. The caller commits."""
    group = find(job.id) or Group(origin="", staging_for=job.id)
    db.session.add(group)
    db.session.flush()
    return group


def find(import_id: int) -> Group | None:
    return db.session.scalar(select(Group).filter_by(staging_for=import_id))


def move(which: ColumnElement[bool], source: Group, target: Group, most_results: int | None = None) -> int:
    """Move the games that meet the condition to another group, and return how many. The caller commits.

    Their results have many indexes, and take longest. Those past `most_results` games follow in `clear`.
    """
    db.session.flush()
    connection, chosen = db.session.connection(), (StoredGame.group_id == source.id) & which
    first = select(StoredGame.id).where(chosen).limit(most_results)
    connection.execute(update(Result).where(Result.game_id.in_(first)).values(group_id=target.id))
    moved = connection.execute(update(StoredGame).where(chosen).values(group_id=target.id)).rowcount
    db.session.expire_all()
    source.touch()
    target.touch()
    return moved


def _deliver_results(staged: Group) -> bool:
    """Move some of the results whose games have left. Return whether there were any. The caller commits."""
    query = select(Result.game_id, StoredGame.group_id).join(StoredGame).where(Result.group_id == staged.id)
    left = db.session.execute(query.where(StoredGame.group_id != staged.id).limit(RESULTS_IN_A_BATCH)).all()
    # Its players may have been merged, or its group joined to another, since the game moved.
    seated = select(Seat.player_id).where(Seat.game_id == Result.game_id, Seat.seat == Result.seat).scalar_subquery()
    for group_id in {each.group_id for each in left}:
        some = update(Result).where(Result.game_id.in_({each.game_id for each in left if each.group_id == group_id}))
        db.session.connection().execute(some.values(group_id=group_id, player_id=seated))
        db.session.get_one(Group, group_id).touch()
    return bool(left)


def split_games(one: Group, other: Group) -> list[int]:
    """Return the ids of both parts of each continued game that has a part in each of the two groups."""
    earlier, found = aliased(StoredGame), []
    for here, there in ((one, other), (other, one)):
        query = select(StoredGame.id, earlier.id).where(
            StoredGame.group_id == here.id, StoredGame.continues.is_not(None), ~StoredGame.deleted
        )
        query = query.join(earlier, (earlier.group_id == there.id) & (earlier.uid == StoredGame.continues))
        found += [game_id for pair in db.session.execute(query) for game_id in pair]
    return list(dict.fromkeys(found))


def clear(import_id: int, group_id: int) -> None:
    """Delete the import's staging group and its games. Each batch takes the write lock of `group_id`, and commits."""
    while True:
        with writing(group_id):
            staged = find(import_id)
            if staged is None:
                return
            if _deliver_results(staged):
                continue
            ids = db.session.scalars(select(StoredGame.id).filter_by(group_id=staged.id).limit(BATCH_SIZE)).all()
            tournaments = db.session.scalars(
                select(StoredTournament.id).filter_by(group_id=staged.id).limit(BATCH_SIZE)
            ).all()
            if not ids and not tournaments:
                db.session.delete(staged)
                return
            db.session.execute(delete(StoredTournament).where(StoredTournament.id.in_(tournaments)))
            for model in (Replacement, Result, Revision, Seat):
                db.session.execute(delete(model).where(model.game_id.in_(ids)))
            db.session.execute(delete(StoredGame).where(StoredGame.id.in_(ids)))
