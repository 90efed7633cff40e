"""Results with no rounds, notes, bare dates, and games that go on with other players."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("note", sa.Text(), server_default="", nullable=False))
    op.add_column("games", sa.Column("day_only", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("is_result", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("continues", sa.Text()))
    op.add_column("games", sa.Column("carried_seats", sa.Text()))
    op.create_index("ix_games_table_id_continues", "games", ["table_id", "continues"])
    with op.batch_alter_table("results") as results:
        results.alter_column("total", existing_type=sa.Integer(), nullable=True)
