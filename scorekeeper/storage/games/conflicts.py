"""Checks that a change was made for the game as it now stands, by someone who may make it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_

from ..db.connection import db
from ..models import PLAYING, Revision, StoredGame, new_key
from .patch import Patch


class Scorer(Enum):
    MEMBER = auto()
    TABLE = auto()
    """The phone has the card of a tournament's table. It may change the entries and the dealer."""
    READER = auto()
    """It may change nothing, as with a card for a game that the organiser has ended, or whose series is over."""
    MOVED = auto()
    """It may change nothing, since it has scanned another table's card."""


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
    covers: Sequence[str] = ()
    """The ids of earlier changes that this one stands for, since its phone no longer has them one by one."""


def ticket_for(stored: StoredGame) -> Ticket:
    """Return a ticket for a change that the server itself makes to the game as it stands."""
    return Ticket(stored.revision, new_key(), stamp=stored.stamp)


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
    check_not_repeated(stored, ticket)  # It comes first: a phone must learn that its change did arrive.
    check_current(stored, ticket)


def why_closed(scorer: Scorer) -> Refusal | None:
    if scorer is Scorer.MOVED:
        return Refusal("This phone has moved to another table. To score here, scan this table's card again.")
    return Refusal("This game is closed. Only the organiser can change it now.") if scorer is Scorer.READER else None


def check_allowed(ticket: Ticket, patch: Patch) -> None:
    """Refuse what the scorer may not change. It goes by the patch, since an undo or a copy can change anything."""
    if closed := why_closed(ticket.scorer):
        raise closed
    if ticket.scorer is Scorer.TABLE and not patch.setup.keys() <= {"first_dealer", "next_dealer"}:
        raise Refusal("A table's card is for its rounds. Only the organiser can do this.")


def check_next_round(stored: StoredGame, ticket: Ticket) -> None:
    check_not_repeated(stored, ticket)
    check_draft(stored, ticket)


def check_draft(stored: StoredGame, ticket: Ticket) -> None:
    check_current(stored, ticket)
    check_not_deleted(stored)
    if stored.state != PLAYING:
        raise GameOver


def check_current(stored: StoredGame, ticket: Ticket) -> None:
    if ticket.revision != stored.revision or ticket.stamp not in (None, stored.stamp):
        check_not_deleted(stored)
        raise Stale


def revision_of(stored: StoredGame, token: str) -> Revision | None:
    return db.session.scalar(stored.revisions.select().filter_by(token=token))


def check_not_repeated(stored: StoredGame, ticket: Ticket) -> None:
    if applied := revision_of(stored, ticket.token):
        raise Repeat(stored, applied)


def check_not_deleted(stored: StoredGame) -> None:
    if stored.deleted:
        raise Refusal("This game is deleted. Restore it to change it.")
