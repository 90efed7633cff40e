"""The people at a table: finding them by name, respelling, merging."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from ..scoring import Refusal
from ..scoring.text import clean_name, name_key
from . import tables
from .schema import games, new_stamp, players, results, seats


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    merged_into: int | None


@dataclass(frozen=True)
class Sitter:
    player_id: int
    entered_as: int


class Roster:
    """A table's players, as they stand in one transaction. The example game's players are a roster apart."""

    def __init__(self, connection: Connection, table_id: int, example: bool = False) -> None:
        self._connection, self._table_id, self._example = connection, table_id, example
        query = select(players).where(players.c.table_id == table_id, players.c.example == example)
        rows = connection.execute(query.order_by(players.c.last_played.desc(), players.c.id)).all()
        self.by_id = {row.id: Player(row.id, row.name, row.merged_into) for row in rows}
        self._ids = {row.name_key: row.id for row in rows}
        self._last_played = {row.id: row.last_played for row in rows}

    @property
    def known(self) -> list[Player]:
        """Those who are not another spelling of someone else, the most recent first."""
        return [player for player in self.by_id.values() if player.merged_into is None]

    def person(self, player_id: int) -> Player:
        player = self.by_id[player_id]
        while player.merged_into is not None:
            player = self.by_id[player.merged_into]
        return player

    def find(self, name: str) -> Player | None:
        player_id = self._ids.get(name_key(name))
        return None if player_id is None else self.person(player_id)

    def seat(self, names: Sequence[str], when: int) -> list[Sitter]:
        """Match each name to a player, adding the unknown ones."""
        sitters = [self.sitter(name, when) for name in names]
        people = [sitter.player_id for sitter in sitters]
        for seat, person in enumerate(people):
            if person in people[:seat]:
                first = names[people.index(person)]
                raise Refusal("%(one)s and %(other)s are the same player here.", one=first, other=names[seat])
        return sitters

    def sitter(self, name: str, when: int) -> Sitter:
        name = clean_name(name)
        key = name_key(name)
        if key not in self._ids:
            values = {"table_id": self._table_id, "example": self._example, "name": name, "name_key": key}
            added = self._connection.execute(insert(players).returning(players.c.id), values | {"last_played": when})
            self._ids[key] = new = added.scalar_one()
            self.by_id[new], self._last_played[new] = Player(new, name, None), when
        person = self.person(self._ids[key])
        if when > self._last_played[person.id]:
            self._last_played[person.id] = when
            self._update(person.id, last_played=when)
        return Sitter(person.id, self._ids[key])

    def rename(self, player_id: int, name: str) -> None:
        name, player_id = clean_name(name), self.person(player_id).id
        holder = self._ids.get(name_key(name), player_id)
        if holder != player_id and self.person(holder).id != player_id:
            raise Refusal("There is already a player called %(name)s. If they are one person, merge them.", name=name)
        if holder != player_id:
            # The name is a spelling merged into this player. Turning the merge round leaves each their own games.
            self._update(holder, merged_into=None, last_played=self._last_played[player_id])
            self._absorb(player_id, holder)
        self._update(holder, name=name, name_key=name_key(name))
        self._touch(holder)

    def merge(self, spelling: int, into: int) -> None:
        spelling, into = self.person(spelling).id, self.person(into).id
        if spelling == into:
            return
        theirs = select(seats.c.game_id).where(seats.c.player_id == into)
        if self._connection.scalar(select(seats.c.game_id).where(seats.c.player_id == spelling).intersect(theirs)):
            raise Refusal(
                "%(one)s and %(other)s shared a game, so they cannot be one person.",
                one=self.by_id[spelling].name,
                other=self.by_id[into].name,
            )
        self._absorb(spelling, into)

    def unmerge(self, spelling: int) -> None:
        person = self.person(spelling).id
        self._update(spelling, merged_into=None)
        self.by_id[spelling] = Player(spelling, self.by_id[spelling].name, None)
        group = [each for each in self.by_id if self.person(each).id == spelling]
        moved = (seats.c.player_id == person) & seats.c.entered_as.in_(group)
        theirs = (results.c.player_id == person) & results.c.game_id.in_(select(seats.c.game_id).where(moved))
        self._connection.execute(update(results).where(theirs).values(player_id=spelling))
        self._connection.execute(update(seats).where(moved).values(player_id=spelling))
        self._touch(spelling)

    def _absorb(self, spelling: int, into: int) -> None:
        self._update(spelling, merged_into=into)
        self._touch(spelling)
        for table in (seats, results):
            self._connection.execute(update(table).where(table.c.player_id == spelling).values(player_id=into))

    def _update(self, player_id: int, **values: object) -> None:
        self._connection.execute(update(players).where(players.c.id == player_id).values(values))

    def _touch(self, player_id: int) -> None:
        theirs = select(seats.c.game_id).where(seats.c.player_id == player_id)
        self._connection.execute(update(games).where(games.c.id.in_(theirs)).values(stamp=new_stamp()))
        tables.touch(self._connection, self._table_id)


def table_of(connection: Connection, player_id: int) -> int | None:
    query = select(players.c.table_id).where(players.c.id == player_id, ~players.c.example)
    found: int | None = connection.scalar(query)
    return found
