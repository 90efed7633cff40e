"""A group's read-only scoreboard, which follows the evening from game to game."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.storage.models import Group
from scorekeeper.storage.reports import evenings

from ...common.i18n import language, zone
from ...common.text_size import text_size
from ...guards import access
from ...guards.cookies import https
from ...history import leaderboard
from ...history.filter_forms import StandingsForm
from ...services import services
from .. import game_page
from ..home import rules_page, zone_was_picked

blueprint = Blueprint("board", __name__, url_prefix="/board/<key:key>")


@blueprint.get("")
def show(key: str) -> bytes:
    group = access.watched_group(key)
    stamp, member = _stamp(group), access.opens(group.key)
    return services().watch_pages.get(
        (stamp, request.path, language(), text_size(), https(), member, zone_was_picked()),
        lambda: _page(group, key, stamp, member).encode(),
    )


def _stamp(group: Group) -> str:
    """The group's own stamp stands for the wins, which count more games than can be on show."""
    return evenings.stamp(group.id, zone()) + group.stamp


def _page(group: Group, key: str, stamp: str, member: bool) -> str:
    evening = evenings.latest(group.id, zone())
    shown = evening.on_show
    context = {"key": key, "stamp": stamp, "member": member, "evening": evening}
    if len(shown) == 1:
        return render_template("play/watching/board_one.html", **game_page.watched(shown[0]) | context)
    return render_template("play/watching/board_several.html", games=shown, **context)


@blueprint.get("/poll")
def poll(key: str) -> Response:
    return game_page.poll(_stamp(access.watched_group(key)))


@blueprint.get("/standings")
def standings(key: str) -> ResponseReturnValue:
    group = access.watched_group(key)
    filters, stamp = StandingsForm(group), group.stamp
    shown = leaderboard.context(group, filters)
    return render_template(
        "play/watching/board_standings.html", key=key, stamp=stamp, filters=filters, **shown
    ), filters.status


@blueprint.get("/standings/poll")
def poll_standings(key: str) -> Response:
    return game_page.poll(access.watched_group(key).stamp)


@blueprint.get("/rules")
def rules(key: str) -> str:
    evening = evenings.latest(access.watched_group(key).id, zone())
    game = next((each.game for each in evening.on_show), None)
    return rules_page(game, url_for(".show", key=key))
