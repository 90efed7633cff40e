"""An app's database, for what no page shows or does."""

from scorekeeper.storage.db.connection import db


def engine_of(app):
    with app.app_context():
        return db.engine


def sql(app, statement):
    """Run and commit one statement, and return its first value, if it has one."""
    with engine_of(app).begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


def owner_link(app):
    return f"/owner/{sql(app, 'SELECT owner_key FROM server')}"


BACK_TO_0006 = """
    DROP INDEX ix_games_table_id_played_at;
    CREATE INDEX ix_games_table_id_changed_at ON games (table_id, changed_at);
    ALTER TABLE games RENAME COLUMN played_at TO unused;
    UPDATE alembic_version SET version_num = '0006';
"""
"""A SQLite script that takes a database back a schema. SQLite 3.34 cannot drop a column."""
