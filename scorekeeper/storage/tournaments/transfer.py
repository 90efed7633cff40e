"""Tournaments in an export, an import and a join."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from sqlalchemy import exists, select, update

from scorekeeper.gamefile.tournament_records import TournamentRecord
from scorekeeper.tournament.facts import Tournament, renamed

from ..db.connection import Damaged, db
from ..models import Group, Import, Player, StoredGame, StoredTournament, moment, new_key, now
from ..players import Roster
from . import entrants, tournaments


def records(group: Group) -> tuple[list[TournamentRecord], int]:
    """Return the group's tournaments for an export, and how many are left out since they are damaged."""
    found, every = [], [each for each in reversed(tournaments.of_group(group)) if not each.deleted]
    for each in every:
        with suppress(Damaged):
            times = {"created_at": moment(each.created_at), "changed_at": moment(each.changed_at)}
            found.append(TournamentRecord(tournament=entrants.by_name(each), id=each.uid, **times))
    return found, len(every) - len(found)


def _is_further(facts: Tournament, changed_at: int, ours: StoredTournament) -> bool:
    """Of two copies, the one with more series begun counts, so that no result is lost. Else the one changed last."""
    return (facts.begun, changed_at) > (ours.begun, ours.changed_at)


def take(group: Group, found: Iterable[TournamentRecord], import_id: int) -> int:
    """Add a file's tournaments, or take its further versions. Return of how many. The caller commits."""
    taken, roster = 0, Roster(group)
    for record in found:
        stored, written = tournaments.by_uid(group.id, record.id), record.tournament
        changed_at = int(record.changed_at.timestamp()) if record.changed_at else 0
        if stored and not _is_further(written, changed_at, stored):
            continue
        names = dict(zip(written.everyone, roster.respelt(written.everyone), strict=True))
        facts, taken = entrants.by_id(renamed(written, names), roster), taken + 1
        if stored:
            tournaments.revise(stored, facts, new_key(), changed_at)
        else:
            created_at = int(record.created_at.timestamp()) if record.created_at else now()
            stored = StoredTournament(group_id=group.id, uid=record.id, created_at=created_at)
            stored.take(facts, new_key(), changed_at)
            stored.import_id = import_id
            db.session.add(stored)
    return taken


def undo(job: Import) -> None:
    """Remove the tournaments that an import added, unless they or their games were changed since.

    One that stays keeps all its games, so those are exempted from the undo. The caller commits.
    """
    for stored in db.session.scalars(select(StoredTournament).filter_by(import_id=job.id)).all():
        if not db.session.scalar(
            select(exists().where(stored.has_game, StoredGame.import_id.is_distinct_from(job.id)))
        ):
            db.session.delete(stored)
    staying = StoredGame.tournament.in_(select(StoredTournament.uid).filter_by(group_id=job.group_id, deleted=False))
    db.session.execute(update(StoredGame).where(StoredGame.import_id == job.id, staying).values(import_id=None))


def move(source: Group, target: Group, people: Mapping[Player, Player]) -> None:
    """Move a joined group's tournaments. A second copy stays behind, and leads to the other. The caller commits."""
    for theirs in tournaments.of_group(source):
        ours, facts = tournaments.by_uid(target.id, theirs.uid), entrants.after_join(theirs.facts, people)
        if ours is None:
            theirs.group_id, theirs.facts = target.id, facts
            continue
        if _is_further(facts, theirs.changed_at, ours):
            tournaments.revise(ours, facts, new_key(), theirs.changed_at)
        ours.deleted = ours.deleted and theirs.deleted
        ours.import_id = theirs.import_id = None
    db.session.flush()
