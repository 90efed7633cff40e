"""A group's latest evening: the games that are on, and the one that follows a finished game."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy import ColumnElement, Row, select, update

from ..db.connection import db
from ..models import CONTINUED, PLAYING, Player, Seat, StoredGame, new_stamp, now

GAP_SECONDS = 6 * 3600
"""Seconds without a change that end an evening."""
MOST_GAMES = 60
RESULT_SHOWN_SECONDS = 15 * 60
"""Seconds for which a result stays on show beside games that go on."""


def _scored_in(group_id: int) -> ColumnElement[bool]:
    return (StoredGame.group_id == group_id) & ~StoredGame.deleted & ~StoredGame.example & ~StoredGame.is_result


def _latest(group_id: int) -> Sequence[Row[int, str, int]]:
    """Return the latest evening's games, the last changed first. One dated in the future is skipped."""
    query = select(StoredGame.id, StoredGame.stamp, StoredGame.changed_at)
    query = query.where(_scored_in(group_id), StoredGame.changed_at <= now() + 60)
    rows = db.session.execute(query.order_by(StoredGame.changed_at.desc()).limit(MOST_GAMES)).all()
    gaps = (at for at, (later, row) in enumerate(pairwise(rows), 1) if later.changed_at - row.changed_at > GAP_SECONDS)
    return rows[: next(gaps, len(rows))]


def stamp(group_id: int) -> str:
    """Return a hash that changes whenever one of the evening's games does."""
    return hashlib.sha256(" ".join(sorted(row.stamp for row in _latest(group_id))).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Evening:
    games: Sequence[StoredGame]
    """The last changed comes first. A game that changed players is there as its last part."""

    @property
    def on_show(self) -> list[StoredGame]:
        """The games in progress and any fresh result, in the order of their starting; or else the last result."""
        current = [each for each in self.games if not any(_replaces(other, each) for other in self.games)]
        if not any(each.playing for each in current):
            return self.finished[:1]
        fresh = [
            each
            for each in current
            if each.playing or each.changed_at > self.games[0].changed_at - RESULT_SHOWN_SECONDS
        ]
        return sorted(fresh, key=lambda each: each.id)

    @property
    def finished(self) -> list[StoredGame]:
        return [each for each in self.games if not each.playing]

    @property
    def wins(self) -> list[tuple[Player, int]]:
        """Everyone who finished a game, the most wins first."""
        counts: dict[Player, int] = {}
        for stored in reversed(self.finished):
            for seat in stored.seats:
                counts[seat.player] = counts.get(seat.player, 0) + (seat.seat in stored.outcome.winners)
        return sorted(counts.items(), key=lambda each: -each[1])


def _follows(later: StoredGame, earlier: StoredGame) -> bool:
    """Return whether the players of `earlier` have gone on to `later`.

    Games that overlap in time and share only some names may have namesakes, so they do not count.
    """
    theirs, ours = ({seat.player_id for seat in each.seats} for each in (later, earlier))
    since = later.started_at >= earlier.changed_at
    return later.id > earlier.id and (theirs == ours or (since and bool(theirs & ours)))


def _replaces(later: StoredGame, earlier: StoredGame) -> bool:
    return _follows(later, earlier) and (later.changed_at >= earlier.changed_at or not earlier.playing)


def latest(group_id: int) -> Evening:
    ids = [row.id for row in _latest(group_id)]
    query = select(StoredGame).where(StoredGame.id.in_(ids), StoredGame.state != CONTINUED)
    found = db.session.scalars(query.order_by(StoredGame.changed_at.desc(), StoredGame.id.desc()))
    return Evening([each for each in found if not each.damaged])


def following(stored: StoredGame) -> StoredGame | None:
    """Return the game that some of this one's players have started since, and are playing now."""
    theirs = StoredGame.seats.any(Seat.player_id.in_([seat.player_id for seat in stored.seats]))
    query = select(StoredGame).where(_scored_in(stored.group_id), StoredGame.changed_at > now() - GAP_SECONDS, theirs)
    query = query.where(StoredGame.state == PLAYING, StoredGame.id > stored.id)
    found = db.session.scalars(query.order_by(StoredGame.changed_at.desc(), StoredGame.id.desc()).limit(MOST_GAMES))
    return next((each for each in found.all() if _follows(each, stored)), None)


def announce_new_game(group_id: int) -> None:
    """Renew the stamps of the evening's finished games, so that their open pages link to the new one."""
    recent = (
        (StoredGame.group_id == group_id)
        & (StoredGame.changed_at > now() - GAP_SECONDS)
        & (StoredGame.state != PLAYING)
    )
    db.session.execute(update(StoredGame).where(recent).values(stamp=new_stamp()))
