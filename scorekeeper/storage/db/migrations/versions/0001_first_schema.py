"""Tables, players, games and their revisions."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_COUNTS = (
    *("rounds", "bids", "bids_made", "concessions", "zeros", "barrels_won", "barrels_lost"),
    *("hearts", "diamonds", "clubs", "spades", "aces"),
    *("bids_low", "bids_middle", "bids_high", "bids_top"),
    *("bids_made_low", "bids_made_middle", "bids_made_high", "bids_made_top"),
)


def _columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def _table(name: str, key: list[str], *columns: sa.Column[Any], unique: tuple[str, ...] = (), **parents: str) -> None:
    op.create_table(
        name,
        *columns,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        *(sa.UniqueConstraint(*each.split(), name="_".join(["uq", name, *each.split()])) for each in unique),
        *(sa.ForeignKeyConstraint([own], [f"{parent}.id"], name=f"fk_{name}_{own}") for own, parent in parents.items()),
    )


def _index(table: str, *columns: str) -> None:
    op.create_index("_".join(["ix", table, *columns]), table, list(columns))


def upgrade() -> None:
    _table("server", ["id"], *_columns(sa.Integer, "id"), *_columns(sa.Text, "owner_key"))
    op.execute(sa.text("INSERT INTO server (id, owner_key) VALUES (1, :key)").bindparams(key=secrets.token_urlsafe(16)))
    _table(
        "tables",
        ["id"],
        *_columns(sa.Integer, "id"),
        *_columns(sa.Text, "key", "name", "origin", "stamp"),
        *_columns(sa.BigInteger, "created_at"),
        unique=("key",),
    )
    _index("tables", "origin")
    _table(
        "players",
        ["id"],
        *_columns(sa.Integer, "id", "table_id"),
        *_columns(sa.Boolean, "example"),
        *_columns(sa.Text, "name", "name_key"),
        *_columns(sa.Integer, "merged_into", nullable=True),
        *_columns(sa.BigInteger, "last_played"),
        unique=("table_id example name_key",),
        table_id="tables",
        merged_into="players",
    )
    _table(
        "games",
        ["id"],
        *_columns(sa.Integer, "id", "table_id", "revision"),
        *_columns(sa.Integer, "undo", "redo", nullable=True),
        *_columns(sa.Boolean, "example", "deleted"),
        *_columns(sa.BigInteger, "started_at", "changed_at"),
        *_columns(sa.Text, "code", "uid", "watch_key", "title", "stamp", "state", "outcome"),
        *_columns(sa.Text, "draft", nullable=True),
        *_columns(sa.Text, "facts"),
        unique=("code", "watch_key", "table_id uid"),
        table_id="tables",
    )
    _index("games", "table_id", "deleted", "started_at", "id")
    _index("games", "table_id", "deleted", "state", "started_at", "id")
    _table(
        "seats",
        ["game_id", "seat"],
        *_columns(sa.Integer, "game_id", "seat", "player_id", "entered_as"),
        *_columns(sa.BigInteger, "started_at"),
        game_id="games",
        player_id="players",
        entered_as="players",
    )
    _index("seats", "player_id", "started_at", "game_id")
    _table(
        "revisions",
        ["game_id", "number"],
        *_columns(sa.Integer, "game_id", "number"),
        *_columns(sa.Integer, "previous_undo", "previous_redo", nullable=True),
        *_columns(sa.BigInteger, "made_at"),
        *_columns(sa.Text, "token", "action", "patch"),
        unique=("game_id token",),
        game_id="games",
    )
    _table(
        "results",
        ["game_id", "seat"],
        *_columns(sa.Integer, "game_id", "seat", "table_id", "player_id", "won", "total", "margin", "best_bid"),
        *_columns(sa.BigInteger, "started_at"),
        *_columns(sa.Boolean, "from_paper"),
        *_columns(sa.Integer, *_COUNTS),
        game_id="games",
        table_id="tables",
        player_id="players",
    )
    op.create_index(
        "ix_results_leaderboard",
        "results",
        ["table_id", "player_id", "started_at", "game_id", "won", "bids", "bids_made"],
    )
    _index("results", "table_id", "best_bid", "started_at", "game_id")
    _index("results", "table_id", "margin", "started_at", "game_id")
    op.create_index(
        "ix_results_length", "results", ["table_id", "won", "from_paper", "rounds", "started_at", "game_id"]
    )
    _table("offers", ["game_id"], *_columns(sa.Integer, "game_id"), *_columns(sa.Text, "file"), game_id="games")
