"""Where a view sends the browser when it is done."""

from typing import Any

from flask import flash, redirect, request, url_for
from werkzeug import Response

from scorekeeper.storage.games.changes import Applied

from ..guards.cookies import set_cookie
from ..play.sheet import revision_wording

GAME_COOKIE = "scorekeeper_game"
"""The code of the game that this browser changed last."""


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str, applied: Applied | None = None) -> Response:
    """Redirect to a game, and flash what its sheet does not show of a change.

    It reads no model. That would need a query, and if that failed, the page would say that nothing was saved.
    """
    for category, message in revision_wording.news(applied) if applied else ():
        flash(message, category)
    remember_game(code)
    return see("games.show", code=code)


def remember_game(code: str) -> None:
    if request.cookies.get(GAME_COOKIE) != code:
        set_cookie(GAME_COOKIE, code)
