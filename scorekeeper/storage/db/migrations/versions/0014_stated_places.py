"""The finishing places that a past result states."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("results", sa.Column("place", sa.Integer()))
    op.drop_index("ix_results_places", "results")
    op.create_index(
        "ix_results_places",
        "results",
        ["table_id", "started_at", "game_id", "side", "player_id", "won", "total", "place"],
    )
