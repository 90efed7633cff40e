"""Who may see and change what. A browser proves itself with keys in its cookies; there are no accounts."""

import hmac
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from flask import abort, request, session
from sqlalchemy import Connection

from ..storage import games, tables
from ..storage.database import WHOLE_SERVER
from ..storage.games import Head, StoredGame
from ..storage.tables import Table
from .security import KEY, NEW_TABLES, WRONG_KEYS, set_cookie, spend
from .services import store
from .tickets import form_digest

KEYS_COOKIE = "scorekeeper_keys"
OWNER_COOKIE = "scorekeeper_owner"
TABLE_COOKIE = "scorekeeper_table"
MOST_KEYS = 50
MOST_LISTED = 200


def held_keys() -> list[str]:
    return re.findall(KEY, request.cookies.get(KEYS_COOKIE, ""))[:MOST_KEYS]


def same_key(offered: str, real: str) -> bool:
    return hmac.compare_digest(offered.encode(), real.encode())


def is_owner(connection: Connection) -> bool:
    offered = request.cookies.get(OWNER_COOKIE)
    return offered is not None and same_key(offered, tables.owner_key(connection))


def opens(connection: Connection, table_key: str) -> bool:
    return _holds(table_key) or is_owner(connection)


def _holds(table_key: str) -> bool:
    return any(same_key(key, table_key) for key in held_keys())


def hold_keys(keys: list[str]) -> None:
    set_cookie(KEYS_COOKIE, ".".join(list(dict.fromkeys(keys))[:MOST_KEYS]))


def renew_cookies() -> None:
    """Browsers drop a cookie 400 days after it was last set."""
    for name in (KEYS_COOKIE, OWNER_COOKIE, TABLE_COOKIE):
        if name in request.cookies:
            set_cookie(name, request.cookies[name])


def use_table(table_id: int) -> None:
    if request.cookies.get(TABLE_COOKIE) != str(table_id):
        set_cookie(TABLE_COOKIE, str(table_id))


def wrong_key() -> NoReturn:
    spend(WRONG_KEYS)
    abort(404)


def my_tables(connection: Connection) -> list[Table]:
    if is_owner(connection):
        return tables.newest(connection, MOST_LISTED)
    keys = held_keys()
    return sorted(tables.by_keys(connection, keys), key=lambda table: keys.index(table.key))


def current_table(connection: Connection) -> Table | None:
    """The table this browser used last; for the owner, failing that, the latest on the server."""
    last = request.cookies.get(TABLE_COOKIE, "")
    table = tables.by_id(connection, int(last)) if re.fullmatch("[0-9]{1,9}", last) else None
    if table and opens(connection, table.key):
        return table
    return tables.latest(connection) if is_owner(connection) else next(iter(my_tables(connection)), None)


def table_label(connection: Connection, table: Table | None) -> str | None:
    """The table's name, for a browser that has several to tell apart."""
    return tables.labels(connection, [table])[table.id] if table and len(my_tables(connection)) > 1 else None


def member_table(table_id: int | None = None) -> Table:
    """The given table, else the current one. Answers 404 unless this browser is a member."""
    with store().reading() as connection:
        table = current_table(connection) if table_id is None else tables.by_id(connection, table_id)
        if table is None or not opens(connection, table.key):
            abort(404)
    return table


def new_table() -> Table:
    spend(NEW_TABLES)
    with store().writing(WHOLE_SERVER) as connection:
        table = tables.create(connection, form_digest(session.get("csrf_token", "")))
        # The owner's cookie gets no table keys, so that replacing the owner link takes everything away.
        if not is_owner(connection):
            hold_keys([table.key, *held_keys()])
    use_table(table.id)
    return table


def table_to_add_to(table_id: int | None = None) -> Table:
    """Where a new or imported game goes. A browser with no table gets one of its own."""
    if table_id is not None:
        return member_table(table_id)
    with store().reading() as connection:
        table = current_table(connection)
    return table or new_table()


def member_head(code: str) -> Head:
    head = games.head_by_code(store(), code)
    if head is None:
        abort(404)
    if not _holds(head.table_key):
        with store().reading() as connection:
            if not is_owner(connection):
                abort(404)
    return head


def watched_head(key: str) -> Head:
    head = games.head_by_watch_key(store(), key)
    if head is None or head.deleted:
        wrong_key()
    return head


def load(head: Head) -> StoredGame:
    with store().reading() as connection:
        return games.load(connection, head.id)


def member_game(code: str) -> StoredGame:
    return load(member_head(code))


@contextmanager
def changing(code: str) -> Iterator[tuple[Connection, StoredGame]]:
    """A member's game, loaded inside the transaction that will change it."""
    head = member_head(code)
    with store().writing(head.table_id) as connection:
        yield connection, games.load(connection, head.id)
