"""The time of each game's last round, which a later correction does not move."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("games", sa.Column("played_at", sa.BigInteger(), nullable=False, server_default="0"))
    op.drop_index("ix_games_table_id_changed_at", "games")
    op.execute("""
        UPDATE games SET played_at = coalesce(
            (
                SELECT max(made_at) FROM revisions
                WHERE game_id = games.id AND action = 'record' AND previous_redo IS NULL
                    AND patch NOT LIKE '%"adjustment"%'
            ),
            CASE WHEN state = 'playing' AND revision = 0 THEN changed_at ELSE started_at END
        )
    """)
    op.create_index("ix_games_table_id_played_at", "games", ["table_id", "played_at"])
