"""A tournament's people are players of its group. The stored facts have their ids in place of their names."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import select

from scorekeeper.tournament.facts import Tournament, renamed

from ..db.connection import db
from ..models import Player, StoredTournament
from ..players import Roster


def _players(facts: Tournament) -> list[Player]:
    return list(db.session.scalars(select(Player).where(Player.id.in_(map(int, facts.everyone))).order_by(Player.id)))


def names(stored: StoredTournament) -> dict[str, str]:
    """Return each entrant's present name by id. Two who were merged since keep their own, if they play side by side."""
    facts = stored.facts
    players = {str(player.id): player for player in _players(facts)}
    found = {key: player.person.name for key, player in players.items()}
    for together in (facts.players, *([key for table in tables for key in table] for tables in facts.draw)):
        often = Counter(players[key].person for key in together)
        found |= {key: players[key].name for key in together if often[players[key].person] > 1}
    return found


def by_name(stored: StoredTournament) -> Tournament:
    return renamed(stored.facts, names(stored))


def by_id(tournament: Tournament, roster: Roster) -> Tournament:
    """Return the facts to store, adding the players who are new. The caller commits."""
    return renamed(tournament, {name: str(roster.enter(name).id) for name in tournament.everyone})


def after_join(facts: Tournament, people: Mapping[Player, Player]) -> Tournament:
    """Return stored facts for the group that theirs is joined to. `people` has each one's match there."""
    ids, taken = {}, set()
    for player in _players(facts):
        person = people.get(player.person, player.person)
        ids[str(player.id)] = str((player if person in taken else person).id)
        taken.add(person)
    return renamed(facts, ids)
