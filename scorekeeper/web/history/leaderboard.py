"""A group's ratings and standings, as several pages show them."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from scorekeeper.chronicle.elo import finish, places
from scorekeeper.scoring.text import name_key
from scorekeeper.storage import players
from scorekeeper.storage.models import Group
from scorekeeper.storage.reports import ratings, standings
from scorekeeper.storage.reports.history import Selection
from scorekeeper.storage.reports.ratings import RatedGames, RatedResult

from ..common import people
from ..services import services
from .filter_forms import StandingsForm

PAGE = 50


def rated_games(group: Group, selection: Selection | None = None) -> RatedGames:
    """Return the group's rated games, or those in `selection`. The ratings are cached until a result changes."""
    games = services().ratings.get((group.id, group.stamp), lambda: ratings.of_group(group.id))
    return ratings.within(games, selection) if selection else games


def place(results: list[RatedResult], player_id: int) -> int:
    """Return a player's place, from 1, among one game's results."""
    finishes = {result.side: finish(result.won, result.total, result.place) for result in results}
    return places(list(finishes.values()))[next(result.side for result in results if result.player_id == player_id)]


def context(group: Group, filters: StandingsForm, with_unranked: bool = False) -> dict[str, Any]:
    """Return what the leaderboard's templates need for one page. The players with no result come after the rest."""
    games = rated_games(group, filters.selection(group))
    known = everyone(group)
    order = name_order(known)
    leaders = standings.ranked(standings.of_games(games), filters.ranking, order)
    ranked = {leader.player_id for _rank, leader in leaders}
    rest = (
        sorted({player.id for player in players.known(group)} - ranked, key=order.__getitem__) if with_unranked else []
    )
    pages = max(1, ceil((len(leaders) + len(rest)) / PAGE))
    page = min(max(1, filters.page.data or 1), pages)
    first, end = (page - 1) * PAGE, page * PAGE
    return {
        "leaders": leaders[first:end],
        "rest": rest[max(0, first - len(leaders)) : max(0, end - len(leaders))],
        "page": page,
        "pages": pages,
        "order": order,
        "games": games,
        "everyone": known,
    }


def name_order(known: Mapping[int, people.Person]) -> standings.Order:
    return {player_id: name_key(person.name) for player_id, person in known.items()}


def everyone(group: Group) -> dict[int, people.Person]:
    """Return the group's players by id. A merged player's id gives the person whom they were merged into."""
    all_ = players.everyone(group)
    own = [player for player in all_ if player.merged_into_id is None]
    by_id = {player.id: person for player, person in zip(own, people.listed(own), strict=True)}
    return {player.id: by_id[player.person.id] for player in all_}
