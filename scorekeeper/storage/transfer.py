"""Games to and from the game file."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Select, delete, select
from sqlalchemy.orm import selectinload

from .. import gamefile
from ..gamefile import Link, Record
from ..scoring import Game, Refusal, Rules
from ..scoring.edits import forget_trails
from ..scoring.engine import replay_valid
from ..scoring.facts import game_facts, game_from
from ..scoring.refusal import Text
from . import derived, games, revisions
from .database import db, writing
from .games import EXAMPLE_UID, NewGame
from .models import Offer, StoredGame, Table, new_key
from .patch import Action, Patch
from .players import Roster


@dataclass
class Report:
    added: int = 0
    new_players: int = 0
    known: int = 0
    known_deleted: int = 0
    differing: int = 0


def record_of(stored: StoredGame) -> Record:
    began = datetime.fromtimestamp(stored.started_at, UTC)
    return Record(
        game=stored.game,
        id=None if stored.uid == EXAMPLE_UID else stored.uid,
        title=stored.title,
        started_at=began.replace(hour=0) if stored.day_only else began,
        changed_at=datetime.fromtimestamp(stored.changed_at, UTC),
        note=stored.note,
        day_only=stored.day_only,
        continues=Link(id=stored.continues, seats=stored.carried_seats or ()) if stored.continues else None,
    )


def whole_table(table: Table) -> Iterator[StoredGame]:
    query = select(StoredGame.id).where(games.real_games(table)).order_by(StoredGame.started_at, StoredGame.id)
    return games.by_ids(db.session.scalars(query).all())


def _prepare(records: Sequence[Record]) -> Iterator[NewGame]:
    seen: Counter[str] = Counter()
    for record in records:
        uid = record.id
        if uid is None:
            # A game with no id is known by its content, and by how many like it came before in its file.
            digest = _digest(record)
            uid = f"{digest}.{seen[digest]}"
            seen[digest] += 1
        yield NewGame(record, uid)


def _digest(record: Record) -> str:
    """Stored as an id, so it must never change. Leaving defaults out lets later releases add settings and counts."""
    facts, classic = gamefile.record_facts(record), Rules().as_dict()
    facts["rules"] = {name: value for name, value in facts.get("rules", {}).items() if value != classic[name]}
    facts["start"] = [{name: count for name, count in each.items() if count} for each in facts.get("start", ())]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def take_in(table: Table, records: Sequence[Record]) -> Report:
    """Add the unknown games, and hold each known game that differs as an offer. It is all or nothing."""
    prepared = list(_prepare(records))  # Scored before the transaction starts, so that other phones do not wait.
    with writing(table.id):
        roster, batch, repeats = Roster(table), [], {}
        known = db.session.execute(select(StoredGame.uid, StoredGame.id).filter_by(table_id=table.id))
        ids = {row.uid: row.id for row in known}
        for number, (record, new) in enumerate(zip(records, prepared, strict=True), 1):
            if new.uid in ids:
                repeats[ids[new.uid]] = record
                continue
            try:
                batch.append((new, roster.seat(record.game.players, new.started_at)))
            except Refusal as refusal:
                raise refusal.within(Text("game %(number)s", number=number)) from None
        report = Report(added=len(games.add(table, batch)), new_players=roster.added)
        _join_parts(table, {new.uid for new, _ in batch})
        offered = set(db.session.scalars(_offers_at(table).with_only_columns(Offer.game_id)))
        for stored in games.by_ids(list(repeats)):
            if stored.id in offered:
                db.session.execute(delete(Offer).filter_by(game_id=stored.id))
            if difference(stored, repeats[stored.id]):
                db.session.add(Offer(game_id=stored.id, record=repeats[stored.id]))
                report.differing += 1
            else:
                report.known += 1
                report.known_deleted += stored.deleted
    return report


def _join_parts(table: Table, added: set[str]) -> None:
    """Games are added one by one, but the parts of one depend on each other."""
    linked = select(StoredGame.id, StoredGame.uid, StoredGame.continues).filter_by(table_id=table.id)
    for row in db.session.execute(linked.where(StoredGame.continues.is_not(None))).all():
        if row.uid in added or row.continues in added:
            derived.refresh_parts(games.by_id(row.id))


def difference(stored: StoredGame, record: Record) -> Patch:
    """In what decides the scores. Names do not: a spelling may have been fixed since the export."""
    patch = Patch.between(_scored(stored.game), _scored(record.game))
    seats = [len(stored.seats), len(record.game.players)]
    return patch if seats[0] == seats[1] else replace(patch, setup=patch.setup | {"seats": seats})


def _scored(game: Game) -> Game:
    """Written and read again, since a file may spell out what storage leaves out, such as an empty talon."""
    winners = replay_valid(game).winners if game.is_result else ()
    return game_from(
        game_facts(replace(forget_trails(game), next_dealer=None, ended=False, winners=winners)), game.players
    )


def _offers_at(table: Table) -> Select[Offer]:
    return select(Offer).join(Offer.stored).where(StoredGame.table_id == table.id).order_by(Offer.game_id)


def waiting_offers(table: Table, most: int) -> Sequence[Offer]:
    query = _offers_at(table).options(selectinload(Offer.stored).selectinload(StoredGame.seats))
    return db.session.scalars(query.limit(most)).all()


def settle(table: Table, code: str | None, accept: bool) -> None:
    """Keep or replace the game with this `code`; without one, every game that is waiting."""
    with writing(table.id):
        for offer in db.session.scalars(_offers_at(table)).all():
            if code in (None, offer.stored.code):
                if accept:
                    _accept(offer.stored, offer.record.whole_game)
                db.session.delete(offer)


def _accept(stored: StoredGame, game: Game) -> None:
    """Replace a game's facts with the file's, as a revision. It can be undone unless the seats change too."""
    undo: int | None = stored.revision + 1
    roster = Roster(stored.table, stored.example)
    found = [roster.find(name) for name in game.players]
    moved = any(player and player.person is not seat.player for player, seat in zip(found, stored.seats, strict=False))
    if moved or len(found) != len(stored.seats):
        games.reseat(stored, game.players)
        undo = None
    revisions.append(stored, new_key(), Action.IMPORT, game, undo=undo, redo=None)
    derived.refresh_parts(stored)
