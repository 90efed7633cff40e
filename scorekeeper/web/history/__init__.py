"""Past games, players, ratings, and the summary of an evening or a year."""
