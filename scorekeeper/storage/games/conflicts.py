"""Checks that a form was made for the game as it now stands, and finds what other phones changed meanwhile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...scoring import Adjustment, Redeal, Refusal, Round
from ...scoring.refusal import N_
from ...scoring.rounds import contract, without_trail
from ..db.connection import db
from ..models import PLAYING, Revision, StoredGame

MOST_MISSED = 500
"""A form that has missed more changes than this is not traced through them."""


@dataclass(frozen=True)
class Ticket:
    """What a form carries: the revision it was made from, if it names one, and a token that its repeats share."""

    revision: int | None
    token: str
    queued: bool = False
    """Its round comes from a phone's queue, and is stale only if another round has been recorded in its place."""
    made_at: int | None = None
    """When the change was made on a phone, if it had to wait there."""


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
    if ticket.revision != stored.revision:
        raise Stale


def check_next_round(stored: StoredGame, ticket: Ticket, round: Round | None = None) -> None:
    # The ticket comes first: a phone must learn that its queued round did arrive, whatever has happened since.
    check_not_repeated(stored, ticket)
    if ticket.revision != stored.revision:
        # One from a later revision means that a backup was restored, and the rounds before it are missing.
        waits = ticket.queued and ticket.revision is not None and ticket.revision < stored.revision
        if not waits or (round and missed_changes(stored, ticket, round).rival is not None):
            raise Stale
    check_not_deleted(stored)
    _check_not_over(stored)


def check_draft(stored: StoredGame, ticket: Ticket) -> None:
    if ticket.revision != stored.revision:
        raise Stale
    _check_not_over(stored)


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
    """Return the round without what two phones may differ in for the same deal: its dealer and its corrections."""
    return without_trail(round if isinstance(round, Adjustment) else replace(round, dealer=0))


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


def deals_added(revisions: Sequence[Revision], length: int) -> Iterator[int]:
    """Yield how many rounds each revision added at the sheet's end, or below zero took from it.

    `revisions` are a game's latest, the newest first, and `length` is its number of entries now.
    """
    for patch in (each.patch for each in revisions):
        at_the_end = patch.position + len(patch.new) == length
        yield at_the_end * (_deals(patch.new) - _deals(patch.old))
        length -= patch.growth


def _deals(rounds: Sequence[Round]) -> int:
    return sum(contract(round) is not None for round in rounds)
