"""Copying a whole database into a SQLite file, and a file's rows into PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, column, delete, insert, select, table

from ..db import migrate
from ..db.connection import FLUSH_THE_DRIVE, WHOLE_SERVER, db, sqlite_path, take_turn

_ONE_FILE = "PRAGMA journal_mode = DELETE"


def copy_database(engine: Engine, target: Path) -> None:
    """Copy the database to a file. The engine's own connection can still read a SQLite file that was deleted."""
    with engine.connect() as source:
        if sqlite_path(engine.url):
            copy_sqlite(source.connection.driver_connection, target)  # type: ignore[arg-type]
        else:
            with migrated(target) as copy, copy.begin() as destination:
                copy_rows(source.execution_options(isolation_level="REPEATABLE READ"), destination)
            with closing(sqlite3.connect(target)) as connection:
                connection.execute(_ONE_FILE)


def copy_sqlite(source: sqlite3.Connection, target: Path) -> None:
    # Copying the file would miss whatever is still in the write-ahead log.
    with closing(sqlite3.connect(target)) as new:
        new.execute(FLUSH_THE_DRIVE)
        source.backup(new)
        new.execute(_ONE_FILE)


def copy_rows(source: Connection, destination: Connection) -> None:
    """Replace all the destination's rows with the source's.

    JSON is copied as text, so that a backup neither rewrites a game nor stops at a damaged one.
    """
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
def migrated(path: Path) -> Iterator[Engine]:
    with migrate.connected(URL.create("sqlite", database=str(path))) as engine:
        migrate.upgrade()
        yield engine
