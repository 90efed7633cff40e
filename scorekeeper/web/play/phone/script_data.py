"""What the scripts are told of a game: `Reply` and `Copy` in static/sync/types.d.ts."""

from dataclasses import asdict
from typing import Any

from flask import url_for
from flask_wtf.csrf import generate_csrf

from scorekeeper.gamefile import metadata_facts
from scorekeeper.gamefile.times import time_text
from scorekeeper.scoring.plain_data import game_facts
from scorekeeper.storage.games import continuations, details, metadata, revisions
from scorekeeper.storage.games.export import record_of
from scorekeeper.storage.games.metadata import Metadata
from scorekeeper.storage.games.patch import Patch
from scorekeeper.storage.models import CONTINUED, Revision, StoredGame, moment

from ... import assets
from ...common import people
from ...common.i18n import start_day
from .. import surroundings

LOG_LENGTH = 100
"""The most revisions that a phone is given whole, so that it can undo them. Of the rest it is given the ids."""


def reply(stored: StoredGame, around: surroundings.Surroundings | None = None) -> dict[str, Any]:
    return {
        "copy": _copy(stored, around or surroundings.of_game(stored)),
        "csrf": generate_csrf(),
        "version": assets.version(),
    }


def _copy(stored: StoredGame, around: surroundings.Surroundings) -> dict[str, Any]:
    draft, parts = stored.current_draft, continuations.parts(stored)
    log, values = revisions.latest(stored, LOG_LENGTH), details.of_game(stored, parts)
    own = _as_facts({key: values[key] for key in ("note", "date")})
    return {
        "game": _game(stored),
        "revision": stored.revision,
        "undo": stored.undo,
        "redo": stored.redo,
        "log": [_revision(each) for each in reversed(log)],
        "older": [_id(*each) for each in revisions.heads(stored, stored.revision - len(log))],
        "covered": stored.covered,
        "stamp": stored.stamp,
        "group": stored.group_id,
        "metadata": metadata_facts(record_of(stored)) | own,
        "dated": [own["started_at"], start_day(parts[0]).isoformat()],
        "people": [
            {"name": each.name, "colour": each.colour, "size": people.name_class(each.name)}
            for each in people.seated(stored)
        ],
        "draft": list(draft.fields.items()) if draft else [],  # As pairs, since JSON would sort the marriages.
        "deleted": stored.deleted,
        "example": stored.example,
        "scoreboard": around.scoreboard,
        "table": around.table and asdict(around.table),
        "rivalry": around.rivalry and around.rivalry._asdict(),
        "guest": around.guest,
        "earlier": _link(continuations.earlier(stored), with_game=True),
        "later": _link(continuations.later(stored)),
        "following": _link(around.following),
    }


def _id(number: int, token: str, made_at: int) -> str:
    """An import's token has a space, and after a restore another import may have the same."""
    return f"import-{number}-{made_at}" if " " in token else token


def _as_facts(values: Metadata) -> dict[str, Any]:
    """Return a game's details or metadata under the names that a phone gives them: `Facts` in types.d.ts."""
    facts: dict[str, Any] = {key: values[key] for key in ("title", "note", "deleted", "players") if key in values}
    if "spellings" in values:
        facts["players"] = values["spellings"]
    if "date" in values:
        began = moment(values["date"][0])
        facts["started_at"] = began.date().isoformat() if values["date"][1] else time_text(began)
    return facts


def _patch(patch: Patch) -> dict[str, Any]:
    setup = dict(patch.setup)
    for key in (details.PATCH_KEY, metadata.PATCH_KEY):
        old, new = map(_as_facts, setup.pop(key, [{}, {}]))
        setup |= {name: [old[name], new[name]] for name in new}
    return patch.facts | {"setup": setup}


def _revision(revision: Revision) -> dict[str, Any]:
    return {
        "id": _id(revision.number, revision.token, revision.made_at),
        "kind": revision.action,
        "made_at": revision.made_at,
        "patch": _patch(revision.patch),
        "undo": revision.previous_undo,
        "redo": revision.previous_redo,
    }


def _game(stored: StoredGame) -> dict[str, Any]:
    return game_facts(stored.game) | {"players": stored.game.players}


def _link(other: StoredGame | None, with_game: bool = False) -> dict[str, Any] | None:
    if other is None:
        return None
    begun = other.damaged or bool(other.game.rounds) or other.state == CONTINUED
    link = {"url": url_for("games.show", code=other.code), "names": other.names, "begun": begun}
    return link | {"game": _game(other)} if with_game and not other.damaged else link
