"""Creating, finding and changing a tournament.

A change names the version that its maker saw, and its token becomes the next version. So a repeat does nothing, and
of two organisers who act at once, the second is told.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select, update

from ...scoring.refusal import N_
from ...scoring.tournament import Tournament, redrawn
from .. import turns
from ..db.connection import db
from ..games.conflicts import Conflict
from ..models import Group, StoredGame, StoredTournament, new_key, now
from ..players import Roster
from . import places
from .overview import Overview

RUNNING_SECONDS = 7 * 24 * 3600
"""For how long after its last change an unfinished tournament is on the home page."""


@dataclass(frozen=True)
class Ticket:
    seen: str
    token: str


class Outdated(Conflict):
    def __init__(self) -> None:
        super().__init__(N_("The tournament changed on another phone, so this was not done. Check it and try again."))


def by_id(tournament_id: int) -> StoredTournament | None:
    """Return the row itself, which may be a copy that a join left behind."""
    return db.session.get(StoredTournament, tournament_id)


def by_code(code: str) -> StoredTournament | None:
    return present(db.session.scalar(select(StoredTournament).filter_by(code=code)))


def by_hall_key(key: str) -> StoredTournament | None:
    return present(db.session.scalar(select(StoredTournament).filter_by(hall_key=key)))


def by_uid(group_id: int, uid: str) -> StoredTournament | None:
    return db.session.scalar(select(StoredTournament).filter_by(group_id=group_id, uid=uid))


def present(stored: StoredTournament | None) -> StoredTournament | None:
    """Return the tournament, or for a copy that a join left behind, the copy that counts."""
    return by_uid(stored.group.joined_to, stored.uid) if stored and stored.group.joined_to else stored


def of_group(group: Group) -> Sequence[StoredTournament]:
    """Return them all, the deleted ones too, the newest first."""
    query = select(StoredTournament).filter_by(group_id=group.id)
    return db.session.scalars(query.order_by(StoredTournament.created_at.desc(), StoredTournament.id.desc())).all()


def by_uids(group: Group, uids: Collection[str]) -> dict[str, StoredTournament]:
    query = select(StoredTournament).filter_by(group_id=group.id, deleted=False).where(StoredTournament.uid.in_(uids))
    return {each.uid: each for each in db.session.scalars(query)} if uids else {}


def is_running(stored: StoredTournament) -> bool:
    return not stored.deleted and not stored.finished and stored.changed_at > now() - RUNNING_SECONDS


def running(group: Group) -> list[StoredTournament]:
    query = select(StoredTournament).filter_by(group_id=group.id, finished=False)
    return list(filter(is_running, db.session.scalars(query.order_by(StoredTournament.changed_at.desc()).limit(3))))


def create(group: Group, tournament: Tournament, series: int, uid: str) -> StoredTournament:
    """Draw and store a tournament. If the group has one with this `uid` already, return that."""
    tournament = redrawn(tournament, 0, uid, series)  # It may take a second, so not under the lock.
    with turns.in_group(group) as group:
        if stored := by_uid(group.id, uid):
            return stored
        Roster(group).check_apart(tournament.players)
        stored = StoredTournament(group=group, uid=uid, created_at=now())
        stored.take(tournament, new_key(), now())
        db.session.add(stored)
        return stored


def change(stored: StoredTournament, ticket: Ticket, edit: Callable[[Tournament, int], Tournament]) -> None:
    """Change the facts. `edit` is given them, and how many series have begun. It may draw, so it runs unlocked."""
    if is_due(stored, ticket):
        before = Overview(stored)
        after = edit(before.tournament, before.begun)
        with turns.changing(stored):
            if is_due(stored, ticket):
                Roster(stored.group).check_apart(after.players)
                _retitle_games(stored, after.title)
                revise(stored, after, ticket.token)


def is_due(stored: StoredTournament, ticket: Ticket) -> bool:
    """Return False for a change that has been made. Raise if it was meant for another version."""
    if stored.version == ticket.token:
        return False
    check_not_deleted(stored)
    if stored.version != ticket.seen:
        raise Outdated
    return True


def check_not_deleted(stored: StoredTournament) -> None:
    if stored.deleted:
        raise Conflict(N_("This tournament is deleted. Restore it to change it."))


def revise(stored: StoredTournament, tournament: Tournament, token: str) -> None:
    """Store a new version. Its time always grows, since an import takes the later of two. The caller commits."""
    stored.take(tournament, token, max(now(), stored.changed_at + 1))


def _retitle_games(stored: StoredTournament, title: str) -> None:
    """Pass a new title on to the games that have no title of their own."""
    if title != stored.title:
        query = update(StoredGame).filter_by(group_id=stored.group_id, title=stored.title)
        db.session.execute(query.where(StoredGame.uid.in_(places.drawn(stored))).values(title=title))


def set_deleted(stored: StoredTournament, deleted: bool) -> None:
    """Delete or restore a tournament. Its games stay as they are."""
    with turns.changing(stored):
        stored.deleted, stored.import_id = deleted, None
