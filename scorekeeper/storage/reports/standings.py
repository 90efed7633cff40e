"""How a period's games rank the players."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from .ratings import Ratings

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


def standing(games: Ratings, own: Sequence[int]) -> Standing:
    """From one player's places in the columns, of which there is at least one."""
    first, last, latest = games.step(own[0]), games.step(own[-1]), [games.step(at) for at in own[-TREND:]]
    return Standing(
        player_id=first.player_id,
        games=len(own),
        wins=sum([games.won[at] for at in own]),
        points=sum([games.totals[at] or 0 for at in own]),
        place_points=sum([games.rated.points[at] for at in own]),
        rating=last.rating,
        change=last.rating - (first.rating - first.change),
        trend=[latest[0].rating - latest[0].change, *(step.rating for step in latest)],
    )


def of_games(games: Ratings) -> list[Standing]:
    return [standing(games, own) for own in games.by_player().values()]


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


def rivalries(games: Ratings, player_id: int | None = None) -> list[Rivalry]:
    """Of one player, or of every pair. The most games first."""
    players, wins = tuple(games.player_ids), tuple(games.won)
    tables = Counter((players[at.start : at.stop], wins[at.start : at.stop]) for at in games.games.values())
    pairs: defaultdict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    for seats, count in tables.items():
        first = sorted(zip(*seats, strict=True), key=lambda seat: (seat[0] != player_id, seat))
        for (one, won), (other, lost) in combinations(first, 2):
            if player_id in (None, one):
                pairs[one, other] = [
                    old + count * new for old, new in zip(pairs[one, other], (1, won, lost), strict=True)
                ]
    found = (Rivalry(*pair, *counts) for pair, counts in pairs.items())
    return sorted(found, key=lambda each: (-each.games, each.other_id))


def closest(games: Ratings) -> Rivalry | None:
    """The pair whose wins differ least for their number. Each must have won."""
    even = [each for each in rivalries(games) if each.wins and each.losses]
    return min(even, key=lambda each: (abs(each.wins - each.losses) + 1) / (each.wins + each.losses), default=None)
