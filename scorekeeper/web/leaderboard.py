"""A group's ratings and standings, as several pages show them."""

from typing import Any

from ..scoring.ratings import places
from ..storage import players
from ..storage.models import WON, Group, StoredGame
from ..storage.reports import ratings, standings, statistics
from ..storage.reports.history import ALL_TIME, Period
from ..storage.reports.ratings import RatedGames, RatedResult
from .display import people
from .services import services


def rated_games(group: Group, period: Period = ALL_TIME) -> RatedGames:
    """Return the group's games in a period. Rating them reads every result, so that is cached until one changes."""
    games = services().ratings.get((group.id, group.stamp), lambda: ratings.of_group(group.id))
    return ratings.within(games, group.id, period)


def rated_results(stored: StoredGame) -> list[RatedResult]:
    """Return a game's results by seat, or none for a game that does not count."""
    if stored.state != WON or stored.deleted or stored.example:
        return []
    results = {result.player_id: result for result in rated_games(stored.group).get(stored.id, ())}
    seated = [seat.player_id for seat in stored.seats]
    return [results[player_id] for player_id in seated] if results.keys() == set(seated) else []


def place(results: list[RatedResult], player_id: int) -> int:
    """Return a player's place, from 1, among one game's results."""
    seat = [result.player_id for result in results].index(player_id)
    return places([(result.won, result.total) for result in results])[seat]


def context(group: Group, period: Period, by: str) -> dict[str, Any]:
    """Return what the leaderboard's templates need. `by` names one of `standings.RANKINGS`."""
    games = rated_games(group, period)
    return {
        "leaders": standings.ranked(standings.of_games(games), by),
        "closest": standings.closest(games),
        "bids": statistics.bids(group, period),
        "records": statistics.records(group, period),
        "everyone": everyone(group),
    }


def everyone(group: Group) -> dict[int, people.Person]:
    """Return the group's players by id. A merged spelling gives the person that it was merged into.

    Call it after reading any results, so that it has every player that they name, whatever was saved in between.
    """
    all_ = players.everyone(group)
    own = [player for player in all_ if player.merged_into_id is None]
    by_id = {player.id: person for player, person in zip(own, people.listed(own), strict=True)}
    return {player.id: by_id[player.person.id] for player in all_}
