"""Consistent copies of the database, by hand and automatic. A backup is always one SQLite file."""

import logging
import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, column, delete, func, insert, select, table, text
from sqlalchemy.exc import DBAPIError

from ..settings import Settings, SetupError
from . import folder, migrate
from .database import APPLICATION, OUTAGES, WHOLE_SERVER, cause, db, sqlite_path, take_turn

REFRESH_SECONDS = 600
DAY, MOMENT = "%Y-%m-%d", "%Y-%m-%d-%H%M%S-%f"
log = logging.getLogger(__name__)


def back_up(engine: Engine, target: Path) -> None:
    """Write a copy, which appears under its name only when it is whole."""
    path = sqlite_path(engine.url)
    if path and target.resolve() == path.resolve():
        raise SetupError(f"{target} is the database itself. Give the backup another name.")
    with _scratch(target.parent, f"Cannot write the backup {target}") as scratch:
        if path:
            _copy_sqlite(path, scratch)
        else:
            with _opened(scratch) as copy, engine.connect() as source, copy.begin() as destination:
                _copy_rows(source.execution_options(isolation_level="REPEATABLE READ"), destination)
        with closing(sqlite3.connect(scratch)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
        if not _is_whole(scratch):
            raise SetupError("The database is damaged, so no backup was written. Export its games, or restore a copy.")
        scratch.replace(target)


def _is_whole(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as connection:
        try:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            sound = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        except sqlite3.DatabaseError:
            return False
    return sound and {"alembic_version", "games", "server"} <= names


def dated_backup(engine: Engine, settings: Settings, kind: str, when: str = MOMENT) -> Path:
    """Back up into the backup folder, and keep only the latest copies of this kind."""
    folder.prepare(settings.backup_dir)
    target = _dated(settings, kind, when)
    back_up(engine, target)
    _prune(settings, kind)
    return target


def _dated(settings: Settings, kind: str, when: str) -> Path:
    return settings.backup_dir / f"{kind}-{datetime.now().astimezone():{when}}.sqlite"


def _prune(settings: Settings, kind: str) -> None:
    for old in sorted(settings.backup_dir.glob(f"{kind}-????-??-??*.sqlite"))[: -settings.backups_kept]:
        old.unlink(missing_ok=True)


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
                today = _dated(self._settings, "daily", DAY)
                self._timer = threading.Timer(REFRESH_SECONDS if today == self._tried else 0, self.flush)
                self._timer.daemon = True
                self._timer.start()
                self._tried = today

    def flush(self) -> None:
        """Make the copy now, if one is due."""
        with self._copying:
            with self._lock:
                timer, self._timer = self._timer, None
            if timer is not None:
                timer.cancel()
                try:
                    self._set_aside_an_earlier_runs()
                    self._written = dated_backup(self._engine, self._settings, "daily", DAY)
                except (SetupError, OSError) as error:
                    log.warning("The automatic backup failed: %s", error)

    def _set_aside_an_earlier_runs(self) -> None:
        """The database may have been lost or swapped since that run, and then its copy is the only one."""
        today = _dated(self._settings, "daily", DAY)
        if today != self._written and today.exists():
            today.replace(_dated(self._settings, "before-restart", MOMENT))
            _prune(self._settings, "before-restart")


def restore(settings: Settings, source: Path) -> Path | None:
    """Replace this app's database with a backup. Returns where the replaced data was set aside, if there was any."""
    if not source.is_file():
        raise SetupError(f"There is no file {source}.")
    engine = db.engine
    path = sqlite_path(engine.url)
    home = path.parent if path else settings.data_dir
    with folder.alone_in(settings.data_dir), _scratch(home, f"Cannot restore {source}") as scratch:
        _copy_sqlite(source, scratch)
        if not _is_whole(scratch):
            raise SetupError(f"{source} is not a whole scorekeeper backup. Nothing was changed.")
        with migrate.connected(_url(scratch)):
            migrate.upgrade()
        return _swap_files(scratch, path) if path else _restore_rows(scratch, engine, settings)


def _swap_files(new: Path, path: Path) -> Path | None:
    """The old files are moved, not read: a damaged database is the usual reason to restore."""
    aside = None
    if path.exists():
        aside = path.with_name(f"replaced-{datetime.now().astimezone():{MOMENT}}.sqlite")
        path.replace(aside)
    for suffix in ("-wal", "-shm", "-journal"):
        companion = Path(f"{path}{suffix}")
        if companion.exists() and aside:
            companion.replace(f"{aside}{suffix}")
        companion.unlink(missing_ok=True)
    new.replace(path)
    return aside


def _restore_rows(backup: Path, engine: Engine, settings: Settings) -> Path:
    others = text(
        "SELECT count(*) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
    )
    with engine.connect() as connection:
        if connection.scalar(others, {"name": APPLICATION}):
            raise SetupError("A server is using this database. Stop it first.")
    migrate.upgrade()
    aside = dated_backup(engine, settings, "replaced")
    with _opened(backup) as copy, copy.connect() as source, engine.begin() as destination:
        _copy_rows(source, destination)
        for each in db.metadata.sorted_tables:
            if "id" in each.c:
                sequence = func.pg_get_serial_sequence(each.name, "id")
                destination.execute(select(func.setval(sequence, func.coalesce(func.max(each.c.id), 0) + 1, False)))
    return aside


def _copy_sqlite(source: Path, target: Path) -> None:
    # Copying the file would miss whatever is still in the write-ahead log.
    with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _copy_rows(source: Connection, destination: Connection) -> None:
    """JSON is copied as the text that it is, so that a backup neither rewrites a game nor stops at a damaged one."""
    take_turn(destination, WHOLE_SERVER)
    plain = {
        each.name: table(each.name, *(column(own.name, getattr(own.type, "impl_instance", own.type)) for own in each.c))
        for each in db.metadata.sorted_tables
    }
    for each in reversed(plain.values()):
        destination.execute(delete(each))
    players = plain["players"]
    for each in plain.values():
        # A player may be merged into one that is copied later.
        later = {"merged_into": None} if each is players else {}
        for rows in source.execute(select(each).execution_options(yield_per=500)).mappings().partitions():
            destination.execute(insert(each), [{**row, **later} for row in rows])
    for row in source.execute(select(players).where(players.c.merged_into.is_not(None))):
        destination.execute(players.update().where(players.c.id == row.id).values(merged_into=row.merged_into))


@contextmanager
def _opened(path: Path) -> Iterator[Engine]:
    with migrate.connected(_url(path)) as engine:
        migrate.upgrade()
        yield engine


def _url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


@contextmanager
def _scratch(parent: Path, failure: str) -> Iterator[Path]:
    """A private file beside its final place. Any trouble with it is told in one line that starts with `failure`."""
    try:
        handle, name = tempfile.mkstemp(dir=parent, prefix=".unfinished-")
        os.close(handle)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)
    except (OSError, sqlite3.Error, DBAPIError, *OUTAGES) as error:
        raise SetupError(f"{failure}: {getattr(error, 'strerror', None) or cause(error)}.") from None
