"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Select, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ..settings import Settings, SetupError

APPLICATION = "scorekeeper"
WHOLE_SERVER = 0
_LOCK = text("SELECT pg_advisory_xact_lock(1000, :table)")


class Unavailable(Exception):
    """The database cannot do this now: its disk is full, it is read-only, or it is not there."""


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


def engine_options(url: URL) -> dict[str, Any]:
    # Parameters include keys, which must stay out of error logs.
    options = {"hide_parameters": True, "pool_size": 8, "pool_use_lifo": True}
    if sqlite_path(url):
        return options | {"connect_args": {"timeout": 30, "isolation_level": None}}
    return options | {"pool_pre_ping": True, "connect_args": {"application_name": APPLICATION, "connect_timeout": 5}}


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.path = sqlite_path(engine.url)
        self.after_write: Callable[[], None] = lambda: None
        self._compiled: dict[Select[Any], str] = {}
        # SQLite makes a waiting writer sleep and try again. A lock hands over at once.
        self._turn: AbstractContextManager[object] = threading.Lock() if self.path else nullcontext()
        if self.path:
            event.listen(engine, "connect", _configure_sqlite)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except (DBAPIError, PoolTimeout) as error:
            raise self._unavailable(error) from error

    def look_up(self, query: Select[Any], value: str) -> Sequence[Any] | None:
        """The first row of a constant query whose one parameter is `value`.

        It goes straight to the driver, since a `Connection` would be a third of the cost of a poll.
        """
        if query not in self._compiled:
            self._compiled[query] = str(query.compile(self.engine))
        try:
            with closing(self.engine.raw_connection()) as raw, closing(raw.cursor()) as cursor:
                cursor.execute(self._compiled[query], (value,) if self.path else {"value": value})
                return cursor.fetchone()
        except (self.engine.dialect.loaded_dbapi.Error, PoolTimeout) as error:
            raise self._unavailable(error) from error

    def _unavailable(self, error: Exception) -> Unavailable:
        # A connection opened while the file was read-only stays read-only, so start afresh.
        self.engine.dispose()
        return Unavailable(" ".join(str(getattr(error, "orig", error)).split()))

    @contextmanager
    def writing(self, table_id: int) -> Iterator[Connection]:
        """A transaction that has one table to itself, so that what it reads stays true until it commits."""
        with self._turn, self.reading() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(_LOCK, {"table": table_id})
            yield connection
            connection.commit()
        self.after_write()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
