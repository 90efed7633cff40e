"""Makes backups, by hand and daily, and deletes the oldest. A backup is always one SQLite file."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Engine

from scorekeeper.settings import Settings, SetupError

from ..db import data_dir
from ..db.connection import COMPANIONS, sqlite_path
from . import verify
from .snapshot import copy_database
from .temporary_files import temporary_file

REFRESH_SECONDS = 600
WAIT_SECONDS = 2
DAY, MOMENT = "%Y-%m-%d", "%Y-%m-%d-%H%M%S-%f"
log = logging.getLogger(__name__)


def back_up(engine: Engine, settings: Settings, target: Path) -> list[str]:
    """Write a backup, and return the codes of any damaged games.

    An existing file is replaced only if it is a backup that holds nothing which the new one lacks.
    """
    path, place = sqlite_path(engine.url), target.resolve()
    if path and place in [Path(f"{path.resolve()}{suffix}") for suffix in ("", *COMPANIONS)]:
        raise SetupError(f"{target} is the database itself. Give the backup another name.")
    if place in [settings.data_dir / name for name in data_dir.OWN_FILES]:
        raise SetupError(f"{target} is one of the server's own files. Give the backup another name.")
    with _checked_copy(engine, target) as copy:
        damaged = verify.damaged_games(copy)
        if target.exists() and (reason := _reason_not_to_replace(target, copy, damaged)):
            raise SetupError(f"{target} was left as it is, because {reason}. Give the backup another name.")
        copy.replace(target)
    return damaged


def _reason_not_to_replace(old: Path, new: Path, damaged: list[str]) -> str | None:
    if old.is_file() and not old.stat().st_size:
        return None
    if not old.is_file() or not verify.is_intact(old):
        return "it is not a whole scorekeeper backup"
    if damaged:
        return f"these games are damaged in the database: {', '.join(damaged)}"
    if lost := verify.count_missing(old, new):
        return f"the database lacks {lost} of its games, or their latest rounds"
    return None


@contextmanager
def _checked_copy(engine: Engine, target: Path) -> Iterator[Path]:
    """Copy the database to a temporary file beside `target`, check it, and yield it to be renamed."""
    with temporary_file(target.parent, f"Cannot write the backup {target}") as temporary:
        copy_database(engine, temporary)
        if not verify.is_intact(temporary):
            raise SetupError("The database is damaged, so no backup was written. Export its games, or restore a copy.")
        yield temporary


def dated_backup(engine: Engine, settings: Settings, kind: str) -> Path:
    """Back up into the backup folder, and keep only the latest copies of this kind."""
    data_dir.prepare(settings.backup_dir)
    with _checked_copy(engine, dated_path(settings, kind)) as copy:
        return _move_into_place(copy, settings, kind, MOMENT)


def dated_path(settings: Settings, kind: str, when: str = MOMENT) -> Path:
    return settings.backup_dir / f"{kind}-{datetime.now().astimezone():{when}}.sqlite"


def _move_into_place(copy: Path, settings: Settings, kind: str, when: str) -> Path:
    """Rename a copy to its dated name, delete the oldest of its kind, and return its path."""
    newest = copy.replace(dated_path(settings, kind, when))
    # One that is dated later was still made earlier: the clock is behind, or was ahead.
    in_order = sorted(settings.backup_dir.glob(f"{kind}-????-??-??*.sqlite"), key=lambda each: (each <= newest, each))
    for old in in_order[: -settings.backups_kept]:
        old.unlink(missing_ok=True)
    return newest


class DailyBackup:
    """Makes the day's copy at its first change, and refreshes it so that it ends up holding the last one too."""

    def __init__(self, engine: Engine, settings: Settings) -> None:
        self._engine, self._settings = engine, settings
        self._lock = threading.Lock()
        self._copying = threading.Lock()
        self._timer: threading.Timer | None = None
        self._tried: Path | None = None
        self._written: Path | None = None

    def changed(self, app: object) -> None:
        with self._lock:
            if self._timer is None:
                today = dated_path(self._settings, "daily", DAY)
                self._start_timer(REFRESH_SECONDS if today == self._tried else 0)
                self._tried = today

    def refresh(self) -> None:
        """Make the copy now, and wait a little for it. Calls that come together share one copy."""
        with self._lock:
            if self._timer is None or self._timer.interval:
                self._start_timer(0)
            timer = self._timer
        if timer:
            timer.join(WAIT_SECONDS)

    def _start_timer(self, seconds: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self.flush)
        self._timer.daemon = True
        self._timer.start()

    def flush(self) -> None:
        """Make the copy now, if one is due."""
        with self._copying:
            with self._lock:
                timer, self._timer = self._timer, None
            if timer is not None:
                timer.cancel()
                try:
                    self._write()
                except (SetupError, OSError) as error:
                    log.warning("The automatic backup failed: %s", error)

    def _write(self) -> None:
        settings, today = self._settings, dated_path(self._settings, "daily", DAY)
        data_dir.prepare(settings.backup_dir)
        with _checked_copy(self._engine, today) as copy:
            latest = self._written or max(settings.backup_dir.glob("daily-*.sqlite"), default=None)
            if damaged := verify.damaged_games(copy, latest if latest and verify.is_known_intact(latest) else None):
                saved = _move_into_place(copy, settings, "damaged", DAY)
                log.warning("These games are damaged, so the backup is %s: %s", saved, ", ".join(damaged))
                return
            if today != self._written and today.exists():
                # The database may have been swapped since the run that made it, and then it is the only copy.
                _move_into_place(today, settings, "before-restart", MOMENT)
            self._written = _move_into_place(copy, settings, "daily", DAY)
