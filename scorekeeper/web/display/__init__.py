"""A game as words, tiles, a chart and text, in the reader's language."""
