"""The database's tables. A change here needs a migration. Times are seconds since 1970, UTC."""

import secrets
import time
from typing import Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from ..scoring.statistics import COUNTS

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)
db = SQLAlchemy(metadata=metadata)


def now() -> int:
    return int(time.time())


def new_key() -> str:
    """128 random bits, in 22 characters."""
    return secrets.token_urlsafe(16)


def new_stamp() -> str:
    """Replaced whenever a row's pages would change. It is random, so a restored backup cannot repeat one."""
    return secrets.token_hex(8)


def _required(name: str, *args: Any, **options: Any) -> Column[Any]:
    return Column(name, *args, nullable=False, **options)


server = Table("server", metadata, _required("id", Integer, primary_key=True), _required("owner_key", Text))

tables = Table(
    "tables",
    metadata,
    _required("id", Integer, primary_key=True),
    _required("key", Text, unique=True),
    _required("name", Text),
    _required("origin", Text, index=True),  # The form that made it, so that a double tap makes one table.
    _required("created_at", BigInteger),
    _required("stamp", Text),  # Of its statistics.
)

players = Table(
    "players",
    metadata,
    _required("id", Integer, primary_key=True),
    _required("table_id", Integer, ForeignKey("tables.id")),
    _required("example", Boolean),
    _required("name", Text),
    _required("name_key", Text),
    Column("merged_into", Integer, ForeignKey("players.id")),
    _required("last_played", BigInteger),
    UniqueConstraint("table_id", "example", "name_key"),
)

games = Table(
    "games",
    metadata,
    _required("id", Integer, primary_key=True),
    _required("table_id", Integer, ForeignKey("tables.id")),
    _required("code", Text, unique=True),  # In its address.
    _required("uid", Text),  # In the game file; copies at other tables share it.
    _required("watch_key", Text, unique=True),
    _required("title", Text),
    _required("example", Boolean),
    _required("deleted", Boolean),
    _required("started_at", BigInteger),
    _required("changed_at", BigInteger),
    _required("stamp", Text),
    _required("revision", Integer),
    Column("undo", Integer),  # The revision that Undo takes back.
    Column("redo", Integer),  # The undo that Redo takes back.
    _required("state", Text),  # Derived from the facts: playing, won or ended.
    _required("outcome", Text),  # Derived from the facts: totals, winners and rounds, as JSON.
    Column("draft", Text),  # The round in progress, as JSON.
    _required("facts", Text),
    UniqueConstraint("table_id", "uid"),
    Index(None, "table_id", "deleted", "started_at", "id"),
    Index(None, "table_id", "deleted", "state", "started_at", "id"),
)

seats = Table(
    "seats",
    metadata,
    _required("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    _required("seat", Integer, primary_key=True),
    _required("player_id", Integer, ForeignKey("players.id")),
    _required("entered_as", Integer, ForeignKey("players.id")),  # The player before any merge.
    _required("started_at", BigInteger),  # The game's, so that one index lists a player's games in order.
    Index(None, "player_id", "started_at", "game_id"),
)

revisions = Table(
    "revisions",
    metadata,
    _required("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    _required("number", Integer, primary_key=True),
    _required("token", Text),
    _required("action", Text),
    _required("made_at", BigInteger),
    _required("patch", Text),
    Column("previous_undo", Integer),
    Column("previous_redo", Integer),
    UniqueConstraint("game_id", "token"),
)

# Derived from the facts: one row for each seat of each game that counts in the statistics.
results = Table(
    "results",
    metadata,
    _required("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    _required("seat", Integer, primary_key=True),
    _required("table_id", Integer, ForeignKey("tables.id")),
    _required("player_id", Integer, ForeignKey("players.id")),
    _required("started_at", BigInteger),
    _required("won", Integer),
    _required("total", Integer),
    _required("margin", Integer),
    _required("from_paper", Boolean),
    _required("best_bid", Integer),
    *(_required(name, Integer) for name in COUNTS),
    Index("ix_results_leaderboard", "table_id", "player_id", "started_at", "game_id", "won", "bids", "bids_made"),
    Index(None, "table_id", "best_bid", "started_at", "game_id"),
    Index(None, "table_id", "margin", "started_at", "game_id"),
    Index("ix_results_length", "table_id", "won", "from_paper", "rounds", "started_at", "game_id"),
)

# An imported version of a known game, waiting for the choice to keep or replace.
offers = Table(
    "offers",
    metadata,
    _required("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    _required("file", Text),
)
