"""How a period's games rank the players."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from .ratings import RatedGames, RatedResult, by_player

SETTLED_GAMES = 5
"""With fewer games than this, a rating is provisional."""
LEAST_TOGETHER = 5
"""How many games the closest rivals need with each other."""

Order = Mapping[int, str]
"""By a player's id, the key that orders players who are level. An id would not do, since an import changes it."""


@dataclass(frozen=True)
class PlayerStanding:
    player_id: int
    games: int
    wins: int
    points: int
    """The sum of the totals that are known."""
    place_points: float
    rating: float
    """The rating after the period's last game, which earlier periods count towards."""
    change: float
    provisional: bool


RANKINGS: dict[str, Callable[[PlayerStanding], tuple[float, ...]]] = {
    "wins": lambda each: (-each.wins, each.games if each.wins else 0),
    "rating": lambda each: (each.provisional, -round(each.rating)),
}


def standing(results: Sequence[RatedResult]) -> PlayerStanding:
    """Sum up one player's `results`, which must be oldest first and not empty."""
    first, last = results[0], results[-1]
    return PlayerStanding(
        player_id=first.player_id,
        games=len(results),
        wins=sum(result.won for result in results),
        points=sum(result.total or 0 for result in results),
        place_points=sum(result.place_points for result in results),
        rating=last.rating,
        change=last.rating - (first.rating - first.change),
        provisional=last.games < SETTLED_GAMES,
    )


def of_games(games: RatedGames) -> list[PlayerStanding]:
    return [standing(results) for results in by_player(games).values()]


def ranked(standings: Sequence[PlayerStanding], by: str, order: Order) -> list[tuple[int, PlayerStanding]]:
    """Return each standing with its rank by one of `RANKINGS`. Players who are level share a rank."""
    key, ranks = RANKINGS[by], dict[tuple[float, ...], int]()
    ordered = sorted(standings, key=lambda each: (key(each), order[each.player_id]))
    return [(ranks.setdefault(key(each), place), each) for place, each in enumerate(ordered, 1)]


@dataclass
class Rivalry:
    """Two players' record in the games in which they were opponents."""

    player_id: int
    other_id: int
    games: int = 0
    wins: int = 0
    losses: int = 0
    """The other player's wins."""

    @property
    def is_close(self) -> bool:
        both_have_won = self.wins > 0 and self.losses > 0
        return both_have_won and abs(self.wins - self.losses) <= max(1, (self.wins + self.losses) / 5)


def rivalries(games: RatedGames, order: Order, player_id: int | None = None) -> list[Rivalry]:
    """Return one player's rivalries, or with no `player_id` every rivalry once, the most games first."""
    found: dict[tuple[int, int], Rivalry] = {}
    # The same people play again and again, so each line-up and outcome is paired off only once.
    seat = attrgetter("player_id", "side", "won")
    for seats, times in Counter(tuple(map(seat, results)) for results in games.values()).items():
        ordered = sorted(seats, key=lambda each: (each[0] != player_id, order[each[0]]))
        for (one, side, won), (other, other_side, lost) in combinations(ordered, 2):
            if player_id in (None, one) and side != other_side:
                rivalry = found.get((one, other)) or found.setdefault((one, other), Rivalry(one, other))
                rivalry.games += times
                rivalry.wins += times * won
                rivalry.losses += times * lost
    return sorted(found.values(), key=lambda each: (-each.games, order[each.player_id], order[each.other_id]))


class Partnership(NamedTuple):
    partner_id: int
    games: int
    wins: int


def partnerships(games: RatedGames, own: Sequence[RatedResult], order: Order) -> list[Partnership]:
    """Return the record of the player whose results are `own` with each partner, the most games first."""
    won: defaultdict[int, list[int]] = defaultdict(list)
    for result in own:
        for other in games[result.game_id]:
            if other.side == result.side and other is not result:
                won[other.player_id].append(result.won)
    found = (Partnership(partner_id, len(each), sum(each)) for partner_id, each in won.items())
    return sorted(found, key=lambda each: (-each.games, -each.wins, order[each.partner_id]))


def closest(games: RatedGames, order: Order) -> Rivalry | None:
    """Return the close rivalry with the smallest gap in wins, relative to all their wins. Both must have won."""
    close = (each for each in rivalries(games, order) if each.games >= LEAST_TOGETHER and each.is_close)
    return min(close, key=lambda pair: (abs(pair.wins - pair.losses) + 1) / (pair.wins + pair.losses), default=None)
