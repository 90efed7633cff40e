"""One place in the lists for a game that changed players, and the figures of style and of more records.

They need the games scored again, which the app does when it next starts.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_RECORDS = ("comeback", "costliest_bid", "best_round")
_COUNTS = ("rounds_played", "card_rounds", "card_marriages", "card_bids_made", "spare", "zero_rounds", "bid_points")


def upgrade() -> None:
    op.add_column("server", sa.Column("rebuild_due", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("listed_at", sa.BigInteger()))
    op.add_column("games", sa.Column("first_id", sa.Integer()))
    op.add_column("seats", sa.Column("listed_id", sa.Integer()))
    for name in ("players", *_RECORDS, *_COUNTS):
        op.add_column("results", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE server SET rebuild_due = EXISTS (SELECT 1 FROM games)")
    op.execute("UPDATE games SET listed_at = started_at")
    op.execute("UPDATE seats SET listed_id = game_id")
    op.drop_index("ix_games_table_id_deleted_state_started_at_id", "games")
    for columns in (["table_id", "deleted", "listed_at", "id"], ["table_id", "deleted", "state", "listed_at", "id"]):
        op.create_index("ix_games_" + "_".join(columns), "games", columns)
    for name in (*_RECORDS, "total"):
        columns = ["table_id", name, "started_at", "game_id"]
        op.create_index("ix_results_" + "_".join(columns), "results", columns)
