"""The leaderboard, a page for each player, and merging two spellings."""

from typing import Any

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.chronicle.style import RATES, group_style, style
from scorekeeper.storage import players
from scorekeeper.storage.models import Group, Player
from scorekeeper.storage.reports import evenings, history, ratings, records, standings, statistics

from ..common.base_forms import Form
from ..common.i18n import _, zone
from ..common.redirects import see
from ..groups.forms import MergeForm, NameForm
from ..guards import access
from . import leaderboard, summary
from .filter_forms import StandingsForm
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
    sums, last = statistics.sums(selection, _IN_RATES), statistics.last_won(group)
    styles = [(shown["everyone"][each.player_id], style(sums[each.player_id])) for _rank, each in shown["leaders"]]
    steps = standings.podium(shown["standings"]) if filters.ranking == "wins" and shown["page"] == 1 else []
    return shown | {
        "podium": summary.podium(steps, shown["everyone"]),
        "styles_of": [(person.name, f"player-{person.colour}", own) for person, own in styles if own],
        "closest": next(iter(standings.closest(shown["games"])), None),
        "records": records.best(selection, ratings.runs(shown["games"])),
        "last_evening": last and evenings.of_start(last.first, zone()),
    }


@blueprint.get("/<int:player_id>")
def show(player_id: int) -> ResponseReturnValue:
    return _page(access.member_player(player_id))


def _page(player: Player, posted: Form | None = None) -> ResponseReturnValue:
    group, person = player.group, player.person
    filters = StandingsForm(group)
    selection = filters.selection(group)
    games, sums = leaderboard.rated_games(group, selection), statistics.sums(selection)
    career = statistics.career(person.id, games)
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
        everyone=leaderboard.everyone(group),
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
