"""Past games: the list, and the review of one."""

from collections.abc import Sequence

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...scoring.statistics import tally, turning_points
from ...storage import history, parts, players, statistics
from ...storage.models import StoredGame
from ..display.chart import Chart
from ..forms.filters import HistoryForm
from ..guards import access
from ..services import services
from .game_page import render_game

blueprint = Blueprint("history", __name__, url_prefix="/games")

PAGE = 20


@blueprint.get("")
def index() -> ResponseReturnValue:
    table = access.current_table()
    form = HistoryForm(players.known(table))
    page = max(1, form.page.data or 1)
    found: Sequence[StoredGame] = []
    if form.validate():
        found = history.find(table, PAGE + 1, (page - 1) * PAGE, form.state.data, form.player.data, form.period())
    html = render_template(
        "history/index.html",
        form=form,
        table_label=access.table_label(table),
        games=found[:PAGE],
        page=page,
        more=len(found) > PAGE,
    )
    return html, form.status


@blueprint.get("/<key:code>/review")
def review(code: str) -> str:
    stored = access.member_game(code)
    if stored.is_result:
        return render_game(stored)
    table, sheet, seated = stored.table, stored.replay(), [seat.player_id for seat in stored.seats]
    wins = services().statistics.get(
        (table.id, table.stamp, "together", frozenset(seated)), lambda: statistics.wins_together(table, seated)
    )
    return render_template(
        "history/review.html",
        stored=stored,
        sheet=sheet,
        earlier=parts.earlier(stored),
        later=parts.later(stored),
        chart=Chart(sheet),
        tallies=[tally(sheet, seat) for seat in range(len(seated))],
        wins=None if stored.example else [wins[player] for player in seated],
        points=turning_points(sheet),
    )
