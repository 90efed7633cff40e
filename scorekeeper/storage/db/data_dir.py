"""The data folder: its secret, the server's address, and the lock that shows it is in use."""

import logging
import os
import re
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scorekeeper.settings import SetupError

OWN_FILES = SECRET, LOCK, ADDRESS = "secret", "in-use.lock", "address"
log = logging.getLogger(__name__)


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(f"Cannot write to the folder {folder}: {error.strerror}.") from None


def create_private(path: Path) -> None:
    """Make an empty file that its owner alone can read, unless it exists."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def secret(folder: Path) -> str:
    """Return the secret that signs forms, creating it if need be. Of several processes, the first to write one wins."""
    path = folder / SECRET
    try:
        create_private(path)
        while not (found := _secret_in(data := path.read_bytes())):
            if data:
                log.warning("%s held no secret, so a new one was added. Nobody is locked out.", path)
            with path.open("a") as file:
                file.write("\n" * bool(data) + secrets.token_hex(32) + "\n")
    except OSError as error:
        raise SetupError(f"Cannot use the secret in {path}: {error.strerror}.") from None
    return found


def _secret_in(data: bytes) -> str | None:
    """Return the first line of a text file, or from a garbled file the first secret that was appended to it."""
    with suppress(UnicodeDecodeError, IndexError):
        first = data.splitlines()[0].decode() if data.decode() else ""
        if first.strip() and "\0" not in first:
            return first
    added = re.search(rb"^[0-9a-f]{64}(?=\r?$)", data, re.MULTILINE)
    return added[0].decode() if added else None


def note_address(folder: Path, host: str, port: int) -> None:
    """Record the server's address for `scorekeeper link`. A full disk must not keep the server from starting."""
    with suppress(OSError):
        (folder / ADDRESS).write_text(f"{host} {port}\n", "utf-8")


def last_address(folder: Path) -> tuple[str, int] | None:
    with suppress(OSError, ValueError):
        host, _, port = (folder / ADDRESS).read_text("utf-8").rpartition(" ")
        return host, int(port)
    return None


def hold(folder: Path) -> sqlite3.Connection:
    """Mark the folder as in use until the result is closed or the process dies.

    An open read of an empty SQLite file is a shared lock that works on every system.
    """
    lock = _lock_file(folder / LOCK, timeout=10)
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        lock.close()
        raise SetupError(f"A restore is under way in {folder}. Try again when it has finished.") from None
    return lock


@contextmanager
def exclusive_lock(lock_file: Path, if_taken: str) -> Iterator[None]:
    """Hold a lock file for the block, or raise `SetupError(if_taken)`."""
    with closing(_lock_file(lock_file, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise SetupError(if_taken) from None
        yield


def _lock_file(path: Path, timeout: float) -> sqlite3.Connection:
    try:
        if path.exists() and path.stat().st_size:
            os.truncate(path, 0)  # Whatever it holds is rubbish. Deleting it would lose the others' locks.
        return sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot open the lock file {path}: {getattr(error, 'strerror', None) or error}.") from None
