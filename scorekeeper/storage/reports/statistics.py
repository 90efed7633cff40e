"""Figures across games, read from `results`: games with a winner, less the deleted ones and the example."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from itertools import groupby

from sqlalchemy import ColumnElement, Row, func, literal, literal_column, select, union_all

from scorekeeper.chronicle.game_figures import COUNTS
from scorekeeper.chronicle.story import Verdict
from scorekeeper.chronicle.style import Sums

from ..db.connection import db
from ..games.games import real_games
from ..models import PLAYING, Group, Result, Seat, StoredGame, now
from . import evenings, history
from .history import Period, Selection
from .ratings import RatedGames, RatedResult
from .standings import Order, Partnership, PlayerStanding, Rivalry, partnerships, rivalries, standing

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
        "best_bid": func.max(Result.own_best_bid),
    }
    query = select(Result.player_id, *(figures[name].label(name) for name in only or figures))
    rows = db.session.execute(query.where(*selection.conditions).group_by(Result.player_id)).mappings()
    return {row["player_id"]: dict(row) for row in rows}


def career(player_id: int, games: RatedGames, order: Order) -> Career | None:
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
        rivalries=rivalries(games, order, player_id)[:MOST_RIVALS],
        partnerships=partnerships(games, own, order)[:MOST_RIVALS],
    )


def starts(selection: Selection) -> Sequence[Row[int, int, bool]]:
    """Return the id of each game and when it began, as `evenings.Dated`."""
    query = select(Result.game_id, Result.started_at, StoredGame.day_only).join_from(Result, StoredGame)
    return db.session.execute(query.where(*selection.conditions, Result.seat == 0)).all()


def nearest_won(selection: Selection, *conditions: ColumnElement[bool], latest: bool) -> StoredGame | None:
    """Return the selection's latest game if `latest` is true, and otherwise its earliest."""
    order = [each.desc() if latest else each for each in (Result.started_at, Result.game_id)]
    query = select(Result.game_id).where(*selection.conditions, *conditions)
    game_id = db.session.scalar(query.order_by(*order).limit(1))
    return None if game_id is None else db.session.get(StoredGame, game_id)


def wins_in(group: Group, periods: Sequence[Period]) -> list[dict[int, int]]:
    """Return, for each period, the wins of each player who has a result in that period."""
    found: list[dict[int, int]] = [{} for _ in periods]
    # The `+ 0` keeps SQLite from the index by player, which would lead it through all of the group's games.
    player = Result.player_id + literal_column("0")
    queries = [
        select(literal(at), player, func.sum(Result.won))
        .where(*Selection(group.id, period).conditions)
        .group_by(player)
        for at, period in enumerate(periods)
    ]
    for at, player_id, wins in db.session.execute(union_all(*queries)) if queries else ():
        found[at][player_id] = wins
    return found


def last_won(group: Group) -> StoredGame | None:
    """Return the latest game with a winner. A game dated over a day ahead does not count yet."""
    return nearest_won(Selection(group.id), Result.started_at <= now() + 24 * 3600, latest=True)


def wins_together(group: Group, player_ids: Collection[int]) -> dict[int, int]:
    """Return each player's wins in the games that had exactly these players. It is empty if there are none."""
    query = select(Result.player_id, func.sum(Result.won).label("wins")).group_by(Result.player_id)
    rows = db.session.execute(query.where(Result.game_id.in_(history.of_exactly(group, player_ids))))
    return {row.player_id: row.wins for row in rows}


def at_the_table(group: Group, period: Period) -> Sequence[int]:
    """Return everyone who played in a period, also in a game that has no winner, or that they left."""
    begun = (StoredGame.state != PLAYING) | (StoredGame.played_at > StoredGame.started_at)
    games = select(StoredGame.id).where(real_games(group), begun)
    games = games.where(*period.holds(StoredGame.started_at, StoredGame.id))
    return db.session.scalars(select(Seat.player_id).where(Seat.game_id.in_(games)).distinct()).all()


def verdicts(game_ids: Collection[int]) -> dict[int, Verdict]:
    query = select(Result.game_id, Result.verdict, Result.verdict_figure).where(Result.game_id.in_(game_ids))
    return {game_id: Verdict(kind, figure) for game_id, kind, figure in db.session.execute(query) if kind}


def on_this_day(group: Group, today: date, zone: tzinfo) -> StoredGame | None:
    """Return the last game that was won on the same evening of an earlier year."""
    year = today.year - 1
    while True:
        until = date(year, today.month, 1) + timedelta(days=today.day - 1)  # That year may have no 29 February.
        found = nearest_won(Selection(group.id, Period.of_evenings(None, until, zone)), latest=True)
        if found is None:
            return None
        day = evenings.of_start(found.first, zone)
        if (day.month, day.day) == (today.month, today.day):
            return found
        year = min(year - 1, day.year)
