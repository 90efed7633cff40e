"""The game page, which several views end on, and what the watch page shares with it."""

from typing import Any

from flask import Response, render_template

from scorekeeper.storage.games import continuations
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.reports import records

from ..common import people
from ..history.review import Review
from . import surroundings
from .entry import forms
from .entry.played_forms import RoundForm
from .phone import script_data


def render_game(stored: StoredGame, form: RoundForm | None = None, bidder: int | None = None, **more: Any) -> str:
    """Render the game page. With a `form` or a `bidder`, it opens on the entry."""
    around = surroundings.of_game(stored)
    broken = None if around.guest else records.broken_by(stored)
    context: dict[str, Any] = {
        **board(stored),
        "meanwhile": None,
        "warnings": (),
        "around": around,
        "broken": broken,
        **more,
    }
    if stored.is_result and not context["meanwhile"]:
        return render_template(
            "history/result.html", **context | {"warnings": form.problems if form else context["warnings"]}
        )
    entering = form is not None or bidder is not None
    # A plain post that comes back with an error or a question is the only copy of its round, so no script takes over.
    data = None if form or context["meanwhile"] else script_data.reply(stored)
    form = form or forms.next_round(stored, context["sheet"], bidder)
    return render_template("play/sheet/show.html", **context, form=form, entering=entering, data=data)


def board(stored: StoredGame) -> dict[str, Any]:
    """Return what the templates for the totals and the sheet need."""
    sheet = stored.replay()
    return {
        "stored": stored,
        "stamp": stored.stamp,
        "game": sheet.game,
        "sheet": sheet,
        "seated": people.seated(stored),
        "playing": stored.playing,
        "draft": stored.current_draft,
        "earlier": continuations.earlier(stored),
        "later": continuations.later(stored),
        "review": Review(stored) if sheet.winners else None,
    }


def poll(stamp: str) -> Response:
    """Answer a poll with the page's stamp. A 304 would make waitress close the connection."""
    return Response(stamp, mimetype="text/plain")
