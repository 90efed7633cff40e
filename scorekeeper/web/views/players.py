"""The leaderboard, a page for each player, and merging two spellings."""

from collections.abc import Sequence

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...storage import players, statistics
from ...storage.history import ALL_TIME, Period
from ...storage.models import Player
from ..display import people
from ..display.i18n import _
from ..forms.base import Form
from ..forms.filters import PeriodForm
from ..forms.people import MergeForm, NameForm
from ..guards import access
from ..services import services
from .common import see

blueprint = Blueprint("players", __name__, url_prefix="/players")


def _period() -> tuple[PeriodForm, Period]:
    form = PeriodForm()
    return form, form.period() if form.validate() else ALL_TIME


def _people(everyone: Sequence[Player]) -> dict[int, people.Person]:
    """By id. A merged spelling stands for its person: figures read just before the merge still name it."""
    own = [player for player in everyone if player.merged_into_id is None]
    by_id = {player.id: person for player, person in zip(own, people.listed(own), strict=True)}
    return {player.id: by_id[player.person.id] for player in everyone}


def _ranked(leaders: Sequence[statistics.Leader]) -> list[tuple[int, statistics.Leader]]:
    """Those with as many wins in as many games share a rank."""
    ranks: dict[tuple[int, int], int] = {}
    return [(ranks.setdefault((each.wins, each.games), place), each) for place, each in enumerate(leaders, 1)]


@blueprint.get("")
def index() -> ResponseReturnValue:
    filters, period = _period()
    table = access.current_table()
    leaders, records = [], {}
    if table:
        leaders, records = services().statistics.get(
            (table.id, table.stamp, "leaders", period),
            lambda: (statistics.leaderboard(table, period), statistics.records(table, period)),
        )
    everyone = players.everyone(table) if table else []
    ranked = {leader.player_id for leader in leaders}
    html = render_template(
        "players/index.html",
        filters=filters,
        leaders=_ranked(leaders),
        records=records,
        everyone=_people(everyone),
        rest=[player.id for player in everyone if player.id not in ranked and player.merged_into_id is None],
        table_label=access.table_label(table),
    )
    return html, filters.status


@blueprint.get("/<int:player_id>")
def show(player_id: int) -> ResponseReturnValue:
    return _page(access.member_player(player_id))


def _page(player: Player, posted: Form | None = None) -> ResponseReturnValue:
    filters, period = _period()
    table, person = player.table, player.person
    career = services().statistics.get(
        (table.id, table.stamp, person.id, period), lambda: statistics.career(person, period)
    )
    everyone = players.everyone(table)  # Read after the figures, so that it has everyone they name.
    html = render_template(
        "players/show.html",
        player=person,
        career=career,
        everyone=_people(everyone),
        filters=filters,
        posted=posted,
        name_form=posted if isinstance(posted, NameForm) else NameForm(formdata=None, obj=person),
        merge_form=posted if isinstance(posted, MergeForm) else MergeForm(person, everyone, formdata=None),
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
    form = MergeForm(player.person, players.everyone(player.table))
    if form.validate():
        with form.refusals():
            players.merge(player, form.other)
            return _saved(player_id)
    return _page(player, form)


@blueprint.post("/<int:player_id>/unmerge")
def unmerge(player_id: int) -> Response:
    players.unmerge(access.member_player(player_id))
    return _saved(player_id)
