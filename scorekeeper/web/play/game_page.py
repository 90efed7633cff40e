"""The game page, which several views end on, and what the watch page shares with it."""

from typing import Any

from flask import Response, render_template

from scorekeeper.storage.games import continuations
from scorekeeper.storage.models import ENDED, WON, StoredGame

from ..common import people
from ..guards import cookies
from ..history.result import ResultScreen
from ..history.review import Review
from . import surroundings
from .entry import forms
from .entry.played_forms import RoundForm
from .phone import script_data


def render_game(stored: StoredGame, form: RoundForm | None = None, bidder: int | None = None, **more: Any) -> str:
    """Render the game page, which for a game that is over is its result. A `form` or a `bidder` opens the entry."""
    around = surroundings.of_game(stored)
    context: dict[str, Any] = {**board(stored), "meanwhile": None, "warnings": (), "around": around, **more}
    is_over = stored.state in (WON, ENDED) and not stored.deleted
    context["result"] = ResultScreen(stored, around.guest) if is_over else None
    if stored.is_result:
        context["warnings"] = form.problems if form else context["warnings"]
        return render_template("play/sheet/show.html", **context, form=None, entering=False, data=None)
    entering = form is not None or bidder is not None
    # A plain post that comes back with an error or a question is the only copy of its round, so no script takes over.
    plain = form or context["meanwhile"] or cookies.is_for_keeping()
    data = None if plain else script_data.reply(stored, around)
    form = form or (forms.next_round(stored, context["sheet"], bidder) if stored.playing else None)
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
    }


def watched(stored: StoredGame) -> dict[str, Any]:
    """Return what a watcher's page needs. It shows a won game's chart."""
    return board(stored) | {"review": Review(stored) if stored.state == WON else None}


def poll(stamp: str) -> Response:
    """Answer a poll with the page's stamp. A 304 would make waitress close the connection."""
    return Response(stamp, mimetype="text/plain")
