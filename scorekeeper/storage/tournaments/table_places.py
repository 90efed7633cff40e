"""Giving a tournament's tables their games, and taking those away. The caller has the turn, and commits."""

from collections.abc import Mapping, Sequence

from scorekeeper.gamefile import Record

from ..db.connection import db
from ..games import continuations, derived, games
from ..games.change_kinds import Delete, GiveSeat
from ..games.changes import Prepared
from ..games.conflicts import ticket_for
from ..games.games import NewGame
from ..games.places import Place
from ..models import StoredGame
from ..players import Roster
from .overview import Overview, SeriesTable


def add_games(overview: Overview, tables: Sequence[SeriesTable]) -> None:
    """Start a game at each of these tables, unless it has one."""
    stored, tournament, roster = overview.stored, overview.tournament, Roster(overview.stored.group)
    uids = {overview.place(table).uid: table for table in tables}
    lacking = {uid: table for uid, table in uids.items() if not games.by_uid(stored.group_id, uid)}
    roster.check_apart([name for table in lacking.values() for name in table.names])
    batch = []
    for uid, table in lacking.items():
        new = NewGame(Record(game=tournament.game_for(table.names), title=tournament.title), uid)
        batch.append((new, roster.seat(table.names, new.started_at)))
    games.add(stored.group, batch)


def clear(group_id: int, place: Place) -> None:
    """Set aside the game that counts at a place, and delete it if it is empty. Its table's card still opens it."""
    if (first := games.by_uid(group_id, place.uid)) is None:
        return
    if is_empty(continuations.parts(first)[-1]):
        Prepared(first, Delete(ticket_for(first))).write()
    _give_uid(first, place.uid_aside(first.code))


def put(game: StoredGame, place: Place) -> None:
    """Make a game the one that counts at a place."""
    first = continuations.parts(game)[0]
    if first.uid != place.uid:
        clear(game.group_id, place)
        _give_uid(first, place.uid)


def _give_uid(first: StoredGame, uid: str) -> None:
    parts = continuations.parts(first)
    first.uid, first.import_id = uid, None
    for later in parts[1:2]:
        later.continues = uid
    db.session.flush()
    derived.refresh_parts(*parts)


def is_empty(last: StoredGame | None) -> bool:
    """Return whether a table has nothing that would be missed, given the last part of its game."""
    return not last or last.deleted or not (last.game.has_begun or last.continues or last.draft)


def give_seats(last: StoredGame, names: Mapping[str, str]) -> None:
    """Give each of these players' seats to another, with its rounds, in all of a game's parts."""
    for part in continuations.parts(last):
        for seat, name in enumerate(part.names):
            if name in names:
                Prepared(part, GiveSeat(ticket_for(part), seat, names[name], by_tournament=True)).write()
