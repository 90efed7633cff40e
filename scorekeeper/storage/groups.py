"""Groups, which are groups of people and their games, and the keys that open them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import func, select, update

from .db.connection import WHOLE_SERVER, db, writing
from .models import Group, Player, Server, StoredGame, new_key, now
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


def create(origin: str) -> Group:
    """A new group, unless the same form made one a moment ago."""
    with writing(WHOLE_SERVER):
        repeat = select(Group).where(Group.origin == origin, Group.created_at > now() - DOUBLE_TAP_SECONDS)
        group = db.session.scalar(repeat) or Group(origin=origin)
        db.session.add(group)
        return group


def by_id(group_id: int) -> Group | None:
    """Or the group that it was joined to."""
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
    """For each group with any games: how many, and when the latest began."""
    query = select(StoredGame.group_id, func.count(), func.max(StoredGame.started_at))
    query = query.where(
        ~StoredGame.deleted, StoredGame.group_id.in_([group.id for group in groups]), ~StoredGame.example
    )
    return {
        group_id: (count, last) for group_id, count, last in db.session.execute(query.group_by(StoredGame.group_id))
    }


def labels(groups: Collection[Group]) -> dict[int, str]:
    """Each group's name, else its first players."""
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
    """False if someone else has replaced `old` first. The other links go too, since every member could read them."""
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
