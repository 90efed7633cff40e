"""How a period's games rank the players."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from .ratings import Step

TREND = 20


@dataclass(frozen=True)
class Standing:
    player_id: int
    games: int
    wins: int
    points: int
    """The sum of the totals that are known."""
    place_points: float
    rating: float
    """After the period's last game. Earlier periods count towards it."""
    change: float
    trend: list[float]


RANKINGS: dict[str, Callable[[Standing], tuple[float, ...]]] = {
    "rating": lambda each: (-round(each.rating),),
    "wins": lambda each: (-each.wins, each.games),
    "points": lambda each: (-each.points,),
    "places": lambda each: (-each.place_points,),
}


def standing(steps: Sequence[Step]) -> Standing:
    """From one player's games, of which there is at least one."""
    latest, rating = steps[-TREND:], steps[-1].rating
    return Standing(
        player_id=steps[0].player_id,
        games=len(steps),
        wins=sum(step.won for step in steps),
        points=sum(step.total or 0 for step in steps),
        place_points=sum(step.points for step in steps),
        rating=rating,
        change=rating - (steps[0].rating - steps[0].change),
        trend=[latest[0].rating - latest[0].change, *(step.rating for step in latest)],
    )


def of_games(games: Sequence[Sequence[Step]]) -> list[Standing]:
    by_player = defaultdict(list)
    for steps in games:
        for step in steps:
            by_player[step.player_id].append(step)
    return [standing(steps) for steps in by_player.values()]


def ranked(standings: Sequence[Standing], by: str) -> list[tuple[int, Standing]]:
    """Those who are level share a rank."""
    key, ranks = RANKINGS[by], dict[tuple[float, ...], int]()
    ordered = sorted(standings, key=lambda each: (key(each), each.player_id))
    return [(ranks.setdefault(key(each), place), each) for place, each in enumerate(ordered, 1)]


class Rivalry(NamedTuple):
    player_id: int
    other_id: int
    games: int
    wins: int
    losses: int
    """The other's wins."""


def rivalries(games: Sequence[Sequence[Step]], player_id: int | None = None) -> list[Rivalry]:
    """Of one player, or of every pair. The most games first."""
    tables = Counter(tuple([(step.player_id, step.won) for step in steps]) for steps in games)
    pairs: defaultdict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    for seats, count in tables.items():
        first = sorted(seats, key=lambda seat: (seat[0] != player_id, seat))
        for (one, won), (other, lost) in combinations(first, 2):
            if player_id in (None, one):
                pairs[one, other] = [
                    old + count * new for old, new in zip(pairs[one, other], (1, won, lost), strict=True)
                ]
    found = (Rivalry(*pair, *counts) for pair, counts in pairs.items())
    return sorted(found, key=lambda each: (-each.games, each.other_id))


def closest(games: Sequence[Sequence[Step]]) -> Rivalry | None:
    """The pair whose wins differ least for their number. Each must have won."""
    even = [each for each in rivalries(games) if each.wins and each.losses]
    return min(even, key=lambda each: (abs(each.wins - each.losses) + 1) / (each.wins + each.losses), default=None)
