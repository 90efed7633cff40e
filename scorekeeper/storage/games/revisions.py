"""Changing a game's facts. Each change appends a revision that holds a reversible patch.

It takes the write lock, checks its form's ticket against the game as it then stands, and applies one of
`scoring.edits`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ...gamefile import Link, Record
from ...scoring import Game, Played, Refusal, Round, Rules, Sheet, Start, edits
from ...scoring.continuation import Place, carried_again, continued
from ...scoring.draft import Draft, Seen, clashes, merged, overlooks
from ...scoring.engine import replay_valid
from ...scoring.refusal import N_, Text
from ...scoring.rounds import dealer_of
from ..db.connection import db, writing
from ..models import CONTINUED, ENDED, PLAYING, Revision, StoredGame, new_key, now
from . import continuations, derived, games, metadata
from .conflicts import (
    Clash,
    Ticket,
    check_change,
    check_draft,
    check_next_round,
    check_not_deleted,
    check_not_repeated,
    moved,
    revision_of,
)
from .patch import Action, Patch

MAX_REVISIONS = 20_000
_GOES_ON = N_("This game has gone on with other players. To reopen or finish it here, delete the later part first.")


@dataclass(frozen=True)
class Change:
    """What a revision did, and how it left its game. Unlike the models, it stays as it is after the commit."""

    code: str
    revision: int
    action: Action
    patch: Patch
    game: Game
    state: str


def record(
    stored: StoredGame, ticket: Ticket, round: Round, late: bool = False, seen: Seen | None = None
) -> Change | None:
    with writing(stored.group_id):
        check_next_round(stored, ticket, round)
        theirs = stored.current_draft
        if theirs and seen is not None and isinstance(round, Played) and overlooks(round, theirs, seen):
            raise Clash
        return _change(stored, ticket, Action.RECORD, edits.record(stored.game, round, late))


def withdraw(stored: StoredGame, ticket: Ticket, token: str) -> None:
    """Take back the round that was sent with `token`, if it ever arrived and nobody has corrected it."""
    with writing(stored.group_id):
        check_not_repeated(stored, ticket)
        made = revision_of(stored, token)
        if made is None or made.action is not Action.RECORD:
            return
        check_not_deleted(stored)
        position, removed = moved(stored, Ticket(made.number, token), made.patch.position)
        if stored.undo == made.number:
            _undo(stored, ticket, made)
        elif not removed and stored.game.rounds[position] == made.patch.new[0]:
            _change(stored, ticket, Action.REMOVE, edits.remove(stored.game, position))


def insert(stored: StoredGame, ticket: Ticket, position: int, round: Round) -> Change | None:
    with _revising(stored, ticket) as game:
        return _change(stored, ticket, Action.INSERT, edits.insert(game, position, round))


def correct(stored: StoredGame, ticket: Ticket, position: int, round: Round) -> Change | None:
    with _revising(stored, ticket) as game:
        return _change(stored, ticket, Action.EDIT, edits.correct(game, position, round))


def remove(stored: StoredGame, ticket: Ticket, position: int) -> Change | None:
    with _revising(stored, ticket) as game:
        return _change(stored, ticket, Action.REMOVE, edits.remove(game, position))


def set_dealer(stored: StoredGame, ticket: Ticket, dealer: int) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.DEALER, edits.set_dealer(game, dealer))


def set_rules(stored: StoredGame, ticket: Ticket, rules: Rules) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.RULES, edits.set_rules(game, rules))


def set_start(stored: StoredGame, ticket: Ticket, start: Sequence[Start]) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.START, edits.set_start(game, start))


def end(stored: StoredGame, ticket: Ticket, highest_wins: bool) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.END, edits.end(game, highest_wins))


def reopen(stored: StoredGame, ticket: Ticket) -> bool:
    """Reopen an ended game. A later part with no rounds was a slip, and is deleted. Return whether there was one."""
    with _revising(stored, ticket) as game:
        if (later := continuations.later(stored)) and later.state in (PLAYING, ENDED) and not later.game.rounds:
            later.deleted, stored.state = True, ENDED
        _change(stored, ticket, Action.REOPEN, edits.reopen(game))
        return later is not None


def continue_with(stored: StoredGame, ticket: Ticket, places: Sequence[Place]) -> StoredGame:
    """End this game, and start the part that goes on from it."""
    with _revising(stored, ticket) as game:
        if not stored.playing:
            raise Refusal("Only a game in progress can go on with other players.")
        link = Link(id=stored.uid, seats=tuple(place.seat for place in places))
        later = Record(game=continued(stored.replay(), places), title=stored.title, continues=link)
        created = games.create(stored.group, later, ticket.token)
        append(stored, ticket.token, Action.CONTINUE, edits.end(game), undo=None, redo=None)
        return created


def correct_result(stored: StoredGame, ticket: Ticket, record: Record) -> None:
    """Replace a past result. It makes a revision, so that a stale form is noticed.

    It has no undo, since a patch holds no names, date or note.
    """
    with _revising(stored, ticket) as game:
        stored.started_at, stored.day_only, stored.note = games.start_time(record), record.day_only, record.note
        games.reseat(stored, record.game.players)
        game = replace(record.game, rules=game.rules)
        append(stored, ticket.token, Action.RESULT, game, undo=None, redo=None)
        derived.rescore(stored)


def undo(stored: StoredGame, ticket: Ticket) -> Revision | None:
    """Take back the last change. Return the revision that was taken back, if there was one."""
    with _revising(stored, ticket):
        if stored.undo is None:
            return None
        last = db.session.get_one(Revision, {"game_id": stored.id, "number": stored.undo})
        _undo(stored, ticket, last)
        return last


def _undo(stored: StoredGame, ticket: Ticket, last: Revision) -> None:
    _take_back(stored, ticket, Action.UNDO, last.patch, last.previous_undo, stored.revision + 1)


def _take_back(
    stored: StoredGame, ticket: Ticket, action: Action, patch: Patch, undo: int | None, redo: int | None
) -> None:
    game = patch.take_back(stored.game)
    if metadata.PATCH_KEY in patch.setup:
        _replace_with(stored, ticket.token, action, game, patch.setup[metadata.PATCH_KEY][0], undo, redo)
    else:
        _revise(stored, ticket, action, game, undo, redo)


def replace_whole(stored: StoredGame, token: str, game: Game, values: metadata.Metadata) -> None:
    """Replace the game with a file's version. The caller commits."""
    _replace_with(stored, token, Action.IMPORT, game, values, undo=stored.revision + 1, redo=None)


def put_back(stored: StoredGame, token: str) -> bool:
    """Undo the revision with this token, unless that would lose a later change. The caller commits."""
    made = revision_of(stored, token)
    if made is None or stored.undo != made.number or stored.draft:
        return False
    if not metadata.matches(stored, made.patch.setup[metadata.PATCH_KEY][1]):
        return False
    _undo(stored, Ticket(stored.revision, new_key()), made)
    return True


def _replace_with(
    stored: StoredGame,
    token: str,
    action: Action,
    game: Game,
    values: metadata.Metadata,
    undo: int | None,
    redo: int | None,
) -> None:
    """Replace the facts and the metadata. Later parts are not corrected, since the file has those too."""
    changed = metadata.apply(stored, values)
    append(stored, token, action, game, undo, redo, more_setup={metadata.PATCH_KEY: changed})
    stored.draft = None
    derived.rescore(stored)
    derived.refresh_parts(stored)


def redo(stored: StoredGame, ticket: Ticket) -> Revision | None:
    """Take back the last undo. Return that undo's revision, if there was one."""
    with _revising(stored, ticket):
        if stored.redo is None:
            return None
        last = db.session.get_one(Revision, {"game_id": stored.id, "number": stored.redo})
        _take_back(stored, ticket, Action.REDO, last.patch, stored.revision + 1, last.previous_redo)
        return last


def hold_draft(stored: StoredGame, ticket: Ticket, draft: Draft | None, seen: Seen | None = None) -> None:
    """Store the round in progress, merged with what other phones entered since `seen`. It makes no revision."""
    with writing(stored.group_id):
        check_draft(stored, ticket)
        if seen is not None and (theirs := stored.current_draft):
            if clashes(draft, theirs, seen):
                raise Clash
            draft = draft and merged(draft, theirs, seen)
        stored.draft, stored.import_id = draft and draft.after(stored.draft), None


def latest(stored: StoredGame, most: int) -> Sequence[Revision]:
    return db.session.scalars(stored.revisions.select().order_by(Revision.number.desc()).limit(most)).all()


@contextmanager
def _revising(stored: StoredGame, ticket: Ticket) -> Iterator[Game]:
    with writing(stored.group_id):
        check_change(stored, ticket)
        yield stored.game


def _change(stored: StoredGame, ticket: Ticket, action: Action, game: Game) -> Change | None:
    """Append a revision that Undo can take back, unless `game` is unchanged."""
    if game == stored.game:
        return None
    revision = _revise(stored, ticket, action, game, undo=stored.revision + 1, redo=None)
    return Change(stored.code, revision.number, action, revision.patch, game, stored.state)


def _revise(
    stored: StoredGame, ticket: Ticket, action: Action, game: Game, undo: int | None, redo: int | None
) -> Revision:
    if stored.state == CONTINUED:
        _update_later_parts(stored, replay_valid(game))
    revision = append(stored, ticket.token, action, game, undo, redo, ticket.made_at)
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
            append(part, new_key(), Action.CARRY, game, part.undo, part.redo)


def append(
    stored: StoredGame,
    token: str,
    action: Action,
    game: Game,
    undo: int | None,
    redo: int | None,
    made_at: int | None = None,
    more_setup: dict[str, list[Any]] | None = None,
) -> Revision:
    """Append a revision that makes the game `game`. The caller commits.

    `undo` and `redo` are the revisions that Undo and Redo will take back next.
    """
    if stored.revision >= MAX_REVISIONS:
        raise Refusal("A game takes at most %(most)s changes. Start a new one from these totals.", most=MAX_REVISIONS)
    patch = Patch.between(stored.game, game)
    stored.revision, stored.import_id = stored.revision + 1, None
    revision = Revision(
        number=stored.revision,
        token=token,
        made_at=made_at or now(),
        action=action,
        patch=replace(patch, setup=patch.setup | (more_setup or {})),
        previous_undo=stored.undo,
        previous_redo=stored.redo,
    )
    stored.revisions.add(revision)
    stored.game, stored.undo, stored.redo = game, undo, redo
    stored.changed_at = max(revision.made_at, min(stored.changed_at, now()))
    if not _draft_outlives(action, patch, game):
        stored.draft = None
    derived.refresh(stored)
    return revision


def _draft_outlives(action: Action, patch: Patch, game: Game) -> bool:
    """Return whether the round in progress survives a change: a correction does not end it, a deal does."""
    if action in (Action.RECORD, Action.UNDO, Action.REDO) and patch.position + len(patch.new) == len(game.rounds):
        return not patch.growth or all(dealer_of(each) is None for each in patch.old + patch.new)
    return True
