"""Where a view sends the browser when it is done."""

from typing import Any

from flask import flash, redirect, url_for
from werkzeug import Response

from ...storage.games.changes import Applied
from ..display import changes


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str, applied: Applied | None = None) -> Response:
    """Redirect to a game, and flash what its sheet does not show of a change.

    It reads no model. That would need a query, and if that failed, the page would say that nothing was saved.
    """
    for category, message in changes.news(applied) if applied else ():
        flash(message, category)
    return see("games.show", code=code)
