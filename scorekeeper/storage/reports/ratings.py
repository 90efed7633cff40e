"""Every player's rating after every game. It is worked out anew from `results`, so it follows any change to them."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import Any, NamedTuple

from sqlalchemy import select

from ...scoring.ratings import Rated, rate
from ..db.connection import db
from ..models import Result
from .history import ALL_TIME, Period


class Step(NamedTuple):
    """One player's part in one game."""

    game_id: int
    player_id: int
    won: int
    total: int | None
    change: float
    rating: float
    """After the game."""


@dataclass(frozen=True)
class Ratings:
    """A column for each figure, with a place for each seat of each game. An object for each is five times as slow."""

    games: dict[int, range]
    """Their places in the columns, by id, the oldest first."""
    game_ids: list[int]
    player_ids: list[int]
    won: list[int]
    totals: list[int | None]
    rated: Rated

    def step(self, at: int) -> Step:
        own = (self.game_ids, self.player_ids, self.won, self.totals, self.rated.changes, self.rated.ratings)
        return Step._make(column[at] for column in own)

    def steps(self, game_id: int) -> list[Step]:
        return [self.step(at) for at in self.games.get(game_id, ())]

    def by_player(self) -> dict[int, list[int]]:
        """Each one's places in the columns."""
        found: dict[int, list[int]] = {player_id: [] for player_id in set(self.player_ids)}
        for at in chain.from_iterable(self.games.values()):
            found[self.player_ids[at]].append(at)
        return {player_id: own for player_id, own in found.items() if own}

    def within(self, group_id: int, period: Period) -> "Ratings":
        if period == ALL_TIME:
            return self
        query = select(Result.game_id).where(
            Result.group_id == group_id, *period.holds(Result.started_at, Result.game_id)
        )
        ids = set(db.session.connection().scalars(query.distinct()).all())
        return replace(self, games={game_id: seats for game_id, seats in self.games.items() if game_id in ids})


def of_group(group_id: int) -> Ratings:
    query = select(Result.game_id, Result.player_id, Result.won, Result.total).where(Result.group_id == group_id)
    cells: list[Any] = []
    for rows in db.session.connection().execute(query.order_by(Result.started_at, Result.game_id)).partitions(200):
        cells += chain.from_iterable(rows)
    game_ids, player_ids, won, totals = (cells[column::4] for column in range(4))
    sizes = Counter(game_ids)
    ends = list(accumulate(sizes.values()))
    games = dict(zip(sizes, map(range, [0, *ends], ends), strict=True))
    rated = rate(games.values(), player_ids, list(zip(won, totals, strict=True)))
    return Ratings(games, game_ids, player_ids, won, totals, rated)
