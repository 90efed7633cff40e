"""Where the browser goes after a change to a game's sheet, and what it is told there."""

from flask import flash
from werkzeug import Response

from scorekeeper.storage.games.changes import Applied

from ..common.redirects import see_game
from .sheet import revision_wording


def see_change(code: str, applied: Applied | None) -> Response:
    """Redirect to the game, and flash what its sheet does not show of the change."""
    for category, message in revision_wording.news(applied) if applied else ():
        flash(message, category)
    return see_game(code)
