"""Creating and finding games, and their watch keys."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

from sqlalchemy import ColumnElement, Executable, Row, bindparam, false, insert, select, update
from sqlalchemy.orm import joinedload, selectinload

from scorekeeper.chronicle.whole_game import WholeGame
from scorekeeper.gamefile import Record
from scorekeeper.scoring import next_game
from scorekeeper.scoring.engine import replay_valid

from .. import replaced_keys, turns
from ..db.connection import db
from ..db.game_text import GameText
from ..models import CONTINUED, PLAYING, Group, Player, Result, Seat, StoredGame, noon, now
from ..players import Roster
from ..reports import evenings
from . import continuations, derived, entry_ids, places, revisions

EXAMPLE_UID = "(example)"  # No game file can hold this id, so an imported game never collides with it.
EXAMPLE_ID = "scorekeeper:example"  # It stands for the example in a file.
GAMES_REMEMBERED = 50


@dataclass(frozen=True)
class Head:
    """Enough of a game to check access, and to tell whether its pages have changed."""

    group_key: str
    stamp: str
    deleted: bool
    state: str
    joined_to: int | None


_HEAD = select(Group.key.label("group_key"), StoredGame.stamp, StoredGame.deleted, StoredGame.state, Group.joined_to)
_HEAD = _HEAD.join_from(StoredGame, Group)
_HEAD_BY_CODE = _HEAD.where(StoredGame.code == bindparam("code"))
_HEAD_BY_WATCH_KEY = _HEAD.where(StoredGame.watch_key == bindparam("key"))
_BY_CODE = select(StoredGame).options(joinedload(StoredGame.group)).where(StoredGame.code == bindparam("code"))


def head_by_code(code: str) -> Head | None:
    """Return the head of the game that `by_code` finds."""
    head = _head(_HEAD_BY_CODE, code=code)
    return _head_of(by_code(code)) if head and head.joined_to else head


def head_by_watch_key(key: str) -> Head | None:
    """Return the head of the game that `by_watch_key` finds."""
    head = _head(_HEAD_BY_WATCH_KEY, key=key)
    return _head_of(by_watch_key(key)) if head and (head.joined_to or head.state == CONTINUED) else head


def _head(query: Executable, **values: str) -> Head | None:
    """Read a `Head` without loading a model, since every open page asks for one every two seconds."""
    with db.engine.connect() as connection:
        row = connection.execute(query, values).mappings().first()
    return Head(**row) if row else None


def _head_of(stored: StoredGame | None) -> Head | None:
    return Head(stored.group.key, stored.stamp, stored.deleted, stored.state, None) if stored else None


def stamps(codes: Sequence[str]) -> Sequence[Row[str, str, str, bool, int, str]]:
    """Return the code, stamp and state of each of these games that exists, with its group's id and key."""
    query = select(StoredGame.code, StoredGame.stamp, StoredGame.state, StoredGame.deleted, Group.id, Group.key)
    query = query.join_from(StoredGame, Group).where(StoredGame.code.in_(codes))
    return db.session.execute(query).all()


def by_id(game_id: int) -> StoredGame:
    return db.session.get_one(StoredGame, game_id)


def by_code(code: str) -> StoredGame | None:
    return _present(db.session.scalar(_BY_CODE, {"code": code}))


def by_watch_key(key: str) -> StoredGame | None:
    """Return the last part of the game with this key."""
    stored = _present(db.session.scalar(select(StoredGame).filter_by(watch_key=key)))
    return stored and [stored, *continuations.walk(stored, continuations.later)][-1]


def _present(stored: StoredGame | None) -> StoredGame | None:
    """Return the game, or for a copy that a join left behind, the copy that counts."""
    return by_uid(stored.group.joined_to, stored.uid) if stored and stored.group.joined_to else stored


def by_uid(group_id: int, uid: str) -> StoredGame | None:
    return db.session.scalars(select(StoredGame).filter_by(group_id=group_id, uid=uid)).one_or_none()


def by_ids(ids: Sequence[int]) -> Iterator[StoredGame]:
    """Yield the games in the order of `ids`, loading a few hundred at a time. Any that have gone are left out."""
    for first in range(0, len(ids), 500):
        batch = ids[first : first + 500]
        query = select(StoredGame).where(StoredGame.id.in_(batch)).options(selectinload(StoredGame.seats))
        found = {stored.id: stored for stored in db.session.scalars(query)}
        yield from (found[game_id] for game_id in batch if game_id in found)


def real_games(group: Group) -> ColumnElement[bool]:
    """Return the condition for a group's games, less the deleted ones and the example."""
    # The index is used for `= false`, and not for `NOT`.
    return (StoredGame.group_id == group.id) & (StoredGame.deleted == false()) & ~StoredGame.example


def _set_up_by(group: Group) -> ColumnElement[bool]:
    """Return the condition for the games whose players and rules the group chose: no result, and no tournament's."""
    return real_games(group) & ~StoredGame.is_result & StoredGame.tournament.is_(None)


def last_real_game(group: Group) -> StoredGame | None:
    """Return the latest game that the group set up. One dated in the future is skipped."""
    query = select(StoredGame).where(_set_up_by(group), StoredGame.started_at <= now() + 60)
    query = query.order_by(StoredGame.started_at.desc(), StoredGame.id.desc())
    last = db.session.scalars(query.limit(1)).first()
    return None if last is None or last.damaged else last


def four_play_in_pairs(group: Group) -> bool:
    """Return whether the last game of four was in pairs. Only the latest games are looked at."""
    order = StoredGame.started_at.desc(), StoredGame.id.desc()
    recent = select(StoredGame.id).where(_set_up_by(group)).order_by(*order).limit(GAMES_REMEMBERED)
    query = select(StoredGame).where(StoredGame.id.in_(recent), StoredGame.seats.any(Seat.seat == 3))
    last = db.session.scalars(query.order_by(*order).limit(1)).first()
    return last is not None and not last.damaged and last.game.pairs


def uid_in_file(record: Record) -> str | None:
    return EXAMPLE_UID if record.id == EXAMPLE_ID else record.id


def start(group: Group, record: Record, uid: str) -> StoredGame:
    """Start a checked game. If the group has one with this `uid` already, return that."""
    with turns.in_group(group) as group:
        return by_uid(group.id, uid) or create(group, record, uid)


def rematch(stored: StoredGame, zone: tzinfo) -> StoredGame:
    """Start a game with the same players and rules. If they are playing a later game already, return that."""
    with turns.changing(stored):
        if started := evenings.following(stored, zone):
            return started
        uid = stored.code
        while True:
            uid = hashlib.sha256(f"rematch {uid}".encode()).hexdigest()[:32]
            earlier = by_uid(stored.group_id, uid)
            if earlier is None:
                return create(stored.group, Record(game=next_game.rematch(stored.game)), uid)
            if earlier.playing:
                return earlier


def create(group: Group, record: Record, uid: str) -> StoredGame:
    """Insert one game. The caller commits."""
    new = NewGame(record, uid)
    (game_id,) = add(group, [(new, Roster(group, new.example).seat(record.game.players, new.started_at))])
    evenings.renew_stamps(group.id, StoredGame.state != PLAYING)  # Their pages may now lead to this one.
    return by_id(game_id)


def start_time(record: Record) -> int:
    began = record.started_at or record.changed_at
    return now() if began is None else noon(began.date()) if record.day_only else int(began.timestamp())


class NewGame:
    """A game scored and ready to insert. Preparing it needs no transaction."""

    def __init__(self, record: Record, uid: str, import_id: int | None = None) -> None:
        sheet, link = replay_valid(record.whole_game), record.continues
        self.uid, self.example, self.started_at = uid, uid == EXAMPLE_UID, start_time(record)
        self.results = [] if self.example or places.is_aside(uid) else derived.results_of(WholeGame.of(sheet))
        changed_at = int(record.changed_at.timestamp()) if record.changed_at else self.started_at
        state = derived.state_of(sheet)
        self.row = {
            "uid": uid,
            "tournament": places.tournament_in(uid),
            "import_id": import_id,
            "title": record.title,
            "note": record.note,
            "example": self.example,
            "started_at": self.started_at,
            "listed_at": self.started_at,
            "day_only": record.day_only,
            "changed_at": changed_at,
            # A file has no times of rounds, and a finished game's last change may be a correction.
            "played_at": changed_at if state == PLAYING else self.started_at,
            "continues": link and link.id,
            "carried_seats": link and link.seats,
            "state": state,
            "outcome": derived.outcome_of(sheet),
            "is_result": sheet.game.is_result,
            "facts": GameText.of(entry_ids.numbered(sheet.game, record.phone)).text,
            "covered": record.phone.changes[-revisions.MAX_REVISIONS :] if record.phone else (),
        }


def add(group: Group, batch: Sequence[tuple[NewGame, Sequence[Player]]]) -> list[int]:
    """Insert games in bulk, with their players as entered, and return their ids. The caller commits."""
    if not batch:
        return []
    # The session's own bulk insert takes twice as long. Here, a row's keys are the columns' names.
    db.session.flush()
    connection, of_group = db.session.connection(), {"table_id": group.id}
    connection.execute(insert(StoredGame), [new.row | of_group for new, _ in batch])
    # SQLite before 3.35 has no RETURNING.
    added = select(StoredGame.uid, StoredGame.id).filter_by(group_id=group.id)
    ids = {
        row.uid: row.id for row in db.session.execute(added.where(StoredGame.uid.in_([new.uid for new, _ in batch])))
    }
    seats: list[dict[str, Any]] = []
    results: list[dict[str, Any]] = []
    for new, entered in batch:
        seated = [
            {"game_id": ids[new.uid], "seat": seat, "player_id": player.person.id, "started_at": new.started_at}
            for seat, player in enumerate(entered)
        ]
        seats += [
            place | {"entered_as": player.id, "listed_id": ids[new.uid]}
            for place, player in zip(seated, entered, strict=True)
        ]
        results += [seated[each["seat"]] | each | of_group for each in new.results]
    connection.execute(insert(Seat), seats)
    if results:
        connection.execute(insert(Result), results)
        group.touch()
    return [ids[new.uid] for new, _ in batch]


def replace_watch_key(stored: StoredGame, old: str) -> None:
    """Replace every watch key that shows the game: its parts', and those of the copies that a join left behind."""
    with turns.changing(stored):
        if stored.watch_key == old:
            renew_watch_keys(stored.group, StoredGame.uid.in_([part.uid for part in continuations.parts(stored)]))


def renew_watch_keys(group: Group, *conditions: ColumnElement[bool]) -> None:
    """Replace the watch keys in a group and in those that were joined to it. The caller commits."""
    groups = select(Group.id).where((Group.id == group.id) | (Group.joined_to == group.id))
    query = select(StoredGame.id, StoredGame.watch_key).where(StoredGame.group_id.in_(groups), *conditions)
    old = db.session.execute(query).all()
    new = replaced_keys.replace_all([each.watch_key for each in old])
    db.session.execute(update(StoredGame), [{"id": each.id, "watch_key": new[each.watch_key]} for each in old])


def reseat(stored: StoredGame, names: Sequence[str]) -> None:
    """Give the game these players. The caller must then give it facts for as many seats, and commit."""
    held = dict(enumerate(stored.seats))
    stored.seats = [
        held[seat]
        if seat in held and held[seat].player is entered.person
        else Seat(seat=seat, player=entered.person, entered_as=entered, started_at=stored.started_at)
        for seat, entered in enumerate(Roster(stored.group, stored.example).seat(names, stored.started_at))
    ]
