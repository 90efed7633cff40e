"""Creating, finding and changing a tournament.

A change names the version that its maker saw, and its token becomes the next version. So a repeat does nothing, and
of two organisers who act at once, the second is told.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Row, select, update

from scorekeeper.scoring.refusal import N_
from scorekeeper.tournament.facts import Tournament
from scorekeeper.tournament.redraw import redrawn

from .. import turns
from ..db.connection import db
from ..games.change_kinds import SetTitle
from ..games.changes import Prepared
from ..games.conflicts import Conflict, ticket_for
from ..models import Group, StoredGame, StoredTournament, new_key, new_stamp, now
from ..players import Roster
from ..reports.history import Period
from . import entrants

RUNNING_SECONDS = 7 * 24 * 3600
"""For how long after its last change an unfinished tournament is on the home page."""


@dataclass(frozen=True)
class TournamentTicket:
    seen: str
    token: str


class Outdated(Conflict):
    def __init__(self) -> None:
        super().__init__(N_("The tournament changed on another phone, so this was not done. Check it and try again."))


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


def played_in(group: Group, period: Period) -> Sequence[Row[str | None, int, bool]]:
    """Return the tournament of each game that began in a period, with that start as `evenings.Dated`."""
    kept = select(StoredTournament.uid).filter_by(group_id=group.id, deleted=False)
    query = select(StoredGame.tournament, StoredGame.started_at, StoredGame.day_only).distinct()
    query = query.filter_by(group_id=group.id).where(StoredGame.tournament.in_(kept), ~StoredGame.deleted)
    return db.session.execute(query.where(*period.holds(StoredGame.started_at, StoredGame.id))).all()


def is_running(stored: StoredTournament) -> bool:
    return not stored.deleted and not stored.finished and stored.changed_at > now() - RUNNING_SECONDS


def running(group: Group) -> list[StoredTournament]:
    query = select(StoredTournament).filter_by(group_id=group.id, finished=False, deleted=False)
    return list(filter(is_running, db.session.scalars(query.order_by(StoredTournament.changed_at.desc()).limit(3))))


def create(group: Group, tournament: Tournament, series: int, uid: str) -> StoredTournament:
    """Draw and store a tournament. If the group has one with this `uid` already, return that."""
    tournament = redrawn(tournament, uid, series)  # It may take a second, so not under the lock.
    with turns.in_group(group) as group:
        if stored := by_uid(group.id, uid):
            return stored
        facts, stored = _entered(tournament, group), StoredTournament(group_id=group.id, uid=uid, created_at=now())
        stored.take(facts, new_key(), now())
        db.session.add(stored)
        return stored


def change(stored: StoredTournament, ticket: TournamentTicket, edit: Callable[[Tournament], Tournament]) -> None:
    """Change the facts. `edit` may draw, so it runs unlocked."""
    if is_due(stored, ticket):
        after = edit(entrants.by_name(stored))
        with turns.changing(stored):
            if is_due(stored, ticket):
                revise(stored, _entered(after, stored.group), ticket.token)


def _entered(tournament: Tournament, group: Group) -> Tournament:
    roster = Roster(group)
    roster.check_apart(tournament.players)
    return entrants.by_id(tournament, roster)


def is_due(stored: StoredTournament, ticket: TournamentTicket) -> bool:
    """Return False for a change that has been made. Raise if it was meant for another version."""
    if stored.version == ticket.token:
        return False
    if stored.deleted:
        raise Conflict(N_("This tournament is deleted. Restore it to change it."))
    if stored.version != ticket.seen:
        raise Outdated
    return True


def revise(stored: StoredTournament, facts: Tournament, token: str, changed_at: int | None = None) -> None:
    """Store a new version. Its time always grows, since an import goes by that. The caller commits."""
    if facts.title != stored.title:  # A game with a title of its own keeps that.
        titled = select(StoredGame).where(stored.has_game).filter_by(title=stored.title, deleted=False)
        for game in db.session.scalars(titled).all():
            if not game.damaged:
                Prepared(game, SetTitle(ticket_for(game), facts.title, undoable=False)).write()
    stored.take(facts, token, max(now(), stored.changed_at + 1) if changed_at is None else changed_at)
    renew_stamps(stored)


def renew_stamps(stored: StoredTournament) -> None:
    """Have its games' open pages fetch them again, since they link to it and to the next series. The caller commits."""
    db.session.execute(update(StoredGame).where(stored.has_game).values(stamp=new_stamp()))


def set_deleted(stored: StoredTournament, deleted: bool) -> None:
    """Delete or restore a tournament. Its games stay as they are."""
    with turns.changing(stored):
        stored.deleted, stored.import_id = deleted, None
        renew_stamps(stored)
