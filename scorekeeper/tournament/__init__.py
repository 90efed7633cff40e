"""A tournament's facts, draw and ranking. Pure, and standard library only."""
