"""An evening at the table: the home page, and everything done to one game."""
