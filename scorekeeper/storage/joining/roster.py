"""Bringing one group's players into another: namesakes become one, and merged spellings stay merged."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from sqlalchemy import Integer, bindparam, select, update

from ...scoring import Refusal
from .. import players
from ..db.connection import db
from ..models import FormerName, Group, Player, Result, Seat


def move_players(source: Group, target: Group) -> list[Player]:
    """Give each player's seats to their namesake, or else move the player. Return those who stand for several now."""
    theirs = db.session.scalars(select(Player).filter_by(group_id=source.id)).all()
    namesakes = _namesakes(theirs, target)
    people = {player: namesake.person for player, namesake in namesakes.items() if not player.merged_into}
    united = _check_apart(people)

    def counterpart(player: Player) -> Player:
        # A spelling that is someone else's in the target gives way to its person.
        person, namesake = people.get(player.person, player.person), namesakes.get(player)
        return player if namesake is None else namesake if namesake.person is person else person

    new = {player: counterpart(player) for player in theirs}
    _replace_in_seats({player: new[player] for player in namesakes}, people)
    for former in db.session.scalars(select(FormerName).filter_by(group_id=source.id)).all():
        if not db.session.get(FormerName, {"group_id": target.id, "name_key": former.name_key}):
            db.session.add(FormerName(group_id=target.id, name_key=former.name_key, player=new[former.player]))
    for player, person in people.items():
        person.last_played = max(person.last_played, player.last_played)
    for player in theirs:
        if player in namesakes:
            player.merged_into = None  # It stays behind, with no games.
        else:
            player.group, player.merged_into = target, player.merged_into and new[player.merged_into]
    return united


def _namesakes(theirs: Sequence[Player], target: Group) -> dict[Player, Player]:
    """Match players to the target's by name, or else by a former name of someone who has no match yet."""
    ours = {(each.example, each.name_key): each for each in db.session.scalars(select(Player).filter_by(group=target))}
    found = {player: ours[key] for player in theirs if (key := (player.example, player.name_key)) in ours}
    former = {
        each.name_key: each.player for each in db.session.scalars(select(FormerName).filter_by(group_id=target.id))
    }
    matched = {namesake.person for namesake in found.values()}
    for player in theirs:
        renamed = None if player in found or player.example else former.get(player.name_key)
        if renamed and renamed.person not in matched:
            found[player] = renamed
            matched.add(renamed.person)
    return found


def _check_apart(people: dict[Player, Player]) -> list[Player]:
    """Return the people for whom several players are taken. Refuse if two such shared a game."""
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


def _replace_in_seats(spellings: dict[Player, Player], people: dict[Player, Player]) -> None:
    connection, old, new = db.session.connection(), bindparam("old", type_=Integer), bindparam("new", type_=Integer)
    if spellings:
        entered = update(Seat).where(Seat.player_id == bindparam("person"), Seat.entered_as_id == old)
        rows = [{"person": each.person.id, "old": each.id, "new": other.id} for each, other in spellings.items()]
        connection.execute(entered.values(entered_as_id=new), rows)
    if people:
        rows = [{"group": each.group_id, "old": each.id, "new": person.id} for each, person in people.items()]
        connection.execute(update(Seat).where(Seat.player_id == old).values(player_id=new), rows)
        results = update(Result).where(Result.group_id == bindparam("group"), Result.player_id == old)
        connection.execute(results.values(player_id=new), rows)
