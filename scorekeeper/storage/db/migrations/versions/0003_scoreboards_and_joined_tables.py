"""A scoreboard link for each table, and tables that were joined to another."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("board_key", sa.Text(), server_default="", nullable=False))
    op.add_column("tables", sa.Column("joined_to", sa.Integer()))
    tables = sa.table("tables", sa.column("id"), sa.column("board_key"))
    for table_id in op.get_bind().scalars(sa.select(tables.c.id)).all():
        op.execute(tables.update().where(tables.c.id == table_id).values(board_key=secrets.token_urlsafe(16)))
    op.create_index("ix_tables_board_key", "tables", ["board_key"], unique=True)
    op.create_index("ix_games_table_id_changed_at", "games", ["table_id", "changed_at"])
