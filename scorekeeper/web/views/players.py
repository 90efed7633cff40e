"""The leaderboard, a page for each player, and merging two spellings."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...storage import players
from ...storage.models import Player
from ...storage.reports import history, statistics
from .. import leaderboard
from ..display.i18n import _
from ..display.trend import RatingChart
from ..forms.base import Form
from ..forms.filters import StandingsForm
from ..forms.people import MergeForm, NameForm
from ..guards import access
from .common import see

blueprint = Blueprint("players", __name__, url_prefix="/players")


@blueprint.get("")
def index() -> ResponseReturnValue:
    group = access.current_group()
    filters = StandingsForm(group)
    nobody = {"leaders": [], "rest": [], "page": 1, "pages": 1}
    shown = leaderboard.context(group, filters, with_unranked=True) if group else nobody
    html = render_template(
        "players/index.html", filters=filters, group=group, group_label=access.group_label(group), **shown
    )
    return html, filters.status


@blueprint.get("/<int:player_id>")
def show(player_id: int) -> ResponseReturnValue:
    return _page(access.member_player(player_id))


def _page(player: Player, posted: Form | None = None) -> ResponseReturnValue:
    group, person = player.group, player.person
    filters = StandingsForm(group)
    period = filters.period()
    games = leaderboard.rated_games(group, period)
    career = statistics.career(person, period, games)
    recent = history.by_ids([result.game_id for result in career.latest]) if career else []
    html = render_template(
        "players/show.html",
        player=person,
        career=career,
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
