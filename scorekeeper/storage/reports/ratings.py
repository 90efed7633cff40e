"""Every player's rating after every game. No rating is stored: all are worked out from the table `results`."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.chronicle.elo import FIRST_RATING, finish, rate_game
from scorekeeper.chronicle.style import Run, longest_runs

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
    """The rating after the game."""
    games: int
    """How many games that rating rests on."""
    side: int
    place: int | None
    """As in `Result`."""


RatedGames = dict[int, list[RatedResult]]
"""Each game's results by the game's id, the oldest game first."""


def of_group(group_id: int) -> RatedGames:
    """Rate all of a group's games, in the order in which they started.

    A pair is rated as one player with the partners' mean rating, and each partner gets the whole change.
    """
    columns = Result.game_id, Result.side, Result.player_id, Result.won, Result.total, Result.place
    query = select(*columns).where(Result.group_id == group_id).order_by(Result.started_at, *columns[:2])
    ratings: defaultdict[int, float] = defaultdict(lambda: FIRST_RATING)
    played: defaultdict[int, int] = defaultdict(int)
    games: RatedGames = {}
    # The session would fetch every row first, which keeps the garbage collector busy.
    for game_id, of_game in groupby(db.session.connection().execute(query), itemgetter(0)):
        seats, finishes = list(of_game), []
        sides: list[list[float]] = []  # Each side's ratings before the game.
        for _, side, player, won, total, place in seats:
            if side == len(sides):
                sides.append([])
                finishes.append(finish(won, total, place))
            sides[side].append(ratings[player])
        points, changes = rate_game([sum(each) / len(each) for each in sides], finishes)
        results = games[game_id] = []
        for _, side, player, won, total, place in seats:
            ratings[player] = rating = ratings[player] + changes[side]
            played[player] = count = played[player] + 1
            results.append(
                RatedResult(game_id, player, won, total, points[side], changes[side], rating, count, side, place)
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
