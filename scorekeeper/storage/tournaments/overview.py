"""A tournament as it stands: its facts under the players' present names, beside its games. It only reads.

A series has begun once it has games, and from then on they say who sits where.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import defer, selectinload, undefer

from ...scoring.text import name_key
from ...scoring.tournament import Tournament, renamed
from ...scoring.tournament_standings import Entrant, TableResult, standings
from ..db.connection import db
from ..games import continuations
from ..models import CONTINUED, WON, StoredGame, StoredTournament
from ..players import Roster
from . import places


@dataclass(frozen=True)
class Table:
    series: int
    number: int
    names: Sequence[str]
    game: StoredGame | None
    """Its last part."""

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
        return TableResult(self.series, self.names, finishes)


def _has_games(stored: StoredTournament) -> ColumnElement[bool]:
    return (StoredGame.group_id == stored.group_id) & StoredGame.uid.in_(places.drawn(stored))


def series_begun(stored: StoredTournament) -> int:
    drawn = places.drawn(stored)
    uids = db.session.scalars(select(StoredGame.uid).where(_has_games(stored)))
    return max((drawn[uid].series for uid in uids), default=0)


def stamp(stored: StoredTournament) -> str:
    """Return a hash that changes whenever the tournament's pages may. Any later part may be one of its games'."""
    later_parts = (StoredGame.group_id == stored.group_id) & StoredGame.continues.is_not(None)
    stamps = sorted(db.session.scalars(select(StoredGame.stamp).where(_has_games(stored) | later_parts)))
    return hashlib.sha256(f"{stored.version} {stored.deleted} {stored.group.stamp} {stamps}".encode()).hexdigest()[:16]


def last_part(stored: StoredGame) -> StoredGame:
    return continuations.parts(stored)[-1] if stored.state == CONTINUED else stored


def with_present_names(stored: StoredTournament) -> Tournament:
    """Follow renames and merges. Of two who have been merged into one, the second keeps the name that it had."""
    roster, everyone = Roster(stored.group), stored.facts.everyone
    names, taken = {}, set(map(name_key, everyone))
    for name in everyone:
        (person,) = roster.people(roster.respelt([name]))
        if name_key(person) == name_key(name) or name_key(person) not in taken:
            names[name] = person
            taken.add(name_key(person))
    return renamed(stored.facts, names)


class Overview:
    def __init__(self, stored: StoredTournament) -> None:
        query = select(StoredGame).where(_has_games(stored))
        query = query.options(defer(StoredGame.facts), undefer(StoredGame.outcome), selectinload(StoredGame.seats))
        drawn, facts = places.drawn(stored), with_present_names(stored)
        games = {drawn[each.uid][1:]: last_part(each) for each in db.session.scalars(query).all()}
        self.stored, self.version, self.begun = stored, stored.version, max((at for at, _ in games), default=0)
        self.series = [
            [
                Table(series, number, game.names if (game := games.get((series, number))) else names, game)
                for number, names in enumerate(tables, 1)
            ]
            for series, tables in enumerate(facts.draw, 1)
        ]
        self.tournament = facts

    @property
    def tables(self) -> list[Table]:
        return [table for tables in self.series for table in tables]

    @property
    def current(self) -> list[Table]:
        """The tables of the series that began last."""
        return self.series[self.begun - 1] if self.begun else []

    @property
    def upcoming(self) -> list[Table]:
        """The tables of the next series, if there is to be one."""
        return [] if self.tournament.finished or self.begun == len(self.series) else self.series[self.begun]

    @property
    def between_series(self) -> bool:
        return bool(self.upcoming) and not any(table.playing for table in self.current)

    @property
    def unfinished(self) -> list[Table]:
        return [table for table in self.tables if table.playing]

    @property
    def has_results(self) -> bool:
        return any(entrant.by_series for entrant in self.standings)

    @cached_property
    def standings(self) -> list[Entrant]:
        results = filter(None, (table.result for table in self.tables))
        return standings(self.tournament.players, results, self.tournament.totals_first)

    @property
    def can_take_back(self) -> bool:
        """Whether the series that began last has nothing on its sheets."""
        games = [table.game for table in self.current if table.game and not table.game.deleted]
        used = any(each.game.rounds or each.is_result or each.continues or each.draft for each in games)
        return bool(self.begun) and not used and not self.tournament.finished

    @property
    def started_at(self) -> int:
        return min((table.game.started_at for table in self.tables if table.game), default=self.stored.created_at)
