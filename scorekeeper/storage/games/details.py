"""The facts beside the sheet that a scorer sets by hand, as plain values that a revision can hold.

`title`, `note`, `date` and `deleted` hold for all of a game's parts. `players` is who sits in this part, and
`spellings` is how they are spelt in every game.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.text import MAX_GAME_NOTE

from .. import players
from ..models import ENDED, StoredGame, short_hash
from . import continuations, games
from .metadata import Metadata

PATCH_KEY = "details"
"""Where a patch's `setup` holds the old and new values. It is stored, so it must not change."""


class Date(NamedTuple):
    started_at: int
    day_only: bool


def of_game(stored: StoredGame, parts: Sequence[StoredGame]) -> Metadata:
    return {
        "title": stored.title,
        "note": continuations.note_of(parts)[:MAX_GAME_NOTE],
        "date": [stored.started_at, stored.day_only],
        "deleted": stored.deleted,
        "players": list(stored.names),
        "spellings": list(stored.names),
    }


def fingerprint(stored: StoredGame) -> str:
    """Return a hash of the title, date and note. A form carries it, since any of the game's parts can change them."""
    parts = continuations.parts(stored)
    shown = stored.title, parts[0].started_at, continuations.note_of(parts)
    return short_hash(repr(shown))


def apply(stored: StoredGame, parts: Sequence[StoredGame], values: Metadata) -> None:
    """Give the game these values. The caller must then append a revision."""
    shift = values["date"][0] - stored.started_at if "date" in values else 0
    if "deleted" in values:
        _set_deleted(parts, values["deleted"])
    for part in parts if values.keys() & {"title", "note", "date"} else ():
        part.title, part.note = values.get("title", part.title), values.get("note", part.note)
        if "date" in values:
            part.move_start(part.started_at + shift)
    if "date" in values:
        stored.day_only = values["date"][1]
    if "players" in values:
        games.reseat(stored, values["players"])
    for seat, name in zip(stored.seats, values.get("spellings", ()), strict=False):
        if seat.player.name != name:
            players.respell(seat.player, name)


def _set_deleted(parts: Sequence[StoredGame], deleted: bool) -> None:
    if deleted:
        continuations.unlink_deleted_after(parts)
    else:
        _prepare_to_restore(parts)
    for part in parts:
        part.deleted = deleted


def _prepare_to_restore(parts: Sequence[StoredGame]) -> None:
    if twice := [name for part in parts for name in part.names if part.names.count(name) > 1]:
        raise Refusal(
            "Since a merge, one player has two seats in this game: %(name)s. Undo the merge to restore it.",
            name=twice[0],
        )
    named = continuations.named_by(parts[0])
    if not (named and named.state == ENDED and named.outcome.rounds == parts[0].game.rounds_before):
        continuations.unlink(parts[0])  # That game has gone on without this one.
