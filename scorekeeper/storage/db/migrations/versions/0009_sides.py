"""A result's side, which partners share. Until now every seat was a side of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("results", sa.Column("side", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE results SET side = seat")
    op.drop_index("ix_results_places", "results")
    columns = ["table_id", "started_at", "game_id", "side", "player_id", "won", "total"]
    op.create_index("ix_results_places", "results", columns)
