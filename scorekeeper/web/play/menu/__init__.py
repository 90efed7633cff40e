"""A game's menu, and the pages that it leads to."""
