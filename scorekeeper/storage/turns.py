"""A writer's turn. While it waits, its group may be joined to another or its game removed, so each is checked after."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm.exc import ObjectDeletedError

from .db.connection import db, writing
from .models import Group, Import, Player, StoredGame, StoredTournament


class Removed(Exception):
    """The game, tournament, player or import is no longer in any group."""


REMOVALS = (Removed, ObjectDeletedError)
"""SQLAlchemy raises the second for a model whose row has gone since an earlier transaction."""


@contextmanager
def in_group(group: Group) -> Iterator[Group]:
    """Run the block as `connection.writing` does. Yield the group, or the one that it has been joined to."""
    while True:
        with writing(group.id):
            if group.joined_to is None:
                yield group
                return
            group = db.session.get_one(Group, group.joined_to)


@contextmanager
def changing(item: StoredGame | StoredTournament | Player | Import) -> Iterator[None]:
    """Run the block as `connection.writing` does, for the group that has the item by then."""
    code = getattr(item, "code", None)  # SQLite may give a removed row's id to a new one.
    while True:
        group_id = item.group_id
        with writing(group_id):
            if item.group_id != group_id:
                continue
            group = db.session.get_one(Group, group_id)
            if group.joined_to or group.staging_for or code != getattr(item, "code", None):
                raise Removed
            yield
            return
