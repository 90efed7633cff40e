"""The geometry of the chart of a rating over time."""

from collections.abc import Sequence
from math import ceil, floor

MOST_POINTS = 150


def _points(xs: tuple[float, float], ys: Sequence[float]) -> str:
    left, right = xs
    return " ".join(f"{left + (right - left) * at / (len(ys) - 1):.1f},{y:.1f}" for at, y in enumerate(ys))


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
        self.points = _points((self.left, self.right), [self._y(rating) for rating in ratings])
        self.end = round(self._y(ratings[-1]), 1)

    def _y(self, rating: float) -> float:
        return self.bottom - (self.bottom - self.top) * (rating - self._low) / (self._high - self._low)
