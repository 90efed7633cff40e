"""Finding games by a player's name, a title, a note or an evening's name."""

from collections.abc import Collection
from datetime import tzinfo

from sqlalchemy import ColumnElement, bindparam, select
from sqlalchemy.sql.elements import BindParameter

from scorekeeper.scoring.text import name_key, unaccented

from .. import evening_names, players
from ..db.connection import db
from ..models import HAS_WORDS, Group, Seat, StoredGame
from .history import Period

MOST_WORDS = 10


def conditions(group: Group, text: str, zone: tzinfo) -> list[ColumnElement[bool]]:
    """Return a condition for each word: that it is part of something that a game is known by.

    The texts are compared here, since SQLite knows the case of no letter beyond ASCII.
    """
    query = select(StoredGame.id, StoredGame.title, StoredGame.note).where(StoredGame.group_id == group.id, HAS_WORDS)
    written = {game_id: _plain(f"{title} {note}") for game_id, title, note in db.session.execute(query)}
    names = [(player.person.id, _plain(player.name)) for player in players.everyone(group)]
    evenings = {day: _plain(name) for day, name in evening_names.of_group(group).items()}
    found: list[ColumnElement[bool]] = []
    for word in _plain(text).split()[:MOST_WORDS]:
        ids = {game_id for game_id, words in written.items() if word in words}
        for day in (day for day, name in evenings.items() if word in name):
            ids.update(_games_in(group, Period.of_evenings(day, day, zone)))
        theirs = select(Seat.listed_id).where(Seat.player_id.in_(_many({each for each, name in names if word in name})))
        found.append(StoredGame.id.in_(_many(ids)) | StoredGame.id.in_(theirs))
    return found


def _games_in(group: Group, period: Period) -> Collection[int]:
    # Naming both values of `deleted` lets the database use the index by date.
    query = select(StoredGame.id).where(StoredGame.group_id == group.id, StoredGame.deleted.in_([False, True]))
    return db.session.scalars(query.where(*period.holds(StoredGame.listed_at, StoredGame.id))).all()


def _many(ids: Collection[int]) -> BindParameter[list[int]]:
    """Return ids to be written into the query, since a database limits the number of its parameters."""
    return bindparam(None, list(ids), expanding=True, literal_execute=True, type_=StoredGame.id.type)


def _plain(text: str) -> str:
    return unaccented(name_key(text)).replace("’", "'")
