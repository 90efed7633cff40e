"""Lists of games. No query here reads a game's rounds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.orm import InstrumentedAttribute, aliased, defer, selectinload, undefer

from ..db.connection import db
from ..models import Group, Result, Seat, StoredGame, noon
from . import evenings

DELETED = "deleted"
FOR_A_LIST = defer(StoredGame.facts), undefer(StoredGame.outcome), selectinload(StoredGame.seats)


class EveningStart(NamedTuple):
    """Where an evening begins for the reader."""

    day: date
    time: int

    def passed(self, time: InstrumentedAttribute[Any], game_id: InstrumentedAttribute[int]) -> ColumnElement[bool]:
        """Return the condition that a game began in this evening or later."""
        own, dated = noon(self.day), aliased(StoredGame)
        if self.time <= own:
            return time >= self.time
        # Far enough west, the evening begins after the moment that stands for its bare date.
        return (time >= own) & (
            (time >= self.time) | (time == own) & exists().where(dated.id == game_id, dated.day_only)
        )


@dataclass(frozen=True)
class Period:
    """From `start` up to, but not including, `end`."""

    start: EveningStart | None = None
    end: EveningStart | None = None

    @classmethod
    def of_evenings(cls, first: date | None, last: date | None, zone: tzinfo) -> "Period":
        """Return the period from the first evening to the last, both included."""
        bounds = first, last and last + timedelta(days=1)
        return cls(*(EveningStart(day, evenings.start(day, zone)) if day else None for day in bounds))

    def holds(self, time: InstrumentedAttribute[Any], game_id: InstrumentedAttribute[int]) -> list[ColumnElement[bool]]:
        """Return the conditions that a game began in this period."""
        lower = [] if self.start is None else [self.start.passed(time, game_id)]
        return lower if self.end is None else [*lower, ~self.end.passed(time, game_id)]


ALL_TIME = Period()


@dataclass(frozen=True)
class Selection:
    """The results of a group that some statistics are about."""

    group_id: int
    period: Period = ALL_TIME
    players: int | None = None

    @property
    def conditions(self) -> list[ColumnElement[bool]]:
        size = [] if self.players is None else [Result.players == self.players]
        return [Result.group_id == self.group_id, *self.period.holds(Result.started_at, Result.game_id), *size]


def of_exactly(group: Group, player_ids: Collection[int]) -> Select[int]:
    """Return a query for the games that have a winner, and were finished by these players and no others."""
    theirs = aliased(Result)
    query = select(theirs.game_id).where(theirs.group_id == group.id, theirs.player_id.in_(player_ids))
    query = query.where(theirs.players == len(player_ids))
    return query.group_by(theirs.game_id).having(func.count() == len(player_ids))


def find(
    group: Group | None,
    most: int,
    skip: int = 0,
    state: str | None = None,
    player_id: int | None = None,
    period: Period = ALL_TIME,
    last_played: bool = False,
    conditions: Sequence[ColumnElement[bool]] = (),
) -> Sequence[StoredGame]:
    """Return a page of games by their last parts, the newest or the `last_played` first. `state` may be `DELETED`."""
    if group is None:
        return []
    query = select(StoredGame).options(*FOR_A_LIST).filter_by(group_id=group.id, deleted=state == DELETED)
    query = query.where(StoredGame.listed_at.is_not(None), *conditions)
    if state not in (None, DELETED):
        query = query.where(StoredGame.state == state)
    started_at: InstrumentedAttribute[Any]
    started_at, game_id = StoredGame.listed_at, StoredGame.id
    if player_id is not None:
        query = query.join(Seat, Seat.listed_id == StoredGame.id).where(Seat.player_id == player_id)
        started_at, game_id = Seat.started_at, Seat.game_id
    if last_played:
        # The `+ 0` keeps SQLite from the index by last round, which would lead it through every finished game.
        query = query.order_by((StoredGame.played_at + 0).desc())
    query = query.where(*period.holds(started_at, game_id)).order_by(started_at.desc(), game_id.desc())
    return db.session.scalars(query.limit(most).offset(skip)).all()


def by_ids(ids: Sequence[int]) -> list[StoredGame]:
    """Return a few games without their rounds, in the order of `ids`."""
    found = db.session.scalars(select(StoredGame).options(defer(StoredGame.facts)).where(StoredGame.id.in_(ids)))
    return sorted(found, key=lambda stored: ids.index(stored.id))


def by_codes(group: Group, codes: Sequence[str]) -> Sequence[StoredGame]:
    """Return those of a few games that the group still has, without their rounds, oldest first."""
    query = select(StoredGame).options(*FOR_A_LIST)
    query = query.where(StoredGame.group_id == group.id, StoredGame.code.in_(codes), ~StoredGame.deleted)
    return db.session.scalars(query.order_by(StoredGame.started_at, StoredGame.id)).all()
