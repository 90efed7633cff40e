"""Opening the database: for a running app, or for one command."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from sqlalchemy.exc import DBAPIError

from ..settings import Settings, SetupError
from . import database, folder, migrate
from .backups import DailyBackup, dated_backup
from .database import OUTAGES, cause, database_url, db, sqlite_path, written


class Store:
    """What a running app holds open: a migrated database that backs itself up, in a folder marked as in use."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        database.init_app(app, database_url(settings))
        with app.app_context():
            self._engine = db.engine
        path = sqlite_path(self._engine.url)
        migrate.init_app(app, lambda: path and dated_backup(self._engine, settings, "before-upgrade"))
        self._hold = folder.hold(settings.data_dir)
        self._daily = DailyBackup(self._engine, settings)
        try:
            with app.app_context(), _in_one_line():
                if path:
                    folder.create_private(path)
                migrate.upgrade()
        except BaseException:
            self.close()
            raise
        if path:
            written.connect(self._daily.changed, app)
        atexit.register(self.close)  # Another WSGI server never calls it.

    def close(self) -> None:
        atexit.unregister(self.close)
        self._daily.flush()
        self._engine.dispose()
        self._hold.close()


@contextmanager
def opened(settings: Settings) -> Iterator[None]:
    """For a command that uses the models. It may run beside a server, so it upgrades nothing."""
    with migrate.connected(database_url(settings), _refuse_upgrade), _in_one_line():
        migrate.upgrade()
        yield


def _refuse_upgrade() -> None:
    raise SetupError("This database is from an older version. Start the server once to upgrade it.")


@contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, OSError, *OUTAGES) as error:
        raise SetupError(f"Cannot open the database: {cause(error)}") from None
