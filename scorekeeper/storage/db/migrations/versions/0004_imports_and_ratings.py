"""Imports that can be previewed and undone, players' former names, and what the ratings read."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("table_id", sa.Integer(), sa.ForeignKey("tables.id"), nullable=False, index=True),
        sa.Column("code", sa.Text(), nullable=False, unique=True),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary()),
        sa.Column("state", sa.Text(), nullable=False, index=True),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.Column("report", sa.Text(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
    )
    op.create_table(
        "former_names",
        sa.Column("table_id", sa.Integer(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("name_key", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
    )
    op.add_column("games", sa.Column("import_id", sa.Integer()))
    op.create_index("ix_games_import_id", "games", ["import_id"])
    op.add_column("offers", sa.Column("import_id", sa.Integer()))
    op.add_column("offers", sa.Column("revision", sa.Integer()))
    op.execute("UPDATE offers SET revision = (SELECT revision FROM games WHERE id = offers.game_id)")
    op.create_index("ix_results_places", "results", ["table_id", "started_at", "game_id", "player_id", "won", "total"])
    for name in ("with_barrel", "with_zeros"):
        op.add_column("results", sa.Column(name, sa.Integer(), server_default="0", nullable=False))
    _note_the_rules_played()


def _note_the_rules_played() -> None:
    found = []
    for game_id, text in op.get_bind().execute(sa.text("SELECT id, facts FROM games WHERE state = 'won'")):
        with suppress(ValueError, LookupError, TypeError):  # A damaged game must not stop the upgrade.
            facts = json.loads(text)
            if facts["rounds"]:
                rules = facts["rules"]
                found.append(
                    {"id": game_id, "barrel": int(bool(rules["barrel"])), "zeros": int(rules["zeros"] != "off")}
                )
    if found:
        change = sa.text("UPDATE results SET with_barrel = :barrel, with_zeros = :zeros WHERE game_id = :id")
        op.get_bind().execute(change, found)
