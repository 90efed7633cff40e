"""Where a view sends the browser when it is done."""

from typing import Any

from flask import flash, redirect, url_for
from werkzeug import Response

from ...storage import parts
from ...storage.models import Revision, StoredGame
from ...storage.patch import Action
from ..display import changes


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str) -> Response:
    return see("games.show", code=code)


def answer(stored: StoredGame, revision: Revision | None) -> Response:
    """After a change, or a repeat of it: the game, with word of what its sheet does not show."""
    if revision and revision.action is Action.CONTINUE:
        return see_game((parts.later(stored) or stored).code)
    if revision and revision.number == stored.revision:
        for category, message in changes.news(revision, stored):
            flash(message, category)
    return see_game(stored.code)
