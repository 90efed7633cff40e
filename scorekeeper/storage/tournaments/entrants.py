"""A tournament's people are players of its group. The stored facts have their ids in place of their names."""

from collections.abc import Mapping

from sqlalchemy import select

from scorekeeper.tournament.facts import Tournament, renamed

from ..db.connection import db
from ..models import Player, StoredTournament
from ..players import Roster


def _players(facts: Tournament) -> list[Player]:
    return list(db.session.scalars(select(Player).where(Player.id.in_(map(int, facts.everyone))).order_by(Player.id)))


def by_name(stored: StoredTournament) -> Tournament:
    """Return the facts with the present names. Two who have been merged since keep apart, under their own."""
    players = _players(stored.facts)
    names, taken = {}, set(players)
    for player in players:
        shown = player if player.person in taken else player.person
        names[str(player.id)] = shown.name
        taken.add(shown)
    return renamed(stored.facts, names)


def by_id(tournament: Tournament, roster: Roster) -> Tournament:
    """Return the facts to store, adding the players who are new. The caller commits."""
    return renamed(tournament, {name: str(roster.enter(name, 0).id) for name in tournament.everyone})


def after_join(facts: Tournament, people: Mapping[Player, Player]) -> Tournament:
    """Return stored facts for the group that theirs is joined to. `people` has each one's match there."""
    ids, taken = {}, set()
    for player in _players(facts):
        person = people.get(player.person, player.person)
        ids[str(player.id)] = str((player if person in taken else person).id)
        taken.add(person)
    return renamed(facts, ids)
