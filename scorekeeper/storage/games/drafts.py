"""The round in progress, which the scorers' phones share. It makes no revision."""

from scorekeeper.scoring import Played, Round
from scorekeeper.scoring.draft import Draft, Seen, clashes, merged, overlooks

from .. import turns
from ..models import StoredGame
from .conflicts import Clash, Ticket, check_draft, why_closed


def hold(stored: StoredGame, ticket: Ticket, draft: Draft | None, seen: Seen | None = None) -> None:
    """Store the draft, merged with what other phones entered since `seen`."""
    with turns.changing(stored):
        check_draft(stored, ticket)
        if closed := why_closed(ticket.scorer):
            raise closed
        if seen is not None and (theirs := stored.current_draft):
            if clashes(draft, theirs, seen):
                raise Clash
            draft = draft and merged(draft, theirs, seen)
        stored.draft, stored.import_id = draft and draft.after(stored.draft), None


def check_not_overlooked(stored: StoredGame, round: Round, seen: Seen | None) -> None:
    """Raise `Clash` if the round lacks a marriage that another phone has ticked since `seen`."""
    theirs = stored.current_draft
    if theirs and seen is not None and isinstance(round, Played) and overlooks(round, theirs, seen):
        raise Clash
