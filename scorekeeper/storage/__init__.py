"""Keeps games in SQLite or PostgreSQL. Functions take a connection, and the caller owns the transaction."""
