"""A group's records, and which of them a game broke."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, exists, false, func, literal, select, tuple_
from sqlalchemy.orm import InstrumentedAttribute, aliased

from ...scoring.style import Run, growing_runs
from ..db.connection import db
from ..models import WON, Result, StoredGame
from . import history
from .history import Selection

PLACES = 3
GAMES_BEFORE = 5
"""Until a group has played so many, nearly every game would break a record."""


class Kind(NamedTuple):
    column: InstrumentedAttribute[Any]
    conditions: Sequence[ColumnElement[bool]]
    lowest: bool = False


_WINNER = aliased(Result)
_FIRST_WINNER = select(func.min(_WINNER.seat)).where(_WINNER.game_id == Result.game_id, _WINNER.won == 1)
_ALL_ROUNDS_HERE = (
    Result.won == 1,
    Result.from_paper == false(),
    Result.rounds > 0,
    Result.seat == _FIRST_WINNER.scalar_subquery(),  # A shared win is one game.
)
KINDS = {
    "comeback": Kind(Result.comeback, [Result.comeback > 0]),
    "margin": Kind(Result.margin, [Result.margin > 0]),
    "best_bid": Kind(Result.best_bid, [Result.best_bid > 0]),
    "costliest_bid": Kind(Result.costliest_bid, [Result.costliest_bid > 0]),
    "best_round": Kind(Result.best_round, [Result.best_round > 0]),
    "lowest_total": Kind(Result.total, [Result.total.is_not(None)], lowest=True),
    "shortest": Kind(Result.rounds, _ALL_ROUNDS_HERE, lowest=True),
    "longest": Kind(Result.rounds, _ALL_ROUNDS_HERE),
}


class Holder(NamedTuple):
    player_id: int
    value: int
    game: StoredGame


def best(selection: Selection, runs: Sequence[Run]) -> dict[str, list[Holder]]:
    """Return each record's holder and runners-up. Of two who are level, the earlier comes first."""
    found: dict[str, Sequence[Sequence[int]]] = {"run": [run for run in runs[:PLACES] if run.length > 1]}
    for name, (column, conditions, lowest) in KINDS.items():
        query = select(Result.player_id, column, Result.game_id).where(*selection.conditions, *conditions)
        order = column if lowest else column.desc(), Result.started_at, Result.game_id, Result.seat
        found[name] = db.session.execute(query.order_by(*order).limit(PLACES)).all()
    games = {each.id: each for each in history.by_ids([row[2] for rows in found.values() for row in rows])}
    return {
        name: [Holder(player_id, value, games[game_id]) for player_id, value, game_id in rows]
        for name, rows in found.items()
        if rows
    }


def broken_by(stored: StoredGame) -> dict[str, Holder]:
    """Return the records in which a game beat every one that began before it."""
    if stored.state != WON or not stored.results:
        return {}
    own = tuple_(literal(stored.results[0].started_at), literal(stored.id))
    earlier = [Result.group_id == stored.group_id, tuple_(Result.started_at, Result.game_id) < own]
    some = select(Result.game_id).where(*earlier).distinct().limit(GAMES_BEFORE).subquery()
    if db.session.scalar(select(func.count()).select_from(some)) != GAMES_BEFORE:
        return {}
    found = {}
    for name, (column, conditions, lowest) in KINDS.items():
        ours = select(Result.player_id, column).where(Result.game_id == stored.id, *conditions)
        if row := db.session.execute(ours.order_by(column if lowest else column.desc()).limit(1)).first():
            player_id, value = row
            held = exists().where(*earlier, *conditions)
            if db.session.scalar(select(held & ~held.where(column <= value if lowest else column >= value))):
                found[name] = Holder(player_id, value, stored)
    for winner in (result for result in stored.results if result.won):
        length = _wins_just_before(winner, earlier) + 1
        if length > 1 and not _had_run(length, earlier):
            found["run"] = Holder(winner.player_id, length, stored)
    return found


def _wins_just_before(result: Result, earlier: Sequence[ColumnElement[bool]]) -> int:
    theirs = [*earlier, Result.player_id == result.player_id]
    when = Result.started_at, Result.game_id
    lost = select(*when).where(*theirs, Result.won == 0).order_by(*(each.desc() for each in when)).limit(1)
    last = db.session.execute(lost).first()
    since = [tuple_(*when) > tuple_(*map(literal, last))] if last else []
    return db.session.scalar(select(func.count()).where(*theirs, *since)) or 0


def _had_run(length: int, earlier: Sequence[ColumnElement[bool]]) -> bool:
    """Read the results only as far as the first run of this length."""
    query = select(Result.game_id, Result.player_id, Result.won).where(*earlier)
    ordered = query.order_by(Result.started_at, Result.game_id).execution_options(yield_per=200)
    with db.session.execute(ordered) as results:
        return any(run.length >= length for run in growing_runs(results))
