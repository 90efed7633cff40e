"""Keeps games in SQLite or PostgreSQL, through `db.session`. A function that changes anything commits it."""
