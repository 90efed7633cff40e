"""Figures across games, read from `results`: games with a winner, less the deleted ones and the example."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, false, func, select
from sqlalchemy.orm import InstrumentedAttribute, aliased

from ..scoring.statistics import COUNTS
from .database import db
from .history import Period
from .models import Player, Result, StoredGame, Table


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
    day_only: bool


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


def leaderboard(table: Table, period: Period) -> list[Leader]:
    """Most wins first; then the fewer games it took."""
    query = select(
        Result.player_id,
        func.count().label("games"),
        func.sum(Result.won).label("wins"),
        func.sum(Result.bids).label("bids"),
        func.sum(Result.bids_made).label("bids_made"),
    )
    rows = db.session.execute(query.where(*_within(table.id, period)).group_by(Result.player_id)).mappings()
    return sorted((Leader(**row) for row in rows), key=lambda leader: (-leader.wins, leader.games, leader.player_id))


def records(table: Table, period: Period) -> dict[str, TableRecord]:
    """Each belongs to the first game that set it. Those for length go only to games with all their rounds here."""
    whole_game = [Result.won == 1, Result.from_paper == false(), Result.rounds != 0]
    kinds: dict[str, tuple[Any, InstrumentedAttribute[int], list[ColumnElement[bool]]]] = {
        "best_bid": (func.max, Result.best_bid, []),
        "margin": (func.max, Result.margin, []),
        "shortest": (func.min, Result.rounds, whole_game),
        "longest": (func.max, Result.rounds, whole_game),
    }
    found = {}
    for kind, (extreme, value, conditions) in kinds.items():
        within = [*_within(table.id, period), *conditions]
        best = select(extreme(value)).where(*within).correlate(None).scalar_subquery()
        query = select(value.label("value"), Player.name, StoredGame.code, StoredGame.day_only, Result.started_at)
        query = query.join_from(Result, Player).join_from(Result, StoredGame).where(*within, value == best)
        row = db.session.execute(query.order_by(Result.started_at, Result.game_id).limit(1)).mappings().first()
        if row and row["value"] > 0:
            found[kind] = TableRecord(**row)
    return found


def career(player: Player, period: Period) -> Career:
    theirs = [*_within(player.table_id, period), Result.player_id == player.id]
    sums = (func.coalesce(func.sum(getattr(Result, name)), 0).label(name) for name in COUNTS)
    best_bid = func.coalesce(func.max(Result.best_bid), 0).label("best_bid")
    figures = db.session.execute(select(best_bid, *sums).where(*theirs)).mappings().one()
    outcomes = db.session.scalars(select(Result.won).where(*theirs).order_by(Result.started_at, Result.game_id)).all()
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(outcomes)]
    other = aliased(Result)
    together = select(
        other.player_id,
        func.count().label("games"),
        func.sum(Result.won).label("wins"),
        func.sum(other.won).label("losses"),
    ).join_from(Result, other, other.game_id == Result.game_id)
    together = together.where(*theirs, other.player_id != player.id).group_by(other.player_id)
    rivalries = [Rivalry(**row) for row in db.session.execute(together).mappings()]
    return Career(
        games=len(outcomes),
        wins=sum(outcomes),
        best_bid=figures["best_bid"],
        counts={name: figures[name] for name in COUNTS},
        streak=runs[-1] if runs else 0,
        best_streak=max([0, *runs]),
        rivalries=sorted(rivalries, key=lambda rivalry: (-rivalry.games, rivalry.player_id)),
    )


def wins_together(table: Table, player_ids: Collection[int]) -> dict[int, int]:
    """Each one's wins in the games that had exactly these players."""
    first = aliased(Result)
    theirs = select(first.game_id).where(first.table_id == table.id, first.player_id == min(player_ids))
    exactly = select(Result.game_id).where(Result.game_id.in_(theirs)).group_by(Result.game_id)
    exactly = exactly.having(
        func.count() == len(player_ids), func.count().filter(Result.player_id.in_(player_ids)) == len(player_ids)
    )
    query = select(Result.player_id, func.sum(Result.won).label("wins"))
    query = query.where(Result.game_id.in_(exactly.correlate(None))).group_by(Result.player_id)
    return dict.fromkeys(player_ids, 0) | {row.player_id: row.wins for row in db.session.execute(query)}


def _within(table_id: int, period: Period) -> list[ColumnElement[bool]]:
    return [Result.table_id == table_id, *period.holds(Result.started_at, Result.game_id)]
