"""Which of the server's pages a phone keeps, to look back on with no network. static/worker.js fetches them."""

from flask import Blueprint, url_for

from scorekeeper.storage import evening_names
from scorekeeper.storage.models import PLAYING, Group, now, short_hash
from scorekeeper.storage.reports import history, standings, statistics

from ... import assets
from ...common.i18n import start_day, this_evening, zone
from ...guards import access, cookies
from ...history.views import PAGE
from .offline_views import held_games

blueprint = Blueprint("kept", __name__)


@blueprint.get("/phone/pages")
def pages() -> dict[str, str]:
    """Return a stamp for each page to keep: its group's id, a space, and a hash that changes when the page does."""
    group = access.current_group()
    finished = [each for each in held_games() if each.state != PLAYING and not each.deleted]
    results = {_result(each.code): _stamp(each.id, each.stamp) for each in finished}
    return (_pages_of(group) if group else {}) | results


@blueprint.app_template_global()
def kept_at() -> int | None:
    """Return the present time, if this page is being drawn for a phone to keep."""
    return now() if cookies.is_for_keeping() else None


def _pages_of(group: Group) -> dict[str, str]:
    today, last = this_evening(), statistics.last_won(group)
    years = {today.year, start_day(last.first).year if last else today.year}
    figures = [
        *(url_for("players.index", by=None if by == "wins" else by) for by in standings.RANKINGS),
        *(url_for("summaries.show", kind="years", when=year) for year in years),
    ]
    listed, names = history.find(group, PAGE), evening_names.of_group(group)
    return {
        url_for("history.index"): _stamp(group.id, group.stamp, today, [each.stamp for each in listed], names),
        **dict.fromkeys(figures, _stamp(group.id, group.stamp, today, names)),
        **{_result(each.code): _stamp(group.id, each.stamp) for each in listed if not each.playing},
    }


def _result(code: str) -> str:
    return url_for("games.show", code=code)


def _stamp(group_id: int, *facts: object) -> str:
    return f"{group_id} " + short_hash(f"{assets.release()} {zone()} {facts}")
