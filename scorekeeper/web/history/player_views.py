"""The leaderboard, a page for each player, and merging two spellings."""

from datetime import date
from typing import Any

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.chronicle.style import RATES, group_style, style
from scorekeeper.storage import players
from scorekeeper.storage.models import Group, Player
from scorekeeper.storage.reports import history, ratings, records, standings, statistics

from ..common.base_forms import Form
from ..common.i18n import _, start_day, this_evening
from ..common.redirects import see
from ..groups.forms import MergeForm, NameForm
from ..guards import access
from . import leaderboard
from .filter_forms import StandingsForm
from .span import Span
from .trend import RatingChart

blueprint = Blueprint("players", __name__, url_prefix="/players")

_IN_RATES = sorted({name for rate in RATES.values() for name in (rate.part, rate.whole)})


@blueprint.get("")
def index() -> ResponseReturnValue:
    group = access.current_group()
    filters = StandingsForm(group)
    shown = _statistics(group, filters) if group else {"leaders": [], "rest": [], "page": 1, "pages": 1}
    html = render_template(
        "history/players.html", filters=filters, group=group, group_label=access.group_label(group), **shown
    )
    return html, filters.status


def _statistics(group: Group, filters: StandingsForm) -> dict[str, Any]:
    shown, selection = leaderboard.context(group, filters, with_unranked=True), filters.selection(group)
    sums, best = statistics.sums(selection, _IN_RATES), records.best(selection, ratings.runs(shown["games"]))
    styles = [(shown["everyone"][each.player_id], style(sums[each.player_id])) for _rank, each in shown["leaders"]]
    return shown | {
        "styles_of": [(person.name, f"player-{person.colour}", own) for person, own in styles if own],
        "closest": standings.closest(shown["games"], shown["order"]),
        "records": best,
        "record_games": {
            each.id: each for each in history.by_ids([feat.game for some in best.values() for feat in some])
        },
        "span": _span_of(group, filters),
    }


def _span_of(group: Group, filters: StandingsForm) -> Span | None:
    """Return the evening or the year that has just the games of the filter. With no filter, return the latest year."""
    if not filters.query:
        last = statistics.last_won(group)
        return Span.around("years", start_day(last.first)) if last else None
    first = filters.day or filters.first.data
    if first is None or filters.size_query:
        return None
    last_day = filters.day or filters.last.data or date(this_evening().year, 12, 31)
    spans = (Span.around(kind, first) for kind in ("evenings", "years"))
    return next((span for span in spans if (span.first, span.last) == (first, last_day)), None)


@blueprint.get("/<int:player_id>")
def show(player_id: int) -> ResponseReturnValue:
    return _page(access.member_player(player_id))


def _page(player: Player, posted: Form | None = None) -> ResponseReturnValue:
    group, person = player.group, player.person
    filters = StandingsForm(group)
    selection = filters.selection(group)
    games, sums = leaderboard.rated_games(group, selection), statistics.sums(selection)
    everyone = leaderboard.everyone(group)
    career = statistics.career(person.id, games, leaderboard.name_order(everyone))
    recent = history.by_ids([result.game_id for result in career.latest]) if career else []
    html = render_template(
        "history/player.html",
        player=person,
        career=career,
        counts=sums.get(person.id),
        style=career and style(sums[person.id]),
        group_style=group_style(sums.values()),
        chart=career and RatingChart(career.ratings),
        recent=recent,
        places={each.id: leaderboard.place(games[each.id], person.id) for each in recent},
        first=career and history.by_ids([career.first.game_id])[0],
        everyone=everyone,
        filters=filters,
        posted=posted,
        name_form=posted if isinstance(posted, NameForm) else NameForm(formdata=None, obj=person),
        merge_form=posted if isinstance(posted, MergeForm) else MergeForm(person, formdata=None),
    )
    return html, (posted or filters).status


def _saved(player_id: int) -> Response:
    flash(_("Saved."))
    return see(".show", player_id=player_id)


@blueprint.post("/<int:player_id>/name")
def rename(player_id: int) -> ResponseReturnValue:
    player = access.member_player(player_id)
    form = NameForm()
    if form.validate():
        with form.refusals():
            players.rename(player, form["name"].data)
            return _saved(player_id)
    return _page(player, form)


@blueprint.post("/<int:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    player = access.member_player(player_id)
    form = MergeForm(player.person)
    if form.validate():
        with form.refusals():
            players.merge(player, form.other)
            return _saved(player_id)
    return _page(player, form)


@blueprint.post("/<int:player_id>/unmerge")
def unmerge(player_id: int) -> Response:
    players.unmerge(access.member_player(player_id))
    return _saved(player_id)
