"""A group's records, and which of them a game broke."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, SQLColumnExpression, exists, false, func, literal, select, true, tuple_
from sqlalchemy.orm import InstrumentedAttribute, aliased

from scorekeeper.chronicle.style import Run, growing_runs

from ..db.connection import db
from ..models import WON, Result, StoredGame
from . import history
from .history import Selection

PLACES = 3
GAMES_BEFORE = 5
"""Until a group has played so many, nearly every game would break a record."""


class RecordKind(NamedTuple):
    column: InstrumentedAttribute[Any]
    conditions: Sequence[ColumnElement[bool]]
    lowest: bool = False
    holders: ColumnElement[bool] = true()
    """Which of a game's results hold the record, where several have the same figure."""

    @property
    def order(self) -> tuple[SQLColumnExpression[Any], ...]:
        """The sort order: the best figure first, and of two equal figures the earlier."""
        return self.column if self.lowest else self.column.desc(), Result.started_at, Result.game_id


_WINNER = aliased(Result)
_FIRST_WINNER = select(func.min(_WINNER.side)).where(_WINNER.game_id == Result.game_id, _WINNER.won == 1)
_ONE_WINNER = Result.side == _FIRST_WINNER.scalar_subquery()  # A shared win is one game.
_ALL_ROUNDS_HERE = Result.won == 1, Result.from_paper == false(), Result.rounds > 0
KINDS = {
    "comeback": RecordKind(Result.comeback, [Result.comeback > 0]),
    "margin": RecordKind(Result.margin, [Result.margin > 0]),
    "best_bid": RecordKind(Result.best_bid, [Result.best_bid > 0]),
    "costliest_bid": RecordKind(Result.costliest_bid, [Result.costliest_bid > 0]),
    "best_round": RecordKind(Result.best_round, [Result.best_round > 0]),
    "lowest_total": RecordKind(Result.total, [Result.total.is_not(None)], lowest=True),
    "shortest": RecordKind(Result.rounds, _ALL_ROUNDS_HERE, lowest=True, holders=_ONE_WINNER),
    "longest": RecordKind(Result.rounds, _ALL_ROUNDS_HERE, holders=_ONE_WINNER),
}


class Holder(NamedTuple):
    player_ids: list[int]
    """Partners hold a record together."""
    value: int
    game: StoredGame


def best(selection: Selection, runs: Sequence[Run]) -> dict[str, list[Holder]]:
    """Return each record's holder and runners-up. Of two equal figures, the earlier comes first."""
    found = {"run": [([run.player], run.length, run.game) for run in runs[:PLACES] if run.length > 1]}
    found |= {name: _leading(kind, _best_games(kind, selection), PLACES) for name, kind in KINDS.items()}
    games = {each.id: each for each in history.by_ids([row[2] for rows in found.values() for row in rows])}
    return {
        name: [Holder(player_ids, value, games[game_id]) for player_ids, value, game_id in rows]
        for name, rows in found.items()
        if rows
    }


def _best_games(kind: RecordKind, selection: Selection) -> ColumnElement[bool]:
    """Return a condition for the games with the best figures. Sorting ties in an index spares reading their rows."""
    query = select(Result.game_id).where(*selection.conditions, *kind.conditions).correlate(None)
    return Result.game_id.in_(query.order_by(*kind.order).limit(4 * PLACES))  # A game has up to four results.


def _leading(kind: RecordKind, among: ColumnElement[bool], most: int) -> list[tuple[list[int], int, int]]:
    """Return the players, the value and the game of each of the best figures. A pair's figure has two rows."""
    query = select(Result.player_id, kind.column, Result.game_id, Result.side).where(among, *kind.conditions)
    query = query.where(kind.holders).order_by(*kind.order, Result.side, Result.seat).limit(2 * most)
    sides = groupby(db.session.execute(query), lambda row: row[1:])
    return [([row.player_id for row in rows], value, game_id) for (value, game_id, _), rows in sides][:most]


def broken_by(stored: StoredGame) -> dict[str, Holder]:
    """Return the records in which a game beat all the games that began earlier."""
    if stored.state != WON or not stored.results:
        return {}
    own = tuple_(literal(stored.results[0].started_at), literal(stored.id))
    earlier = [Result.group_id == stored.group_id, tuple_(Result.started_at, Result.game_id) < own]
    some = select(Result.game_id).where(*earlier).distinct().limit(GAMES_BEFORE).subquery()
    if db.session.scalar(select(func.count()).select_from(some)) != GAMES_BEFORE:
        return {}
    found = {}
    for name, kind in KINDS.items():
        for player_ids, value, _ in _leading(kind, Result.game_id == stored.id, 1):
            held = exists().where(*earlier, *kind.conditions)
            if db.session.scalar(
                select(held & ~held.where(kind.column <= value if kind.lowest else kind.column >= value))
            ):
                found[name] = Holder(player_ids, value, stored)
    runs = {result.player_id: _wins_just_before(result, earlier) + 1 for result in stored.results if result.won}
    length = max(runs.values())
    if length > 1 and not _had_run(length, earlier):
        found["run"] = Holder([player_id for player_id in runs if runs[player_id] == length], length, stored)
    return found


def _wins_just_before(result: Result, earlier: Sequence[ColumnElement[bool]]) -> int:
    theirs = [*earlier, Result.player_id == result.player_id]
    when = Result.started_at, Result.game_id
    lost = select(*when).where(*theirs, Result.won == 0).order_by(*(each.desc() for each in when)).limit(1)
    last = db.session.execute(lost).first()
    since = [tuple_(*when) > tuple_(*map(literal, last))] if last else []
    return db.session.scalar(select(func.count()).where(*theirs, *since)) or 0


def _had_run(length: int, earlier: Sequence[ColumnElement[bool]]) -> bool:
    """Return whether the `earlier` results hold a run of `length` wins. Reading stops at the first such run."""
    query = select(Result.game_id, Result.player_id, Result.won).where(*earlier)
    ordered = query.order_by(Result.started_at, Result.game_id).execution_options(yield_per=200)
    with db.session.execute(ordered) as results:
        return any(run.length >= length for run in growing_runs(results))
