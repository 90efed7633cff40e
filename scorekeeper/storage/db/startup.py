"""Opening the database: for a running app, or for one command."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flask import Flask
from sqlalchemy.exc import DBAPIError

from scorekeeper.settings import Settings, SetupError

from ..backup import recovery, temporary_files, verify
from ..backup.schedule import DailyBackup, dated_backup
from ..games import derived
from ..imports import jobs
from . import connection, data_dir, migrate
from .connection import OUTAGES, cause, database_url, db, sqlite_path, written
from .postgres_watchdog import Watchdog


class OpenDatabase:
    """What a running app holds open: a migrated database that backs itself up, in a folder marked as in use."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        connection.init_app(app, database_url(settings))
        with app.app_context():
            self._engine = db.engine
        path = sqlite_path(self._engine.url)
        migrate.init_app(app, lambda: path and dated_backup(self._engine, settings, "before-upgrade"))
        self._folder_lock = data_dir.hold(settings.data_dir)
        self._daily = DailyBackup(self._engine, settings)
        self._watchdog = None
        try:
            with app.app_context(), _as_setup_error(settings):
                connection.check_supported()
                if path:
                    _open_file(path, settings)
                else:
                    migrate.upgrade()
                    self._watchdog = Watchdog(self._engine)
        except BaseException:
            self.close()
            raise
        for each in {settings.data_dir, settings.backup_dir}:
            temporary_files.sweep(each, temporary_files.UNFINISHED)
        with app.app_context(), suppress(*OUTAGES):
            derived.rebuild_if_due()
        if path:
            written.connect(self._daily.changed, app)
        with app.app_context(), suppress(*OUTAGES):
            jobs.sweep_at_start()
        atexit.register(self.close)  # Under another WSGI server, nothing else calls `close`.

    def refresh_backup(self) -> None:
        """After a key is replaced, so that a restore knows of it even if the database is lost."""
        if sqlite_path(self._engine.url):
            self._daily.refresh()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._daily.flush()
        if self._watchdog:
            self._watchdog.stop()
        self._engine.dispose()
        self._folder_lock.close()


def _open_file(path: Path, settings: Settings) -> None:
    (recovery.set_best_copy_aside if settings.start_afresh else recovery.check_not_lost)(settings, path)
    data_dir.create_private(path)
    migrate.upgrade()
    connection.pin_file(path)


@contextmanager
def opened(settings: Settings) -> Iterator[None]:
    """Open the database for a command that uses the models. A server may be running, so nothing is upgraded."""
    with migrate.connected(database_url(settings), _refuse_upgrade), _as_setup_error(settings):
        migrate.upgrade()
        yield


def refresh_backup(settings: Settings) -> None:
    """As `OpenDatabase.refresh_backup`, for a command inside `opened`."""
    if sqlite_path(db.engine.url):
        daily = DailyBackup(db.engine, settings)
        daily.refresh()
        daily.flush()  # The process must not end before the copy is whole.


def _refuse_upgrade() -> None:
    raise SetupError("This database is from an older version. Start the server once to upgrade it.")


@contextmanager
def _as_setup_error(settings: Settings) -> Iterator[None]:
    """Turn a failure to open the database into one line, which names a backup to restore if there is one."""
    try:
        yield
    except (DBAPIError, OSError, *OUTAGES) as error:
        path = sqlite_path(database_url(settings))
        advice = recovery.advice(settings, path) if path and not verify.is_known_intact(path) else ""
        raise SetupError(". ".join(filter(None, [f"Cannot open the database: {cause(error)}", advice]))) from None
