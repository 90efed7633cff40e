"""Bring a database up to date, once, however many processes start together."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ..settings import SetupError
from .database import WHOLE_SERVER, Database

MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(database: Database, back_up: Callable[[], object] = lambda: None) -> None:
    """`back_up` is called before a database that holds anything is changed."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with database.reading() as connection:
        current = _version(connection, scripts)
    if current != scripts.get_current_head():
        _upgrade(database, config, scripts, back_up)
    if database.path:
        _use_write_ahead_log(database.path)


def _upgrade(database: Database, config: Config, scripts: ScriptDirectory, back_up: Callable[[], object]) -> None:
    with database.reading() as connection:
        if database.path:
            # Alembic changes a SQLite table by copying it, which with foreign keys on would take its children too.
            # The setting cannot change inside a transaction, and the pool hands this connection out next.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        with database.writing(WHOLE_SERVER) as connection:
            current = _version(connection, scripts)
            if current == scripts.get_current_head():
                return
            if current is not None:
                back_up()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if database.path and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise SetupError("The upgrade would have broken the database, so it was left as it was.")
    finally:
        database.engine.dispose()


def _version(connection: Connection, scripts: ScriptDirectory) -> str | None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in {script.revision for script in scripts.walk_revisions()}:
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
