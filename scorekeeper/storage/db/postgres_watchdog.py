"""Pings PostgreSQL every second. That notices when it freezes, and shows `restore` that a server is using it."""

import socket
import threading
import time
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from sqlalchemy import Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from .connection import POSTGRESQL_ARGUMENTS, Unavailable

PING_SECONDS = 1
FROZEN_SECONDS = 2
"""Seconds of silence after which the database counts as frozen."""


class Watchdog:
    """Cuts the connections to a frozen PostgreSQL, on which every thread would otherwise wait for ever."""

    def __init__(self, engine: Engine) -> None:
        self._own = create_engine(engine.url, connect_args=POSTGRESQL_ARGUMENTS | {"connect_timeout": FROZEN_SECONDS})
        self._connections: WeakSet[Any] = WeakSet()
        self._lock, self._stopping, self._frozen = threading.Lock(), threading.Event(), False
        engine.dispose()  # So that every connection is known here.
        event.listen(engine, "do_connect", self._before_connecting)
        for each in (engine, self._own):
            event.listen(each, "connect", self._remember, insert=True)
        self._ping()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._own.dispose()

    def _before_connecting(self, _dialect: object, _record: object, _arguments: object, named: dict[str, Any]) -> None:
        if self._frozen:
            raise Unavailable("PostgreSQL does not answer.")
        named["connect_timeout"] = FROZEN_SECONDS

    def _remember(self, connection: object, _record: object) -> None:
        with self._lock:
            self._connections.add(connection)

    def _run(self) -> None:
        while not self._stopping.wait(PING_SECONDS):
            self._ping()

    def _ping(self) -> None:
        alarm, began = threading.Timer(FROZEN_SECONDS, self._cut), time.monotonic()
        alarm.daemon = True
        alarm.start()
        with suppress(DBAPIError), self._own.connect() as connection:
            connection.exec_driver_sql("SELECT 1")
        alarm.cancel()
        self._frozen = time.monotonic() - began >= FROZEN_SECONDS

    def _cut(self) -> None:
        self._frozen = True
        with self._lock:
            connections = list(self._connections)
        for connection in connections:
            with (
                suppress(OSError, self._own.dialect.loaded_dbapi.Error),
                socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as duplicate,
            ):
                duplicate.shutdown(socket.SHUT_RDWR)
