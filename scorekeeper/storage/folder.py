"""The data folder: its secret, and the lock that shows it is in use."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..settings import SetupError


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(f"Cannot write to the folder {folder}: {error.strerror}.") from None


def create_private(path: Path) -> None:
    """Make an empty file that its owner alone can read, unless it exists."""
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def secret(folder: Path) -> str:
    """The secret that signs forms. Of several processes that start together, the first to finish one wins."""
    path = folder / "secret"
    create_private(path)
    if not path.stat().st_size:
        with path.open("a") as file:
            file.write(secrets.token_hex(32) + "\n")
    return path.read_text().split("\n")[0]


def hold(folder: Path) -> sqlite3.Connection:
    """Mark the folder as in use until the result is closed or the process dies.

    An open read of an empty SQLite file is a shared lock that works on every system.
    """
    lock = _lock_file(folder, timeout=10)
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        lock.close()
        raise SetupError(f"A restore is under way in {folder}. Try again when it has finished.") from None
    return lock


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    with closing(_lock_file(folder, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise SetupError(f"A server is using {folder}. Stop it first.") from None
        yield


def _lock_file(folder: Path, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(folder / "in-use.lock", timeout=timeout, isolation_level=None, check_same_thread=False)
