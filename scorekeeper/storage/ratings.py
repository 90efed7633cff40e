"""Every player's rating after every game. It is worked out anew from `results`, so it follows any change to them."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import select

from ..scoring.ratings import FIRST_RATING, rate
from .database import db
from .history import ALL_TIME, Period
from .models import Result


class Step(NamedTuple):
    """One player's part in one game."""

    game_id: int
    started_at: int
    player_id: int
    won: int
    total: int | None
    points: float
    """For the place."""
    change: float
    rating: float
    """After the game."""


@dataclass(frozen=True)
class Ratings:
    games: dict[int, list[Step]]
    """By id, the oldest first."""

    def within(self, table_id: int, period: Period) -> list[list[Step]]:
        if period == ALL_TIME:
            return list(self.games.values())
        query = select(Result.game_id).where(
            Result.table_id == table_id, *period.holds(Result.started_at, Result.game_id)
        )
        ids = set(db.session.connection().scalars(query.distinct()).all())
        return [steps for game_id, steps in self.games.items() if game_id in ids]


def of_table(table_id: int) -> Ratings:
    query = select(Result.game_id, Result.started_at, Result.player_id, Result.won, Result.total)
    query = query.where(Result.table_id == table_id).order_by(Result.started_at, Result.game_id)
    current: defaultdict[int, float] = defaultdict(lambda: FIRST_RATING)
    games: dict[int, list[Step]] = {}
    results: list[tuple[Any, ...]] = [tuple(row) for row in db.session.connection().execute(query).all()]
    for game_id, group in groupby(results, itemgetter(0)):
        rows = list(group)
        changes, points = rate([row[3:] for row in rows], [current[row[2]] for row in rows])
        steps = games[game_id] = []
        for row, change, own in zip(rows, changes, points, strict=True):
            current[row[2]] += change
            steps.append(Step._make((*row, own, change, current[row[2]])))
    return Ratings(games)
