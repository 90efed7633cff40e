"""Read-only pages: one game, and a group's scoreboard."""
