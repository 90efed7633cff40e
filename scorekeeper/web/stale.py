"""Where a form belongs on the sheet, after what other phones did while it was being filled in."""

from dataclasses import dataclass

from ..scoring import Adjustment
from ..storage import revisions
from ..storage.games import StoredGame
from ..storage.revisions import Revision
from .services import store
from .tickets import ticket


@dataclass(frozen=True)
class Conflict:
    changes: list[Revision]
    rival: int | None
    """The position of a round recorded meanwhile, which may be the same round."""
    settles: int
    """The revision that the answer deals with. A round queued behind this one is asked only about later ones."""


def _missed(stored: StoredGame) -> list[Revision]:
    """Oldest first. A form that names no revision cannot be placed, so it has missed none."""
    revision = ticket().revision
    if revision < 0:
        return []
    with store().reading() as connection:
        found = revisions.log(connection, stored.id, after=revision, most=revisions.MAX_REVISIONS)
    return [each for each in reversed(found) if each.number <= stored.revision]


def conflict(stored: StoredGame) -> Conflict:
    """For a form with the next round in it."""
    missed, rounds = _missed(stored), stored.game.rounds
    end = len(rounds) - sum(each.patch.growth for each in missed)
    added = []
    for each in missed:
        patch = each.patch
        # A last round that was undone and entered again is still the one before ours, so that moves nothing.
        if patch.position + len(patch.old) < end:
            end += patch.growth
        elif patch.position + len(patch.new) > end and any(facts["kind"] != "adjustment" for facts in patch.new):
            added.append(each.number)
    rival = next((at for at in range(end, len(rounds)) if not isinstance(rounds[at], Adjustment)), None)
    return Conflict(missed[-5:], rival, added[0] if added and rival is not None else ticket().revision)


def moved(stored: StoredGame, position: int) -> tuple[int, bool]:
    """Where the entry at `position` is now, and whether it has been removed."""
    removed = False
    for patch in (each.patch for each in _missed(stored)):
        if patch.position + len(patch.old) <= position:
            position += patch.growth
        elif patch.position <= position and patch.growth:
            position, removed = patch.position, True
    return position, removed
