"""Replaced keys, the server's own id, and the changes that reached a game inside another."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_EMPTY_GAME_WAS_WON = """
    SELECT 1 FROM results JOIN games ON games.id = results.game_id
    WHERE results.rounds = 0 AND NOT results.from_paper AND NOT games.is_result
"""


def upgrade() -> None:
    op.create_table(
        "replaced_keys",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("successor", sa.Text(), nullable=False),
    )
    op.add_column("games", sa.Column("covered", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("server", sa.Column("uid", sa.Text(), nullable=False, server_default=""))
    op.execute(sa.text("UPDATE server SET uid = :uid").bindparams(uid=secrets.token_hex(8)))
    op.execute(f"UPDATE server SET rebuild_due = TRUE WHERE EXISTS ({_EMPTY_GAME_WAS_WON})")
