"""The game page, which several views end on, and what the watch page shares with it."""

from typing import Any

from flask import Response, render_template

from ...scoring import Game
from ...scoring.rounds import dealer_of
from ...scoring.statistics import tally
from ...storage import parts
from ...storage.games import Head
from ...storage.models import StoredGame
from ..display.chart import Chart
from ..forms import entries
from ..forms.played import RoundForm


def render_game(stored: StoredGame, form: RoundForm | None = None, bidder: int | None = None, **more: Any) -> str:
    """With a `form` or a `bidder`, the page opens on the entry."""
    context: dict[str, Any] = board(stored) | {"meanwhile": None, "warnings": (), **more}
    if stored.is_result and not context["meanwhile"]:
        return render_template(
            "results/show.html", **context | {"warnings": form.problems if form else context["warnings"]}
        )
    entering = form is not None or bidder is not None
    form = form or entries.next_round(stored, context["sheet"], bidder)
    return render_template("games/show.html", **context, form=form, entering=entering, deal=_deal(context["game"]))


def board(stored: StoredGame) -> dict[str, Any]:
    """What the templates for the totals and the sheet need."""
    sheet = stored.replay()
    return {
        "stored": stored,
        "game": sheet.game,
        "sheet": sheet,
        "playing": stored.playing,
        "draft": stored.current_draft,
        "earlier": parts.earlier(stored),
        "later": parts.later(stored),
        "chart": Chart(sheet) if sheet.winners and sheet.rows else None,
        "tallies": [tally(sheet, seat) for seat in range(len(sheet.start))] if sheet.winners else None,
    }


def _deal(game: Game) -> str:
    """Tells the script whether two forms are for the same deal. Phones store it, so its shape must not change."""
    dealt = sum(dealer_of(round) is not None for round in game.rounds)
    return f"{dealt} {game.dealer} {''.join(map(str, game.rules.as_of(game.rules.version).values()))}"


def poll(head: Head) -> Response:
    """The game's stamp, which changes whenever its page does. A 304 would cost more: waitress hangs up after one."""
    return Response(head.stamp, mimetype="text/plain")
