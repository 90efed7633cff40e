"""Finds what a plain form for the next round has missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.scoring import Adjustment, Redeal, Round
from scorekeeper.scoring.rounds import bare, contract

from ..models import Revision, StoredGame
from . import revisions
from .conflicts import Ticket

MOST_MISSED = 500
"""A form that has missed more changes than this is not traced through them."""
MOST_SHOWN = 5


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


def missed_changes(stored: StoredGame, ticket: Ticket, mine: Round | None) -> MissedChanges:
    """Work out what the form has missed. `mine` is its round, or None if that cannot be read."""

    def competes(theirs: Round) -> bool:
        # A redeal and the round that follows it both belong on the sheet, so neither is offered in the other's place.
        return isinstance(theirs, Redeal) if isinstance(mine, Redeal) else contract(theirs) is not None

    rounds = stored.game.rounds
    count = 0 if ticket.revision is None else max(0, stored.revision - ticket.revision)
    missed = revisions.latest(stored, count if count <= MOST_MISSED else MOST_SHOWN)[::-1] if count else []
    if len(missed) < count:
        # The scorer is asked about the last round, and it is never taken for theirs.
        last = next((at for at in reversed(range(len(rounds))) if competes(rounds[at])), None)
        return MissedChanges(missed[-MOST_SHOWN:], last, stored.revision, same=False)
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
    return MissedChanges(others[-MOST_SHOWN:], rival, settles, same)


def _as_typed(round: Round) -> Round:
    """Return the round without what two phones may differ in for the same deal: its dealer, id and corrections."""
    return bare(round if isinstance(round, Adjustment) else replace(round, dealer=0))
