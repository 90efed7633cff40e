"""Two repairs of stored games.

In a game for two that was made one in pairs, no bid belongs to one partner, unless it was entered since. And where
a part of a game has changed since its import, undoing that import no longer removes the later parts.
"""

import json
import secrets
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_MADE_PAIRS = sa.text("SELECT game_id, max(number) FROM revisions WHERE action = 'pairs' GROUP BY game_id")
_ENTERED = sa.text(
    "SELECT patch FROM revisions WHERE game_id = :game AND number > :number AND action IN ('record', 'insert', 'edit')"
)
_FACTS = sa.text("SELECT facts FROM games WHERE id = :game")
_SET_FACTS = sa.text("UPDATE games SET facts = :text, stamp = :stamp WHERE id = :game")
_KEEP_LATER_PARTS = sa.text(
    "UPDATE games SET import_id = NULL WHERE import_id IS NOT NULL AND continues IS NOT NULL AND EXISTS (SELECT 1"
    " FROM games earlier WHERE earlier.table_id = games.table_id AND earlier.uid = games.continues"
    " AND earlier.import_id IS NULL)"
)


def upgrade() -> None:
    connection = op.get_bind()
    while connection.execute(_KEEP_LATER_PARTS).rowcount:
        pass
    for game, number in connection.execute(_MADE_PAIRS).all():
        with suppress(ValueError, LookupError, TypeError):  # A damaged game stays as it is.
            _upgrade_game(connection, game, number)


def _upgrade_game(connection: sa.Connection, game: int, number: int) -> None:
    facts = json.loads(connection.scalar(_FACTS, {"game": game}))
    if not facts.get("pairs"):
        return
    patches = map(json.loads, connection.scalars(_ENTERED, {"game": game, "number": number}).all())
    entered = {entry["id"] for patch in patches for entry in patch["new"]}
    for entry in (each for each in facts["rounds"] if each["id"] not in entered):
        for version in (entry, *entry.get("was", ())):
            if "bidder" in version:
                version["partner_unknown"] = True
    text = json.dumps(facts, separators=(",", ":"))
    connection.execute(_SET_FACTS, {"game": game, "text": text, "stamp": secrets.token_hex(8)})
    op.execute("UPDATE server SET rebuild_due = TRUE")
