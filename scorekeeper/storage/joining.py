"""Making two groups one."""

from sqlalchemy import select, update

from ..scoring import Refusal
from .db.connection import db, writing_both
from .games import derived, export, games
from .imports import replacements
from .models import Group, Import, StoredGame, new_key
from .players import Roster


def join(source: Group, target: Group) -> None:
    """Move the games, matching players by name. The source's links stop working, except those that watch one game."""
    with writing_both(source.id, target.id):
        if source.joined_to == target.id or source is target:
            return
        if source.joined_to or target.joined_to:
            raise Refusal("One of these groups has been joined to another meanwhile.")
        roster = Roster(target)
        ids = db.session.scalars(select(StoredGame.id).filter_by(group_id=source.id, example=False)).all()
        for stored in games.by_ids(ids):
            _move(stored, target, roster)
        for stored in games.by_ids(ids):
            derived.rescore(stored)  # Only now are all the parts of a game at one group.
        db.session.execute(update(Import).filter_by(group_id=source.id).values(group_id=target.id))
        source.joined_to, source.key, source.board_key, source.origin = target.id, new_key(), new_key(), ""


def _move(stored: StoredGame, target: Group, roster: Roster) -> None:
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
