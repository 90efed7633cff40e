"""The names that a group has given to its evenings, and their way through an import or a join."""

from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import delete, insert, select

from scorekeeper.scoring.text import MAX_TITLE

from . import turns
from .db.connection import db
from .models import EveningName, Group


def of_group(group: Group, days: Collection[date] | None = None) -> dict[date, str]:
    """Return the names of the group's evenings, or of these `days` only, the earliest first."""
    query = select(EveningName.day, EveningName.name).filter_by(group_id=group.id).order_by(EveningName.day)
    rows = db.session.execute(query if days is None else query.where(EveningName.day.in_(days)))
    return {row.day: row.name for row in rows}


def rename(group: Group, day: date, name: str) -> None:
    """Give an evening a name. An empty one takes its name away."""
    with turns.in_group(group) as group:
        db.session.execute(delete(EveningName).filter_by(group_id=group.id, day=day))
        if name:
            db.session.add(EveningName(group_id=group.id, day=day, name=name))


def take(group: Group, names: Mapping[date, str], import_id: int) -> int:
    """Add a file's names to the evenings that have none, and return how many. The caller commits."""
    new = names.keys() - of_group(group).keys() if names else set()
    if new:
        rows = [{"group_id": group.id, "day": day, "name": names[day], "import_id": import_id} for day in new]
        db.session.execute(insert(EveningName), rows)
    return len(new)


def undo(import_id: int) -> None:
    """Remove the names that an import added, unless they were changed since. The caller commits."""
    db.session.execute(delete(EveningName).filter_by(import_id=import_id))


def move(source: Group, target: Group) -> None:
    """Move a joined group's names. An evening with two different names keeps both. The caller commits."""
    for theirs in db.session.scalars(select(EveningName).filter_by(group_id=source.id)).all():
        if ours := db.session.get(EveningName, {"group_id": target.id, "day": theirs.day}):
            ours.name, ours.import_id = " · ".join(dict.fromkeys([ours.name, theirs.name]))[:MAX_TITLE], None
        else:
            theirs.group_id = target.id
    db.session.flush()
