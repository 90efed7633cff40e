"""Tables, which are groups of people and their games, and the keys that open them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import select, update

from .database import WHOLE_SERVER, db, writing
from .models import Player, Server, StoredGame, Table, new_key, now

DOUBLE_TAP_SECONDS = 120


def owner_key() -> str:
    return db.session.scalars(select(Server.owner_key)).one()


def replace_owner_key(old: str) -> str | None:
    """Returns the new key, or None if someone else has replaced `old` first."""
    with writing(WHOLE_SERVER):
        server = db.session.scalars(select(Server)).one()
        if server.owner_key != old:
            return None
        server.owner_key = new_key()
        return server.owner_key


def create(origin: str) -> Table:
    """A new table, unless the same form made one a moment ago."""
    with writing(WHOLE_SERVER):
        repeat = select(Table).where(Table.origin == origin, Table.created_at > now() - DOUBLE_TAP_SECONDS)
        table = db.session.scalar(repeat) or Table(origin=origin)
        db.session.add(table)
        return table


def by_id(table_id: int) -> Table | None:
    return db.session.get(Table, table_id)


def by_keys(keys: Collection[str]) -> Sequence[Table]:
    return db.session.scalars(select(Table).where(Table.key.in_(keys))).all() if keys else []


def newest(most: int) -> Sequence[Table]:
    return db.session.scalars(select(Table).order_by(Table.id.desc()).limit(most)).all()


def latest() -> Table | None:
    """The table of the latest real game on the server, else the newest table."""
    last = select(Table).join(StoredGame).where(~StoredGame.example).order_by(StoredGame.id.desc())
    return db.session.scalar(last.limit(1)) or next(iter(newest(1)), None)


def labels(tables: Collection[Table]) -> dict[int, str]:
    """Each table's name, else its first players."""
    names = defaultdict(list)
    unnamed = [table.id for table in tables if not table.name]
    query = select(Player).where(Player.table_id.in_(unnamed), ~Player.example, Player.merged_into_id.is_(None))
    for player in db.session.scalars(query.order_by(Player.id)):
        names[player.table_id].append(player.name)
    return {table.id: table.name or ", ".join(names[table.id][:4]) for table in tables}


def rename(table: Table, name: str) -> None:
    with writing(table.id):
        table.name = name


def replace_key(table: Table) -> str:
    """The watch links go too, since every member could read them."""
    with writing(table.id):
        table.key, table.origin = new_key(), ""
        ids = db.session.scalars(select(StoredGame.id).filter_by(table_id=table.id))
        db.session.execute(update(StoredGame), [{"id": each, "watch_key": new_key()} for each in ids])
        return table.key
