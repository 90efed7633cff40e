"""The runs of wins, and the waits for one, that end at given games."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, func, select, tuple_
from sqlalchemy.orm import aliased

from ..db.connection import db
from ..models import Result


class Streak(NamedTuple):
    """Games in a row that a player won, or did not win."""

    game_id: int
    """The last of them."""
    player_id: int
    won: int
    length: int
    before_id: int | None
    """The player's game before the first of them."""


_OTHER, _BEFORE, _SAME = (aliased(Result) for _ in range(3))
_WHEN = tuple_(Result.started_at, Result.game_id)
_LAST_OTHER = (
    select(_OTHER.game_id)
    .where(_OTHER.group_id == Result.group_id, _OTHER.player_id == Result.player_id, _OTHER.won != Result.won)
    .where(tuple_(_OTHER.started_at, _OTHER.game_id) < _WHEN)
    .order_by(_OTHER.started_at.desc(), _OTHER.game_id.desc())
    .limit(1)
    .correlate(Result)
)
_BEGAN = tuple_(func.coalesce(_BEFORE.started_at, -(2**62)), func.coalesce(_BEFORE.game_id, 0))
_LENGTH = (
    select(func.count())
    .where(_SAME.group_id == Result.group_id, _SAME.player_id == Result.player_id)
    .where(tuple_(_SAME.started_at, _SAME.game_id) > _BEGAN, tuple_(_SAME.started_at, _SAME.game_id) <= _WHEN)
    .correlate(Result, _BEFORE)
)
_STREAKS = (
    select(Result.game_id, Result.player_id, Result.won, _LENGTH.scalar_subquery(), _BEFORE.game_id)
    .outerjoin(_BEFORE, (_BEFORE.game_id == _LAST_OTHER.scalar_subquery()) & (_BEFORE.player_id == Result.player_id))
    .where(Result.game_id.in_(bindparam("ids", expanding=True)))
    .order_by(Result.game_id, Result.seat)
)
_RUNS = _STREAKS.where(Result.won == 1)


def ending_at(game_ids: Collection[int], only_wins: bool = False) -> list[Streak]:
    """Return the streak of each player of each of these games."""
    return [Streak(*row) for row in db.session.execute(_RUNS if only_wins else _STREAKS, {"ids": list(game_ids)})]
