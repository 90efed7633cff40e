"""Stores games in SQLite or PostgreSQL, through `db.session`.

A function that a view or a command calls opens `connection.writing`, which commits. The helpers that it calls run
inside that transaction, and do not commit.
"""
