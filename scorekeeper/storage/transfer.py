"""Games to and from the game file."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select

from .. import gamefile
from ..gamefile import Record
from ..scoring import Refusal, Rules
from ..scoring.facts import Facts, game_facts
from ..scoring.refusal import Text
from . import games, revisions
from .games import NewGame, StoredGame
from .players import Roster
from .schema import games as games_table
from .schema import new_key, offers

EXAMPLE_UID = "(example)"  # No game file can hold this id, so an imported game never collides with it.


@dataclass
class Report:
    added: int = 0
    new_players: int = 0
    known: int = 0
    known_deleted: int = 0
    differing: int = 0


@dataclass(frozen=True)
class Offer:
    stored: StoredGame
    record: Record


def record_of(stored: StoredGame) -> Record:
    return Record(
        game=stored.game,
        id=None if stored.uid == EXAMPLE_UID else stored.uid,
        title=stored.title,
        started_at=datetime.fromtimestamp(stored.started_at, UTC),
        changed_at=datetime.fromtimestamp(stored.changed_at, UTC),
        ended=bool(stored.facts.get("ended")),
    )


def whole_table(connection: Connection, table_id: int) -> Iterator[StoredGame]:
    query = select(games_table.c.id).where(games.real_games(table_id))
    ids = connection.scalars(query.order_by(games_table.c.started_at, games_table.c.id)).all()
    return games.load_many(connection, ids)


def prepare(records: Sequence[Record]) -> list[tuple[Record, NewGame]]:
    """Score the games before the transaction starts, so that other phones do not wait for it."""
    prepared = []
    seen: Counter[str] = Counter()
    for record in records:
        uid = record.id
        if uid is None:
            # A game with no id is known by its content, and by how many like it came before in its file.
            digest = _digest(record)
            uid = f"{digest}.{seen[digest]}"
            seen[digest] += 1
        times = {
            "started_at": record.started_at or record.changed_at,
            "changed_at": record.changed_at or record.started_at,
        }
        seconds = {name: int(time.timestamp()) for name, time in times.items() if time}
        prepared.append((record, NewGame.of(record.game, record.ended, uid=uid, title=record.title, **seconds)))
    return prepared


def _digest(record: Record) -> str:
    """Stored as an id, so it must never change. Leaving defaults out lets later releases add settings and counts."""
    facts, classic = gamefile.record_facts(record), Rules().as_dict()
    facts["rules"] = {name: value for name, value in facts["rules"].items() if value != classic[name]}
    facts["start"] = [{name: count for name, count in each.items() if count} for each in facts.get("start", ())]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def take_in(connection: Connection, table_id: int, prepared: Sequence[tuple[Record, NewGame]]) -> Report:
    """Add the unknown games, and hold each known game that differs as an offer."""
    report, roster = Report(), Roster(connection, table_id)
    players_before = len(roster.by_id)
    known = select(games_table.c.uid, games_table.c.id).where(games_table.c.table_id == table_id)
    ids = dict(connection.execute(known).all())
    batch, repeats = [], {}
    for number, (record, new) in enumerate(prepared, 1):
        uid = new.row["uid"]
        if uid in ids:
            repeats[ids[uid]] = record
            continue
        try:
            batch.append((new, roster.seat(record.game.players, new.row["started_at"])))
        except Refusal as refusal:
            raise refusal.within(Text("game %(number)s", number=number)) from None
    report.added = len(games.add(connection, table_id, batch))
    report.new_players = len(roster.by_id) - players_before
    for stored in games.load_many(connection, list(repeats)):
        record = repeats[stored.id]
        ours, theirs = compared(Offer(stored, record))
        _drop_offer(connection, stored.id)
        if ours == theirs:
            report.known += 1
            report.known_deleted += stored.deleted
        else:
            report.differing += 1
            connection.execute(insert(offers), {"game_id": stored.id, "file": gamefile.dumps([record])})
    return report


def compared(offer: Offer) -> tuple[Facts, Facts]:
    """What decides the scores, here and in the file. Names do not: a spelling may have been fixed since the export."""
    ours, theirs = (
        game_facts(replace(game, next_dealer=None)) | {"seats": len(game.players)}
        for game in (offer.stored.game, offer.record.game)
    )
    return ours, theirs


def waiting_offers(connection: Connection, table_id: int, most: int | None = None) -> list[Offer]:
    query = select(offers.c.game_id, offers.c.file).join(games_table).where(games_table.c.table_id == table_id)
    files = dict(connection.execute(query.order_by(offers.c.game_id).limit(most)).all())
    return [Offer(stored, gamefile.loads(files[stored.id])[0]) for stored in games.load_many(connection, list(files))]


def _drop_offer(connection: Connection, game_id: int) -> None:
    connection.execute(delete(offers).where(offers.c.game_id == game_id))


def settle(connection: Connection, offer: Offer, accept: bool) -> None:
    if accept:
        _accept(connection, offer)
    _drop_offer(connection, offer.stored.id)


def _accept(connection: Connection, offer: Offer) -> None:
    """Replace a game's facts with the file's, as a revision. It can be undone unless the seats change too."""
    stored, game = offer.stored, offer.record.game
    undo: int | None = stored.revision + 1
    roster = Roster(connection, stored.table_id, stored.example)
    people = [roster.find(name) for name in game.players]
    moved = any(person and person.id != own for person, own in zip(people, stored.player_ids, strict=False))
    if moved or len(people) != len(stored.names):
        games.reseat(connection, stored, roster.seat(game.players, stored.started_at))
        stored, undo = replace(stored, names=game.players), None
    facts = game_facts(game) | ({"ended": True} if offer.record.ended else {})
    revisions.append(connection, stored, new_key(), revisions.Action.IMPORT, facts, undo=undo, redo=None)
