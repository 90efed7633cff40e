"""Where a form belongs on the sheet, after what other phones did while it was being filled in."""

from dataclasses import dataclass, replace

from ..scoring import Adjustment, Redeal, Round
from ..scoring.facts import round_from
from ..storage import revisions
from ..storage.games import StoredGame
from ..storage.revisions import Revision
from .services import store
from .tickets import ticket


@dataclass(frozen=True)
class Conflict:
    changes: list[Revision]
    """The latest that the form missed, but for the one that recorded its rival."""
    rival: int | None
    """The position of a round recorded meanwhile, which may be the same round."""
    settles: int
    """The revision that the answer deals with. A round queued behind this one is asked only about later ones."""
    same: bool
    """The rival holds just what the form does."""


def _missed(stored: StoredGame) -> list[Revision]:
    """Oldest first. A form that names no revision cannot be placed, so it has missed none."""
    revision = ticket().revision
    if revision < 0:
        return []
    with store().reading() as connection:
        found = revisions.log(connection, stored.id, after=revision, most=revisions.MAX_REVISIONS)
    return [each for each in reversed(found) if each.number <= stored.revision]


def conflict(stored: StoredGame, mine: Round | None) -> Conflict:
    """For a form with the next round in it. `mine` is None if that cannot be read."""

    def competes(theirs: Round) -> bool:
        # A redeal and the round that follows it both belong on the sheet, so neither is offered in the other's place.
        return not isinstance(theirs, Adjustment) and isinstance(theirs, Redeal) == isinstance(mine, Redeal)

    missed, rounds = _missed(stored), stored.game.rounds
    end = len(rounds) - sum(each.patch.growth for each in missed)
    added = []
    for each in missed:
        patch = each.patch
        # A last round that was undone and entered again is still the one before ours, so that moves nothing.
        if patch.position + len(patch.old) < end:
            end += patch.growth
        elif patch.position + len(patch.new) > end and any(competes(round_from(facts)) for facts in patch.new):
            added.append(each.number)
    rival = next((at for at in range(end, len(rounds)) if competes(rounds[at])), None)
    settles = added[0] if added and rival is not None else ticket().revision
    others = [each for each in missed if each.number != settles]
    same = rival is not None and _but_for_dealer(rounds[rival]) == _but_for_dealer(mine)
    return Conflict(others[-5:], rival, settles, same)


def _but_for_dealer(round: Round | None) -> Round | None:
    return round if round is None or isinstance(round, Adjustment) else replace(round, dealer=0)


def moved(stored: StoredGame, position: int) -> tuple[int, bool]:
    """Where the entry at `position` is now, and whether it has been removed."""
    removed = False
    for patch in (each.patch for each in _missed(stored)):
        if patch.position + len(patch.old) <= position:
            position += patch.growth
        elif patch.position <= position and patch.growth:
            position, removed = patch.position, True
    return position, removed
