"""Looking back on games: whole games, stories, style and ratings. Pure, and standard library only."""
