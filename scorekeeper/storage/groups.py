"""Tables, which are groups of people and their games, and the keys that open them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import func, select, update

from .db.connection import WHOLE_SERVER, db, writing
from .models import Player, Server, StoredGame, Table, new_key, now
from .players import PLAYS

DOUBLE_TAP_SECONDS = 120


def owner_key() -> str:
    return db.session.scalars(select(Server.owner_key)).one()


def replace_owner_key(old: str, new: str) -> bool:
    """False if someone else has replaced `old` first."""
    with writing(WHOLE_SERVER):
        server = db.session.scalars(select(Server)).one()
        if server.owner_key == old:
            server.owner_key = new
        return server.owner_key == new


def create(origin: str) -> Table:
    """A new table, unless the same form made one a moment ago."""
    with writing(WHOLE_SERVER):
        repeat = select(Table).where(Table.origin == origin, Table.created_at > now() - DOUBLE_TAP_SECONDS)
        table = db.session.scalar(repeat) or Table(origin=origin)
        db.session.add(table)
        return table


def by_id(table_id: int) -> Table | None:
    """Or the table that it was joined to."""
    table = db.session.get(Table, table_id)
    return by_id(table.joined_to) if table and table.joined_to else table


def by_board_key(key: str) -> Table | None:
    return db.session.scalar(select(Table).filter_by(board_key=key))


def by_keys(keys: Collection[str]) -> Sequence[Table]:
    return db.session.scalars(select(Table).where(Table.key.in_(keys))).all() if keys else []


def newest(most: int) -> Sequence[Table]:
    return db.session.scalars(select(Table).filter_by(joined_to=None).order_by(Table.id.desc()).limit(most)).all()


def sizes(tables: Collection[Table]) -> dict[int, tuple[int, int]]:
    """For each table with any games: how many, and when the latest began."""
    query = select(StoredGame.table_id, func.count(), func.max(StoredGame.started_at))
    query = query.where(
        ~StoredGame.deleted, StoredGame.table_id.in_([table.id for table in tables]), ~StoredGame.example
    )
    return {
        table_id: (count, last) for table_id, count, last in db.session.execute(query.group_by(StoredGame.table_id))
    }


def labels(tables: Collection[Table]) -> dict[int, str]:
    """Each table's name, else its first players."""
    names = defaultdict(list)
    unnamed = [table.id for table in tables if not table.name]
    query = select(Player).where(Player.table_id.in_(unnamed), ~Player.example, PLAYS)
    for player in db.session.scalars(query.order_by(Player.id)):
        names[player.table_id].append(player.name)
    return {table.id: table.name or ", ".join(names[table.id][:4]) for table in tables}


def rename(table: Table, name: str) -> None:
    with writing(table.id):
        table.name = name


def replace_key(table: Table, old: str, new: str) -> bool:
    """False if someone else has replaced `old` first. The other links go too, since every member could read them."""
    with writing(table.id):
        if table.key == old:
            table.key, table.board_key, table.origin = new, new_key(), ""
            ids = db.session.scalars(select(StoredGame.id).filter_by(table_id=table.id))
            db.session.execute(update(StoredGame), [{"id": each, "watch_key": new_key()} for each in ids])
        return table.key == new


def replace_board_key(table: Table, old: str) -> None:
    with writing(table.id):
        if table.board_key == old:
            table.board_key = new_key()
