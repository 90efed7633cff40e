"""What a copy of the database holds: whether it is whole, which games are damaged, and what another copy lacks.

A copy may be from any release, so it is read with plain SQL.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..scoring.game import check_game
from .columns import GARBLED, GameJson


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(_read_only(path), uri=True, timeout=30)) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        yield connection


def _read_only(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=ro"


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def is_blank(path: Path) -> bool:
    """Missing, empty, or a database with no tables. An empty file is not opened, since that would delete its log."""
    if not path.exists() or not path.stat().st_size:
        return True
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        return "games" not in _tables(connection)
    return False


def is_whole(path: Path) -> bool:
    with suppress(sqlite3.Error), _reading(path) as connection:
        ours = {"alembic_version", "games", "server"} <= _tables(connection)
        return ours and connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return False


def damaged_games(path: Path, checked: Path | None = None) -> list[str]:
    """Their codes. A game that is just as in the copy `checked` is not read again."""
    query = "SELECT code, facts, (SELECT count(*) FROM seats WHERE game_id = own.id) FROM games AS own"
    with _reading(path) as connection:
        if checked:
            connection.execute("ATTACH ? AS checked", [_read_only(checked)])
            query += " WHERE facts IS NOT (SELECT facts FROM checked.games WHERE code = own.code)"
        return [code for code, facts, seats in connection.execute(query) if not _is_valid(facts, seats)]


def _is_valid(facts: str, seats: int) -> bool:
    try:
        check_game(replace(GameJson().read(facts), players=tuple("ABCDE"[:seats])))
    except GARBLED:
        return False
    return True


@dataclass(frozen=True)
class Contents:
    revisions: dict[str, int]
    """Of each game, by its code."""
    imported_by: dict[str, str]
    undone: set[str]
    """The codes of imports."""

    def missing_from(self, other: "Contents") -> int:
        """How many games the other lacks, or has as they were earlier. Only undoing its import removes a game."""
        return sum(
            other.revisions.get(code, -1) < revision and self.imported_by.get(code) not in other.undone
            for code, revision in self.revisions.items()
        )


def contents(path: Path) -> Contents:
    with _reading(path) as connection:
        revisions = dict(connection.execute("SELECT code, revision FROM games WHERE table_id > 0"))
        if "imports" not in _tables(connection):
            return Contents(revisions, {}, set())
        imported = connection.execute(
            "SELECT games.code, imports.code FROM games JOIN imports ON imports.id = import_id"
        )
        undone = connection.execute("SELECT code FROM imports WHERE state = 'undone'")
        return Contents(revisions, dict(imported), {code for (code,) in undone})
