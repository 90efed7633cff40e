"""Past games: the list, and the review of one."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring.statistics import tally, turning_points
from ...storage import history, statistics
from ...storage.games import ENDED, StoredGame
from ...storage.players import Roster
from .. import access, wording
from ..chart import Chart
from ..forms.fields import BAD_INPUT
from ..forms.filters import STATES, FilterForm, name_options
from ..i18n import _, day_text, local, ngettext
from ..services import services, store

blueprint = Blueprint("history", __name__, url_prefix="/games")

PAGE = 20


@blueprint.get("")
def index() -> ResponseReturnValue:
    form = FilterForm(request.args)
    page = max(1, form["page"].data or 1)
    found = []
    with store().reading() as connection:
        table = access.current_table(connection)
        known = Roster(connection, table.id).known if table else []
        label = access.table_label(connection, table)
        try:
            period, state, player = form.period(), form["state"].data, form["player"].data
            if table:
                found = history.find(connection, table.id, PAGE + 1, (page - 1) * PAGE, state, player, period)
        except BAD_INPUT as error:
            form.refuse(error)
    html = render_template(
        "history/index.html",
        form=form,
        table_label=label,
        filters=form.chosen("player", "from", "to", "state"),
        states=[(state, _(label)) for state, label in STATES.items()],
        known=name_options(known),
        games=found[:PAGE],
        page=page,
        more=len(found) > PAGE,
    )
    return html, 422 if form.refusal else 200


@blueprint.get("/<key:code>/review")
def review(code: str) -> str:
    stored = access.member_game(code)
    table = access.member_table(stored.table_id)
    with store().reading() as connection:
        wins = services().statistics.get(
            (table.id, table.stamp, "together", frozenset(stored.player_ids)),
            lambda: statistics.wins_together(connection, table.id, stored.player_ids),
        )
    return render_template(
        "history/review.html",
        stored=stored,
        sheet=stored.sheet,
        chart=Chart(stored.sheet),
        tallies=[tally(stored.sheet, seat) for seat in range(len(stored.names))],
        wins=None if stored.example else [wins[player] for player in stored.player_ids],
        points=turning_points(stored.sheet),
        chat_text=_chat_text(stored),
    )


def _chat_text(stored: StoredGame) -> str:
    sheet = stored.sheet
    ranked = sorted(enumerate(sheet.totals), key=lambda each: (each[0] not in sheet.winners, -each[1]))
    rounds = ngettext("%(num)s round", "%(num)s rounds", sheet.rounds_counted)
    return "\n".join(
        [
            " · ".join(filter(None, ["1000", stored.title, day_text(local(stored.started_at).date()), rounds])),
            wording.headline(sheet, stored.state == ENDED),
            *(f"{stored.names[seat]}: {wording.number(total)}" for seat, total in ranked),
        ]
    )
