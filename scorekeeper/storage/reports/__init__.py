"""Queries across games: the history, evenings, ratings, standings and statistics."""
