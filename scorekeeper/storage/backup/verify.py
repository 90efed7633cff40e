"""Checks a SQLite file: whether it is intact, which games are damaged, and what another copy lacks.

A copy may be from any release, so it is read with plain SQL.
"""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from scorekeeper.scoring.game import check_game

from ..db.connection import primary_code
from ..db.game_text import GameText
from ..db.types import GARBLED


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(_read_only(path), uri=True, timeout=30)) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        yield connection


def _read_only(path: Path) -> str:
    """Return the file's URI. SQLite takes no host in one, so a Windows network path goes in whole after `file://`."""
    return re.sub("^file://(?!/)", "file:////", path.absolute().as_uri()) + "?mode=ro"


def _tables(connection: sqlite3.Connection, schema: str = "main") -> set[str]:
    return {name for (name,) in connection.execute(f"SELECT name FROM {schema}.sqlite_master")}


def is_blank(path: Path) -> bool:
    """Return whether the file is missing, empty, or has no games table.

    An empty file is not opened, since that would delete its log.
    """
    if not path.exists() or not path.stat().st_size:
        return True
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        return "games" not in _tables(connection)
    return False


def is_intact(path: Path) -> bool:
    """Return whether the file is a whole database of ours. Raise `sqlite3.Error` if it cannot be checked."""
    try:
        with _reading(path) as connection:
            ours = {"alembic_version", "games", "server"} <= _tables(connection)
            return ours and connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.Error as error:
        if primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


def is_known_intact(path: Path) -> bool:
    """As `is_intact`, but false for a file that cannot be checked."""
    with suppress(sqlite3.Error):
        return is_intact(path)
    return False


def _real_games(connection: sqlite3.Connection) -> str:
    """Return a condition on `games AS own` that leaves out the games of an unfinished or undone import."""
    if "imports" not in _tables(connection):
        return "TRUE"
    return "NOT EXISTS (SELECT 1 FROM imports WHERE id = own.import_id AND state != 'done')"


def replaced_keys(path: Path) -> dict[str, str] | None:
    """Return each replaced key's successor, or None if the file cannot be read. An older release recorded none."""
    if not path.is_file() or not path.stat().st_size:  # Opening an empty file would delete its log.
        return None
    with suppress(sqlite3.Error), _reading(path) as connection:
        recorded = "replaced_keys" in _tables(connection)
        return dict(connection.execute("SELECT key, successor FROM replaced_keys")) if recorded else {}
    return None


def count_games(path: Path) -> int:
    with _reading(path) as connection:
        query = f"SELECT count(*) FROM games AS own WHERE NOT deleted AND {_real_games(connection)}"
        count: int = connection.execute(query).fetchone()[0]
        return count


def damaged_games(path: Path, checked: Path | None = None) -> list[str]:
    """Return the codes of the games that cannot be read. One that is just as in the copy `checked` is skipped."""
    query = "SELECT code, facts, (SELECT count(*) FROM seats WHERE game_id = own.id) FROM games AS own"
    with _reading(path) as connection:
        if checked:
            connection.execute("ATTACH ? AS checked", [_read_only(checked)])
            query += " WHERE facts IS NOT (SELECT facts FROM checked.games WHERE code = own.code)"
        return [code for code, facts, seats in connection.execute(query) if not _is_valid(facts, seats)]


def _is_valid(facts: str, seats: int) -> bool:
    if (game := GameText(facts).game) is None:
        return False
    try:
        check_game(replace(game, players=tuple("ABCDE"[:seats])))
    except GARBLED:
        return False
    return True


_MISSING = """
    SELECT count(*) FROM games AS own
    LEFT JOIN revisions AS last ON (last.game_id, last.number) = (own.id, own.revision)
    LEFT JOIN other.games AS theirs ON theirs.code = own.code
    LEFT JOIN other.revisions AS same ON (same.game_id, same.number) = (theirs.id, last.number)
    WHERE (theirs.id IS NULL OR same.token IS NOT last.token)
"""
_NOT_UNDONE = """
    NOT EXISTS (
        SELECT 1 FROM imports AS job JOIN other.imports AS later USING (code)
        WHERE job.id = own.import_id AND later.state = 'undone'
    )
"""


def count_missing(path: Path, other: Path) -> int:
    """Count the games in `path` that `other` lacks, or lacks the last change to.

    A game whose import was undone in `other` was removed on purpose, and does not count.
    """
    with _reading(path) as connection:
        connection.execute("ATTACH ? AS other", [_read_only(other)])
        conditions = [_real_games(connection)]
        if "imports" in _tables(connection) & _tables(connection, "other"):
            conditions.append(_NOT_UNDONE)
        count: int = connection.execute(" AND ".join([_MISSING, *conditions])).fetchone()[0]
        return count
