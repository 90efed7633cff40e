"""Corrections that reach a tournament's games as well as its draw: a wrong name, and two who changed places."""

from sqlalchemy import select

from scorekeeper.scoring import Refusal
from scorekeeper.tournament.facts import check_among, renamed
from scorekeeper.tournament.redraw import swapped

from .. import players, turns
from ..db.connection import db
from ..models import Player, Seat, StoredGame, StoredTournament
from ..players import Roster
from . import entrants, table_places
from .overview import Overview, last_parts
from .tournaments import TournamentTicket, is_due, revise


def plays_elsewhere(stored: StoredTournament, name: str) -> bool:
    """Return whether the player with this name is known from anything but this tournament."""
    player = Roster(stored.group).find(name)
    return player is not None and _plays_elsewhere(stored, player.person)


def _plays_elsewhere(stored: StoredTournament, person: Player) -> bool:
    query = select(StoredGame.id).where(StoredGame.id.in_(select(Seat.game_id).filter_by(player_id=person.id)))
    other = query.where(~StoredGame.deleted, StoredGame.tournament.is_distinct_from(stored.uid)).limit(1)
    return db.session.scalar(other) is not None or bool(players.takes_part_in(person) - {stored})


def correct_name(stored: StoredTournament, ticket: TournamentTicket, old: str, new: str, same: bool | None) -> None:
    """Correct an entrant's name. Of one who plays elsewhere too, `same` must say whether the person is the right one.

    The same person is respelt in every game. Another person takes the seats in this tournament alone.
    """
    with turns.changing(stored):
        if not is_due(stored, ticket):
            return
        overview, roster = Overview(stored), Roster(stored.group)
        check_among(overview.everyone, old)
        person, holder = roster.enter(old).person, roster.find(new)
        if holder and holder.person is person:
            same = True
        elif holder and _side_by_side(overview, old, holder.person.name):
            raise Refusal("Two players are called %(name)s. Add an initial to one.", name=holder.person.name)
        elif not _plays_elsewhere(stored, person):
            same = holder is None
        elif same is None:
            raise Refusal("Say who this is: %(name)s.", name=new)
        if same:
            players.respell(person, new)
            revise(stored, stored.facts, ticket.token)
            return
        for game in {each for each in last_parts(stored).values() if not each.deleted}:
            table_places.give_seats(game, {person.name: new})
        revise(stored, entrants.by_id(renamed(overview.tournament, {old: new}), Roster(stored.group)), ticket.token)


def _side_by_side(overview: Overview, one: str, other: str) -> bool:
    """Return whether both take part now, or both are in one series."""
    seated = ({name for table in tables for name in table.names} for tables in overview.series)
    drawn = ({name for table in tables for name in table} for tables in overview.tournament.draw)
    return any({one, other} <= names for names in (set(overview.tournament.players), *seated, *drawn))


def swap(stored: StoredTournament, ticket: TournamentTicket, series: int, one: str, other: str) -> None:
    """Swap two people in a series. If it has begun, each takes the other's seat with its rounds."""
    with turns.changing(stored):
        if not is_due(stored, ticket):
            return
        overview = Overview(stored)
        facts = overview.tournament
        if series > overview.begun:
            facts = swapped(facts, series, one, other)
        else:
            _swap_seats(overview, series, one, other)
            if {one, other} <= {name for table in facts.draw[series - 1] for name in table}:
                facts = swapped(facts, series, one, other)
        revise(stored, entrants.by_id(facts, Roster(stored.group)), ticket.token)


def _swap_seats(overview: Overview, series: int, one: str, other: str) -> None:
    games = {name: table.game for table in overview.series[series - 1] if table.game for name in table.names}
    for name in (one, other):
        check_among(games, name)
    if games[one] is games[other]:
        raise Refusal("These two sit at one table. Change their seats under Players, in its game.")
    here, there = Roster(overview.stored.group).people([one, other])
    table_places.give_seats(games[one], {here: there})
    table_places.give_seats(games[other], {there: here})
