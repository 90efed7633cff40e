"""Where a view sends the browser when it is done."""

from typing import Any

from flask import flash, redirect, request, url_for
from werkzeug import Response

from ...storage.games.revisions import Change
from ...storage.models import StoredGame
from ..display import changes
from ..guards.tickets import from_script
from .game_page import reply


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str) -> Response:
    return see("games.show", code=code)


def answer(stored: StoredGame, change: Change | None = None) -> Response:
    """Flash what the sheet does not show of a change, and answer with the game."""
    for category, message in changes.news(change) if change else ():
        flash(message, category)
    if change and not from_script():
        # Reading `stored` would need a query. If that failed, the page would say that nothing was saved.
        return see_game(change.code)
    return done(stored, change.revision if change else None)


def done(stored: StoredGame, made: int | None) -> Response:
    """Redirect a form to the game, or give the script its JSON. `made` is the revision that the post made, if any."""
    if not from_script():
        return see_game(stored.code)
    if request.headers.get("Prefer") == "return=minimal":
        return Response(status=204)  # The script goes on to the game's page, which shows the messages.
    return reply(stored, made=made)
