"""Tournaments in an export, an import and a join. Of two copies of one, the one that was changed last counts."""

from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy import exists, select

from ...gamefile.tournaments import TournamentRecord
from ..db.connection import Damaged, db
from ..models import Group, Import, StoredGame, StoredTournament, moment, new_key, now
from . import places, tournaments
from .overview import with_present_names


def records(group: Group) -> tuple[list[TournamentRecord], int]:
    """Return the group's tournaments for an export, and how many are left out since they are damaged."""
    found, every = [], [each for each in reversed(tournaments.of_group(group)) if not each.deleted]
    for each in every:
        with suppress(Damaged):
            times = {"created_at": moment(each.created_at), "changed_at": moment(each.changed_at)}
            found.append(TournamentRecord(tournament=with_present_names(each), id=each.uid, **times))
    return found, len(every) - len(found)


def take(group: Group, found: Iterable[TournamentRecord], import_id: int) -> int:
    """Add a file's tournaments, or take its later versions. Return of how many. The caller commits."""
    taken = 0
    for record in found:
        stored = tournaments.by_uid(group.id, record.id)
        changed_at = int(record.changed_at.timestamp()) if record.changed_at else 0
        if stored is None:
            created_at = int(record.created_at.timestamp()) if record.created_at else now()
            stored = StoredTournament(group_id=group.id, uid=record.id, created_at=created_at)
            stored.take(record.tournament, new_key(), changed_at)
            stored.import_id = import_id
            db.session.add(stored)
        elif changed_at > stored.changed_at:
            stored.take(record.tournament, new_key(), changed_at)
        else:
            continue
        taken += 1
    return taken


def remove_imported(job: Import) -> None:
    """Remove the tournaments that an import added, unless one was changed or still has a game. The caller commits."""
    for stored in db.session.scalars(select(StoredTournament).filter_by(import_id=job.id)).all():
        has_games = exists().where(StoredGame.group_id == stored.group_id, StoredGame.uid.in_(places.drawn(stored)))
        if not db.session.scalar(select(has_games)):
            db.session.delete(stored)


def move(source: Group, target: Group) -> None:
    """Move a joined group's tournaments. A second copy stays behind, and leads to the other. The caller commits."""
    for theirs in tournaments.of_group(source):
        ours = tournaments.by_uid(target.id, theirs.uid)
        if ours is None:
            theirs.group_id = target.id
            continue
        if theirs.changed_at > ours.changed_at:
            ours.take(theirs.facts, new_key(), theirs.changed_at)
        ours.deleted = ours.deleted and theirs.deleted
        ours.import_id = theirs.import_id = None
    db.session.flush()
