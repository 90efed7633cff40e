"""An evening's page and a year's: a podium, awards, and a picture to share."""

from datetime import date, timedelta
from typing import NamedTuple

from flask import Blueprint, Response, abort, render_template, url_for

from scorekeeper.chronicle.style import awards
from scorekeeper.storage.models import Group
from scorekeeper.storage.reports import evenings, history, ratings, standings, statistics
from scorekeeper.storage.reports.history import Selection

from ..common.i18n import _, day_text, zone
from ..exports import picture
from ..exports.views import download
from ..guards import access
from ..guards.limits import heavy_job
from . import leaderboard, summary
from .filter_forms import evenings_between
from .summary import Summary

blueprint = Blueprint("summaries", __name__, url_prefix="/<any(evenings, years):kind>/<key:when>")

LEAST_GAMES = {"evenings": 2, "years": 5}
"""How many games a player needs for an award."""
LEAST_TOGETHER = 5
"""How many games the closest rivals need with each other."""
MOST_LISTED = 30


class Span(NamedTuple):
    kind: str
    first: date
    last: date

    @classmethod
    def around(cls, kind: str, day: date) -> "Span":
        return cls(kind, day, day) if kind == "evenings" else cls(kind, date(day.year, 1, 1), date(day.year, 12, 31))

    @property
    def when(self) -> str:
        return str(self.first if self.kind == "evenings" else self.first.year)

    @property
    def name(self) -> str:
        return day_text(self.first) if self.kind == "evenings" else self.when

    @property
    def title(self) -> str:
        return (
            _("The evening of %(date)s", date=self.name)
            if self.kind == "evenings"
            else _("Our %(year)s", year=self.name)
        )

    def url(self, endpoint: str = "show") -> str:
        return url_for(f"summaries.{endpoint}", kind=self.kind, when=self.when)


def _span(kind: str, when: str) -> Span:
    try:
        day = date.fromisoformat(when if kind == "evenings" else f"{when}-01-01")
    except ValueError:
        abort(404)
    if not 1800 < day.year < 9999:
        abort(404)
    return Span.around(kind, day)


def _summary(group: Group, span: Span) -> Summary:
    selection, least = Selection(group.id, evenings_between(span.first, span.last)), LEAST_GAMES[span.kind]
    games, everyone = leaderboard.rated_games(group, selection), leaderboard.everyone(group)
    won = awards(statistics.sums(selection), ratings.runs(games), least)
    return Summary(
        title=span.title,
        games=len(games),
        evenings=len({evenings.of_start(each, zone()) for each in statistics.starts(selection)}),
        podium=summary.podium(standings.podium(standings.of_games(games)), everyone),
        prizes=summary.prizes(won, standings.closest(games, LEAST_TOGETHER), everyone),
    )


def _neighbour(group: Group, span: Span, earlier: bool) -> Span | None:
    """Return the nearest evening or year in which a game was won."""
    day = timedelta(days=1)
    period = evenings_between(None, span.first - day) if earlier else evenings_between(span.last + day, None)
    found = statistics.nearest_won(Selection(group.id, period), latest=earlier)
    return Span.around(span.kind, evenings.of_start(found.first, zone())) if found else None


@blueprint.get("")
def show(kind: str, when: str) -> str:
    group, span = access.member_group(), _span(kind, when)
    period = evenings_between(span.first, span.last)
    return render_template(
        "history/summary.html",
        span=span,
        summary=_summary(group, span),
        earlier=_neighbour(group, span, earlier=True),
        later=_neighbour(group, span, earlier=False),
        year=Span.around("years", span.first),
        games=history.find(group, MOST_LISTED, period=period) if kind == "evenings" else [],
        dates={"from": span.first, "to": span.last},
    )


@blueprint.get("/share")
def share(kind: str, when: str) -> str:
    group, span = access.member_group(), _span(kind, when)
    text = _summary(group, span).text
    return render_template(
        "history/share.html", picture=span.url("as_picture"), text=text, back=span.url(), back_label=span.name
    )


@blueprint.get("/picture.png")
def as_picture(kind: str, when: str) -> Response:
    group, span = access.member_group(), _span(kind, when)
    with heavy_job(short=True):
        return download(picture.of_summary(_summary(group, span)), "png", f"1000-{span.when}")
