"""The one mechanism for changing a game: append a revision that holds a reversible patch of its facts.

Each change takes its turn, checks its ticket against the game as it then stands, and applies one of `scoring.edits`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..scoring import Game, Refusal, Round, Rules, Start, edits
from ..scoring.draft import Draft
from ..scoring.rounds import dealer_of
from . import derived
from .conflicts import Ticket, check_change, check_draft, check_next_round
from .database import db
from .games import changing
from .models import Revision, StoredGame, now
from .patch import Action, Patch

MAX_REVISIONS = 20_000


def record(stored: StoredGame, ticket: Ticket, round: Round) -> None:
    with changing(stored):
        check_next_round(stored, ticket)
        _change(stored, ticket, Action.RECORD, edits.record(stored.game, round))


def insert(stored: StoredGame, ticket: Ticket, position: int, round: Round) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.INSERT, edits.insert(game, position, round))


def correct(stored: StoredGame, ticket: Ticket, position: int, round: Round) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.EDIT, edits.correct(game, position, round))


def remove(stored: StoredGame, ticket: Ticket, position: int) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.REMOVE, edits.remove(game, position))


def set_dealer(stored: StoredGame, ticket: Ticket, dealer: int) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.DEALER, edits.set_dealer(game, dealer))


def set_rules(stored: StoredGame, ticket: Ticket, rules: Rules) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.RULES, edits.set_rules(game, rules))


def set_start(stored: StoredGame, ticket: Ticket, start: Sequence[Start]) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.START, edits.set_start(game, start))


def set_ended(stored: StoredGame, ticket: Ticket, ended: bool) -> None:
    with _revising(stored, ticket) as game:
        _change(stored, ticket, Action.END if ended else Action.REOPEN, edits.set_ended(game, ended))


def undo(stored: StoredGame, ticket: Ticket) -> Revision | None:
    """Returns the revision that was taken back, if there was one."""
    with _revising(stored, ticket) as game:
        if stored.undo is None:
            return None
        last = db.session.get_one(Revision, {"game_id": stored.id, "number": stored.undo})
        append(stored, ticket.token, Action.UNDO, last.patch.take_back(game), last.previous_undo, stored.revision + 1)
        return last


def redo(stored: StoredGame, ticket: Ticket) -> Revision | None:
    """Returns the undo that was taken back, if there was one."""
    with _revising(stored, ticket) as game:
        if stored.redo is None:
            return None
        last = db.session.get_one(Revision, {"game_id": stored.id, "number": stored.redo})
        append(stored, ticket.token, Action.REDO, last.patch.take_back(game), stored.revision + 1, last.previous_redo)
        return last


def hold_draft(stored: StoredGame, ticket: Ticket, draft: Draft | None) -> None:
    """The round in progress belongs to one revision, and makes none."""
    with changing(stored):
        check_draft(stored, ticket)
        stored.draft = draft and draft.after(stored.draft)


def latest(stored: StoredGame, most: int) -> Sequence[Revision]:
    return db.session.scalars(stored.revisions.select().order_by(Revision.number.desc()).limit(most)).all()


@contextmanager
def _revising(stored: StoredGame, ticket: Ticket) -> Iterator[Game]:
    with changing(stored):
        check_change(stored, ticket)
        yield stored.game


def _change(stored: StoredGame, ticket: Ticket, action: Action, game: Game) -> None:
    if game != stored.game:
        append(stored, ticket.token, action, game, undo=stored.revision + 1, redo=None)


def append(stored: StoredGame, token: str, action: Action, game: Game, undo: int | None, redo: int | None) -> None:
    """Inside the caller's transaction. `undo` and `redo` are the revisions that those will take back next."""
    if stored.revision >= MAX_REVISIONS:
        raise Refusal("A game takes at most %(most)s changes. Start a new one from these totals.", most=MAX_REVISIONS)
    patch = Patch.between(stored.game, game)
    stored.revision += 1
    stored.revisions.add(
        Revision(
            number=stored.revision,
            token=token,
            action=action,
            patch=patch,
            previous_undo=stored.undo,
            previous_redo=stored.redo,
        )
    )
    stored.game, stored.undo, stored.redo, stored.changed_at = game, undo, redo, now()
    if not _draft_outlives(action, patch, game):
        stored.draft = None
    derived.refresh(stored)


def _draft_outlives(action: Action, patch: Patch, game: Game) -> bool:
    """The round in progress goes on through a correction or an adjustment, but not into another deal."""
    if action in (Action.RECORD, Action.UNDO, Action.REDO) and patch.position + len(patch.new) == len(game.rounds):
        return not patch.growth or all(dealer_of(each) is None for each in patch.old + patch.new)
    return action is not Action.IMPORT
