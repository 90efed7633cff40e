"""Tournaments, which are a thin layer over ordinary games."""
