"""Joining two groups. The older one takes the other's games and players, and the keys of both open it.

Copies of a game are compared before the lock is taken, and rows are moved in bulk, so other saves barely wait.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, delete, exists, select, true, update
from sqlalchemy.orm import aliased

from ...scoring import Refusal
from .. import players, turns
from ..db.connection import db, writing_both
from ..games import derived, export, games
from ..imports import replacements, staging
from ..models import CONTINUED, ENDED, Group, Import, Result, StoredGame
from ..players import Roster
from .roster import move_players


@dataclass(frozen=True)
class Joined:
    group_id: int
    copies: int = 0
    """Games that both groups had."""
    differing: int = 0
    """Those of them that wait for the choice between two versions."""


class _Copies(NamedTuple):
    """A game that both groups have: the older group's copy, and the other's."""

    ours: int
    theirs: int
    our_stamp: str
    their_stamp: str


class _Version(NamedTuple):
    """The newer group's version of a game, where it differs."""

    row: dict[str, Any]
    only_adds_rounds: bool


def join(one: Group, other: Group) -> Joined:
    """Join two groups, unless they are one already. A game that both have is treated as an import treats it."""
    if one is other:
        return Joined(one.id)
    target, source = sorted((one, other), key=lambda group: group.id)
    target_id, compared = target.id, _compare(_copies(source, target), target)
    with writing_both(source.id, target_id):
        if source.joined_to == target_id:  # A double tap.
            return Joined(target_id)
        if source.joined_to or target.joined_to:
            raise Refusal("One of these groups has been joined to another meanwhile.")
        copies = _copies(source, target)
        compared |= _compare([each for each in copies if each not in compared], target)
        versions = [version for each in copies if (version := compared[each])]
        replacements.offer([each.row for each in versions], settled={each.row["game_id"] for each in versions})
        _move_everything(source, target)
    taken = 0
    for version in (each for each in versions if each.only_adds_rounds):
        with turns.in_group(target):
            taken += replacements.accept_added_rounds(version.row["game_id"])
    return Joined(target_id, len(copies), len(versions) - taken)


def _copies(source: Group, target: Group) -> list[_Copies]:
    theirs = aliased(StoredGame)
    query = select(StoredGame.id, theirs.id, StoredGame.stamp, theirs.stamp).where(games.real_games(target))
    query = query.join(theirs, (theirs.group_id == source.id) & (theirs.uid == StoredGame.uid) & ~theirs.deleted)
    return [_Copies(*row) for row in db.session.execute(query)]


def _compare(copies: list[_Copies], target: Group) -> dict[_Copies, _Version | None]:
    """Compare the copies as an import would compare a game with its file's version."""
    roster, found = Roster(target), dict[_Copies, _Version | None].fromkeys(copies)
    both = games.by_ids([each.ours for each in copies]), games.by_ids([each.theirs for each in copies])
    for each, ours, theirs in zip(copies, *both, strict=True):
        record = export.record_of(theirs)
        if difference := replacements.difference(ours, record, roster):
            found[each] = _Version(replacements.row(ours, record), replacements.only_adds_rounds(difference))
    return found


def _move_everything(source: Group, target: Group) -> None:
    _delete_second_copies(source, target)
    united = move_players(source, target)
    split = staging.split_games(source, target)
    staging.move(true(), source, target)
    derived.refresh_parts(*games.by_ids(split), *(part for each in united for part in players.parts_played(each)))
    db.session.execute(update(Import).filter_by(group_id=source.id).values(group_id=target.id))
    db.session.execute(update(Group).filter_by(joined_to=source.id).values(joined_to=target.id))
    source.joined_to, source.origin, target.name = target.id, "", target.name or source.name


def _delete_second_copies(source: Group, target: Group) -> None:
    """Leave each uid to one copy: the target's, unless only that one is deleted. The other can be restored."""
    twin, connection = aliased(StoredGame), db.session.connection()

    def also_in(here: Group, there: Group, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
        there_too = exists().where(twin.group_id == there.id, twin.uid == StoredGame.uid, *conditions)
        return (StoredGame.group_id == here.id) & there_too

    # It stands for both now, so undoing its import must not remove it.
    imported = also_in(target, source, ~twin.deleted) & StoredGame.import_id.is_not(None)
    connection.execute(update(StoredGame).where(imported).values(import_id=None))
    state = case((StoredGame.state == CONTINUED, ENDED), else_=StoredGame.state)
    for second in (also_in(target, source, ~twin.deleted) & StoredGame.deleted, also_in(source, target)):
        connection.execute(
            update(StoredGame).where(second).values(uid="copy-" + StoredGame.code, deleted=True, state=state)
        )
    deleted = select(StoredGame.id).filter_by(group_id=source.id, deleted=True)
    connection.execute(delete(Result).where(Result.game_id.in_(deleted)))
