"""What the scripts are told of a game: `Known` in static/sync/types.d.ts."""

from typing import Any

from flask_wtf.csrf import generate_csrf

from ...gamefile import metadata_facts
from ...scoring import edits
from ...scoring.facts import game_facts
from ...storage.games import conflicts, revisions
from ...storage.games.export import record_of
from ...storage.models import StoredGame
from .. import assets
from ..services import services
from . import people

RECENT = 8
"""How many revisions are listed. A phone that has missed more learns of a conflict only when it saves."""


def known(stored: StoredGame) -> dict[str, Any]:
    game, draft, recent = stored.game, stored.current_draft, revisions.latest(stored, RECENT)
    deals = conflicts.deals_added(recent, len(game.rounds))
    # Phones store this, so "table" (the group) and "about" (the metadata) keep their released names.
    return {
        "revision": stored.revision,
        "stamp": stored.stamp,
        "table": stored.group_id,
        "about": metadata_facts(record_of(stored)),
        "playing": stored.playing,
        "game": game_facts(edits.forget_trails(game)) | {"players": game.players},
        "people": [each._asdict() | {"size": people.name_class(each.name)} for each in people.seated(stored)],
        "draft": list(draft.fields.items()) if draft else [],  # As pairs, since JSON would sort the marriages.
        "recent": [{"revision": each.number, "token": each.token, "deals": next(deals)} for each in recent],
        "undo": stored.undo is not None,
        "redo": stored.redo is not None,
        "csrf": generate_csrf(),
        "version": assets.version(),
        "run": services().run,
    }
