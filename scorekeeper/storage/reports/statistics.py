"""Figures across games, read from `results`: games with a winner, less the deleted ones and the example."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, false, func, literal, select, union_all
from sqlalchemy.orm import InstrumentedAttribute, aliased

from ...scoring.statistics import COUNTS
from ..db.connection import db
from ..models import Group, Player, Result, StoredGame, now
from .history import Period
from .ratings import RatedGames, RatedResult, by_player
from .standings import Rivalry, Standing, rivalries, standing

RECENT_GAMES = 10
MOST_RIVALS = 50


@dataclass(frozen=True)
class GroupRecord:
    value: int
    name: str
    code: str
    started_at: int
    day_only: bool


@dataclass(frozen=True)
class Career:
    standing: Standing
    first: RatedResult
    latest: list[RatedResult]
    ratings: list[float]
    """Before the first game, and after each."""
    best_bid: int
    counts: dict[str, int]
    streak: int
    """The latest games: so many wins in a row, or, below zero, so many without one."""
    best_streak: int
    rivalries: list[Rivalry]


def bids(group: Group, period: Period) -> dict[int, tuple[int, int]]:
    """Return how many bids each player made good, and how many they had in all."""
    query = select(Result.player_id, func.sum(Result.bids_made), func.sum(Result.bids))
    rows = db.session.execute(query.where(*_within(group.id, period)).group_by(Result.player_id))
    return {player_id: (made, count) for player_id, made, count in rows}


def records(group: Group, period: Period) -> dict[str, GroupRecord]:
    """Return the group's records, each with the first game that set it.

    Those for length go only to games with all their rounds here.
    """
    whole_game = [Result.won == 1, Result.from_paper == false(), Result.rounds != 0]
    kinds: dict[str, tuple[Any, InstrumentedAttribute[int], list[ColumnElement[bool]]]] = {
        "best_bid": (func.max, Result.best_bid, []),
        "margin": (func.max, Result.margin, []),
        "shortest": (func.min, Result.rounds, whole_game),
        "longest": (func.max, Result.rounds, whole_game),
    }
    found = {}
    for kind, (extreme, value, conditions) in kinds.items():
        within = [*_within(group.id, period), *conditions]
        best = select(extreme(value)).where(*within).correlate(None).scalar_subquery()
        query = select(value.label("value"), Player.name, StoredGame.code, StoredGame.day_only, Result.started_at)
        query = query.join_from(Result, Player).join_from(Result, StoredGame).where(*within, value == best)
        row = db.session.execute(query.order_by(Result.started_at, Result.game_id).limit(1)).mappings().first()
        if row and row["value"] > 0:
            found[kind] = GroupRecord(**row)
    return found


def career(player: Player, period: Period, games: RatedGames) -> Career | None:
    """Sum up a player's games among `games`, which are the group's in the period. Return None if there are none."""
    player_id = player.id
    own = by_player(games).get(player_id)
    if not own:
        return None
    names = (*COUNTS, "with_barrel", "with_zeros")
    sums = (func.coalesce(func.sum(getattr(Result, name)), 0).label(name) for name in names)
    query = select(func.coalesce(func.max(Result.best_bid), 0).label("best_bid"), *sums)
    figures = (
        db.session.execute(query.where(*_within(player.group_id, period), Result.player_id == player_id))
        .mappings()
        .one()
    )
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(result.won for result in own)]
    counts = {name: figures[name] for name in names}
    first = own[0]
    return Career(
        standing=standing(own),
        first=first,
        latest=own[-RECENT_GAMES:],
        ratings=[first.rating - first.change, *(result.rating for result in own)],
        best_bid=figures["best_bid"],
        counts=counts,
        streak=runs[-1],
        best_streak=max(0, *runs),
        rivalries=rivalries(games, player_id)[:MOST_RIVALS],
    )


def wins_in(group: Group, periods: Sequence[Period]) -> list[dict[int, int]]:
    """For each period, the wins of each player who has a result in it."""
    found: list[dict[int, int]] = [{} for _ in periods]
    # Grouping them in SQL would lead SQLite to the index by player, and through all of the group's games.
    queries = [
        select(literal(at), Result.player_id, Result.won).where(*_within(group.id, period))
        for at, period in enumerate(periods)
    ]
    for at, player_id, won in db.session.execute(union_all(*queries)) if queries else ():
        found[at][player_id] = found[at].get(player_id, 0) + won
    return found


def last_won(group: Group) -> StoredGame | None:
    """Return the latest game with a winner. One that is dated after today does not count yet."""
    query = select(Result.game_id).where(Result.group_id == group.id, Result.started_at <= now() + 24 * 3600)
    game_id = db.session.scalar(query.order_by(Result.started_at.desc()).limit(1))
    return None if game_id is None else db.session.get(StoredGame, game_id)


def wins_together(group: Group, player_ids: Collection[int]) -> dict[int, int]:
    """Return each player's wins in the games that had exactly these players."""
    first = aliased(Result)
    theirs = select(first.game_id).where(first.group_id == group.id, first.player_id == min(player_ids))
    exactly = select(Result.game_id).where(Result.game_id.in_(theirs)).group_by(Result.game_id)
    exactly = exactly.having(
        func.count() == len(player_ids), func.count().filter(Result.player_id.in_(player_ids)) == len(player_ids)
    )
    query = select(Result.player_id, func.sum(Result.won).label("wins"))
    query = query.where(Result.game_id.in_(exactly.correlate(None))).group_by(Result.player_id)
    return dict.fromkeys(player_ids, 0) | {row.player_id: row.wins for row in db.session.execute(query)}


def _within(group_id: int, period: Period) -> list[ColumnElement[bool]]:
    return [Result.group_id == group_id, *period.holds(Result.started_at, Result.game_id)]
