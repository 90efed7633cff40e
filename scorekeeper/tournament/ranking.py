"""A tournament's standings. Places are worth 6, 3, 0 among three and 6, 4, 2, 0 among four, so both average 3."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.chronicle import elo
from scorekeeper.chronicle.elo import Finish

FOR_A_WIN = 6


class TableResult(NamedTuple):
    series: int
    table: int
    names: Sequence[str]
    finishes: Sequence[Finish]


class Placing(NamedTuple):
    """How a player did in one series."""

    table: int
    place: int
    points: float
    total: int


@dataclass
class Entrant:
    name: str
    by_series: dict[int, Placing] = field(default_factory=dict)
    rank: int = 1

    @property
    def points(self) -> float:
        return sum(each.points for each in self.by_series.values())

    @property
    def total(self) -> int:
        return sum(each.total for each in self.by_series.values())


def place_points(finishes: Sequence[Finish]) -> list[float]:
    """Return each player's points for one table. Players who are level share the points of their places."""
    return [FOR_A_WIN * beaten / (len(finishes) - 1) for beaten in elo.place_points(finishes)]


def standings(players: Iterable[str], results: Iterable[TableResult], totals_first: bool) -> list[Entrant]:
    """Rank the players, and anyone else who has a result. Those who are level in both figures share a rank.

    Of a player's results in one series, only the first counts.
    """
    entrants = {name: Entrant(name) for name in players}
    for series, table, names, finishes in results:
        earned = place_points(finishes)
        for name, points, (_, total) in zip(names, earned, finishes, strict=True):
            placing = Placing(table, 1 + sum(each > points for each in earned), points, total or 0)
            entrants.setdefault(name, Entrant(name)).by_series.setdefault(series, placing)

    def merit(entrant: Entrant) -> tuple[float, float]:
        return (entrant.total, entrant.points) if totals_first else (entrant.points, entrant.total)

    ranked = sorted(entrants.values(), key=merit, reverse=True)
    for at, entrant in enumerate(ranked[1:], 1):
        entrant.rank = ranked[at - 1].rank if merit(entrant) == merit(ranked[at - 1]) else at + 1
    return ranked
