"""An id for every entry, in the games and in their revisions' patches.

An id follows from the revision that added the entry, so an older backup of the same game gets the same ids.
"""

import hashlib
import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_GAME = sa.text("SELECT facts FROM games WHERE id = :game")
_REVISIONS = sa.text("SELECT number, token, patch FROM revisions WHERE game_id = :game ORDER BY number")
_SET_FACTS = sa.text("UPDATE games SET facts = :text WHERE id = :game")
_SET_PATCH = sa.text("UPDATE revisions SET patch = :text WHERE game_id = :game AND number = :number")


def upgrade() -> None:
    connection = op.get_bind()
    for game in connection.scalars(sa.text("SELECT id FROM games")).all():
        with suppress(ValueError, LookupError, TypeError):  # A damaged game stays as it is.
            _upgrade_game(connection, game)


def _upgrade_game(connection: sa.Connection, game: int) -> None:
    facts = json.loads(connection.scalar(_GAME, {"game": game}))
    patches = []
    with suppress(ValueError):  # Where the log is damaged, the entries are numbered as they stand.
        patches = [(row, json.loads(row.patch)) for row in connection.execute(_REVISIONS, {"game": game}).all()]
    first = len(facts["rounds"]) - sum(len(patch["new"]) - len(patch["old"]) for _, patch in patches)
    ids = [f"e{at}" for at in range(first)]
    for row, patch in patches:
        place = slice(patch["position"], patch["position"] + len(patch["old"]))
        _name(patch["old"], ids[place])
        if len(patch["new"]) != len(patch["old"]):
            ids[place] = [
                hashlib.sha256(f"{row.token} {at}".encode()).hexdigest()[:12] for at in range(len(patch["new"]))
            ]
        _name(patch["new"], ids[patch["position"] :])
        connection.execute(_SET_PATCH, {"game": game, "number": row.number, "text": _json(patch)})
    _name(facts["rounds"], ids)
    connection.execute(_SET_FACTS, {"game": game, "text": _json(facts)})


def _name(entries: list[dict[str, Any]], ids: list[str]) -> None:
    for entry, entry_id in zip(entries, ids, strict=False):
        entry["id"] = entry_id


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
