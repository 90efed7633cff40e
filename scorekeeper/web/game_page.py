"""The game page and the watch page, which are asked for far more often than they change."""

from collections.abc import Callable, Hashable
from typing import Any

from flask import Response, render_template, request, session

from ..scoring import Refusal
from ..scoring.rounds import check_marriages, check_seat, sitting_out
from ..scoring.statistics import tally
from ..storage.games import PLAYING, Draft, Head, StoredGame
from .chart import Chart
from .forms.rounds import RoundForm
from .i18n import language
from .security import https
from .services import services
from .tickets import csrf_token, form_token


def render_game(stored: StoredGame, form: RoundForm | None = None, bidder: int | None = None, **more: Any) -> str:
    """With a `form` or a `bidder`, the page opens on the entry."""
    entering = form is not None or bidder is not None
    context = board(stored)
    form = form or RoundForm.for_next_round(stored.game, context["draft"], bidder)
    context |= {"conflict": None, "warning": None, "resend": False, **more}
    return render_template("games/show.html", **context, form=form, entering=entering)


def board(stored: StoredGame) -> dict[str, Any]:
    """What the templates for the totals and the sheet need."""
    sheet, playing = stored.sheet, stored.state == PLAYING and not stored.deleted
    return {
        "stored": stored,
        "game": stored.game,
        "sheet": sheet,
        "playing": playing,
        "draft": _current_draft(stored) if playing else None,
        "chart": Chart(sheet) if sheet.winners else None,
        "tallies": [tally(sheet, seat) for seat in range(len(stored.names))] if sheet.winners else None,
    }


def _current_draft(stored: StoredGame) -> Draft | None:
    """A change of dealer or rules can leave behind a draft that is no longer possible."""
    draft, game = stored.draft, stored.game
    if draft:
        out = sitting_out(game.dealer, len(game.players))
        try:
            check_seat(draft.bidder, len(game.players), out)
            check_marriages(draft.marriages, game.rules, len(game.players), out)
        except Refusal:
            return None
    return draft


def cached(head: Head, variant: Hashable, render: Callable[[], str], forms: bool) -> Response:
    """Render once for each stamp and language. A page with `forms` gets this request's own tokens put in."""
    if forms and "_flashes" in session:
        return Response(render())
    tokens = (csrf_token().encode(), form_token().encode()) if forms else ()
    key = (head.id, head.stamp, request.path, variant, language(), https())
    html, *first_tokens = services().pages.get(key, lambda: (render().encode(), *tokens))
    for first, own in zip(first_tokens, tokens, strict=True):
        html = html.replace(first, own)
    return Response(html)


def poll(head: Head) -> Response:
    """The game's stamp, which changes whenever its page does. A 304 would cost more: waitress hangs up after one."""
    return Response(head.stamp, mimetype="text/plain")
