"""Stores games in SQLite or PostgreSQL, through `db.session`.

A function that a view or a command calls takes a turn from `turns`, which commits. The helpers that it calls run
inside that transaction, and do not commit.
"""
