"""Tables, which are groups of people and their games, and the keys that open them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from .schema import games, new_key, new_stamp, now, players, server, tables

DOUBLE_TAP_SECONDS = 120
_OWNER_KEY = select(server.c.owner_key)
_COLUMNS = select(tables.c.id, tables.c.key, tables.c.name, tables.c.stamp)
_BY_KEYS = _COLUMNS.where(tables.c.key.in_(bindparam("keys", expanding=True)))


@dataclass(frozen=True)
class Table:
    id: int
    key: str
    name: str
    stamp: str


def owner_key(connection: Connection) -> str:
    return str(connection.scalar(_OWNER_KEY))


def replace_owner_key(connection: Connection) -> str:
    key = new_key()
    connection.execute(update(server).values(owner_key=key))
    return key


def create(connection: Connection, origin: str) -> Table:
    """A new table, unless the same form made one a moment ago."""
    repeat = _first(connection, tables.c.origin == origin, tables.c.created_at > now() - DOUBLE_TAP_SECONDS)
    if repeat:
        return repeat
    values = {"key": new_key(), "name": "", "origin": origin, "created_at": now(), "stamp": new_stamp()}
    return Table(*connection.execute(insert(tables).returning(*_COLUMNS.selected_columns), values).one())


def by_id(connection: Connection, table_id: int) -> Table | None:
    return _first(connection, tables.c.id == table_id)


def by_keys(connection: Connection, keys: Collection[str]) -> list[Table]:
    return [Table(*row) for row in connection.execute(_BY_KEYS, {"keys": list(keys)})] if keys else []


def newest(connection: Connection, most: int) -> list[Table]:
    return [Table(*row) for row in connection.execute(_COLUMNS.order_by(tables.c.id.desc()).limit(most))]


def latest(connection: Connection) -> Table | None:
    """The table of the latest real game on the server, else the newest table."""
    last = connection.scalar(select(games.c.table_id).where(~games.c.example).order_by(games.c.id.desc()).limit(1))
    return by_id(connection, last) if last else next(iter(newest(connection, 1)), None)


def labels(connection: Connection, some: Collection[Table]) -> dict[int, str]:
    """Each table's name, else its first players."""
    names = defaultdict(list)
    unnamed = [table.id for table in some if not table.name]
    query = select(players.c.table_id, players.c.name).order_by(players.c.id)
    query = query.where(players.c.table_id.in_(unnamed), ~players.c.example, players.c.merged_into.is_(None))
    for table_id, name in connection.execute(query):
        names[table_id].append(name)
    return {table.id: table.name or ", ".join(names[table.id][:4]) for table in some}


def rename(connection: Connection, table_id: int, name: str) -> None:
    connection.execute(update(tables).where(tables.c.id == table_id).values(name=name))


def replace_key(connection: Connection, table_id: int) -> str:
    """The watch links go too, since every member could read them."""
    key = new_key()
    connection.execute(update(tables).where(tables.c.id == table_id).values(key=key, origin=""))
    ids = connection.scalars(select(games.c.id).where(games.c.table_id == table_id))
    if rows := [{"game": each, "watch_key": new_key(), "stamp": new_stamp()} for each in ids]:
        connection.execute(update(games).where(games.c.id == bindparam("game")), rows)
    return key


def touch(connection: Connection, table_id: int) -> None:
    """Note that the table's statistics have changed."""
    connection.execute(update(tables).where(tables.c.id == table_id).values(stamp=new_stamp()))


def _first(connection: Connection, *conditions: ColumnElement[bool]) -> Table | None:
    row = connection.execute(_COLUMNS.where(*conditions)).first()
    return Table(*row) if row else None
