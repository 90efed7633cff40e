"""Figures across games, read from `results`: games played to a win, less the deleted ones and the example."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from ..scoring.statistics import COUNTS
from .history import Period
from .schema import games, players, results


@dataclass(frozen=True)
class Leader:
    player_id: int
    games: int
    wins: int
    bids: int
    bids_made: int


@dataclass(frozen=True)
class TableRecord:
    value: int
    name: str
    code: str
    started_at: int


@dataclass(frozen=True)
class Rivalry:
    player_id: int
    games: int
    wins: int
    """Of the player whose page this is."""
    losses: int
    """Wins of this opponent."""


@dataclass(frozen=True)
class Career:
    games: int
    wins: int
    best_bid: int
    counts: dict[str, int]
    streak: int
    """The latest games: so many wins in a row, or, below zero, so many without one."""
    best_streak: int
    rivalries: list[Rivalry]


def leaderboard(connection: Connection, table_id: int, period: Period) -> list[Leader]:
    """Most wins first; then the fewer games it took."""
    sums = (func.sum(results.c[name]) for name in ("won", "bids", "bids_made"))
    query = select(results.c.player_id, func.count(), *sums).where(*_within(table_id, period))
    leaders = [Leader(*row) for row in connection.execute(query.group_by(results.c.player_id))]
    return sorted(leaders, key=lambda leader: (-leader.wins, leader.games, leader.player_id))


def records(connection: Connection, table_id: int, period: Period) -> dict[str, TableRecord]:
    """Each belongs to the first game that set it. A game begun on paper sets no record for length."""
    whole_game = [results.c.won == 1, results.c.from_paper == False]  # noqa: E712 - uses the index
    kinds: dict[str, tuple[Any, ColumnElement[int], list[ColumnElement[bool]]]] = {
        "best_bid": (func.max, results.c.best_bid, []),
        "margin": (func.max, results.c.margin, []),
        "shortest": (func.min, results.c.rounds, whole_game),
        "longest": (func.max, results.c.rounds, whole_game),
    }
    found = {}
    for kind, (extreme, value, conditions) in kinds.items():
        within = [*_within(table_id, period), *conditions]
        best = select(extreme(value)).where(*within).correlate(None).scalar_subquery()
        query = select(value, players.c.name, games.c.code, results.c.started_at).where(*within, value == best)
        query = query.join_from(results, players).join_from(results, games)
        row = connection.execute(query.order_by(results.c.started_at, results.c.game_id).limit(1)).first()
        if row and row[0] > 0:
            found[kind] = TableRecord(*row)
    return found


def career(connection: Connection, table_id: int, player_id: int, period: Period) -> Career:
    theirs = [*_within(table_id, period), results.c.player_id == player_id]
    sums = (func.coalesce(func.sum(results.c[name]), 0) for name in COUNTS)
    best_bid, *counts = connection.execute(select(func.max(results.c.best_bid), *sums).where(*theirs)).one()
    in_order = select(results.c.won).where(*theirs).order_by(results.c.started_at, results.c.game_id)
    outcomes = connection.scalars(in_order).all()
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(outcomes)]
    other = results.alias("other")
    together = select(other.c.player_id, func.count(), func.sum(results.c.won), func.sum(other.c.won))
    together = together.join_from(results, other, other.c.game_id == results.c.game_id)
    together = together.where(*theirs, other.c.player_id != player_id).group_by(other.c.player_id)
    rivalries = [Rivalry(*row) for row in connection.execute(together)]
    return Career(
        games=len(outcomes),
        wins=sum(outcomes),
        best_bid=best_bid or 0,
        counts=dict(zip(COUNTS, counts, strict=True)),
        streak=runs[-1] if runs else 0,
        best_streak=max([0, *runs]),
        rivalries=sorted(rivalries, key=lambda rivalry: (-rivalry.games, rivalry.player_id)),
    )


def wins_together(connection: Connection, table_id: int, player_ids: Collection[int]) -> dict[int, int]:
    """Each one's wins in the games that had exactly these players."""
    first = results.alias("first")
    theirs = select(first.c.game_id).where(first.c.table_id == table_id, first.c.player_id == min(player_ids))
    exactly = select(results.c.game_id).where(results.c.game_id.in_(theirs)).group_by(results.c.game_id)
    exactly = exactly.having(
        func.count() == len(player_ids), func.count().filter(results.c.player_id.in_(player_ids)) == len(player_ids)
    )
    query = select(results.c.player_id, func.sum(results.c.won)).where(results.c.game_id.in_(exactly.correlate(None)))
    return dict.fromkeys(player_ids, 0) | dict(connection.execute(query.group_by(results.c.player_id)).all())


def _within(table_id: int, period: Period) -> list[ColumnElement[bool]]:
    return [results.c.table_id == table_id, *period.holds(results.c.started_at)]
