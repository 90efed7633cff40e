"""Figures across games, read from `results`: games with a winner, less the deleted ones and the example."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import ColumnElement, Row, func, literal, select, union_all
from sqlalchemy.orm import aliased

from scorekeeper.chronicle.game_figures import COUNTS, PEAKS
from scorekeeper.chronicle.style import Sums

from ..db.connection import db
from ..models import Group, Result, StoredGame, now
from .history import Period, Selection
from .ratings import RatedGames, RatedResult
from .standings import Partnership, PlayerStanding, Rivalry, partnerships, rivalries, standing

RECENT_GAMES = 10
MOST_RIVALS = 50


@dataclass(frozen=True)
class Career:
    standing: PlayerStanding
    first: RatedResult
    latest: list[RatedResult]
    ratings: list[float]
    """The rating before the first game, and after each game."""
    streak: int
    """How many of the latest games were won in a row, or, below zero, were not won."""
    best_streak: int
    rivalries: list[Rivalry]
    partnerships: list[Partnership]


def sums(selection: Selection, only: Collection[str] | None = None) -> dict[int, Sums]:
    """Return each player's figures across the selected games: all the figures, or more quickly `only` those named."""
    figures = {
        "games": func.count(),
        "known_totals": func.count(Result.total),
        "total": func.coalesce(func.sum(Result.total), 0),
        **{name: func.sum(getattr(Result, name)) for name in (*COUNTS, "with_barrel", "with_zeros")},
        **{name: func.max(getattr(Result, name)) for name in (*PEAKS, "comeback")},
    }
    query = select(Result.player_id, *(figures[name].label(name) for name in only or figures))
    rows = db.session.execute(query.where(*selection.conditions).group_by(Result.player_id)).mappings()
    return {row["player_id"]: dict(row) for row in rows}


def career(player_id: int, games: RatedGames) -> Career | None:
    """Sum up a player's games among `games`. Return None if there are none."""
    own = [result for results in games.values() for result in results if result.player_id == player_id]
    if not own:
        return None
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(result.won for result in own)]
    first = own[0]
    return Career(
        standing=standing(own),
        first=first,
        latest=own[-RECENT_GAMES:],
        ratings=[first.rating - first.change, *(result.rating for result in own)],
        streak=runs[-1],
        best_streak=max(0, *runs),
        rivalries=rivalries(games, player_id)[:MOST_RIVALS],
        partnerships=partnerships(games, own)[:MOST_RIVALS],
    )


def starts(selection: Selection) -> Sequence[Row[int, bool]]:
    """Return when each game began, as `evenings.Dated`."""
    query = select(Result.started_at, StoredGame.day_only).join_from(Result, StoredGame)
    return db.session.execute(query.where(*selection.conditions, Result.seat == 0)).all()


def nearest_won(selection: Selection, latest: bool) -> StoredGame | None:
    """Return the selection's latest game if `latest` is true, and otherwise its earliest."""
    return _first_won(selection.conditions, latest)


def _first_won(conditions: Sequence[ColumnElement[bool]], latest: bool) -> StoredGame | None:
    order = Result.started_at.desc() if latest else Result.started_at
    game_id = db.session.scalar(select(Result.game_id).where(*conditions).order_by(order).limit(1))
    return None if game_id is None else db.session.get(StoredGame, game_id)


def wins_in(group: Group, periods: Sequence[Period]) -> list[dict[int, int]]:
    """Return, for each period, the wins of each player who has a result in that period."""
    found: list[dict[int, int]] = [{} for _ in periods]
    # Grouping the results in SQL would lead SQLite to the index by player, and through all of the group's games.
    queries = [
        select(literal(at), Result.player_id, Result.won).where(*Selection(group.id, period).conditions)
        for at, period in enumerate(periods)
    ]
    for at, player_id, won in db.session.execute(union_all(*queries)) if queries else ():
        found[at][player_id] = found[at].get(player_id, 0) + won
    return found


def last_won(group: Group) -> StoredGame | None:
    """Return the latest game with a winner. A game dated over a day ahead does not count yet."""
    return _first_won([Result.group_id == group.id, Result.started_at <= now() + 24 * 3600], latest=True)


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
