"""Steps that several views take."""

from collections.abc import Callable
from typing import Any

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...scoring import Refusal
from ...scoring.facts import Facts
from ...storage import revisions
from ...storage.games import StoredGame
from ...storage.revisions import Action, Stale
from .. import access
from ..forms.fields import BAD_INPUT, Form
from ..i18n import _
from ..tickets import ticket


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str) -> Response:
    return see("games.show", code=code)


def posted() -> Any:
    """What was typed, or None when the form is only being opened."""
    return request.form if request.method == "POST" else None


def refuse_if_deleted(stored: StoredGame) -> None:
    if stored.deleted:
        raise Refusal("This game is deleted. Restore it to change it.")


def stale_message() -> str:
    return _("The game changed on another phone, so this was not done. Check it and try again.")


def revise(
    code: str, action: Action, edit: Callable[[StoredGame], Facts], form: Form, page: Callable[[StoredGame], str]
) -> ResponseReturnValue:
    """Make one revision and go to the game, or show the form's page again with what went wrong."""
    try:
        with access.changing(code) as (connection, stored):
            refuse_if_deleted(stored)
            revisions.change(connection, stored, ticket(), action, edit)
    except BAD_INPUT as error:
        form.refuse(error)
        return page(stored), 422
    except Stale:
        form.refusal = stale_message()
        return page(stored), 409
    return see_game(code)
