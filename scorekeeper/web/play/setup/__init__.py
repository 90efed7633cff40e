"""Starting a game: its players, its rules, and the rounds that it had on paper."""
