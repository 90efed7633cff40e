"""Creating and loading games, and the changes that are no revision: title, seats, deletion, the draft."""

import json
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from ..scoring import Game, Refusal, Sheet, Start
from ..scoring.engine import replay_valid
from ..scoring.facts import Facts, game_facts, game_from
from ..scoring.statistics import tally
from . import tables
from .database import Database
from .players import Roster, Sitter
from .schema import games, new_key, new_stamp, now, players, results, seats
from .schema import tables as tables_table

PLAYING, WON, ENDED = "playing", "won", "ended"


class Head(NamedTuple):
    """Enough of a game to check access, and to tell whether its pages have changed."""

    id: int
    code: str
    table_id: int
    table_key: str
    stamp: str
    deleted: bool


@dataclass(frozen=True)
class Draft:
    """The round in progress."""

    bidder: int
    bid: int | None = None
    marriages: dict[str, int] = field(default_factory=dict)
    """In the order they were declared, so the last suit is trumps."""
    dark: bool = False


@dataclass(frozen=True)
class StoredGame:
    id: int
    table_id: int
    code: str
    uid: str
    watch_key: str
    title: str
    example: bool
    deleted: bool
    started_at: int
    changed_at: int
    stamp: str
    revision: int
    undo: int | None
    redo: int | None
    state: str
    draft: Draft | None
    facts: Facts
    player_ids: tuple[int, ...]
    names: tuple[str, ...]

    @cached_property
    def game(self) -> Game:
        return game_from(self.facts, self.names)

    @cached_property
    def sheet(self) -> Sheet:
        return replay_valid(self.game)


_HEAD = select(games.c.id, games.c.code, games.c.table_id, tables_table.c.key, games.c.stamp, games.c.deleted).join(
    tables_table
)
_HEAD_BY_CODE = _HEAD.where(games.c.code == bindparam("value"))
_HEAD_BY_WATCH_KEY = _HEAD.where(games.c.watch_key == bindparam("value"))
_OWN = [each.name for each in fields(StoredGame) if each.name in games.c]
_WHOLE = (
    select(*(games.c[name] for name in _OWN), seats.c.player_id, players.c.name)
    .select_from(games.join(seats).join(players, players.c.id == seats.c.player_id))
    .order_by(games.c.id, seats.c.seat)
)
_WHOLE_BY_ID = _WHOLE.where(games.c.id == bindparam("game"))
_UPDATE = update(games).where(games.c.id == bindparam("game"))


def head_by_code(database: Database, code: str) -> Head | None:
    row = database.look_up(_HEAD_BY_CODE, code)
    return Head(*row) if row else None


def head_by_watch_key(database: Database, key: str) -> Head | None:
    row = database.look_up(_HEAD_BY_WATCH_KEY, key)
    return Head(*row) if row else None


def load(connection: Connection, game_id: int) -> StoredGame:
    return _stored(connection.execute(_WHOLE_BY_ID, {"game": game_id}).all())


def load_many(connection: Connection, ids: Sequence[int]) -> Iterator[StoredGame]:
    """In the order of `ids`, holding only a few hundred at a time."""
    for first in range(0, len(ids), 500):
        batch = ids[first : first + 500]
        rows = defaultdict(list)
        for row in connection.execute(_WHOLE.where(games.c.id.in_(batch))):
            rows[row.id].append(row)
        yield from (_stored(rows[game_id]) for game_id in batch)


def by_uid(connection: Connection, table_id: int, uid: str) -> StoredGame | None:
    game_id = connection.scalar(select(games.c.id).where(games.c.table_id == table_id, games.c.uid == uid))
    return None if game_id is None else load(connection, game_id)


def _stored(rows: Sequence[Any]) -> StoredGame:
    own = dict(zip(_OWN, rows[0], strict=False))
    own["facts"] = json.loads(own["facts"])
    own["draft"] = own["draft"] and Draft(**json.loads(own["draft"]))
    return StoredGame(**own, player_ids=tuple(row[-2] for row in rows), names=tuple(row[-1] for row in rows))


def create(connection: Connection, table_id: int, game: Game, uid: str, example: bool = False) -> StoredGame:
    """Start a checked game. If the table has this `uid` already, that game is the answer."""
    existing = by_uid(connection, table_id, uid)
    if existing:
        return existing
    new = NewGame.of(game, uid=uid, example=example)
    sitters = Roster(connection, table_id, example).seat(game.players, new.row["started_at"])
    return load(connection, add(connection, table_id, [(new, sitters)])[0])


@dataclass(frozen=True)
class NewGame:
    """A game scored and ready to insert. Preparing it needs no transaction."""

    row: dict[str, Any]
    results: list[dict[str, Any]]

    @classmethod
    def of(cls, game: Game, ended: bool = False, **columns: Any) -> "NewGame":
        sheet = replay_valid(game)
        row = {
            "code": secrets.token_hex(6),
            "watch_key": new_key(),
            "title": "",
            "example": False,
            "deleted": False,
            "started_at": now(),
            "changed_at": now(),
            "stamp": new_stamp(),
            "revision": 0,
            **derived(game_facts(game) | ({"ended": True} if ended else {}), sheet),
            **columns,
        }
        return cls(row, [] if row["example"] else _results(sheet))


def add(connection: Connection, table_id: int, batch: Sequence[tuple[NewGame, Sequence[Sitter]]]) -> list[int]:
    ids, seat_rows, result_rows = [], [], []
    statement = insert(games).returning(games.c.id)
    for new, sitters in batch:
        ids.append(connection.execute(statement, new.row | {"table_id": table_id}).scalar_one())
        common = {"game_id": ids[-1], "started_at": new.row["started_at"]}
        seat_rows += [common | {"seat": seat} | vars(sitter) for seat, sitter in enumerate(sitters)]
        result_rows += [
            common | each | {"table_id": table_id, "player_id": sitters[each["seat"]].player_id} for each in new.results
        ]
    if seat_rows:
        connection.execute(insert(seats), seat_rows)
    if result_rows:
        connection.execute(insert(results), result_rows)
        tables.touch(connection, table_id)
    return ids


def derived(facts: Facts, sheet: Sheet) -> dict[str, str]:
    """The facts' own column, and those that follow from it."""
    outcome = {"totals": sheet.totals, "winners": sheet.winners, "rounds": sheet.rounds_counted}
    state = WON if sheet.winners else ENDED if facts.get("ended") else PLAYING
    return {"facts": json.dumps(facts, separators=(",", ":")), "outcome": json.dumps(outcome), "state": state}


def _results(sheet: Sheet) -> list[dict[str, Any]]:
    """Only a game that was played to a win has any."""
    totals = sheet.totals
    return [
        {
            "seat": seat,
            "won": int(seat in sheet.winners),
            "total": total,
            "margin": total - max(totals[:seat] + totals[seat + 1 :]),
            "from_paper": any(start != Start() for start in sheet.game.start),
            **tally(sheet, seat),
        }
        for seat, total in enumerate(totals)
        if sheet.winners
    ]


def refresh_results(connection: Connection, game_id: int) -> None:
    stored = load(connection, game_id)
    connection.execute(delete(results).where(results.c.game_id == game_id))
    common = {"game_id": game_id, "table_id": stored.table_id, "started_at": stored.started_at}
    if stored.state == WON and not stored.deleted and not stored.example:
        rows = [common | each | {"player_id": stored.player_ids[each["seat"]]} for each in _results(stored.sheet)]
        connection.execute(insert(results), rows)
    tables.touch(connection, stored.table_id)


def set_columns(connection: Connection, game_id: int, **values: object) -> None:
    connection.execute(_UPDATE, {"game": game_id, "stamp": new_stamp(), **values})


def set_draft(connection: Connection, game_id: int, draft: Draft | None) -> None:
    set_columns(connection, game_id, draft=draft and json.dumps(asdict(draft)))


def set_deleted(connection: Connection, game_id: int, deleted: bool) -> None:
    set_columns(connection, game_id, deleted=deleted)
    refresh_results(connection, game_id)


def change_seat(connection: Connection, stored: StoredGame, seat: int, name: str) -> None:
    sitter = Roster(connection, stored.table_id, stored.example).sitter(name, stored.started_at)
    if sitter.player_id in stored.player_ids and stored.player_ids[seat] != sitter.player_id:
        raise Refusal("This player already has a seat in this game: %(name)s.", name=name)
    connection.execute(update(seats).where(seats.c.game_id == stored.id, seats.c.seat == seat).values(vars(sitter)))
    set_columns(connection, stored.id)
    refresh_results(connection, stored.id)


def reseat(connection: Connection, stored: StoredGame, sitters: Collection[Sitter]) -> None:
    common = {"game_id": stored.id, "started_at": stored.started_at}
    connection.execute(delete(seats).where(seats.c.game_id == stored.id))
    connection.execute(insert(seats), [common | {"seat": seat} | vars(each) for seat, each in enumerate(sitters)])


def real_games(table_id: int) -> ColumnElement[bool]:
    """A table's games, less the deleted ones and the example."""
    return (games.c.table_id == table_id) & (games.c.deleted == False) & ~games.c.example  # noqa: E712 - uses the index


def last_real_game(connection: Connection, table_id: int) -> StoredGame | None:
    query = select(games.c.id).where(real_games(table_id)).order_by(games.c.started_at.desc(), games.c.id.desc())
    game_id = connection.scalar(query.limit(1))
    return None if game_id is None else load(connection, game_id)
