"""Tournaments in an export, an import and a join."""

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import exists, select, update
from sqlalchemy.orm import aliased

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


def stage(record: TournamentRecord, staged: Group, roster: Roster, import_id: int) -> None:
    """Add a file's tournament to its import's staging group. The caller commits."""
    created_at = int(record.created_at.timestamp()) if record.created_at else now()
    stored = StoredTournament(group_id=staged.id, uid=record.id, created_at=created_at)
    stored.take(_entered(record, roster), new_key(), _changed_at(record))
    stored.import_id = import_id
    db.session.add(stored)


def is_further(record: TournamentRecord, ours: StoredTournament) -> bool:
    return _is_further(record.tournament, _changed_at(record), ours)


def take_further(group: Group, record: TournamentRecord) -> bool:
    """Take a file's version of a tournament that is here, if it is further on. The caller commits."""
    ours = tournaments.by_uid(group.id, record.id)
    if ours is None or not is_further(record, ours):
        return False
    tournaments.revise(ours, _entered(record, Roster(group)), new_key(), _changed_at(record))
    return True


def _changed_at(record: TournamentRecord) -> int:
    return int(record.changed_at.timestamp()) if record.changed_at else 0


def _entered(record: TournamentRecord, roster: Roster) -> Tournament:
    roster.load(names := record.tournament.everyone)
    entered = roster.enter_all(roster.respelt(names))
    return renamed(record.tournament, {name: str(player.id) for name, player in zip(names, entered, strict=True)})


def unstage(staged: Group, group: Group) -> int:
    """Move an import's tournaments to their group, unless they have arrived meanwhile. The caller commits."""
    there = aliased(StoredTournament)
    arrived = exists().where(there.group_id == group.id, there.uid == StoredTournament.uid)
    new = update(StoredTournament).where(StoredTournament.group_id == staged.id, ~arrived)
    return db.session.connection().execute(new.values(group_id=group.id)).rowcount


def undo(job: Import, staged: Group) -> None:
    """Move the tournaments that an import added to its staging group, unless they or their games were changed since.

    One that stays keeps all its games, so those are exempted from the undo. The caller commits.
    """
    changed = exists().where(
        StoredGame.group_id == job.group_id,
        StoredGame.tournament == StoredTournament.uid,
        StoredGame.import_id.is_distinct_from(job.id),
    )
    added = update(StoredTournament).filter_by(group_id=job.group_id, import_id=job.id).where(~changed)
    db.session.connection().execute(added.values(group_id=staged.id))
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
