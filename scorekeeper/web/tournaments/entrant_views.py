"""Who takes part in a tournament: late arrivals, and those who leave."""

from collections.abc import Callable

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.storage import players
from scorekeeper.storage.tournaments.overview import Overview
from scorekeeper.tournament.facts import Tournament, with_arrival, without

from ..common.i18n import _
from ..common.redirects import see
from ..guards import access
from .forms import PlayerForm
from .views import change_draw

blueprint = Blueprint("entrants", __name__, url_prefix="/tournaments/<key:code>")


@blueprint.get("/players")
def index(code: str) -> ResponseReturnValue:
    return _page(PlayerForm(access.member_tournament(code)))


@blueprint.post("/arrive")
def arrive(code: str) -> ResponseReturnValue:
    return _change(code, with_arrival, lambda name: _("Now taking part: %(name)s.", name=name))


@blueprint.post("/leave")
def leave(code: str) -> ResponseReturnValue:
    return _change(code, without, lambda name: _("No longer taking part: %(name)s.", name=name))


def _change(
    code: str, edit: Callable[[Tournament, str, str], Tournament], news: Callable[[str], str]
) -> ResponseReturnValue:
    form = PlayerForm(access.member_tournament(code))
    if form.validate():
        with form.refusals():
            ticket, name = form.ticket, form["name"].data
            change_draw(form.stored, ticket, lambda facts: edit(facts, ticket.token, name))
            flash(news(name) + " " + _("The series that have not begun are drawn again."))
            return see(".index", code=code)
    return _page(form)


def _page(form: PlayerForm) -> ResponseReturnValue:
    context = {"overview": Overview(form.stored), "known": players.known(form.stored.group)}
    return render_template("tournaments/entrants.html", form=form, **context), form.status
