"""A group's records, and which of them a game broke."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Row,
    SQLColumnExpression,
    bindparam,
    case,
    exists,
    false,
    func,
    select,
    true,
    tuple_,
)
from sqlalchemy.orm import aliased

from scorekeeper.chronicle.awards import Feat
from scorekeeper.chronicle.style import Run, growing_runs

from ..db.connection import db
from ..games import continuations
from ..models import Group, Result, StoredGame
from . import streaks
from .history import Selection

PLACES = 3
GAMES_BEFORE = 5
"""Until a group has played so many, nearly every game would break a record."""


class RecordKind(NamedTuple):
    column: str
    counts: Callable[[type[Result]], ColumnElement[bool]]
    """Gives the condition that a result has such a figure."""
    lowest: bool = False
    holders: ColumnElement[bool] = true()
    """Which of a game's results hold the record, where several have the same figure."""

    @property
    def order(self) -> tuple[SQLColumnExpression[Any], ...]:
        """The sort order: the best figure first, and of two equal figures the earlier."""
        figure = getattr(Result, self.column)
        return figure if self.lowest else figure.desc(), Result.started_at, Result.game_id


def _whole(result: type[Result]) -> ColumnElement[bool]:
    """Return the condition for the winner of a game that has all its rounds here, and was played to the target."""
    return (result.won == 1) & (result.from_paper == false()) & (result.played_out == true()) & (result.rounds > 0)


_WINNER = aliased(Result)
_FIRST_WINNER = select(func.min(_WINNER.side)).where(_WINNER.game_id == Result.game_id, _WINNER.won == 1)
_ONE_WINNER = Result.side == _FIRST_WINNER.scalar_subquery()  # A shared win is one game.
KINDS = {
    "comeback": RecordKind("comeback", lambda result: result.comeback > 0),
    "margin": RecordKind("margin", lambda result: result.margin > 0),
    "best_bid": RecordKind("best_bid", lambda result: result.best_bid > 0),
    "costliest_bid": RecordKind("costliest_bid", lambda result: result.costliest_bid > 0),
    "best_round": RecordKind("best_round", lambda result: result.best_round > 0),
    "lowest_total": RecordKind("total", lambda result: result.total.is_not(None), lowest=True),
    "shortest": RecordKind("rounds", _whole, lowest=True, holders=_ONE_WINNER),
    "longest": RecordKind("rounds", _whole, holders=_ONE_WINNER),
}


def best(selection: Selection, runs: Sequence[Run]) -> dict[str, list[Feat]]:
    """Return each record's holder and runners-up. Of two equal figures, the earlier comes first."""
    together = groupby((run for run in runs if run.length > 1), lambda run: (run.length, run.game))
    found = {"run": [Feat([run.player for run in some], *figures) for figures, some in together][:PLACES]}
    found |= {name: _leading(kind, selection) for name, kind in KINDS.items()}
    return {name: feats for name, feats in found.items() if feats}


def _leading(kind: RecordKind, selection: Selection) -> list[Feat]:
    """Return the best figures of one kind. A pair's figure has two rows, and a game up to four."""
    # The games are chosen first, since sorting ties in an index spares reading their rows.
    games = select(Result.game_id).where(*selection.conditions, kind.counts(Result)).correlate(None)
    query = select(getattr(Result, kind.column), Result.game_id, Result.side, Result.player_id, Result.leavers)
    query = query.where(Result.game_id.in_(games.order_by(*kind.order).limit(4 * PLACES)), kind.counts(Result))
    rows = db.session.execute(query.where(kind.holders).order_by(*kind.order, Result.side, Result.seat))
    sides = islice(groupby(rows.all(), lambda row: row[:3]), PLACES)
    return [Feat(_holders(kind, rows), figure, game_id) for (figure, game_id, _side), rows in sides]


def _holders(kind: RecordKind, results: Iterable[Row[*tuple[Any, ...]]]) -> list[int]:
    """Return whose figure these results have: their own players', or that of someone who left the game."""
    players = []
    for result in results:
        if place := (result.leavers or {}).get(kind.column):
            parts = continuations.parts(db.session.get_one(StoredGame, result.game_id))
            return [parts[place[0]].seats[place[1]].player_id]
        players.append(result.player_id)
    return players


def _if_it_broke(kind: RecordKind) -> ColumnElement[Any]:
    """Return a result's figure, if there were earlier figures and it beat them all. Otherwise it is null."""
    other = aliased(Result)
    ours, theirs = getattr(Result, kind.column), getattr(other, kind.column)
    earlier = tuple_(other.started_at, other.game_id) < tuple_(Result.started_at, Result.game_id)
    held = exists().where(other.group_id == Result.group_id, earlier, kind.counts(other))
    unmatched = ~held.where(theirs <= ours if kind.lowest else theirs >= ours)
    return case((kind.counts(Result) & unmatched & held, ours))


_BROKEN = select(
    Result.game_id, Result.player_id, Result.leavers, *(_if_it_broke(kind).label(name) for name, kind in KINDS.items())
)
_BROKEN = _BROKEN.where(Result.game_id.in_(bindparam("ids", expanding=True))).order_by(Result.game_id, Result.seat)
_IN_ORDER = select(Result.game_id, Result.player_id, Result.won).where(Result.group_id == bindparam("group"))
_IN_ORDER = _IN_ORDER.order_by(Result.started_at, Result.game_id).execution_options(yield_per=100)


def broken_by(group: Group, game_ids: Collection[int]) -> dict[int, dict[str, Feat]]:
    """Return, for each of these games that broke any, the records in which it beat every game that began earlier."""
    found: dict[int, dict[str, Feat]] = {}
    runs = streaks.ending_at(game_ids, only_wins=True)
    first_games, first_runs = _firsts(group, max((run.length for run in runs), default=0))
    results = db.session.execute(_BROKEN, {"ids": list(set(game_ids) - first_games)}).all()
    for game_id, rows in groupby(results, lambda row: int(row.game_id)):
        seats = list(rows)
        for name, kind in KINDS.items():
            if figures := [getattr(row, name) for row in seats if getattr(row, name) is not None]:
                figure = min(figures) if kind.lowest else max(figures)
                players = _holders(kind, (row for row in seats if getattr(row, name) == figure))
                found.setdefault(game_id, {})[name] = Feat(players, figure, game_id)
    for length, game_id in first_runs.items():
        players = [run.player_id for run in runs if (run.game_id, run.length) == (game_id, length)]
        if players and length > 1 and game_id not in first_games:
            found.setdefault(game_id, {})["run"] = Feat(players, length, game_id)
    return found


def _firsts(group: Group, longest: int) -> tuple[set[int], dict[int, int]]:
    """Return the group's first games, and the game in which a run first reached each length up to `longest`."""
    games: set[int] = set()
    runs: dict[int, int] = {}
    with db.session.connection().execute(_IN_ORDER, {"group": group.id}) as results:
        for run in growing_runs(results):
            if len(games) < GAMES_BEFORE:
                games.add(run.game)
            elif longest in runs or not longest:
                break
            runs.setdefault(run.length, run.game)
    return games, runs
