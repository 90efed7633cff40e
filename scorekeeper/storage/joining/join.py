"""Joining two groups. The older one takes the other's games and players, and the keys of both open it.

Copies of a game are compared before the lock is taken, and rows are moved in bulk, so other saves wait little. Of a
game that both have, the newer group's copy stays behind, and its address and watch link lead to the other.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, exists, select, true, update
from sqlalchemy.orm import aliased

from scorekeeper.scoring import Refusal

from .. import evening_names, players
from ..db.connection import db, writing_both
from ..games import derived, export, games
from ..imports import replacements, staging
from ..models import Group, Import, Result, Seat, StoredGame
from ..players import Roster
from ..tournaments import transfer
from . import roster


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
    only_goes_on: bool


def join(one: Group, other: Group) -> Joined:
    """Join two groups, unless they are one already. A game that both have is treated as an import treats it."""
    if one is other:
        return Joined(one.id)
    target, source = sorted((one, other), key=lambda group: group.id)
    target_id, compared = target.id, _compare(_copies(source, target), source, target)
    with writing_both(source.id, target_id):
        if source.joined_to == target_id:  # A double tap.
            return Joined(target_id)
        if source.joined_to or target.joined_to:
            raise Refusal("One of these groups has been joined to another meanwhile.")
        copies = _copies(source, target)
        compared |= _compare([each for each in copies if each not in compared], source, target)
        versions = [version for each in copies if (version := compared[each])]
        replacements.offer([each.row for each in versions], settled={each.row["game_id"] for each in versions})
        _move_everything(source, target)
    taken = sum(replacements.accept_if_it_goes_on(each.row["game_id"]) for each in versions if each.only_goes_on)
    return Joined(target_id, len(copies), len(versions) - taken)


def _copies(source: Group, target: Group) -> list[_Copies]:
    theirs = aliased(StoredGame)
    query = select(StoredGame.id, theirs.id, StoredGame.stamp, theirs.stamp).where(games.real_games(target))
    query = query.join(theirs, (theirs.group_id == source.id) & (theirs.uid == StoredGame.uid) & ~theirs.deleted)
    return [_Copies(*row) for row in db.session.execute(query)]


def _compare(copies: list[_Copies], source: Group, target: Group) -> dict[_Copies, _Version | None]:
    """Compare the copies as an import would compare a game with its file's version."""
    names, people = Roster(target), roster.same_people(source, target) if copies else {}
    found = dict[_Copies, _Version | None].fromkeys(copies)
    both = games.by_ids([each.ours for each in copies]), games.by_ids([each.theirs for each in copies])
    for each, ours, theirs in zip(copies, *both, strict=True):
        record = export.record_of(theirs)
        seated = tuple(people.get(seat.player, seat.player).name for seat in theirs.seats)
        record = replace(record, game=replace(record.game, players=seated))
        if difference := replacements.difference(ours, record, names):
            found[each] = _Version(replacements.row(ours, record), replacements.only_goes_on(difference))
    return found


def _move_everything(source: Group, target: Group) -> None:
    people = roster.same_people(source, target)
    united = roster.check_apart(people)
    _leave_second_copies(source, target)
    transfer.move(source, target, people)
    evening_names.move(source, target)
    roster.move(source, target, people)
    seated = select(Seat.player_id).where(Seat.game_id == Result.game_id, Seat.seat == Result.seat).scalar_subquery()
    connection, split = db.session.connection(), staging.split_games(source, target)
    connection.execute(update(Result).filter_by(group_id=source.id).values(group_id=target.id, player_id=seated))
    connection.execute(update(StoredGame).where(_of(source), ~_also_in(target)).values(group_id=target.id))
    connection.execute(update(Import).filter_by(group_id=source.id).values(group_id=target.id))
    connection.execute(update(Group).filter_by(joined_to=source.id).values(joined_to=target.id))
    db.session.expire_all()
    derived.link([*games.by_ids(split)])
    derived.refresh_parts(*(part for each in united for part in players.parts_played(each)))
    source.joined_to, source.origin, target.name = target.id, "", target.name or source.name
    target.touch()


def _leave_second_copies(source: Group, target: Group) -> None:
    """Make the source's copies count nowhere. Where only the target's is deleted, that one gives up its uid instead."""
    connection, ours = db.session.connection(), update(StoredGame).where(_of(target), _also_in(source, live=True))
    # It stands for both now, so undoing its import must not remove it.
    connection.execute(ours.where(StoredGame.import_id.is_not(None)).values(import_id=None))
    connection.execute(ours.where(StoredGame.deleted).values(uid="copy-" + StoredGame.code))
    theirs = _of(source) & _also_in(target)
    connection.execute(delete(Result).where(Result.game_id.in_(select(StoredGame.id).where(theirs))))
    connection.execute(update(StoredGame).where(theirs).values(deleted=True))


def _of(group: Group) -> ColumnElement[bool]:
    return StoredGame.group_id == group.id


def _also_in(group: Group, live: bool = False) -> ColumnElement[bool]:
    """Return the condition that the group has a copy of a game; with `live`, one that is not deleted."""
    copy = aliased(StoredGame)
    return exists().where(copy.group_id == group.id, copy.uid == StoredGame.uid, ~copy.deleted if live else true())
