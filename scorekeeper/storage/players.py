"""The people at a table: finding them by name, respelling, merging."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Select, select, update

from ..scoring import Refusal
from ..scoring.text import clean_name, name_key
from . import derived
from .database import db, writing
from .models import WON, Player, Result, Seat, StoredGame, Table, new_stamp


def by_id(player_id: int) -> Player | None:
    """The example game's players are nobody."""
    player = db.session.get(Player, player_id)
    return player if player and not player.example else None


def everyone(table: Table, example: bool = False) -> Sequence[Player]:
    """The most recent first."""
    query = select(Player).filter_by(table_id=table.id, example=example)
    return db.session.scalars(query.order_by(Player.last_played.desc(), Player.id)).all()


def known(table: Table | None) -> list[Player]:
    """Those who are not another spelling of someone else, the most recent first."""
    return [player for player in everyone(table) if player.merged_into_id is None] if table else []


class Roster:
    """A table's players by name, inside a transaction that may add some."""

    def __init__(self, table: Table, example: bool = False) -> None:
        self._table, self._example = table, example
        self._by_key = {player.name_key: player for player in everyone(table, example)}
        self.added = 0

    def find(self, name: str) -> Player | None:
        return self._by_key.get(name_key(name))

    def enter(self, name: str, when: int) -> Player:
        """The player with this name, who is added if there is none. It may be a spelling of someone else."""
        player = self.find(name)
        if player is None:
            name = clean_name(name)
            player = Player(
                table=self._table, example=self._example, name=name, name_key=name_key(name), last_played=when
            )
            db.session.add(player)
            db.session.flush()
            self._by_key[player.name_key] = player
            self.added += 1
        player.person.last_played = max(when, player.person.last_played)
        return player

    def seat(self, names: Sequence[str], when: int) -> list[Player]:
        """Enter the players of one game."""
        entered = [self.enter(name, when) for name in names]
        people = [player.person for player in entered]
        for seat, person in enumerate(people):
            if person in people[:seat]:
                first = names[people.index(person)]
                raise Refusal("%(one)s and %(other)s are the same player here.", one=first, other=names[seat])
        return entered


def rename(player: Player, name: str) -> None:
    with writing(player.table_id):
        name, person = clean_name(name), player.person
        holder = Roster(person.table, person.example).find(name) or person
        if holder.person is not person:
            raise Refusal("There is already a player called %(name)s. If they are one person, merge them.", name=name)
        if holder is not person:
            # The name is a spelling merged into this player. Turning the merge round leaves each their own games.
            holder.merged_into, holder.last_played = None, person.last_played
            db.session.flush()
            _absorb(person, holder)
        holder.name, holder.name_key = name, name_key(name)
        _touch(holder)


def merge(player: Player, other: Player) -> None:
    with writing(player.table_id):
        spelling, into = player.person, other.person
        if spelling is into:
            return
        if db.session.scalar(_games_of(spelling).intersect(_games_of(into))):
            raise Refusal(
                "%(one)s and %(other)s shared a game, so they cannot be one person.", one=spelling.name, other=into.name
            )
        _absorb(spelling, into)


def unmerge(spelling: Player) -> None:
    with writing(spelling.table_id):
        person = spelling.person
        spelling.merged_into = None
        moved = (Seat.player_id == person.id) & Seat.entered_as_id.in_([each.id for each in _group(spelling)])
        theirs = (Result.player_id == person.id) & Result.game_id.in_(select(Seat.game_id).where(moved))
        db.session.execute(update(Result).where(theirs).values(player_id=spelling.id))
        db.session.execute(update(Seat).where(moved).values(player_id=spelling.id))
        _touch(spelling)
        _rejoin_parts(spelling.table)


def _group(player: Player) -> Iterator[Player]:
    """A player, and everyone who was merged into them."""
    yield player
    for spelling in player.spellings:
        yield from _group(spelling)


def _absorb(spelling: Player, into: Player) -> None:
    spelling.merged_into = into
    _touch(spelling)
    for model in (Seat, Result):
        db.session.execute(update(model).filter_by(player_id=spelling.id).values(player_id=into.id))
    _rejoin_parts(into.table)


def _rejoin_parts(table: Table) -> None:
    """Whose rounds in a game's earlier part count for whom depends on who is one person."""
    query = select(StoredGame).filter_by(table_id=table.id, state=WON).where(StoredGame.continues.is_not(None))
    for stored in db.session.scalars(query).all():
        derived.refresh(stored)


def _games_of(player: Player) -> Select[int]:
    return select(Seat.game_id).where(Seat.player_id == player.id)


def _touch(player: Player) -> None:
    db.session.execute(update(StoredGame).where(StoredGame.id.in_(_games_of(player))).values(stamp=new_stamp()))
    player.table.touch()
