"""The geometry of the chart of a rating over time."""

from collections.abc import Sequence
from math import ceil, floor

MOST_POINTS = 150


class RatingChart:
    """A player's rating after each game, starting with the rating before the first."""

    width, height, left, right, top, bottom = 340, 150, 36, 332, 10, 128

    def __init__(self, ratings: Sequence[float]) -> None:
        if len(ratings) > MOST_POINTS:
            ratings = [ratings[round(at * (len(ratings) - 1) / (MOST_POINTS - 1))] for at in range(MOST_POINTS)]
        gap = next((gap for gap in (10, 25, 50, 100, 250) if max(ratings) - min(ratings) <= 4 * gap), 500)
        self._low = floor(min(ratings) / gap) * gap
        self._high = max(self._low + gap, ceil(max(ratings) / gap) * gap)
        self.levels = [(level, round(self._y(level), 1)) for level in range(self._low, self._high + 1, gap)]
        xs = (self.left + (self.right - self.left) * at / (len(ratings) - 1) for at in range(len(ratings)))
        self.points = " ".join(f"{x:.1f},{self._y(rating):.1f}" for x, rating in zip(xs, ratings, strict=True))
        self.end = round(self._y(ratings[-1]), 1)

    def _y(self, rating: float) -> float:
        return self.bottom - (self.bottom - self.top) * (rating - self._low) / (self._high - self._low)
