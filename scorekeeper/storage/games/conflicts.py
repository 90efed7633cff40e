"""Checks that a change was made for the game as it now stands, and finds what a plain form has missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from ...scoring import Adjustment, Redeal, Refusal, Round
from ...scoring.refusal import N_
from ...scoring.rounds import bare, contract
from ..db.connection import db
from ..models import PLAYING, Revision, StoredGame
from .patch import Patch

MOST_MISSED = 500
"""A form that has missed more changes than this is not traced through them."""


class Scorer(Enum):
    MEMBER = auto()
    TABLE = auto()
    """The phone has the card of a tournament's table. It may change the entries and the dealer."""
    READER = auto()
    """It may change nothing, as with a card for a game that the organiser has ended, or whose series is over."""


@dataclass(frozen=True)
class Ticket:
    """What a change carries: the revision it was made from, if it names one, and a token that its repeats share."""

    revision: int | None
    token: str
    made_at: int | None = None
    """When the change was made on a phone, if it had to wait there."""
    stamp: str | None = None
    """The game's stamp as its maker saw it. After a restore, a revision's number alone can name another game."""
    scorer: Scorer = Scorer.MEMBER


class Repeat(Exception):
    """This very form has been applied already."""

    def __init__(self, stored: StoredGame, revision: Revision) -> None:
        super().__init__(stored.code)
        self.stored, self.revision = stored, revision


class Conflict(Refusal):
    """The form may be right, but the game is no longer the one it was made for."""


class Stale(Conflict):
    """The game has changed since the form was made."""

    def __init__(self) -> None:
        super().__init__(N_("The game changed on another phone, so this was not done. Check it and try again."))


class GameOver(Conflict):
    def __init__(self) -> None:
        super().__init__(N_("This game is over, so your round was not saved."))


class Clash(Conflict):
    """Another phone has entered a different bid or marriage for the round in progress."""

    def __init__(self) -> None:
        super().__init__(N_("Another phone has entered this round differently."))


def check_change(stored: StoredGame, ticket: Ticket) -> None:
    check_not_deleted(stored)
    check_not_repeated(stored, ticket)
    _check_current(stored, ticket)


def check_allowed(ticket: Ticket, patch: Patch) -> None:
    """Refuse what the scorer may not change. It goes by the patch, since an undo or a copy can change anything."""
    if ticket.scorer is Scorer.READER:
        raise Refusal("This game is closed. Only the organiser can change it now.")
    if ticket.scorer is Scorer.TABLE and not patch.setup.keys() <= {"first_dealer", "next_dealer"}:
        raise Refusal("A table's card is for its rounds. Only the organiser can do this.")


def check_next_round(stored: StoredGame, ticket: Ticket) -> None:
    # The ticket comes first: a phone must learn that its round did arrive, whatever has happened since.
    check_not_repeated(stored, ticket)
    _check_current(stored, ticket)
    check_not_deleted(stored)
    _check_not_over(stored)


def check_draft(stored: StoredGame, ticket: Ticket) -> None:
    _check_current(stored, ticket)
    _check_not_over(stored)


def _check_current(stored: StoredGame, ticket: Ticket) -> None:
    if ticket.revision != stored.revision or ticket.stamp not in (None, stored.stamp):
        raise Stale


def revision_of(stored: StoredGame, token: str) -> Revision | None:
    return db.session.scalar(stored.revisions.select().filter_by(token=token))


def check_not_repeated(stored: StoredGame, ticket: Ticket) -> None:
    if applied := revision_of(stored, ticket.token):
        raise Repeat(stored, applied)


def check_not_deleted(stored: StoredGame) -> None:
    if stored.deleted:
        raise Refusal("This game is deleted. Restore it to change it.")


def _check_not_over(stored: StoredGame) -> None:
    if stored.state != PLAYING:
        raise GameOver


@dataclass(frozen=True)
class MissedChanges:
    """What happened to a game while the next round was being entered in a form."""

    changes: Sequence[Revision]
    """The latest revisions, less the one that recorded `rival`."""
    rival: int | None
    """The position of a round recorded meanwhile, which may be the same round."""
    settles: int
    """The last revision that the scorer's answer covers. A later round is asked only about later revisions."""
    same: bool
    """The round at `rival` equals the form's."""


def _too_old(stored: StoredGame, ticket: Ticket) -> bool:
    return ticket.revision is not None and stored.revision - ticket.revision > MOST_MISSED


def _missed(stored: StoredGame, ticket: Ticket) -> Sequence[Revision]:
    """Return the revisions since the form's, the oldest first. A form that names none cannot be placed, so none."""
    return [] if ticket.revision is None else _since(stored, ticket.revision)


def _since(stored: StoredGame, number: int) -> Sequence[Revision]:
    query = stored.revisions.select().where(Revision.number > number, Revision.number <= stored.revision)
    return db.session.scalars(query.order_by(Revision.number)).all()


def missed_changes(stored: StoredGame, ticket: Ticket, mine: Round | None) -> MissedChanges:
    """Work out what the form has missed. `mine` is its round, or None if that cannot be read."""

    def competes(theirs: Round) -> bool:
        # A redeal and the round that follows it both belong on the sheet, so neither is offered in the other's place.
        return isinstance(theirs, Redeal) if isinstance(mine, Redeal) else contract(theirs) is not None

    rounds = stored.game.rounds
    if _too_old(stored, ticket):
        # The scorer is asked about the last round, and it is never taken for theirs.
        last = next((at for at in reversed(range(len(rounds))) if competes(rounds[at])), None)
        return MissedChanges(_since(stored, stored.revision - 5), last, stored.revision, same=False)
    missed = _missed(stored, ticket)
    end = len(rounds) - sum(each.patch.growth for each in missed)
    added = []
    for each in missed:
        patch = each.patch
        # A last round that was undone and entered again is still the one before ours, so that moves nothing.
        if patch.position + len(patch.old) < end:
            end += patch.growth
        elif patch.position + len(patch.new) > end and any(map(competes, patch.new)):
            added.append(each.number)
    rival = next((at for at in range(end, len(rounds)) if competes(rounds[at])), None)
    own = -1 if ticket.revision is None else ticket.revision
    settles = added[0] if added and rival is not None else own
    others = [each for each in missed if each.number != settles]
    same = rival is not None and mine is not None and _as_typed(rounds[rival]) == _as_typed(mine)
    return MissedChanges(others[-5:], rival, settles, same)


def _as_typed(round: Round) -> Round:
    """Return the round without what two phones may differ in for the same deal: its dealer, id and corrections."""
    return bare(round if isinstance(round, Adjustment) else replace(round, dealer=0))


def moved(stored: StoredGame, ticket: Ticket, position: int) -> tuple[int, bool]:
    """Return where the form's entry at `position` is now, and whether it was removed. If unknown, it was."""
    if _too_old(stored, ticket):
        return position, True
    removed = False
    for patch in (each.patch for each in _missed(stored, ticket)):
        if patch.position + len(patch.old) <= position:
            position += patch.growth
        elif patch.position <= position and patch.growth:
            position, removed = patch.position, True
    return position, removed
