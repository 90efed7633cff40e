"""A file's version of a known game: how it differs, and the choice to keep ours or take it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Row, Select, delete, select
from sqlalchemy.orm import selectinload, undefer

from ... import gamefile
from ...gamefile import Record
from ...scoring import Game, Refusal
from ...scoring.edits import forget_trails
from ...scoring.engine import replay_valid
from ...scoring.facts import game_facts, game_from
from ...scoring.refusal import N_
from ..db.connection import db, writing
from ..games import metadata, revisions
from ..games.conflicts import Conflict, check_not_deleted
from ..games.patch import Patch
from ..models import Group, Offer, StoredGame, new_key
from ..players import Roster

_CHANGED = N_("A game or its file has changed since this was asked, so it was not replaced. Compare them again.")


@dataclass(frozen=True)
class Difference:
    stored: StoredGame
    game: Game
    """The file's, under the names that it would have here."""
    patch: Patch
    about: metadata.About

    def __bool__(self) -> bool:
        return bool(self.patch or self.about)


def difference(stored: StoredGame, record: Record, roster: Roster | None = None) -> Difference:
    """In everything that a file holds but the time of its last change."""
    values = metadata.differing(stored, record, roster or Roster(stored.group, stored.example))
    game = replace(record.whole_game, players=tuple(values.get("players", stored.names)))
    return Difference(stored, game, Patch.between(_plain(stored.game), _plain(game)), values)


def _plain(game: Game) -> Game:
    """Written and read again, since a file may spell out what storage leaves out, such as an empty talon."""
    winners = replay_valid(game).winners if game.is_result else ()
    chosen = None if game.dealer == game.dealer_at(len(game.rounds)) else game.next_dealer
    return game_from(game_facts(replace(forget_trails(game), next_dealer=chosen, winners=winners)), game.players)


def _difference(offer: Offer) -> Difference:
    return difference(offer.stored, gamefile.loads(offer.file)[0])


Head = Row[int, str, str, int | None]


def heads(group: Group, code: str | None = None) -> Sequence[Head]:
    """The game with this `code` if it is waiting; without one, all that are and are not deleted."""
    query = select(Offer.game_id, StoredGame.code, StoredGame.stamp, Offer.import_id).join(Offer.stored)
    query = query.where(StoredGame.group_id == group.id, StoredGame.code == code if code else ~StoredGame.deleted)
    return db.session.execute(query.order_by(Offer.game_id)).all()


def mark(some: Sequence[Head]) -> str:
    """A form carries it, to name the versions that its page showed."""
    return hashlib.sha256(repr([tuple(head) for head in some]).encode()).hexdigest()[:16]


def differences(some: Sequence[Head]) -> list[Difference]:
    query = select(Offer).where(Offer.game_id.in_([head.game_id for head in some])).order_by(Offer.game_id)
    query = query.options(undefer(Offer.file), selectinload(Offer.stored).selectinload(StoredGame.seats))
    return [_difference(offer) for offer in db.session.scalars(query)]


def keep(group: Group, code: str | None) -> int:
    """Returns how many were waiting."""
    with writing(group.id):
        ours: Select[int] = select(StoredGame.id).filter_by(group_id=group.id, **({"code": code} if code else {}))
        return db.session.connection().execute(delete(Offer).where(Offer.game_id.in_(ours))).rowcount


@dataclass
class Replaced:
    games: int = 0
    refusals: list[Refusal] = field(default_factory=list)


def accept(group: Group, code: str | None, shown: str | None) -> Replaced:
    """`shown` is the form's mark. Each game takes a turn of its own, so that other phones do not wait."""
    waiting, done = heads(group, code), Replaced()
    if waiting and shown not in (None, mark(waiting)):
        if code:
            check_not_deleted(db.session.get_one(StoredGame, waiting[0].game_id))
        raise Conflict(_CHANGED)
    for head in waiting:
        try:
            with writing(group.id):
                done.games += _accept(head, marked=shown is not None)
        except Refusal as refusal:
            done.refusals.append(refusal)
    return done


def _accept(head: Head, marked: bool) -> bool:
    offer = db.session.get(Offer, head.game_id)
    if offer is None:
        return False
    stored = offer.stored
    check_not_deleted(stored)
    if (stored.stamp, offer.import_id) != (head.stamp, head.import_id) or not (
        marked or offer.revision == stored.revision
    ):
        raise Conflict(_CHANGED)
    found = _difference(offer)
    revisions.replace_whole(
        stored, token_of(offer.import_id) if offer.import_id else new_key(), found.game, found.about
    )
    db.session.delete(offer)
    return True


def token_of(import_id: int) -> str:
    """Of the revisions that take this import's versions. No form can send one like it."""
    return f"import {import_id}"
