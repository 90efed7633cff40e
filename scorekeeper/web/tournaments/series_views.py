"""Running a tournament: a series' seating and start, totals from paper, and the finish."""

from collections.abc import Callable

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.storage.games import changes
from scorekeeper.storage.games.change_kinds import HandIn
from scorekeeper.storage.games.conflicts import Repeat
from scorekeeper.storage.models import StoredTournament
from scorekeeper.storage.tournaments import corrections, stages, strays
from scorekeeper.storage.tournaments.overview import Overview, SeriesTable
from scorekeeper.storage.tournaments.stages import Unfinished

from ..common.base_forms import Form
from ..common.i18n import _
from ..common.redirects import see
from ..guards import access
from .forms import ChangeForm, NextStageForm, StrayForm, SwapForm, TotalsForm
from .views import render_tournament

blueprint = Blueprint("series", __name__, url_prefix="/tournaments/<key:code>")


def _tables(overview: Overview, series: int) -> list[SeriesTable]:
    return overview.series[series - 1] if 1 <= series <= len(overview.series) else abort(404)


@blueprint.route("/series/<int:series>", methods=["GET", "POST"])
def show(code: str, series: int) -> ResponseReturnValue:
    """Show the seating. A post swaps two people."""
    stored = access.member_tournament(code)
    form = SwapForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            one, other = str(form.one.data), str(form.other.data)
            corrections.swap(stored, form.ticket, series, one, other)
            flash(_("Swapped: %(one)s and %(other)s.", one=one, other=other))
            return see(".show", code=code, series=series)
    overview = Overview(stored)
    context = {"series": series, "tables": _tables(overview, series), "form": form}
    return render_template("tournaments/series.html", overview=overview, **context), form.status


@blueprint.route("/series/<int:series>/start", methods=["GET", "POST"])
def start(code: str, series: int) -> ResponseReturnValue:
    def begin(stored: StoredTournament, form: NextStageForm) -> None:
        if not stages.start(stored, form.ticket, series, form.end_unfinished):
            flash(_("Series %(number)s has begun already.", number=series), "hint")

    return _next_stage(code, series, begin)


@blueprint.route("/finish", methods=["GET", "POST"])
def finish(code: str) -> ResponseReturnValue:
    return _next_stage(code, None, lambda stored, form: stages.finish(stored, form.ticket, form.end_unfinished))


def _next_stage(
    code: str, series: int | None, go_on: Callable[[StoredTournament, NextStageForm], None]
) -> ResponseReturnValue:
    """On a post, call `go_on`. If tables are unfinished, redirect to the GET page, which asks what to do."""
    stored = access.member_tournament(code)
    form = NextStageForm(stored)
    if request.method != "POST":
        return render_template("tournaments/series_question.html", overview=Overview(stored), series=series, form=form)
    if form.validate():
        with form.refusals():
            try:
                go_on(stored, form)
            except Unfinished:
                return see(".start" if series else ".finish", code=code, series=series)
            return see("tournaments.show", code=code)
    return render_tournament(stored, form)


@blueprint.post("/reopen")
def reopen(code: str) -> ResponseReturnValue:
    stored = access.member_tournament(code)
    form = ChangeForm(stored)
    if form.validate():
        with form.refusals():
            _tell_reopened(stages.reopen(stored, form.ticket))
            return see("tournaments.show", code=code)
    return render_tournament(stored, form)


@blueprint.post("/take-back")
def take_back(code: str) -> ResponseReturnValue:
    stored = access.member_tournament(code)
    form = ChangeForm(stored)
    if form.validate():
        with form.refusals():
            reopened = stages.take_back(stored, form.ticket)
            flash(_("The start is taken back, and its empty games are deleted."))
            _tell_reopened(reopened)
            return see("tournaments.show", code=code)
    return render_tournament(stored, form)


def _tell_reopened(count: int) -> None:
    if count:
        flash(_("Games that had been ended, and are open again: %(count)s.", count=count), "hint")


@blueprint.post("/strays")
def settle_stray(code: str) -> ResponseReturnValue:
    stored, form = access.member_tournament(code), StrayForm()
    if form.validate():
        with form.refusals():
            if form.drop.pressed and strays.drop(stored, form.game.typed):
                flash(_("Those rounds are dropped. Their game is among the deleted ones in the history."))
            elif not form.drop.pressed and (table := strays.place(stored, form.game.typed)):
                flash(_("Those rounds now count at table %(number)s.", number=table))
            else:
                flash(_("Those rounds have been placed or dropped already."), "hint")
            return see("tournaments.show", code=code)
    return render_tournament(stored, form)


@blueprint.post("/series/<int:series>/games")
def fill_in(code: str, series: int) -> ResponseReturnValue:
    stored, form = access.member_tournament(code), Form()
    if form.validate():
        with form.refusals():
            stages.fill_in(stored, series)
            return see(".show", code=code, series=series)
    return render_tournament(stored, form)


@blueprint.route("/series/<int:series>/tables/<int:table>/totals", methods=["GET", "POST"])
def totals(code: str, series: int, table: int) -> ResponseReturnValue:
    overview = Overview(access.member_tournament(code))
    found = next((each for each in _tables(overview, series) if each.number == table), None)
    if found is None or found.game is None:
        abort(404)
    form = TotalsForm(found.game)
    try:
        if form.validate_on_submit():
            with form.refusals():
                changes.apply(found.game, HandIn(form.ticket, form.handed_in))
                flash(_("Saved."))
                return see("tournaments.show", code=code)
    except Repeat:
        return see("tournaments.show", code=code)
    return render_template("tournaments/table_totals.html", overview=overview, table=found, form=form), form.status
