"""What the scripts are told of a game: `Reply` and `Copy` in static/sync/types.d.ts."""

from dataclasses import asdict
from typing import Any

from flask import url_for
from flask_wtf.csrf import generate_csrf

from ...gamefile import metadata_facts
from ...scoring.facts import game_facts
from ...storage.games import continuations, revisions
from ...storage.games.export import record_of
from ...storage.models import CONTINUED, Revision, StoredGame
from .. import assets
from . import people, surroundings

LOG_LENGTH = 100
"""How many revisions a phone is given. It can undo these, and send them again after a restore."""


def reply(stored: StoredGame) -> dict[str, Any]:
    return {"copy": _copy(stored), "csrf": generate_csrf(), "version": assets.version()}


def _copy(stored: StoredGame) -> dict[str, Any]:
    game, draft, around = stored.game, stored.current_draft, surroundings.of_game(stored)
    return {
        "game": game_facts(game) | {"players": game.players},
        "revision": stored.revision,
        "undo": stored.undo,
        "redo": stored.redo,
        "log": [_revision(each) for each in reversed(revisions.latest(stored, LOG_LENGTH))],
        "stamp": stored.stamp,
        "group": stored.group_id,
        "metadata": metadata_facts(record_of(stored)),
        "people": seated(stored),
        "draft": list(draft.fields.items()) if draft else [],  # As pairs, since JSON would sort the marriages.
        "deleted": stored.deleted,
        "example": stored.example,
        "scoreboard": around.scoreboard,
        "table": around.table and asdict(around.table),
        "guest": around.guest,
        "earlier": _link(continuations.earlier(stored)),
        "later": _link(continuations.later(stored)),
        "following": _link(around.following),
    }


def seated(stored: StoredGame) -> list[dict[str, Any]]:
    return [each._asdict() | {"size": people.name_class(each.name)} for each in people.seated(stored)]


def _revision(revision: Revision) -> dict[str, Any]:
    # An import's token has a space, and after a restore another import may have the same.
    unique = f"import-{revision.number}-{revision.made_at}" if " " in revision.token else revision.token
    return {
        "id": unique,
        "kind": revision.action,
        "made_at": revision.made_at,
        "patch": revision.patch.facts,
        "undo": revision.previous_undo,
        "redo": revision.previous_redo,
    }


def _link(other: StoredGame | None) -> dict[str, Any] | None:
    if other is None:
        return None
    begun = other.damaged or bool(other.game.rounds) or other.state == CONTINUED
    return {"url": url_for("games.show", code=other.code), "names": other.names, "begun": begun}
