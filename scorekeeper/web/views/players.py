"""The leaderboard, a page for each player, and merging two spellings."""

from collections.abc import Callable

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring import Refusal
from ...scoring.statistics import BID_SIZES
from ...scoring.text import clean_name
from ...storage import players, statistics
from ...storage.history import ALL_TIME, Period
from ...storage.players import Roster
from ...storage.tables import Table
from .. import access
from ..forms.fields import BAD_INPUT, Form, whole
from ..forms.filters import FilterForm, name_options
from ..i18n import _
from ..services import services, store
from .common import see

blueprint = Blueprint("players", __name__, url_prefix="/players")

_FIELDS = {"name": clean_name, "into": whole}


def _period() -> tuple[FilterForm, Period]:
    form = FilterForm(request.args)
    try:
        return form, form.period()
    except BAD_INPUT as error:
        form.refuse(error)
        return form, ALL_TIME


@blueprint.get("")
def index() -> ResponseReturnValue:
    filters, period = _period()
    leaders, records, everyone = [], {}, {}
    with store().reading() as connection:
        table = access.current_table(connection)
        label = access.table_label(connection, table)
        if table:
            leaders, records = services().statistics.get(
                (table.id, table.stamp, "leaders", period),
                lambda: (
                    statistics.leaderboard(connection, table.id, period),
                    statistics.records(connection, table.id, period),
                ),
            )
            everyone = Roster(connection, table.id).by_id
    ranked = {leader.player_id for leader in leaders}
    rest = [player for player in everyone.values() if player.id not in ranked and player.merged_into is None]
    html = render_template(
        "players/index.html",
        filters=filters,
        leaders=leaders,
        records=records,
        everyone=everyone,
        rest=rest,
        table_label=label,
    )
    return html, 422 if filters.refusal else 200


def _table_of(player_id: int) -> Table:
    with store().reading() as connection:
        table_id = players.table_of(connection, player_id)
    if table_id is None:
        abort(404)
    return access.member_table(table_id)


@blueprint.get("/<int:player_id>")
def show(player_id: int, form: Form | None = None) -> ResponseReturnValue:
    table = _table_of(player_id)
    filters, period = _period()
    with store().reading() as connection:
        person = Roster(connection, table.id).person(player_id)
        career = services().statistics.get(
            (table.id, table.stamp, person.id, period),
            lambda: statistics.career(connection, table.id, person.id, period),
        )
        # Read after the figures, so that it has everyone they name.
        roster = Roster(connection, table.id)
    html = render_template(
        "players/show.html",
        player=person,
        career=career,
        roster=roster,
        spellings=[each for each in roster.by_id.values() if each.merged_into == person.id],
        others=name_options(each for each in roster.known if each.id != person.id),
        sizes=BID_SIZES,
        filters=filters,
        form=form or Form(_FIELDS),
    )
    return html, 422 if form or filters.refusal else 200


def _change(player_id: int, change: Callable[[Roster, Form], None]) -> ResponseReturnValue:
    table, form = _table_of(player_id), Form(_FIELDS, request.form)
    try:
        with store().writing(table.id) as connection:
            change(Roster(connection, table.id), form)
    except BAD_INPUT as error:
        form.refuse(error)
        return show(player_id, form)
    flash(_("Saved."))
    return see(".show", player_id=player_id)


@blueprint.post("/<int:player_id>/name")
def rename(player_id: int) -> ResponseReturnValue:
    return _change(player_id, lambda roster, form: roster.rename(player_id, form.values()["name"] or ""))


@blueprint.post("/<int:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    def change(roster: Roster, form: Form) -> None:
        into = form.values()["into"]
        if into not in roster.by_id:
            raise Refusal("Choose the player to merge with.")
        roster.merge(player_id, into)

    return _change(player_id, change)


@blueprint.post("/<int:player_id>/unmerge")
def unmerge(player_id: int) -> ResponseReturnValue:
    return _change(player_id, lambda roster, form: roster.unmerge(player_id))
