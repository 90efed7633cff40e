"""Another version of a game, from a file or a joined group: how it differs, and the choice to keep ours or take it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, insert, select, true
from sqlalchemy.orm import selectinload, undefer

from scorekeeper import gamefile
from scorekeeper.gamefile import PhoneIds, Record
from scorekeeper.scoring import Game, Refusal
from scorekeeper.scoring.edits import bare_game
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.plain_data import game_facts, game_from
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import bare

from .. import turns
from ..db.connection import db
from ..games import continuations, games, metadata, revisions
from ..games.change_kinds import TakeFile, Undo
from ..games.changes import Prepared
from ..games.conflicts import Conflict, Repeat, Stale, Ticket, check_not_deleted, revision_of, ticket_for
from ..games.metadata import Metadata
from ..games.patch import Patch
from ..models import Group, Import, Replacement, StoredGame, new_key, short_hash
from ..players import Roster

MOST_SEARCHED = 500
"""Revisions that are searched for a round that was taken off the sheet."""
_CHANGED = N_("A game or its file has changed since this was asked, so it was not replaced. Compare them again.")


@dataclass(frozen=True)
class Difference:
    stored: StoredGame
    game: Game
    """The file's version, under the names that it would have here."""
    patch: Patch
    metadata: Metadata
    phone: PhoneIds | None

    def __bool__(self) -> bool:
        return bool(self.patch or self.metadata)


def difference(stored: StoredGame, record: Record, roster: Roster | None = None) -> Difference:
    """Compare a game with a file's version, in everything but the time of its last change."""
    values = metadata.differing(stored, record, roster or Roster(stored.group, stored.example))
    game = replace(record.whole_game, players=tuple(values.get("players", stored.names)))
    return Difference(stored, game, Patch.between(_normalised(stored.game), _normalised(game)), values, record.phone)


def only_goes_on(found: Difference) -> bool:
    """Return whether the file's version is ours with more rounds or an ending, as a phone's own file is.

    A round that was once taken off our sheet does not count, since the file may be older than that.
    """
    added, ours = [], list(found.patch.old)
    for round in found.patch.new:
        if ours and round == ours[0]:
            ours.pop(0)
        else:
            added.append(round)
    ending = {key for key in ("ended", "highest_wins") if not getattr(found.stored.game, key)}
    if (
        ours
        or not (added or "ended" in found.patch.setup)
        or found.metadata
        or not found.patch.setup.keys() <= {"next_dealer", *ending}
    ):
        return False
    latest = revisions.latest(found.stored, MOST_SEARCHED)
    removed = {bare(round) for each in latest for round in each.patch.old}
    return len(latest) == min(found.stored.revision, MOST_SEARCHED) and removed.isdisjoint(added)


def _normalised(game: Game) -> Game:
    """Return the game as storage would write it. A file may spell out more, such as an empty talon."""
    winners = replay_valid(game).winners if game.is_result else ()
    chosen = None if game.dealer == game.dealer_at(len(game.rounds)) else game.next_dealer
    return game_from(game_facts(replace(bare_game(game), next_dealer=chosen, winners=winners)), game.players)


def _difference(replacement: Replacement) -> Difference:
    return difference(replacement.stored, gamefile.loads(replacement.file)[0])


def row(stored: StoredGame, record: Record, import_id: int | None = None) -> dict[str, Any]:
    """Return the values of a `Replacement` of this game, for `offer`."""
    return {"game_id": stored.id, "file": gamefile.dumps([record]), "import_id": import_id, "revision": stored.revision}


def offer(rows: Sequence[dict[str, Any]], settled: set[int]) -> None:
    """Store these versions, and drop the earlier ones of the `settled` games. The caller commits."""
    outdated = list(settled.intersection(db.session.scalars(select(Replacement.game_id))))
    for first in range(0, len(outdated), 500):
        db.session.execute(delete(Replacement).where(Replacement.game_id.in_(outdated[first : first + 500])))
    if rows:
        db.session.execute(insert(Replacement), rows)


Waiting = Row[int, str, str, int | None]


def waiting_in(group: Group, code: str | None = None) -> Sequence[Waiting]:
    """Return the versions that wait for the choice: of all games that are not deleted, or of the one with this `code`.

    One choice settles all of a game's parts, since each starts from the totals of the one before.
    """
    query = select(Replacement.game_id, StoredGame.code, StoredGame.stamp, Replacement.import_id)
    query = query.join(Replacement.stored).where(StoredGame.group_id == group.id, _asked_about(code))
    return db.session.execute(query.order_by(Replacement.game_id)).all()


def _asked_about(code: str | None) -> ColumnElement[bool]:
    if not code:
        return ~StoredGame.deleted
    stored = games.by_code(code)
    return StoredGame.id.in_([part.id for part in continuations.parts(stored)] if stored else [])


def fingerprint(some: Sequence[Waiting]) -> str:
    """Return a hash of these games' versions. A form carries it, to name the versions that its page showed."""
    return short_hash(repr([tuple(each) for each in some]))


def differences(some: Sequence[Waiting]) -> list[Difference]:
    query = (
        select(Replacement)
        .where(Replacement.game_id.in_([each.game_id for each in some]))
        .order_by(Replacement.game_id)
    )
    query = query.options(undefer(Replacement.file), selectinload(Replacement.stored).selectinload(StoredGame.seats))
    return [_difference(replacement) for replacement in db.session.scalars(query)]


def decline(group: Group, code: str | None) -> int:
    """Keep our version of one game, or with no `code` of all. Return how many were waiting."""
    with turns.in_group(group) as group:
        ours = select(StoredGame.id).where(StoredGame.group_id == group.id, _asked_about(code) if code else true())
        return db.session.connection().execute(delete(Replacement).where(Replacement.game_id.in_(ours))).rowcount


@dataclass
class Replaced:
    games: int = 0
    refusals: list[Refusal] = field(default_factory=list)


def accept(group: Group, code: str | None, shown: str) -> Replaced:
    """Take the file's version of one game, or with no `code` of all. `shown` is the form's fingerprint.

    Each part has a transaction of its own, so that other phones do not wait.
    """
    waiting, done = waiting_in(group, code), Replaced()
    if waiting and shown != fingerprint(waiting):
        if code:
            check_not_deleted(db.session.get_one(StoredGame, waiting[0].game_id))
        raise Conflict(_CHANGED)
    left = {each.game_id: each for each in waiting}
    for each in waiting:
        if each.game_id in left and (stored := db.session.get(StoredGame, each.game_id)):
            try:
                done.games += _accept([left.pop(part.id) for part in continuations.parts(stored) if part.id in left])
            except Refusal as refusal:
                done.refusals.append(refusal)
    return done


def _accept(parts: Sequence[Waiting]) -> bool:
    """Take the versions of one game's parts, the earliest first."""
    found = {each: offered for each in parts if (offered := db.session.get(Replacement, each.game_id))}
    for each, offered in found.items():
        check_not_deleted(offered.stored)
        if (offered.stored.stamp, offered.import_id) != (each.stamp, each.import_id):
            raise Conflict(_CHANGED)
    try:
        taken = [_take(offered, _difference(offered)) for offered in found.values()]
    except Stale:
        raise Conflict(_CHANGED) from None
    return any(taken)


def accept_if_it_goes_on(game_id: int) -> int:
    """Take the version of a game that waits, if it only goes on from ours. Return how many parts were taken.

    An ending alone may be one that was taken back here, so it needs a later part that follows it.
    """
    replacement = db.session.get(Replacement, game_id)
    if replacement is None or replacement.stored.deleted:
        return 0
    found, later = _difference(replacement), continuations.successor(replacement.stored)
    with suppress(Refusal):  # It goes on waiting, for the choice.
        if (not found or (only_goes_on(found) and (found.patch.new or later))) and _take(replacement, found):
            # The later part may have differed only in its starting totals.
            return 1 + (accept_if_it_goes_on(later.id) if later else 0)
    return 0


def accept_if_it_is_unchanged(game_id: int) -> bool:
    """Take the version of a game that waits, unless the game has changed since it was offered."""
    replacement = db.session.get(Replacement, game_id)
    if replacement is None or replacement.stored.deleted or replacement.revision != replacement.stored.revision:
        return False
    with suppress(Refusal):  # It goes on waiting, for the choice.
        return _take(replacement, _difference(replacement))
    return False


def _take(replacement: Replacement, found: Difference) -> bool:
    """Return False if another request has taken this version, or dropped it."""
    stored, import_id = found.stored, replacement.import_id
    ticket = Ticket(stored.revision, token_of(import_id) if import_id else new_key(), stamp=stored.stamp)
    offered = delete(Replacement).filter_by(game_id=stored.id, import_id=import_id)
    with suppress(Repeat, *turns.REMOVALS):
        prepared = Prepared(stored, TakeFile(ticket, found.game, found.metadata, found.phone, import_id))
        with turns.changing(stored):
            if db.session.connection().execute(offered).rowcount:
                prepared.write()
                return True
    return False


def put_back(job: Import, game_id: int) -> None:
    """Undo this import's replacement of a game, and count that in its report, unless it would lose a later change."""
    stored = db.session.get(StoredGame, game_id)
    made = stored and revision_of(stored, token_of(job.id))
    if not stored or not made or stored.undo != made.number or stored.draft:
        return
    if metadata.matches(stored, made.patch.setup[metadata.PATCH_KEY][1]):
        prepared = Prepared(stored, Undo(ticket_for(stored)))
        with turns.changing(job):
            prepared.write()
            stored.covered = ()  # The phone whose file it was must send those rounds after all.
            job.report = replace(job.report, back=job.report.back + 1)


def token_of(import_id: int) -> str:
    """Return the token of the revisions that take this import's versions. No form can send one like it."""
    return f"import {import_id}"
