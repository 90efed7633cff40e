"""Games whose code the phone chooses, so that it can start them with no server and send them later."""

from dataclasses import replace

from sqlalchemy import select

from ...gamefile import Link, Record
from ...scoring import Rules
from ...scoring.continuation import carried_again
from ...scoring.text import MAX_NAME, name_key
from .. import turns
from ..db.connection import db
from ..models import ENDED, Group, Revision, StoredGame, moment
from ..players import Roster
from . import derived, games
from .patch import Action

SAME_REMATCH_SECONDS = 3600
"""Seconds within which two phones that each start the same rematch mean one game."""


def uid_for(code: str) -> str:
    """Return the game's id in files.

    The phone writes the same one, so a game that is sent and imported is added once.
    """
    return f"phone-{code}"


def start(group: Group, record: Record, code: str, after: StoredGame | None = None) -> StoredGame:
    """Store the game, or return it if it is here already, perhaps under another code.

    `after` is the game of which it is the rematch, or the later part.
    """
    uid = record.id or uid_for(code)
    with turns.in_group(group) as group:
        record = replace(record, game=replace(record.game, players=_distinct_names(Roster(group), record.game.players)))
        if after and games.start_time(record) == after.started_at - 1:  # A phone's clock is read in whole seconds.
            record = replace(record, started_at=moment(after.started_at))
        if found := games.by_uid(group.id, uid) or (after and _started_by_another_phone(after, record)):
            return found
        if record.continues and after:
            record = _as_later_part(record, record.continues.seats, after)
        stored = games.create(group, record, uid)
        if games.by_code(code) is None:
            stored.code = code
        if record.continues:
            derived.refresh_parts(stored)
        return stored


def _started_by_another_phone(after: StoredGame, record: Record) -> StoredGame | None:
    """Return the first game since `after` that is this same one, whether or not it has been finished since."""
    began, names = games.start_time(record), Roster(after.group).people(record.game.players)
    query = select(StoredGame).where(games.real_games(after.group), ~StoredGame.is_result, StoredGame.id != after.id)
    if record.continues:
        query = query.filter_by(continues=after.uid)
    else:
        near = StoredGame.started_at.between(began - SAME_REMATCH_SECONDS, began + SAME_REMATCH_SECONDS)
        since = (StoredGame.id > after.id) & (StoredGame.started_at >= after.started_at)
        query = query.where(near, since, StoredGame.continues.is_(None))
    for other in db.session.scalars(query.order_by(StoredGame.id)).all():
        same_players = not other.damaged and [*map(name_key, other.names)] == [*map(name_key, names)]
        same_seating = same_players and other.game.pairs == record.game.pairs
        if same_seating and (record.continues or _first_rules(other) == record.game.rules):
            return other
    return None


def _first_rules(stored: StoredGame) -> Rules:
    changed = db.session.scalar(stored.revisions.select().filter_by(action=Action.RULES).order_by(Revision.number))
    return Rules(**changed.patch.setup["rules"][0]) if changed else stored.game.rules


def _as_later_part(record: Record, seats: tuple[int | None, ...], earlier: StoredGame) -> Record:
    """Return the record linked to its earlier part, and starting from that part's totals as they are here.

    If that part has gone on without it, it becomes a game of its own.
    """
    if earlier.state != ENDED:
        return replace(record, continues=None)
    game = carried_again(record.game, seats, None, earlier.replay())
    return replace(record, game=game, continues=Link(id=earlier.uid, seats=seats))


def _distinct_names(roster: Roster, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names, with a number after the second of any two that were merged while the phone was away."""
    people = [(player := roster.find(name)) and player.person for name in names]
    return tuple(
        f"{name[: MAX_NAME - 4]} ({seat + 1})" if people[seat] and people[seat] in people[:seat] else name
        for seat, name in enumerate(names)
    )
