"""Backups: making them, checking them and restoring them."""
