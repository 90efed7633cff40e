"""Every player's rating after every game. It is worked out anew from `results`, so it follows any change to them."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import select

from ...scoring.ratings import FIRST_RATING, place_points, rating_changes
from ...scoring.style import Run, longest_runs
from ..db.connection import db
from ..models import Result
from .history import Selection


class RatedResult(NamedTuple):
    """One player's result in one game, and what it did to their rating."""

    game_id: int
    player_id: int
    won: int
    total: int | None
    place_points: float
    change: float
    rating: float
    """After the game."""
    games: int
    """How many games that rating rests on."""


RatedGames = dict[int, list[RatedResult]]
"""Each game's results by the game's id, the oldest game first."""


def of_group(group_id: int) -> RatedGames:
    """Rate all of a group's games, in the order in which they started."""
    query = select(Result.game_id, Result.player_id, Result.won, Result.total).where(Result.group_id == group_id)
    rows = db.session.execute(query.order_by(Result.started_at, Result.game_id))
    ratings: defaultdict[int, float] = defaultdict(lambda: FIRST_RATING)
    played: defaultdict[int, int] = defaultdict(int)
    games: RatedGames = {}
    for game_id, of_game in groupby(rows, lambda row: row.game_id):
        seats = list(of_game)
        finishes = [(seat.won, seat.total) for seat in seats]
        changes = rating_changes([ratings[seat.player_id] for seat in seats], finishes)
        games[game_id] = []
        for (_, player_id, won, total), points, change in zip(seats, place_points(finishes), changes, strict=True):
            ratings[player_id] += change
            played[player_id] += 1
            games[game_id].append(
                RatedResult(game_id, player_id, won, total, points, change, ratings[player_id], played[player_id])
            )
    return games


def within(games: RatedGames, selection: Selection) -> RatedGames:
    """Return those of a group's rated games that are in the selection."""
    if selection == Selection(selection.group_id):
        return games
    ids = set(db.session.scalars(select(Result.game_id).where(*selection.conditions)))
    return {game_id: results for game_id, results in games.items() if game_id in ids}


def by_player(games: RatedGames) -> dict[int, list[RatedResult]]:
    """Return each player's results by the player's id, the oldest first."""
    found = defaultdict(list)
    for results in games.values():
        for result in results:
            found[result.player_id].append(result)
    return dict(found)


def runs(games: RatedGames) -> list[Run]:
    """Return the runs of wins in these games, the longest first."""
    return longest_runs(result[:3] for results in games.values() for result in results)
