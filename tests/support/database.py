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


def empty(app):
    """Delete all but the server's own row, and number new rows from 1 again."""
    with engine_of(app).begin() as connection:
        for table in reversed(db.metadata.sorted_tables):
            if table.name != "server":
                connection.execute(table.delete())
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")


def owner_link(app):
    return f"/owner/{sql(app, 'SELECT owner_key FROM server')}"


_ADDED_IN_0008 = {
    "server": "rebuild_due",
    "games": "listed_at first_id",
    "seats": "listed_id",
    "results": "players comeback costliest_bid best_round rounds_played card_rounds card_marriages"
    " card_bids_made spare zero_rounds bid_points",
}
BACK_TO_0007 = "".join(
    [
        "DROP TABLE evening_names; DROP INDEX ix_games_words;",
        *(
            f"ALTER TABLE results RENAME COLUMN {name} TO unused_{name};"
            for name in ("played_out", "verdict", "verdict_figure", "own_best_bid", "leavers", "place")
        ),
        "DROP TABLE replaced_keys; ALTER TABLE games RENAME COLUMN covered TO unused_covered;",
        "ALTER TABLE server RENAME COLUMN uid TO unused_uid;",
        "ALTER TABLE server RENAME COLUMN made_root TO unused_made_root;",
        "DROP TABLE tournaments; DROP INDEX ix_games_table_id_tournament;",
        "ALTER TABLE games RENAME COLUMN tournament TO unused_tournament;",
        "ALTER TABLE results RENAME COLUMN side TO unused_side;",
        "DROP INDEX ix_games_table_id_deleted_listed_at_id; DROP INDEX ix_games_table_id_deleted_state_listed_at_id;",
        "CREATE INDEX ix_games_table_id_deleted_state_started_at_id ON games (table_id, deleted, state, started_at);",
        *(
            f"DROP INDEX ix_results_table_id_{name}_started_at_game_id;"
            for name in ("comeback", "costliest_bid", "best_round", "total")
        ),
        *(
            f"ALTER TABLE {table} RENAME COLUMN {name} TO unused_{name};"
            for table, names in _ADDED_IN_0008.items()
            for name in names.split()
        ),
        "UPDATE alembic_version SET version_num = '0007';",
    ]
)
"""A SQLite script that takes a database back to that schema. SQLite 3.34 cannot drop a column."""

BACK_TO_0006 = f"""{BACK_TO_0007}
    DROP INDEX ix_games_table_id_played_at;
    CREATE INDEX ix_games_table_id_changed_at ON games (table_id, changed_at);
    ALTER TABLE games RENAME COLUMN played_at TO unused;
    UPDATE alembic_version SET version_num = '0006';
"""
