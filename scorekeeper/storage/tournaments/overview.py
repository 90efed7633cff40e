"""A tournament as it stands: its facts under the players' present names, beside its games. It only reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import ColumnElement, select

from scorekeeper.tournament.facts import renamed
from scorekeeper.tournament.ranking import Entrant, TableResult, standings

from ..db.connection import db
from ..games import continuations, places
from ..games.places import Place
from ..models import CONTINUED, ENDED, WON, StoredGame, StoredTournament, short_hash
from ..reports.history import FOR_A_LIST
from . import entrants


@dataclass(frozen=True)
class SeriesTable:
    series: int
    number: int
    names: Sequence[str]
    game: StoredGame | None
    """Its last part. None before its series, and if a file came without it."""

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.playing

    @property
    def result(self) -> TableResult | None:
        """A game that is deleted, or was ended without a winner, gives none."""
        if self.game is None or self.game.deleted or self.game.state != WON:
            return None
        outcome = self.game.outcome
        finishes = [(seat in outcome.winners, total) for seat, total in enumerate(outcome.totals)]
        return TableResult(self.series, self.number, self.names, finishes)


def stamp(stored: StoredTournament) -> str:
    """Return a hash that changes whenever the tournament's pages may. The group's stamp stands for the names."""
    stamps = db.session.scalars(select(StoredGame.stamp).where(stored.has_game))
    return stamp_of(stored, [stored.group.stamp, *stamps])


def stamp_of(stored: StoredTournament, stamps: Iterable[str]) -> str:
    return short_hash(f"{stored.version} {stored.deleted} {sorted(stamps)}")


def last_parts(stored: StoredTournament, *conditions: ColumnElement[bool]) -> dict[str, StoredGame]:
    """Return the last part of each of the tournament's games, by the `uid` of its first."""
    query = select(StoredGame).options(*FOR_A_LIST).where(stored.has_game, *conditions)
    found = db.session.scalars(query).all()
    return {each.uid: continuations.parts(each)[-1] if each.state == CONTINUED else each for each in found}


class Overview:
    def __init__(self, stored: StoredTournament) -> None:
        self.stored, self.version, self.begun = stored, stored.version, stored.begun
        self._names, self._games = entrants.names(stored), last_parts(stored)
        self.tournament = renamed(stored.facts, self._names)
        self.series = [
            [self._table(series, number, names) for number, names in enumerate(tables, 1)]
            for series, tables in enumerate(self.tournament.draw, 1)
        ]

    def _table(self, series: int, number: int, drawn: Sequence[str]) -> SeriesTable:
        game = self._games.get(Place(self.stored.uid, series, number).uid) if series <= self.begun else None
        return SeriesTable(series, number, self._seated(game) if game else drawn, game)

    def _seated(self, game: StoredGame) -> list[str]:
        return [self._names.get(str(seat.entered_as_id), seat.player.name) for seat in game.seats]

    def place(self, table: SeriesTable) -> Place:
        return Place(self.stored.uid, table.series, table.number)

    @cached_property
    def strays(self) -> list[SeriesTable]:
        """Its games that count at no table, each with the series and the table at which it was begun."""
        placed = {table.game for table in self.tables}
        found = ((places.in_uid(uid), game) for uid, game in sorted(self._games.items()))
        return [
            SeriesTable(place.series, place.table, self._seated(game), game)
            for place, game in found
            if place and not game.deleted and game not in placed
        ]

    def stray(self, code: str) -> SeriesTable | None:
        return next((each for each in self.strays if each.game and each.game.code == code), None)

    @property
    def everyone(self) -> list[str]:
        """Those in the draw, and any substitutes."""
        return list(dict.fromkeys([*self.tournament.everyone, *(name for each in self.tables for name in each.names)]))

    @property
    def tables(self) -> list[SeriesTable]:
        return [table for tables in self.series for table in tables]

    @property
    def current(self) -> list[SeriesTable]:
        """The tables of the series that began last."""
        return self.series[self.begun - 1] if self.begun else []

    @property
    def upcoming(self) -> list[SeriesTable]:
        """The tables of the next series, if there is to be one."""
        return [] if self.tournament.finished or self.begun == len(self.series) else self.series[self.begun]

    @property
    def between_series(self) -> bool:
        return bool(self.upcoming) and not self.playing

    @property
    def playing(self) -> list[SeriesTable]:
        return [table for table in self.current if table.playing]

    @property
    def is_final(self) -> bool:
        return self.tournament.finished and not (self.unfinished or self.strays)

    @property
    def unfinished(self) -> list[SeriesTable]:
        """As `playing`, with the tables that were left open in earlier series."""
        return [table for table in self.tables if table.playing]

    @property
    def has_results(self) -> bool:
        return any(entrant.by_series for entrant in self.standings)

    @cached_property
    def standings(self) -> list[Entrant]:
        def substitutes(table: SeriesTable) -> int:
            return len(set(table.names) - set(self.tournament.draw[table.series - 1][table.number - 1]))

        # Whoever has two results in a series keeps that of the table which is nearer to the draw.
        results = filter(None, (table.result for table in sorted(self.tables, key=substitutes)))
        return standings(self.tournament.players, results, self.tournament.totals_first)

    @property
    def without_result(self) -> list[SeriesTable]:
        """The tables that have no result, and are not playing for one."""
        return [each for each in self.tables if each.series <= self.begun and not (each.playing or each.result)]

    @property
    def at_two_tables(self) -> list[tuple[int, str]]:
        """The series and the name of whoever a file, a join or a phone with no network has put at two tables."""
        scoring = (each for each in self.tables if each.game and not each.game.deleted and each.game.state != ENDED)
        often = Counter((table.series, name) for table in scoring for name in table.names)
        return [seat for seat, count in often.items() if count > 1]

    @property
    def started_at(self) -> int:
        return min((table.game.started_at for table in self.tables if table.game), default=self.stored.created_at)
