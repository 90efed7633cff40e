"""Who may see and change what. A browser proves itself with keys in its cookies; there are no accounts."""

import hmac
import re
from collections.abc import Sequence
from typing import NoReturn

from flask import abort, request, session

from ...storage import games, players, tables
from ...storage.games import Head
from ...storage.models import Player, StoredGame, Table
from .cookies import set_cookie
from .keys import KEY
from .limits import NEW_TABLES, WRONG_KEYS, spend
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


def is_owner() -> bool:
    offered = request.cookies.get(OWNER_COOKIE)
    return offered is not None and same_key(offered, tables.owner_key())


def opens(table_key: str) -> bool:
    return any(same_key(key, table_key) for key in held_keys()) or is_owner()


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


def my_tables() -> Sequence[Table]:
    if is_owner():
        return tables.newest(MOST_LISTED)
    keys = held_keys()
    held = {table.key: table for table in tables.by_keys(keys)}
    return [held[key] for key in dict.fromkeys(keys) if key in held]


def current_table() -> Table | None:
    """The table this browser used last; for the owner, failing that, the latest on the server."""
    last = request.cookies.get(TABLE_COOKIE, "")
    table = tables.by_id(int(last)) if re.fullmatch("[0-9]{1,9}", last) else None
    if table and opens(table.key):
        return table
    return tables.latest() if is_owner() else next(iter(my_tables()), None)


def table_label(table: Table | None) -> str | None:
    """The table's name, for a browser that has several to tell apart."""
    return tables.labels([table])[table.id] if table and len(my_tables()) > 1 else None


def member_table(table_id: int | None = None) -> Table:
    """The given table, else the current one. Answers 404 unless this browser is a member."""
    table = current_table() if table_id is None else tables.by_id(table_id)
    if table is None or not opens(table.key):
        abort(404)
    return table


def new_table() -> Table:
    spend(NEW_TABLES)
    table = tables.create(form_digest(session.get("csrf_token", "")))
    # The owner's cookie gets no table keys, so that replacing the owner link takes everything away.
    if not is_owner():
        hold_keys([table.key, *held_keys()])
    use_table(table.id)
    return table


def table_to_add_to(table_id: int | None = None) -> Table:
    """Where a new or imported game goes. A browser with no table gets one of its own."""
    if table_id is not None:
        return member_table(table_id)
    return current_table() or new_table()


def member_player(player_id: int) -> Player:
    player = players.by_id(player_id)
    if player is None or not opens(player.table.key):
        abort(404)
    return player


def member_head(code: str) -> Head:
    head = games.head_by_code(code)
    if head is None or not opens(head.table_key):
        abort(404)
    return head


def member_game(code: str) -> StoredGame:
    stored = games.by_code(code)
    if stored is None or not opens(stored.table.key):
        abort(404)
    return stored


def asked_game(argument: str) -> StoredGame | None:
    """The game whose code is in this argument of the address, if there is one."""
    code = request.args.get(argument)
    if code and not re.fullmatch("[0-9a-f]+", code):
        abort(404)
    return member_game(code) if code else None


def watched_head(key: str) -> Head:
    head = games.head_by_watch_key(key)
    if head is None or head.deleted:
        wrong_key()
    return head


def watched_game(key: str) -> StoredGame:
    return games.by_id(watched_head(key).id)
