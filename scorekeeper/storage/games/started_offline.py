"""Games whose code the phone chooses, so that it can start them with no server and send them later."""

from dataclasses import replace

from ...gamefile import Record
from ...scoring.text import MAX_NAME
from ..db.connection import writing
from ..models import Group, StoredGame
from ..players import Roster
from ..reports import evenings
from . import games

SAME_REMATCH_SECONDS = 3600
"""Seconds within which two phones that each start the same rematch mean one game."""


def uid_for(code: str) -> str:
    """Return the game's id in files.

    The phone writes the same one, so a game that is sent and imported is added once.
    """
    return f"phone-{code}"


def start(group: Group, record: Record, code: str, after: StoredGame | None = None) -> StoredGame:
    """Store the game, or return it if it is here already, perhaps under another code.

    `after` is the game of which it is the rematch.
    """
    with writing(group.id):
        found = games.by_uid(group.id, uid_for(code)) or (after and _same_rematch(after, group, record))
        if found:
            return found
        game = replace(record.game, players=_distinct_names(Roster(group), record.game.players))
        stored = games.create(group, replace(record, game=game), uid_for(code))
        if games.by_code(code) is None:
            stored.code = code
        return stored


def _same_rematch(after: StoredGame, group: Group, record: Record) -> StoredGame | None:
    """Return the rematch of `after` that another phone has started, if it is this same game."""
    other = evenings.following(after)
    if (
        other is None
        or other.group is not group
        or abs(other.started_at - games.start_time(record)) > SAME_REMATCH_SECONDS
    ):
        return None
    return other if replace(other.game, rounds=(), next_dealer=None) == record.game else None


def _distinct_names(roster: Roster, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names, with a number after the second of any two that were merged while the phone was away."""
    people = [(player := roster.find(name)) and player.person for name in names]
    return tuple(
        f"{name[: MAX_NAME - 4]} ({seat + 1})" if people[seat] and people[seat] in people[:seat] else name
        for seat, name in enumerate(names)
    )
