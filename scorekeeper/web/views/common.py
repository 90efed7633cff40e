"""Where a view sends the browser when it is done."""

from typing import Any

from flask import flash, redirect, url_for
from werkzeug import Response

from ...storage.revisions import Change
from ..display import changes


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str) -> Response:
    return see("games.show", code=code)


def answer(code: str, change: Change | None) -> Response:
    """The game, with word of what its sheet does not show of the change."""
    for category, message in changes.news(change) if change else ():
        flash(message, category)
    return see_game(code)
