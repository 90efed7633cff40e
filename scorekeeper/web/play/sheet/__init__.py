"""A game's sheet in the reader's language."""
