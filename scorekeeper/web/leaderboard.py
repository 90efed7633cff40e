"""A group's figures, as several pages show them. They are kept until its results change."""

from typing import Any

from ..scoring.ratings import places
from ..storage import players
from ..storage.models import Group, StoredGame
from ..storage.reports import ratings, standings, statistics
from ..storage.reports.history import Period
from ..storage.reports.ratings import Ratings, Step
from .display import people
from .services import services


def _ratings(group: Group) -> Ratings:
    return services().ratings.get((group.id, group.stamp), lambda: ratings.of_group(group.id))


def games(group: Group, period: Period) -> Ratings:
    return _ratings(group).within(group.id, period)


def rating_steps(stored: StoredGame) -> list[Step]:
    """By seat; empty for a game that does not count."""
    counts = stored.state == "won" and not (stored.deleted or stored.example)
    steps = {step.player_id: step for step in _ratings(stored.group).steps(stored.id)} if counts else {}
    return (
        [steps[seat.player_id] for seat in stored.seats]
        if all(seat.player_id in steps for seat in stored.seats)
        else []
    )


def place(stored: StoredGame, player_id: int) -> int:
    steps = _ratings(stored.group).steps(stored.id)
    return places([(step.won, step.total) for step in steps])[[step.player_id for step in steps].index(player_id)]


def leaders(group: Group, period: Period, by: str) -> dict[str, Any]:
    """What the template `players/index.html` needs."""

    def work_out() -> dict[str, Any]:
        some = games(group, period)
        found = {"standings": standings.of_games(some), "closest": standings.closest(some)}
        return found | {"bids": statistics.bids(group, period), "records": statistics.records(group, period)}

    found: dict[str, Any] = services().statistics.get((group.id, group.stamp, "leaders", period), work_out)
    return found | {"leaders": standings.ranked(found["standings"], by), "everyone": everyone(group)}


def everyone(group: Group) -> dict[int, people.Person]:
    """By id. Ask after the figures. A merged spelling stands for its person, since they may still name it."""
    all_ = players.everyone(group)
    own = [player for player in all_ if player.merged_into_id is None]
    by_id = {player.id: person for player, person in zip(own, people.listed(own), strict=True)}
    return {player.id: by_id[player.person.id] for player in all_}
