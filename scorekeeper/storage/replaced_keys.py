"""Replacing keys of any kind, and the record of it that keeps a restore from bringing one back."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from .db.connection import db
from .models import Group, ReplacedKey, Server, StoredGame, StoredTournament, new_key

KEYS = (
    Server.owner_key,
    Group.key,
    Group.board_key,
    StoredGame.watch_key,
    StoredTournament.hall_key,
    StoredTournament.cards_secret,
)


def replace(key: str, successor: str | None = None) -> str:
    """Record that a key is replaced, and return its successor. The caller stores that, and commits."""
    return db.session.merge(ReplacedKey(key=key, successor=successor or new_key())).successor


def replace_all(keys: Sequence[str]) -> dict[str, str]:
    """As `replace`, in bulk."""
    successors = {key: new_key() for key in keys}
    _store(db.session.connection(), successors)
    return successors


def before(key: str) -> list[str]:
    """Return the keys that this one has replaced, the latest first."""
    found = [key]
    while (old := db.session.scalar(select(ReplacedKey.key).filter_by(successor=found[-1]))) and old not in found:
        found.append(old)
    return found[1:]


def _store(connection: Connection, successors: Mapping[str, str]) -> None:
    if successors:
        connection.execute(insert(ReplacedKey), [{"key": key, "successor": new} for key, new in successors.items()])


def read(connection: Connection) -> dict[str, str]:
    return {each.key: each.successor for each in connection.execute(select(ReplacedKey.key, ReplacedKey.successor))}


def carry_into(restored: Connection, successors: Mapping[str, str]) -> None:
    """Add these replacements to a restored database's own, and swap each of its keys that they name for the latest."""
    successors = read(restored) | dict(successors)
    restored.execute(delete(ReplacedKey))
    _store(restored, successors)
    for column in KEYS:
        swaps = [
            {"old": key, "new": _latest(key, successors)}
            for key in restored.scalars(select(column))
            if key in successors
        ]
        if swaps:
            restored.execute(
                update(column.class_).where(column == bindparam("old")).values({column: bindparam("new")}), swaps
            )


def _latest(key: str, successors: Mapping[str, str]) -> str:
    for _ in successors:  # A damaged record may form a ring.
        if key not in successors:
            break
        key = successors[key]
    return key
