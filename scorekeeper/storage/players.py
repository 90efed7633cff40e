"""A group's players: finding them by name, renaming and merging."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from sqlalchemy import ColumnElement, Select, exists, select, update

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.text import clean_name, name_key

from . import turns
from .db.connection import db
from .games import continuations, derived, places
from .models import CONTINUED, FormerName, Group, Player, Result, Seat, StoredGame, StoredTournament, new_stamp, now


def by_id(player_id: int) -> Player | None:
    """Return the player, unless it is one of the example game's."""
    player = db.session.get(Player, player_id)
    return player if player and not player.example else None


def everyone(group: Group, *conditions: ColumnElement[bool]) -> Sequence[Player]:
    """Return all of a group's players, merged spellings too. Whoever played last comes first."""
    query = select(Player).filter_by(group_id=group.id, example=False).where(*conditions)
    return db.session.scalars(query.order_by(Player.last_played.desc(), Player.id)).all()


PLAYS = exists().where(
    Seat.player_id == Player.id,
    StoredGame.id == Seat.game_id,
    StoredGame.group_id == Player.group_id,
    ~StoredGame.deleted,
)
"""Whether a player has a game. A merged spelling has none of its own."""


def names_of(ids: Collection[int]) -> dict[int, str]:
    return {row.id: row.name for row in db.session.execute(select(Player.id, Player.name).where(Player.id.in_(ids)))}


def known(group: Group | None) -> Sequence[Player]:
    """Return the players who have a game. Whoever played last comes first."""
    return everyone(group, PLAYS) if group else []


def _is_unused(player: Player) -> bool:
    return not player.merged_into_id and not db.session.scalar(select(exists().where(Seat.player_id == player.id)))


class Roster:
    """A group's players by name, for one transaction. Only `enter` and `seat` add any."""

    def __init__(self, group: Group, example: bool = False) -> None:
        self._group, self._example = group, example
        self._by_key: dict[str, Player | None] = {}
        self._entered: set[Player] = set()
        self._former: dict[str, FormerName | None] = {}

    def load(self, names: Iterable[str]) -> None:
        """Look up many names in a few queries, so that the other methods need none for them."""
        keys = list(set(map(name_key, names)) - self._by_key.keys())
        for some in (keys[first : first + 500] for first in range(0, len(keys), 500)):
            players = select(Player).filter_by(group_id=self._group.id, example=self._example)
            former = select(FormerName).filter_by(group_id=self._group.id).where(FormerName.name_key.in_(some))
            self._by_key |= dict.fromkeys(some)
            self._by_key |= {
                each.name_key: each for each in db.session.scalars(players.where(Player.name_key.in_(some)))
            }
            self._former |= dict.fromkeys(some) | {each.name_key: each for each in db.session.scalars(former)}

    def find(self, name: str) -> Player | None:
        key = name_key(name)
        if key not in self._by_key:
            query = select(Player).filter_by(group_id=self._group.id, example=self._example, name_key=key)
            self._by_key[key] = db.session.scalar(query)
        return self._by_key[key]

    def respelt(self, names: Sequence[str]) -> tuple[str, ...]:
        """Return the names from a file, with each former name replaced by the player's present one."""
        found = list(names)
        for seat, name in enumerate(names):
            if not self._example and self.find(name) is None and (player := self._renamed_from(name)):
                found[seat] = name if player.person.name in self.people(found) else player.name
        return tuple(found)

    def _renamed_from(self, name: str) -> Player | None:
        key = name_key(name)
        if key not in self._former:
            self._former[key] = db.session.get(FormerName, {"group_id": self._group.id, "name_key": key})
        return former.player if (former := self._former[key]) else None

    def people(self, names: Sequence[str]) -> tuple[str, ...]:
        """Return the names as a game would show them, after any merges."""
        return tuple(player.person.name if (player := self.find(name)) else name for name in names)

    def check_apart(self, names: Sequence[str], people: Sequence[str] | None = None) -> None:
        """Refuse names of which two are one player. `people` says who each name is, if the roster cannot."""
        people = people or self.people(names)
        for seat, person in enumerate(people):
            if person in people[:seat]:
                first = names[people.index(person)]
                raise Refusal("%(one)s and %(other)s are the same player here.", one=first, other=names[seat])

    def enter(self, name: str) -> Player:
        """Return the player with this name, adding one if there is none. It may be a merged spelling."""
        return self.enter_all([name])[0]

    def enter_all(self, names: Iterable[str], when: int = 0) -> list[Player]:
        entered = [self._enter(name, when) for name in names]
        if any(player.id is None for player in entered):
            db.session.flush()
        return entered

    def _enter(self, name: str, when: int) -> Player:
        player, when = self.find(name), min(when, now())
        if player is None:
            name = clean_name(name)
            player = Player(
                group=self._group, example=self._example, name=name, name_key=name_key(name), last_played=when
            )
            db.session.add(player)
            self._by_key[player.name_key] = player
        elif player.name != name and player not in self._entered and _is_unused(player):
            player.name = clean_name(name)  # Its spelling came with an import that was undone.
        self._entered.add(player)
        if when > player.person.last_played:
            player.person.last_played = when
        return player

    def seat(self, names: Sequence[str], when: int) -> list[Player]:
        """Return the players of one game, adding any who are new."""
        entered = self.enter_all(names, when)
        self.check_apart(names)
        return entered


def rename(player: Player, name: str) -> None:
    with turns.changing(player):
        respell(player, name)


def respell(player: Player, name: str) -> None:
    """Give a player another name. The caller commits."""
    name, person = clean_name(name), player.person
    holder = Roster(person.group, person.example).find(name) or person
    if holder.person is not person and not _plays(holder.person) and not takes_part_in(holder.person):
        _merge_into(holder.person, person)  # No page lists that name, so nobody could merge it.
    if holder.person is not person:
        raise Refusal("There is already a player called %(name)s. If they are one person, merge them.", name=name)
    if holder is not person:
        # The name is a spelling merged into this player. Turning the merge round leaves each their own games.
        holder.merged_into, holder.last_played = None, person.last_played
        db.session.flush()
        _merge_into(person, holder)
    if not holder.example and holder.name_key != name_key(name):
        db.session.merge(FormerName(group_id=holder.group_id, name_key=holder.name_key, player_id=holder.id))
    holder.name, holder.name_key = name, name_key(name)
    _renew_stamps(holder)


def _plays(player: Player) -> bool:
    return db.session.scalar(select(Player.id).filter_by(id=player.id).where(PLAYS)) is not None


def takes_part_in(person: Player) -> set[StoredTournament]:
    """Return the unfinished tournaments that have this player, whose facts name each one by id."""
    query = select(StoredTournament).filter_by(group_id=person.group_id, finished=False, deleted=False)
    ids = {str(each.id) for each in _with_spellings(person)}
    return {each for each in db.session.scalars(query).all() if not ids.isdisjoint(each.facts.players)}


def merge(player: Player, other: Player) -> None:
    _score_ahead(player.person)
    with turns.changing(player):
        make_one(player, other)


def make_one(player: Player, other: Player) -> None:
    """Merge a player into another. The caller commits."""
    spelling, into = player.person, other.person
    if spelling is into:
        return
    if into.group is not spelling.group:
        raise turns.Removed
    if shared_a_game(spelling, into):
        raise Refusal(
            "%(one)s and %(other)s shared a game, so they cannot be one person.", one=spelling.name, other=into.name
        )
    if takes_part_in(spelling) & takes_part_in(into):
        raise Refusal(
            "%(one)s and %(other)s both take part in a tournament. Remove one of them there first.",
            one=spelling.name,
            other=into.name,
        )
    if places.series_of(spelling) & places.series_of(into):
        raise Refusal(
            "%(one)s and %(other)s played at two tables in one series of a tournament, so they cannot be one person.",
            one=spelling.name,
            other=into.name,
        )
    into.last_played = max(into.last_played, spelling.last_played)
    _merge_into(spelling, into)


def shared_a_game(one: Player, other: Player) -> bool:
    shared = StoredGame.id.in_(_games_of(one).intersect(_games_of(other)))
    return db.session.scalar(select(StoredGame.id).where(shared, ~StoredGame.deleted).limit(1)) is not None


def unmerge(spelling: Player) -> None:
    _score_ahead(spelling.person)
    with turns.changing(spelling):
        person = spelling.person
        spelling.merged_into = None
        moved = (Seat.player_id == person.id) & Seat.entered_as_id.in_([each.id for each in _with_spellings(spelling)])
        theirs = (Result.player_id == person.id) & Result.game_id.in_(select(Seat.game_id).where(moved))
        db.session.execute(update(Result).where(theirs).values(player_id=spelling.id))
        db.session.execute(update(Seat).where(moved).values(player_id=spelling.id))
        _renew_stamps(spelling)
        derived.refresh_parts(*parts_played(spelling))


def _with_spellings(player: Player) -> Iterator[Player]:
    """Yield a player, and everyone who was merged into them."""
    yield player
    for spelling in player.spellings:
        yield from _with_spellings(spelling)


def _merge_into(spelling: Player, into: Player) -> None:
    spelling.merged_into, parts = into, parts_played(spelling)
    _renew_stamps(spelling)
    db.session.execute(update(Seat).filter_by(player_id=spelling.id).values(player_id=into.id))
    theirs = update(Result).filter_by(group_id=spelling.group_id, player_id=spelling.id)
    db.session.execute(theirs.values(player_id=into.id))
    derived.refresh_parts(*parts)


def parts_played(player: Player) -> Sequence[StoredGame]:
    """Return the player's games that are parts of one, whose results add up each person's rounds in all the parts."""
    is_part = StoredGame.continues.is_not(None) | (StoredGame.state == CONTINUED)
    return db.session.scalars(select(StoredGame).where(StoredGame.id.in_(_games_of(player)), is_part)).all()


def _score_ahead(player: Player) -> None:
    """Score the player's games of several parts, before the write lock is taken."""
    done: set[StoredGame] = set()
    for part in (each for each in parts_played(player) if each not in done):
        derived.score_ahead(parts := continuations.parts(part))
        done.update(parts)


def _games_of(player: Player) -> Select[int]:
    return select(Seat.game_id).where(Seat.player_id == player.id)


def _renew_stamps(player: Player) -> None:
    db.session.execute(update(StoredGame).where(StoredGame.id.in_(_games_of(player))).values(stamp=new_stamp()))
    player.group.touch()
