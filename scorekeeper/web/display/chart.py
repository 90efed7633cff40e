"""The geometry of the chart of totals by round."""

from dataclasses import dataclass
from math import ceil, floor

from ...scoring import Sheet
from ...scoring.rules import SETTINGS
from .i18n import _

WIDTH, HEIGHT = 340, 210
LEFT, RIGHT, TOP, BOTTOM = 36, 304, 12, 188
LABEL_HEIGHT = 11
BADGE_RADIUS = 10


@dataclass
class Line:
    """It ends in its player's badge. The names are in the legend, where any length fits."""

    seat: int
    path: list[tuple[float, float]]
    badge_y: float

    @property
    def points(self) -> str:
        return " ".join(f"{x:g},{y:g}" for x, y in self.path)

    @property
    def end(self) -> float:
        return self.path[-1][1]


class Chart:
    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM
    badge_x, badge_radius = WIDTH - BADGE_RADIUS - 7, BADGE_RADIUS  # A badge of four letters is wider.

    def __init__(self, sheet: Sheet) -> None:
        rules = sheet.game.rules
        # What is not a round, such as an adjustment, is an upright step between two rounds.
        series = [(0.0, [standing.total for standing in sheet.start])]
        played = 0
        for row in (row for row in sheet.rows if row.counted):
            played += row.number is not None
            if row.number is not None:
                series.append((played, row.totals))
            elif row.totals != series[-1][1]:
                series += [(played + 0.5, series[-1][1]), (played + 0.5, row.totals)]
        self._rounds = max(1, ceil(series[-1][0]))
        self._low = min(0, *(min(totals) for _at, totals in series))
        self._high = max(1000, *(max(totals) for _at, totals in series))
        self.threshold = rules.threshold.total if rules.threshold else 0
        self.band = (self.y(1000), self.y(self.threshold)) if self.threshold else None
        self.band_label = _(SETTINGS[rules.threshold.setting].title).lower() if rules.threshold else ""
        self.levels = self._levels()
        step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if self._rounds / step <= 7)
        self.rounds = [
            (sheet.game.rounds_before + number, self.x(number)) for number in range(0, self._rounds + 1, step)
        ]
        self.lines = [self._line(seat, series) for seat in range(len(sheet.start))]
        self._spread_badges()

    def x(self, number: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / self._rounds, 1)

    def y(self, total: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (total - self._low) / (self._high - self._low), 1)

    def _levels(self) -> list[tuple[int, float]]:
        """The most telling totals first, leaving out any whose label would touch another."""
        step = 500 * ceil((self._high - self._low) / 3000)
        regular = range(ceil(self._low / step) * step, floor(self._high / step) * step + 1, step)
        shown: list[tuple[int, float]] = []
        for total in (1000, 0, self.threshold, *regular, self._low):
            if all(abs(self.y(total) - y) >= LABEL_HEIGHT for _total, y in shown):
                shown.append((total, self.y(total)))
        return shown

    def _line(self, seat: int, series: list[tuple[float, list[int]]]) -> Line:
        path = [(self.x(at), self.y(totals[seat])) for at, totals in series]
        return Line(seat, path, path[-1][1])

    def _spread_badges(self) -> None:
        ordered = sorted(self.lines, key=lambda line: line.end)
        lowest, height = float(TOP), 2 * BADGE_RADIUS + 1
        for place, line in enumerate(ordered):
            room_below = height * (len(ordered) - 1 - place)
            line.badge_y = round(min(max(line.end, lowest), BOTTOM - room_below), 1)
            lowest = line.badge_y + height
