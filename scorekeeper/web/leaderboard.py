"""A table's figures, as several pages show them. They are kept until its results change."""

from typing import Any

from ..scoring.ratings import places
from ..storage import players
from ..storage.models import StoredGame, Table
from ..storage.reports import ratings, standings, statistics
from ..storage.reports.history import Period
from ..storage.reports.ratings import Ratings, Step
from .display import people
from .services import services


def _ratings(table: Table) -> Ratings:
    return services().ratings.get((table.id, table.stamp), lambda: ratings.of_table(table.id))


def games(table: Table, period: Period) -> Ratings:
    return _ratings(table).within(table.id, period)


def rating_steps(stored: StoredGame) -> list[Step]:
    """By seat; empty for a game that does not count."""
    counts = stored.state == "won" and not (stored.deleted or stored.example)
    steps = {step.player_id: step for step in _ratings(stored.table).steps(stored.id)} if counts else {}
    return (
        [steps[seat.player_id] for seat in stored.seats]
        if all(seat.player_id in steps for seat in stored.seats)
        else []
    )


def place(stored: StoredGame, player_id: int) -> int:
    steps = _ratings(stored.table).steps(stored.id)
    return places([(step.won, step.total) for step in steps])[[step.player_id for step in steps].index(player_id)]


def leaders(table: Table, period: Period, by: str) -> dict[str, Any]:
    """What the template `players/index.html` needs."""

    def work_out() -> dict[str, Any]:
        some = games(table, period)
        found = {"standings": standings.of_games(some), "closest": standings.closest(some)}
        return found | {"bids": statistics.bids(table, period), "records": statistics.records(table, period)}

    found: dict[str, Any] = services().statistics.get((table.id, table.stamp, "leaders", period), work_out)
    return found | {"leaders": standings.ranked(found["standings"], by), "everyone": everyone(table)}


def everyone(table: Table) -> dict[int, people.Person]:
    """By id. Ask after the figures. A merged spelling stands for its person, since they may still name it."""
    all_ = players.everyone(table)
    own = [player for player in all_ if player.merged_into_id is None]
    by_id = {player.id: person for player, person in zip(own, people.listed(own), strict=True)}
    return {player.id: by_id[player.person.id] for player in all_}
