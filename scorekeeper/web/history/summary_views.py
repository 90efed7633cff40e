"""An evening's page and a year's, their pictures, and an evening's name."""

from datetime import date, timedelta

from flask import Blueprint, Response, abort, flash, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.scoring.text import MAX_TITLE
from scorekeeper.storage import evening_names
from scorekeeper.storage.models import Group
from scorekeeper.storage.reports import history, statistics
from scorekeeper.storage.reports.history import Selection

from ..common.base_forms import Form
from ..common.fields import TextField
from ..common.i18n import _, _l, start_day
from ..common.redirects import see
from ..exports import canvas, picture
from ..exports.views import download
from ..guards import access
from ..guards.limits import heavy_job
from . import leaderboard
from .filter_forms import evenings_between
from .span import Span
from .summary import Summary

blueprint = Blueprint("summaries", __name__)

_SPAN = "/<any(evenings, years):kind>/<key:when>"
MOST_LISTED = 30


class EveningNameForm(Form):
    name = TextField(_l("The evening's name"), most=MAX_TITLE)


def _span(kind: str, when: str) -> Span:
    try:
        day = date.fromisoformat(when if kind == "evenings" else f"{when}-01-01")
    except ValueError:
        abort(404)
    if not 1800 < day.year < 9999:
        abort(404)
    return Span.around(kind, day)


def _neighbour(group: Group, span: Span, earlier: bool) -> Span | None:
    """Return the nearest evening or year in which a game was won."""
    day = timedelta(days=1)
    period = evenings_between(None, span.first - day) if earlier else evenings_between(span.last + day, None)
    found = statistics.nearest_won(Selection(group.id, period), latest=earlier)
    return Span.around(span.kind, start_day(found.first)) if found else None


@blueprint.get(_SPAN)
def show(kind: str, when: str) -> str:
    return _page(access.member_group(), _span(kind, when))


def _page(group: Group, span: Span, form: EveningNameForm | None = None) -> str:
    summary = Summary(group, span, leaderboard.everyone(group))
    return render_template(
        "history/summary.html",
        group=group,
        span=span,
        summary=summary,
        form=form or EveningNameForm(name=summary.name),
        earlier=_neighbour(group, span, earlier=True),
        later=_neighbour(group, span, earlier=False),
        year=Span.around("years", span.first),
        games=history.find(group, MOST_LISTED, period=span.period) if span.is_evening else [],
        dates={"from": span.first, "to": span.last},
    )


@blueprint.post("/tables/<int:group_id>/evenings/<key:when>")
def rename(group_id: int, when: str) -> ResponseReturnValue:
    """Name an evening. The address has the group, since another tab may have switched to another."""
    group, span, form = access.member_group(group_id), _span("evenings", when), EveningNameForm()
    access.use_group(group)
    if not form.validate():
        return _page(group, span, form), form.status
    evening_names.rename(group, span.first, form["name"].data or "")
    flash(_("Saved."))
    return see(".show", kind=span.kind, when=span.when)


@blueprint.get(f"{_SPAN}/picture.png")
def as_picture(kind: str, when: str) -> Response:
    group, span = access.member_group(), _span(kind, when)
    with heavy_job(short=True):
        summary = Summary(group, span, canvas.legible(leaderboard.everyone(group)))
        return download(picture.of_summary(summary), "png", f"1000-{span.when}")
