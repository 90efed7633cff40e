"""Groups: creating, finding and joining them, and replacing the keys that open them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import func, select, update

from ..scoring import Refusal
from .db.connection import WHOLE_SERVER, db, writing, writing_both
from .games import derived, export, games
from .imports import replacements
from .models import Group, Import, Player, Server, StoredGame, new_key, now
from .players import PLAYS, Roster

DOUBLE_TAP_SECONDS = 120


def owner_key() -> str:
    return db.session.scalars(select(Server.owner_key)).one()


def replace_owner_key(old: str, new: str) -> bool:
    """Replace the owner's key. Return False if someone else has replaced `old` first."""
    with writing(WHOLE_SERVER):
        server = db.session.scalars(select(Server)).one()
        if server.owner_key == old:
            server.owner_key = new
        return server.owner_key == new


def create(origin: str) -> Group:
    """Create a group. If the form whose digest is `origin` made one a moment ago, return that one."""
    with writing(WHOLE_SERVER):
        repeat = select(Group).where(Group.origin == origin, Group.created_at > now() - DOUBLE_TAP_SECONDS)
        group = db.session.scalar(repeat) or Group(origin=origin)
        db.session.add(group)
        return group


def by_id(group_id: int) -> Group | None:
    """Return the group with this id, or the one that it was joined to."""
    group = db.session.scalar(select(Group).filter_by(id=group_id, staging_for=None))
    return by_id(group.joined_to) if group and group.joined_to else group


def by_board_key(key: str) -> Group | None:
    return db.session.scalar(select(Group).filter_by(board_key=key))


def by_keys(keys: Collection[str]) -> Sequence[Group]:
    return db.session.scalars(select(Group).where(Group.key.in_(keys))).all() if keys else []


def newest(most: int) -> Sequence[Group]:
    return db.session.scalars(
        select(Group).filter_by(joined_to=None, staging_for=None).order_by(Group.id.desc()).limit(most)
    ).all()


def sizes(groups: Collection[Group]) -> dict[int, tuple[int, int]]:
    """Return, for each group with any games, their number and the latest one's start."""
    query = select(StoredGame.group_id, func.count(), func.max(StoredGame.started_at))
    query = query.where(
        ~StoredGame.deleted, StoredGame.group_id.in_([group.id for group in groups]), ~StoredGame.example
    )
    return {
        group_id: (count, last) for group_id, count, last in db.session.execute(query.group_by(StoredGame.group_id))
    }


def labels(groups: Collection[Group]) -> dict[int, str]:
    """Return each group's name, or for one with no name its first players'."""
    names = defaultdict(list)
    unnamed = [group.id for group in groups if not group.name]
    query = select(Player).where(Player.group_id.in_(unnamed), ~Player.example, PLAYS)
    for player in db.session.scalars(query.order_by(Player.id)):
        names[player.group_id].append(player.name)
    return {group.id: group.name or ", ".join(names[group.id][:4]) for group in groups}


def rename(group: Group, name: str) -> None:
    with writing(group.id):
        group.name = name


def replace_key(group: Group, old: str, new: str) -> bool:
    """Replace the invite key, and with it the scoreboard and watch keys, since every member could read those.

    Return False if someone else has replaced `old` first.
    """
    with writing(group.id):
        if group.key == old:
            group.key, group.board_key, group.origin = new, new_key(), ""
            ids = db.session.scalars(select(StoredGame.id).filter_by(group_id=group.id))
            db.session.execute(update(StoredGame), [{"id": each, "watch_key": new_key()} for each in ids])
        return group.key == new


def replace_board_key(group: Group, old: str) -> None:
    with writing(group.id):
        if group.board_key == old:
            group.board_key = new_key()


def join(source: Group, target: Group) -> None:
    """Move the source's games to the target, matching players by name. Only its watch links go on working."""
    with writing_both(source.id, target.id):
        if source.joined_to == target.id or source is target:
            return
        if source.joined_to or target.joined_to:
            raise Refusal("One of these groups has been joined to another meanwhile.")
        roster = Roster(target)
        ids = db.session.scalars(select(StoredGame.id).filter_by(group_id=source.id, example=False)).all()
        for stored in games.by_ids(ids):
            _move_game(stored, target, roster)
        for stored in games.by_ids(ids):
            derived.rescore(stored)  # Only now are all the parts of a game in one group.
        db.session.execute(update(Import).filter_by(group_id=source.id).values(group_id=target.id))
        source.joined_to, source.key, source.board_key, source.origin = target.id, new_key(), new_key(), ""


def _move_game(stored: StoredGame, target: Group, roster: Roster) -> None:
    if copy := games.by_uid(target.id, stored.uid):
        # Both had it from one file. It must not count twice, and nothing is thrown away.
        stored.deleted |= not copy.deleted and not replacements.difference(copy, export.record_of(stored))
        stored.uid = new_key()
        if stored.deleted:
            copy.import_id = None  # It stands for both now, so undoing its import must not remove it.
    if not stored.deleted:
        roster.check_apart(stored.names)
    for seat in stored.seats:
        entered = roster.enter(seat.player.name, stored.started_at)
        seat.player, seat.entered_as = entered.person, entered
    stored.group = target
