"""An import's states: it may wait with a preview, it runs, and it can be undone."""

import time
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import aliased

from scorekeeper.scoring.refusal import N_, Refusal

from .. import evening_names, turns
from ..db.connection import db, writing
from ..db.types import Report
from ..games import derived, games
from ..models import Group, Import, Replacement, Revision, StoredGame, now
from ..tournaments import transfer
from . import replacements, spellings, staging

WAITING, RUNNING, DONE, FAILED, UNDONE = "waiting", "running", "done", "failed", "undone"
INTERRUPTED = N_("The import was interrupted.")

DEAD_AFTER_SECONDS = 90
"""Seconds without progress after which its process counts as dead."""
DEAD_AT_START_SECONDS = 5
"""The same when a process starts, which is most likely in the place of the one that ran it."""
REPEAT_SECONDS = 600
PREVIEW_SECONDS = 24 * 3600


def by_code(code: str) -> Import | None:
    return db.session.scalar(select(Import).filter_by(code=code))


def state_of(job: Import) -> str:
    """Return the import's state. One whose process has died counts as failed."""
    alive = job.changed_at >= now() - DEAD_AFTER_SECONDS
    if job.state == DONE and job.report.finishing and alive:
        return RUNNING
    return FAILED if job.state == RUNNING and not alive else job.state


def of_group(group: Group) -> list[Import]:
    """Return the imports that are running, or did something that can be undone, the newest first."""
    query = select(Import).where(Import.group_id == group.id, Import.state.in_([RUNNING, DONE]))
    jobs = db.session.scalars(query.order_by(Import.id.desc()))
    return [job for job in jobs if state_of(job) == RUNNING or can_be_undone(job)]


def can_be_undone(job: Import) -> bool:
    report = job.report
    did = report.added, report.differing, report.extended, report.corrected, report.spellings
    return job.state == DONE and any((*did, report.tournaments, report.evenings))


def receive(group: Group, token: str, name: str, content: bytes | None) -> Import:
    """Create an import. If the same form sent the same content a moment ago, return that import."""
    sweep()
    with turns.in_group(group) as group:
        query = (
            select(Import).filter_by(group_id=group.id, token=token).where(Import.changed_at > now() - REPEAT_SECONDS)
        )
        job = next((each for each in db.session.scalars(query) if state_of(each) in (WAITING, RUNNING, DONE)), None)
        job = job or Import(group_id=group.id, token=token, name=name, content=content, state=WAITING)
        db.session.add(job)
        return job


def begin(job: Import, count: int, answers: str) -> bool:
    """Mark the import as running. Return False if another request has done so."""
    with turns.changing(job):
        if job.state != WAITING:
            return False
        job.state, job.report = RUNNING, Report(games=count, answers=answers)
        return True


def wait_for(job: Import) -> None:
    """Return once the import has ended. Another request may be running it."""
    while state_of(job) == RUNNING:
        time.sleep(0.2)
        db.session.rollback()


def fail(job: Import, error: str) -> None:
    with turns.changing(job):
        if job.state == RUNNING:
            job.state, job.error = FAILED, error


def sweep_at_start() -> None:
    """As `sweep`. A running import first gets a few seconds to show that another process is working on it."""
    progressed = db.session.scalar(select(func.max(Import.changed_at)).where(Import.state == RUNNING)) or 0
    db.session.rollback()
    time.sleep(max(0, min(progressed - now(), 0) + DEAD_AT_START_SECONDS + 1))
    sweep(DEAD_AT_START_SECONDS)


def sweep(dead_after_seconds: int = DEAD_AFTER_SECONDS) -> None:
    """Remove what finished, failed and killed imports have left, and the files of previews that nobody confirmed."""
    silent = (Import.state == RUNNING) & (Import.changed_at < now() - dead_after_seconds)
    forgotten = Import.state.in_([WAITING, FAILED]) & (Import.changed_at < now() - PREVIEW_SECONDS)
    for import_id, group_id in db.session.execute(select(Import.id, Import.group_id).where(silent)).all():
        with writing(group_id):
            db.session.execute(update(Import).where(Import.id == import_id, silent).values(state=FAILED))
    left = select(Import.id, Import.group_id).join(Group, Group.staging_for == Import.id)
    for import_id, group_id in db.session.execute(left.where(Import.state != RUNNING)).all():
        staging.clear(import_id, group_id)
    for import_id, group_id in db.session.execute(select(Import.id, Import.group_id).where(forgotten)).all():
        with writing(group_id):
            db.session.execute(delete(Import).where(Import.id == import_id, forgotten))


def undo(job: Import) -> None:
    """Remove the games that it added, and put back those that it replaced, except any that were changed since."""
    sweep()
    token = replacements.token_of(job.id)
    query = select(StoredGame.id).filter_by(group_id=job.group_id).join(Revision).where(Revision.token == token)
    replaced = db.session.scalars(query).all()
    # First, so that an undo which fails halfway can be asked for again.
    for game_id in replaced if job.state == DONE else ():
        # It is refused if two of the earlier version's players have been merged since.
        with suppress(Refusal):
            replacements.put_back(job, game_id)
    names_back = spellings.put_names_back(job) if job.state == DONE else 0
    with turns.changing(job):
        if job.state != DONE:
            return
        group, staged = db.session.get_one(Group, job.group_id), staging.group_for(job)
        transfer.undo(job, staged)
        evening_names.undo(job.id)
        _exempt_earlier_parts(job)
        removed = staging.move(StoredGame.import_id == job.id, group, staged)
        derived.refresh_parts(*games.by_ids(staging.split_games(group, staged)))
        db.session.execute(delete(Replacement).filter_by(import_id=job.id))
        spellings.forget(job)
        not_back = max(0, len(replaced) - job.report.back)
        job.state, job.report = UNDONE, replace(job.report, removed=removed, not_back=not_back, names_back=names_back)
    sweep()


def _exempt_earlier_parts(job: Import) -> None:
    """Exempt from the undo the earlier parts of each game that stays, so that it keeps all its rounds."""
    later = aliased(StoredGame)
    named = select(later.continues).where(later.group_id == job.group_id, later.continues.is_not(None))
    staying = StoredGame.uid.in_(named.where(later.import_id.is_distinct_from(job.id)))
    spare = update(StoredGame).where(StoredGame.import_id == job.id, staying).values(import_id=None)
    while db.session.connection().execute(spare).rowcount:
        pass
