"""The database connection, its transactions and write lock, and telling an outage from a bug."""

import os
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from blinker import Signal
from flask import Flask, current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, ExceptionContext, MetaData, Text, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import DeclarativeBase, Session, registry

from scorekeeper.settings import Settings, SetupError

APPLICATION = "scorekeeper"
WHOLE_SERVER = 0
"""In place of a group's id, for a write that belongs to no group."""
OLDEST_SQLITE = (3, 34)
COMPANIONS = ("-wal", "-shm", "-journal")
"""The endings of the files that SQLite keeps beside a database."""
FLUSH_THE_DRIVE = "PRAGMA fullfsync = ON"
"""On macOS a plain fsync leaves a commit in the drive's cache. Elsewhere this changes nothing."""
POSTGRESQL_ARGUMENTS = {"application_name": APPLICATION, "connect_timeout": 5, "client_encoding": "utf8"}


_CONSTRAINT_NAMES = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


class Base(DeclarativeBase):
    registry = registry(metadata=MetaData(naming_convention=_CONSTRAINT_NAMES), type_annotation_map={str: Text})


db = SQLAlchemy(model_class=Base)

written = Signal("Sent by the app after each commit.")


class Unavailable(Exception):
    """The database cannot do this now: its disk is full, it is read-only, or it is not there."""


class Damaged(Unavailable):
    """Some of what is stored cannot be read. The rest may be sound."""


class Gone(Unavailable):
    """The SQLite file was deleted, emptied or replaced under the server."""


OUTAGES = (Unavailable, PoolTimeout)


def cause(error: BaseException) -> str:
    """Return the driver's own message, on one line."""
    return " ".join(str(getattr(error, "orig", error)).split())


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.data_dir / "scorekeeper.sqlite"))
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(database=str(settings.data_dir / str(url.database)))
    raise SetupError("SCOREKEEPER_DATABASE_URL must start with postgresql://, or be sqlite:/// and a file's path.")


def sqlite_path(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def init_app(app: Flask, url: URL) -> None:
    # Parameters include keys, which must stay out of error logs.
    options: dict[str, object] = {"hide_parameters": True, "pool_size": 8, "pool_use_lifo": True}
    if sqlite_path(url):
        # The driver begins no transaction by itself, so that `take_turn` can begin the right kind.
        options |= {"connect_args": {"timeout": 30, "isolation_level": None}}
    else:
        options |= {"pool_pre_ping": True, "connect_args": POSTGRESQL_ARGUMENTS}
    app.config.setdefault("SQLALCHEMY_DATABASE_URI", url)
    app.config.setdefault("SQLALCHEMY_ENGINE_OPTIONS", options)
    try:
        db.init_app(app)
    except ModuleNotFoundError:
        raise SetupError("PostgreSQL needs its driver: install scorekeeper with the extra [postgresql].") from None
    with app.app_context():
        event.listen(db.engine, "handle_error", _report_outage)
        if sqlite_path(db.engine.url):
            event.listen(db.engine, "connect", _configure_sqlite)


def check_supported() -> None:
    if sqlite_path(db.engine.url):
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise SetupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and scorekeeper needs {needed} or later."
            )
        return
    with db.engine.connect() as connection:
        encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise SetupError(
            f"This database's encoding is {encoding}, and names need UTF8. "
            "Make one with: createdb --encoding UTF8 --locale C --template template0 NAME. "
            "If this one has games, back it up, and restore the copy there."
        )


def pin_file(path: Path) -> None:
    """Make `check_file` fail once the file at `path` is deleted, emptied or replaced, which SQLite would not notice."""
    pinned = path.stat()

    def check(*_: object) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            found = path.stat()
            if found.st_size and os.path.samestat(found, pinned):
                return
        raise Gone(f"{path} is gone or empty. Export the games, then stop the server and restore a backup.")

    current_app.extensions["check_file"] = check
    event.listen(db.engine, "do_connect", check)  # A new connection would make an empty file.


def check_file() -> None:
    if check := current_app.extensions.get("check_file"):
        check()


def limit_waiting(seconds: int) -> None:
    """Limit how long a statement may take, for the rest of this transaction. On SQLite a reader never waits."""
    if not sqlite_path(db.engine.url):
        db.session.execute(select(func.set_config("statement_timeout", f"{seconds}s", True)))


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.text_factory = _text
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(FLUSH_THE_DRIVE)


def _text(data: bytes) -> str:
    """Decode a text value leniently. The driver would fail a whole query for one garbled value."""
    return data.decode(errors="replace")


@event.listens_for(db.session, "after_begin")
def _begin(_session: Session, _transaction: object, connection: Connection) -> None:
    """Begin a writer's turn, or else a snapshot, so that the queries of one page agree with each other."""
    if (group_id := connection.get_execution_options().get("writing")) is not None:
        take_turn(connection, group_id)
    elif sqlite_path(connection.engine.url):
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


# SQLite makes a waiting writer sleep and try again. A lock hands over at once.
_sqlite_turn = threading.Lock()


def until_written() -> dict[Any, Any]:
    """Return a dict for work that is done ahead of the write lock. The dict is emptied when the next `writing` ends."""
    kept: dict[Any, Any] = db.session.info.setdefault("until written", {})
    return kept


@contextmanager
def writing(group_id: int) -> Iterator[None]:
    """Run the block as one transaction that has this group to itself, and commit it.

    Models that were loaded before the lock was taken are read again, so what the block reads stays true until it ends.
    """
    db.session.rollback()  # Ends the snapshot.
    with _sqlite_turn if sqlite_path(db.engine.url) else nullcontext():
        try:
            check_file()
            db.session.connection(execution_options={"writing": group_id})
            db.session.expire_all()
            yield
            db.session.commit()
            check_file()
        except BaseException:
            db.session.rollback()
            raise
        finally:
            until_written().clear()
    written.send(current_app._get_current_object())  # type: ignore[attr-defined]


@contextmanager
def writing_both(one: int, other: int) -> Iterator[None]:
    """Run the block as `writing` does, with two groups locked. On SQLite the one lock covers every group."""
    with writing(min(one, other)):
        if not sqlite_path(db.engine.url):
            take_turn(db.session.connection(), max(one, other))
        yield


def take_turn(connection: Connection, group_id: int) -> None:
    """Take the write lock: wait for the other writers, in any process, and hold it until the transaction ends."""
    if sqlite_path(connection.engine.url):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(1000, group_id)))


_SQLITE_OUTAGES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_NOTADB),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN),
}
# Outages that psycopg does not call operational: a read-only database, and a missing privilege.
_POSTGRESQL_OUTAGES = {"25006", "42501"}
_POSTGRESQL_DAMAGE = {"XX001", "XX002"}


def _report_outage(context: ExceptionContext) -> None:
    """Raise `Unavailable` for an outage, or `Damaged` for corruption. Any other error is a bug, and is left alone."""
    if _is_damage(context.original_exception):
        raise Damaged(cause(context.original_exception))
    if not context.is_pre_ping and _is_outage(context):
        _reconnect(context)
        raise Unavailable(cause(context.original_exception))


def _reconnect(context: ExceptionContext) -> None:
    """Drop the connections that were opened while the database was read-only, since they stay read-only.

    On SQLite, new connections are read-only too while an old one is open, in the pool or behind an unclosed cursor.
    SQLite's other outages keep their connections, since a full disk may have no room to open the log again.
    """
    error = context.original_exception
    if not isinstance(error, sqlite3.Error):
        context.is_disconnect = True
    elif primary_code(error) == sqlite3.SQLITE_READONLY:
        context.is_disconnect = True
        if context.execution_context:
            context.execution_context.cursor.close()
        if context.engine:
            context.engine.pool.dispose()


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        return primary_code(error) == sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlstate", None) in _POSTGRESQL_DAMAGE


def _is_outage(context: ExceptionContext) -> bool:
    error = context.original_exception
    missing = re.match(r'(?:no such table: |relation ")(\w+)(?:$|" does not exist)', str(error))
    if missing:
        return missing[1] in db.metadata.tables  # The database was emptied or swapped under the server.
    if isinstance(error, sqlite3.Error):
        # sqlite3 calls even a misspelt column an OperationalError, so this goes by the primary result code.
        return primary_code(error) in _SQLITE_OUTAGES
    operational = isinstance(context.sqlalchemy_exception, OperationalError)
    return operational or getattr(error, "sqlstate", None) in _POSTGRESQL_OUTAGES
