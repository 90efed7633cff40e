"""A column that marks the hidden group in which an import stages its games."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tables", sa.Column("staging_for", sa.Integer()))
    op.create_index("ix_tables_staging_for", "tables", ["staging_for"], unique=True)
    # Format 3 gave such a group its import's id, negated. One is left if the server was stopped during an import.
    op.execute("UPDATE tables SET staging_for = -id, joined_to = NULL WHERE id < 0")
