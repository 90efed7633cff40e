"""Bring a database up to date, once, however many processes start together."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import flask_migrate
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask
from sqlalchemy import URL, Connection, Engine

from scorekeeper.settings import SetupError

from .. import models  # noqa: F401 - the models fill `db.metadata`
from .connection import WHOLE_SERVER, db, sqlite_path, take_turn
from .connection import init_app as init_connection

MIGRATIONS = Path(__file__).parent / "migrations"


def init_app(app: Flask, before_upgrade: Callable[[], object]) -> None:
    """`before_upgrade` is called before a database that holds anything is changed, also by `flask db upgrade`."""

    def configure(config: Config) -> Config:
        config.attributes["before_upgrade"] = before_upgrade
        return config

    flask_migrate.Migrate(app, db, str(MIGRATIONS).replace("%", "%%")).configure(configure)


@contextmanager
def connected(url: URL, before_upgrade: Callable[[], object] = lambda: None) -> Iterator[Engine]:
    """Enter the context of an app that has only a database, which is not migrated yet. Commands use it."""
    app = Flask(__name__)
    init_connection(app, url)
    init_app(app, before_upgrade)
    with app.app_context():
        try:
            yield db.engine
        finally:
            db.session.close()
            db.engine.dispose()


def upgrade() -> None:
    """Run the migrations that are due. If none is, nothing is written, since the database may be read-only."""
    with db.engine.connect() as connection:
        due = _version(connection) != _scripts().get_current_head()
    if due:
        flask_migrate.upgrade()
    if path := sqlite_path(db.engine.url):
        _use_write_ahead_log(path)


@contextmanager
def migrating(before_upgrade: Callable[[], object]) -> Iterator[Connection]:
    """Open the one transaction that all the migrations run in."""
    sqlite = sqlite_path(db.engine.url) is not None
    try:
        with db.engine.begin() as connection:
            if sqlite:
                # Alembic changes a SQLite table by copying it, which with foreign keys on would take its children too.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            take_turn(connection, WHOLE_SERVER)
            if _version(connection) not in (None, _scripts().get_current_head()):
                before_upgrade()
            yield connection
            if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise SetupError("The upgrade would have broken the database, so it was left as it was.")
    finally:
        db.engine.dispose()  # That connection must not be used again.


def _scripts() -> ScriptDirectory:
    return ScriptDirectory(str(MIGRATIONS))


def _version(connection: Connection) -> str | None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in {script.revision for script in _scripts().walk_revisions()}:
        raise SetupError("This database is from a newer version of scorekeeper, and was left untouched. Upgrade first.")
    return current


def _use_write_ahead_log(path: Path) -> None:
    """Let readers and the writer pass each other. The app is correct without it, as on a read-only file."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for _ in range(50):
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    return
                time.sleep(0.1)
