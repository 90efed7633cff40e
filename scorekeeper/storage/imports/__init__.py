"""Bringing a file's games into a group, and undoing that."""
