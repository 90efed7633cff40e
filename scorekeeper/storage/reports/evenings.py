"""What an evening is, and a group's latest one: the games that are on, and the one that follows a finished game.

An evening has the date on which it began, and lasts until six the next morning in the reader's zone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Protocol

from sqlalchemy import ColumnElement, Row, func, select, update

from ..db.connection import db
from ..models import (
    CONTINUED,
    ENDED,
    PLAYING,
    WON,
    Player,
    Result,
    Seat,
    StoredGame,
    moment,
    new_stamp,
    now,
    short_hash,
)

ENDS = time(6)
MOST_GAMES = 200
"""Of an evening, the scoreboard chooses what to show among so many."""
RESULT_SHOWN_SECONDS = 15 * 60
"""Seconds for which a result stays on show beside games that go on."""


class Dated(Protocol):
    @property
    def started_at(self) -> int: ...
    @property
    def day_only(self) -> bool: ...


def at(seconds: int, zone: tzinfo) -> date:
    """Return the evening that a time belongs to."""
    return (moment(seconds).astimezone(zone) - timedelta(hours=ENDS.hour)).date()


def of_start(game: Dated, zone: tzinfo) -> date:
    """Return the evening in which a game began. A bare date is the same in every zone."""
    return moment(game.started_at).date() if game.day_only else at(game.started_at, zone)


def start(day: date, zone: tzinfo) -> int:
    """Return the first time that belongs to an evening."""
    return int(datetime.combine(day, ENDS, zone).timestamp())


def moved(seconds: int, day: date, zone: tzinfo) -> int:
    """Return the same time of night in another evening."""
    return int((moment(seconds).astimezone(zone) + (day - at(seconds, zone))).timestamp())


def _scored_in(group_id: int) -> ColumnElement[bool]:
    """Return the condition for the games played here, which include a tournament table's totals from paper."""
    played = ~StoredGame.is_result | StoredGame.tournament.is_not(None)
    return (StoredGame.group_id == group_id) & ~StoredGame.deleted & ~StoredGame.example & played


def _latest(group_id: int, zone: tzinfo) -> Sequence[Row[int, str, int]]:
    """Return the games whose last round was in the latest evening, the last first. One in the future is skipped."""
    query = select(StoredGame.id, StoredGame.stamp, StoredGame.played_at)
    query = query.where(_scored_in(group_id), StoredGame.played_at <= now() + 60)
    rows = db.session.execute(query.order_by(StoredGame.played_at.desc()).limit(MOST_GAMES)).all()
    began = start(at(rows[0].played_at, zone), zone) if rows else 0
    return [row for row in rows if row.played_at >= began]


def stamp(group_id: int, zone: tzinfo) -> str:
    """Return a hash that changes whenever one of the latest evening's games does, and when an evening ends."""
    stamps = sorted(row.stamp for row in _latest(group_id, zone))
    return short_hash(f"{zone} {at(now(), zone)} {stamps}")


@dataclass(frozen=True)
class Evening:
    day: date
    is_over: bool
    games: Sequence[StoredGame]
    """In the order in which they were added."""
    wins: Sequence[Row[str, int]]
    """The name and the wins of everyone who finished a game, the most wins first."""

    @property
    def on_show(self) -> list[StoredGame]:
        """The games in progress and any fresh result. A game stands in the place of the one that its players left."""
        places: list[StoredGame] = []
        for stored in self.games:
            if left := [each for each in places if _gives_way(each, stored)]:
                places[places.index(max(left, key=lambda each: _shared(each, stored)))] = stored
            else:
                places.append(stored)
        fresh = max((each.played_at for each in places), default=0) - RESULT_SHOWN_SECONDS
        return [each for each in places if each.playing or (each.state != CONTINUED and each.played_at > fresh)]


def _players(stored: StoredGame) -> set[int]:
    return {seat.player_id for seat in stored.seats}


def _shared(one: StoredGame, other: StoredGame) -> int:
    return len(_players(one) & _players(other))


def _gives_way(earlier: StoredGame, later: StoredGame) -> bool:
    """Return whether `later` may take the place of `earlier` on the scoreboard.

    One shared name may be a namesake's, so an unfinished game counts as given up only when most of its players leave.
    """
    pause = later.started_at - earlier.played_at
    if earlier.playing:
        return pause >= 0 and 2 * _shared(earlier, later) > len(earlier.seats)
    return pause >= (0 if _shared(earlier, later) else RESULT_SHOWN_SECONDS)


def _wins(group_id: int, since: int) -> Sequence[Row[str, int]]:
    won = func.coalesce(func.sum(Result.won), 0)
    query = select(Player.name, won).select_from(StoredGame).join(Seat, Seat.game_id == StoredGame.id).join(Seat.player)
    query = query.outerjoin(Result, (Result.game_id == Seat.game_id) & (Result.seat == Seat.seat))
    query = query.where(_scored_in(group_id), StoredGame.played_at.between(since, now() + 60))
    query = query.where(StoredGame.state.in_([WON, ENDED])).group_by(Player.id, Player.name)
    return db.session.execute(query.order_by(won.desc(), func.min(Seat.game_id), func.min(Seat.seat))).all()


def latest(group_id: int, zone: tzinfo) -> Evening:
    rows, today = _latest(group_id, zone), at(now(), zone)
    found = db.session.scalars(
        select(StoredGame).where(StoredGame.id.in_([row.id for row in rows])).order_by(StoredGame.id)
    )
    day = at(rows[0].played_at, zone) if rows else today
    wins = _wins(group_id, start(day, zone))
    return Evening(day, day < today, [each for each in found if not (each.damaged or each.is_result)], wins)


def following(stored: StoredGame, zone: tzinfo) -> StoredGame | None:
    """Return the game that these very players have started since, and are playing this evening."""
    tonight = StoredGame.played_at >= start(at(now(), zone), zone)
    theirs = StoredGame.seats.any(Seat.player_id == stored.seats[0].player_id)
    query = select(StoredGame).where(_scored_in(stored.group_id), tonight, theirs)
    query = query.where(StoredGame.state == PLAYING, StoredGame.id > stored.id)
    found = db.session.scalars(query.order_by(StoredGame.played_at.desc(), StoredGame.id.desc()).limit(MOST_GAMES))
    return next((each for each in found.all() if _players(each) == _players(stored)), None)


def renew_stamps(group_id: int, *conditions: ColumnElement[bool]) -> None:
    """Have the open pages of this evening's games, in whatever zone, fetch them again. The caller commits."""
    recent = (StoredGame.group_id == group_id) & (StoredGame.played_at > now() - 25 * 3600)
    db.session.execute(update(StoredGame).where(recent, *conditions).values(stamp=new_stamp()))
