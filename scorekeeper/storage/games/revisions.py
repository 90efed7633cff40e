"""A game's log. Each revision holds a reversible patch, and says what Undo and Redo took back before it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...gamefile import Record
from ...scoring import Game, Refusal, Sheet, next_game
from ...scoring.continuation import carried_again
from ...scoring.engine import replay_valid
from ...scoring.refusal import N_, Text
from ...scoring.rounds import dealer_of
from .. import turns
from ..db.connection import db
from ..models import CONTINUED, Revision, StoredGame, new_key, now
from . import continuations, derived, entry_ids, games, metadata
from .conflicts import Ticket, check_allowed, check_change, revision_of
from .patch import Action, Patch

MAX_REVISIONS = 20_000
_GOES_ON = N_("This game has gone on with other players. To go on with it here, undo the later rounds, and reopen it.")


def latest(stored: StoredGame, most: int) -> Sequence[Revision]:
    """Return the latest revisions, the newest first. None is newer than `stored` as it was loaded."""
    query = stored.revisions.select().where(Revision.number <= stored.revision)
    return db.session.scalars(query.order_by(Revision.number.desc()).limit(most)).all()


def correct_result(stored: StoredGame, ticket: Ticket, record: Record) -> None:
    """Replace a past result. It makes a revision, so that a stale form is noticed.

    It has no undo, since a patch holds no names, date or note.
    """
    with turns.changing(stored):
        check_change(stored, ticket)
        game = replace(record.game, rules=stored.game.rules)
        stored.move_start(games.start_time(record))
        stored.day_only, stored.note = record.day_only, record.note
        games.reseat(stored, record.game.players)
        append(stored, ticket, Action.RESULT, game, undo=None, redo=None)
        derived.refresh_parts(stored)


def take_back(stored: StoredGame, ticket: Ticket, action: Action, last: Revision) -> Revision:
    """Undo the revision `last`, or redo by taking back the undo `last`. The caller commits."""
    made = stored.revision + 1
    undo, redo = (last.previous_undo, made) if action is Action.UNDO else (made, last.previous_redo)
    game = last.patch.take_back(stored.game)
    if metadata.PATCH_KEY in last.patch.setup:
        return _replace_with(stored, ticket, action, game, last.patch.setup[metadata.PATCH_KEY][0], undo, redo)
    return revise(stored, ticket, action, game, undo, redo)


def replace_whole(stored: StoredGame, token: str, game: Game, values: metadata.Metadata) -> None:
    """Replace the game with a file's version. The caller commits."""
    game, ticket = entry_ids.matched(game, stored.game, new_key()), Ticket(stored.revision, token)
    _replace_with(stored, ticket, Action.IMPORT, game, values, undo=stored.revision + 1, redo=None)


def why_not_pairs(stored: StoredGame) -> Refusal | None:
    """Return why a game cannot become one of pairs. It must be over, so that no phone has a round waiting for it."""
    if stored.game.pairs:
        return Refusal("This game is in pairs already.")
    if len(stored.seats) != 2 or stored.playing or len(continuations.parts(stored)) > 1:
        return Refusal("Only a finished game for two, which kept its players, can become a game in pairs.")
    return None


def make_pairs(stored: StoredGame, ticket: Ticket, names: Sequence[str]) -> None:
    """Give each of a game's two totals to two people."""
    with turns.changing(stored):
        check_change(stored, ticket)
        if refusal := why_not_pairs(stored):
            raise refusal
        game = next_game.in_pairs(stored.game, names)
        _replace_with(stored, ticket, Action.PAIRS, game, {"players": list(names)}, undo=stored.revision + 1, redo=None)


def put_back(stored: StoredGame, token: str) -> bool:
    """Undo the revision with this token, unless that would lose a later change. The caller commits."""
    made = revision_of(stored, token)
    if made is None or stored.undo != made.number or stored.draft:
        return False
    if not metadata.matches(stored, made.patch.setup[metadata.PATCH_KEY][1]):
        return False
    take_back(stored, Ticket(stored.revision, new_key()), Action.UNDO, made)
    return True


def _replace_with(
    stored: StoredGame,
    ticket: Ticket,
    action: Action,
    game: Game,
    values: metadata.Metadata,
    undo: int | None,
    redo: int | None,
) -> Revision:
    """Replace the facts and the metadata. Later parts are not corrected, since the file has those too."""
    changed = metadata.apply(stored, values)
    revision = append(stored, ticket, action, game, undo, redo, more_setup={metadata.PATCH_KEY: changed})
    stored.draft = None
    derived.refresh_parts(stored)
    return revision


def revise(
    stored: StoredGame, ticket: Ticket, action: Action, game: Game, undo: int | None, redo: int | None
) -> Revision:
    """As `append`, and carry the change into the game's later parts."""
    if stored.state == CONTINUED:
        _update_later_parts(stored, replay_valid(game))
    revision = append(stored, ticket, action, game, undo, redo)
    if stored.state == CONTINUED:
        derived.refresh_parts(stored)
    return revision


def _update_later_parts(stored: StoredGame, after: Sheet) -> None:
    """Carry a correction of one part into the starting totals of each later one. Their Undo skips it."""
    before = stored.replay()
    for part in list(continuations.walk(stored, continuations.later)):
        if after.winners or not after.game.ended:
            raise Refusal(_GOES_ON)
        try:
            game = carried_again(part.game, part.carried_seats or (), before, after)
        except Refusal as refusal:
            raise refusal.within(Text("the later part")) from None
        before, after = part.replay(), replay_valid(game)
        if game != part.game:
            append(part, Ticket(part.revision, new_key()), Action.CARRY, game, part.undo, part.redo)


def append(
    stored: StoredGame,
    ticket: Ticket,
    action: Action,
    game: Game,
    undo: int | None,
    redo: int | None,
    more_setup: dict[str, list[Any]] | None = None,
) -> Revision:
    """Append a revision that makes the game `game`. The caller commits.

    `undo` and `redo` are the revisions that Undo and Redo will take back next.
    """
    if stored.revision >= MAX_REVISIONS:
        raise Refusal("A game takes at most %(most)s changes. Start a new one from these totals.", most=MAX_REVISIONS)
    if len({round.id for round in game.rounds}) < len(game.rounds):
        raise Refusal("That round is on the sheet already.")
    patch = Patch.between(stored.game, game)
    patch = replace(patch, setup=patch.setup | (more_setup or {}))
    check_allowed(ticket, patch)
    stored.revision, stored.import_id = stored.revision + 1, None
    revision = Revision(
        number=stored.revision,
        token=ticket.token,
        made_at=ticket.made_at or now(),
        action=action,
        patch=patch,
        previous_undo=stored.undo,
        previous_redo=stored.redo,
    )
    stored.revisions.add(revision)
    stored.game, stored.undo, stored.redo = game, undo, redo
    stored.changed_at = max(revision.made_at, min(stored.changed_at, now()))
    if _is_play(revision):
        stored.played_at = max(revision.made_at, min(stored.played_at, now()))
    if not _draft_outlives(action, patch, game):
        stored.draft = None
    derived.refresh(stored)
    return revision


def _is_play(revision: Revision) -> bool:
    """Return whether a round was played. An adjustment is a correction, and so is a round entered again after Undo."""
    is_new = revision.action is Action.RECORD and revision.previous_redo is None
    return is_new and any(dealer_of(each) is not None for each in revision.patch.new)


def _draft_outlives(action: Action, patch: Patch, game: Game) -> bool:
    """Return whether the round in progress survives a change: a correction does not end it, a deal does."""
    dealing = (Action.RECORD, Action.UNDO, Action.REDO, Action.COPY)
    if action in dealing and patch.position + len(patch.new) == len(game.rounds):
        return not patch.growth or all(dealer_of(each) is None for each in patch.old + patch.new)
    return True
