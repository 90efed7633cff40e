"""The database itself: its connection, its start-up, its column types and its migrations."""
