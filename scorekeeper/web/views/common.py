"""Where a view sends the browser when it is done."""

from typing import Any

from flask import redirect, url_for
from werkzeug import Response


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_game(code: str) -> Response:
    return see("games.show", code=code)
