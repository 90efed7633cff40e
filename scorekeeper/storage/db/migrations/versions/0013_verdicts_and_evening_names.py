"""What the headlines and the records need of each game, the evenings' names, and an index for searching."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_HAS_WORDS = sa.text("(title <> '' OR note <> '')")


def upgrade() -> None:
    op.create_table(
        "evening_names",
        sa.Column("table_id", sa.Integer(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("import_id", sa.Integer()),
    )
    op.create_index(
        "ix_games_words", "games", ["table_id", "listed_at"], sqlite_where=_HAS_WORDS, postgresql_where=_HAS_WORDS
    )
    op.add_column("results", sa.Column("played_out", sa.Boolean(), nullable=False, server_default=sa.false()))
    for name in ("verdict", "leavers"):
        op.add_column("results", sa.Column(name, sa.Text()))
    for name in ("verdict_figure", "own_best_bid"):
        op.add_column("results", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.drop_index("ix_results_length", "results")
    op.create_index(
        "ix_results_length",
        "results",
        ["table_id", "won", "from_paper", "played_out", "rounds", "started_at", "game_id"],
    )
    op.execute("UPDATE server SET rebuild_due = TRUE WHERE EXISTS (SELECT 1 FROM results)")
