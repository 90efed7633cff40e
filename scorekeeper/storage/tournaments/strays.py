"""Strays: games that were played for a tournament and count at no table, as after a start that was taken back.

A stray keeps its own players. It takes its table by itself if the same people sit there with an empty sheet.
Otherwise the organiser places it or drops it.
"""

from dataclasses import replace

from scorekeeper.scoring import Refusal
from scorekeeper.tournament.draw import Sketch, filled

from .. import turns
from ..games import places
from ..games.change_kinds import Delete, Restore
from ..games.changes import Prepared
from ..games.conflicts import ticket_for
from ..models import ENDED, StoredGame, StoredTournament
from . import table_places, tournaments
from .overview import Overview, SeriesTable


def take_in(game: StoredGame) -> None:
    """Bring back a game that was set aside, since a phone has rounds for it, and give it its table if it fits."""
    with turns.changing(game):
        place = places.of_game(game)
        stored = place and place.aside and tournaments.by_uid(game.group_id, place.tournament)
        if stored and game.deleted:
            Prepared(game, Restore(ticket_for(game))).write()
        if stored:
            place_those_that_fit(stored)


def place_those_that_fit(stored: StoredTournament) -> None:
    """The caller commits."""
    overview = Overview(stored)
    waiting = {(each.series, each.number): each for each in overview.tables if each.playing}
    for stray in overview.strays:
        table = waiting.get((stray.series, stray.number))
        if table and stray.game and _fits(stray.game, table):
            table_places.put(stray.game, overview.place(waiting.pop((table.series, table.number))))
    tournaments.renew_stamps(stored)


def _fits(stray: StoredGame, table: SeriesTable) -> bool:
    own, game = table.game, stray.game
    if not own or not table_places.is_empty(own) or set(own.names) != set(stray.names):
        return False
    return game.rules == own.game.rules and not (game.from_paper or game.ended or game.highest_wins)


def table_for(overview: Overview, stray: SeriesTable) -> SeriesTable:
    """Return the table that a stray would take. Raise `Refusal` if it can take none."""
    if stray.series > overview.begun:
        raise Refusal("Series %(number)s has not begun.", number=stray.series)
    every = overview.series[stray.series - 1]
    taken = [each for each in every if _is_in_use(each) and set(each.names) & set(stray.names)]
    own = [each for each in taken if each.number == stray.number and len(set(each.names) & set(stray.names)) > 1]
    taken = own or taken
    if taken[1:]:
        numbers = ", ".join(str(each.number) for each in taken)
        raise Refusal("These players have other rounds in this series, at tables %(tables)s.", tables=numbers)
    free = sorted((each for each in every if not _is_in_use(each)), key=lambda each: each.number != stray.number)
    if not (taken or free):
        raise Refusal("Every table of this series has rounds of its own.")
    return (taken or free)[0]


def _is_in_use(table: SeriesTable) -> bool:
    return bool(table.game and table.game.state != ENDED and not table_places.is_empty(table.game))


def place(stored: StoredTournament, code: str) -> int | None:
    """Make a stray count, and return its table. Return None if the game with this code is no stray."""
    with turns.changing(stored):
        overview = Overview(stored)
        if not (stray := overview.stray(code)) or not stray.game:
            return None
        table = table_for(overview, stray)
        _seat_the_rest(overview, table, stray)
        table_places.put(stray.game, overview.place(table))
        place_those_that_fit(stored)
        return table.number


def _seat_the_rest(overview: Overview, table: SeriesTable, stray: SeriesTable) -> None:
    """Where a stray's players were to sit at other tables, give those seats to the people whose table it takes."""
    every = overview.series[table.series - 1]
    others = [each for each in every if each is not table and each.playing and not _is_in_use(each)]
    if not any(set(each.names) & set(stray.names) for each in others):
        return
    busy = {name for each in every if each is not table and _is_in_use(each) for name in each.names}
    people = [*dict.fromkeys(name for each in (*others, table) for name in each.names)]
    people = [name for name in people if name not in {*stray.names, *busy}]
    count = min(len(others), len(people) // 3)
    sizes = [3 + (at < len(people) - 3 * count) for at in range(count)]
    seated = filled(Sketch(tuple(tuple(each.names) for each in others)), people, sizes)
    changed = [replace(old, names=new) for old, new in zip(others, seated, strict=False) if new != tuple(old.names)]
    for each in changed:
        table_places.clear(overview.stored.group_id, overview.place(each))
    table_places.add_games(overview, changed)
    for game in filter(None, (each.game for each in others[count:])):
        Prepared(game, Delete(ticket_for(game))).write()


def drop(stored: StoredTournament, code: str) -> bool:
    """Delete a stray. Return False if the game with this code is no stray."""
    with turns.changing(stored):
        if not (stray := Overview(stored).stray(code)) or not stray.game:
            return False
        Prepared(stray.game, Delete(ticket_for(stray.game))).write()
        return True
