"""Bringing one group's players into another: namesakes become one, and merged spellings stay merged."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from sqlalchemy import Integer, bindparam, select, update

from scorekeeper.scoring import Refusal

from .. import players
from ..db.connection import db
from ..models import FormerName, Group, Player, Seat

Name = tuple[bool, str]
"""Whether it is one of the example game's, and the name's key."""


def _present_names(group: Group) -> dict[Name, Player]:
    found = db.session.scalars(select(Player).filter_by(group_id=group.id).order_by(Player.id))
    return {(player.example, player.name_key): player for player in found}


def _former_names(group: Group) -> Sequence[FormerName]:
    return db.session.scalars(select(FormerName).filter_by(group_id=group.id)).all()


def _all_names(group: Group) -> dict[Name, Player]:
    present = _present_names(group)
    return {(False, former.name_key): former.player for former in _former_names(group)} | present


def same_people(source: Group, target: Group) -> dict[Player, Player]:
    """Match the source's people to the target's: by their name, or else by a merged spelling or a former name."""
    ours, theirs = _all_names(target), _all_names(source)
    shared = [(name, player, ours[name]) for name, player in theirs.items() if name in ours]
    people = {
        player: other.person
        for (_, key), player, other in shared
        if key == player.name_key == other.name_key and not player.merged_into
    }
    taken = set(people.values())
    for _, player, other in shared:
        if player.person not in people and other.person not in taken:
            people[player.person] = other.person
            taken.add(other.person)
    return people


def in_both(one: Group, other: Group) -> list[str]:
    """Return the names of the people who have a game in each of the two groups."""
    theirs = set(players.known(other))
    matched = {person for player, person in same_people(other, one).items() if player in theirs}
    return [player.name for player in players.known(one) if player in matched]


def check_apart(people: dict[Player, Player]) -> list[Player]:
    """Return the target's people to whom several are matched. Refuse if two such shared a game."""
    several = defaultdict(list)
    for player, person in people.items():
        several[person].append(player)
    for one, other in (pair for each in several.values() for pair in combinations(each, 2)):
        if players.shared_a_game(one, other):
            raise Refusal(
                "%(one)s and %(other)s are merged in one group, but shared a game in the other. Undo that merge first.",
                one=one.name,
                other=other.name,
            )
    return [person for person, each in several.items() if len(each) > 1]


def move(source: Group, target: Group, people: dict[Player, Player]) -> None:
    """Give the seats of `people` to their matches, and move each name that the target lacks. The caller commits."""
    ours, theirs = _present_names(target), _present_names(source)
    person_of = {player: people.get(player.person, player.person) for player in theirs.values()}
    # A spelling that is someone else's in the target gives way to its person.
    left = {
        player: ours[name] if ours[name].person is person_of[player] else person_of[player]
        for name, player in theirs.items()
        if name in ours
    }
    _reseat({player: (left.get(player, player), person) for player, person in person_of.items()})
    for former in _former_names(source):
        if not db.session.get(FormerName, {"group_id": target.id, "name_key": former.name_key}):
            player = left.get(former.player, former.player)
            db.session.add(FormerName(group_id=target.id, name_key=former.name_key, player_id=player.id))
    for player, person in person_of.items():
        person.last_played = max(person.last_played, player.last_played)
        merged_into = player.merged_into or people.get(player)
        if player in left:
            player.merged_into = None  # It stays behind, with no seats.
        else:
            player.group, player.merged_into = target, merged_into and left.get(merged_into, merged_into)
    db.session.flush()


def _reseat(new: dict[Player, tuple[Player, Player]]) -> None:
    """`new` has, for each name that seats were entered as, the name that takes its place and their person."""
    rows = [
        {"old_name": old.id, "old_person": old.person.id, "name": name.id, "person": person.id}
        for old, (name, person) in new.items()
        if (name, person) != (old, old.person)
    ]
    old_name, old_person, name, person = (
        bindparam(key, type_=Integer) for key in ("old_name", "old_person", "name", "person")
    )
    if rows:
        query = update(Seat).where(Seat.player_id == old_person, Seat.entered_as_id == old_name)
        db.session.connection().execute(query.values(entered_as_id=name, player_id=person), rows)
