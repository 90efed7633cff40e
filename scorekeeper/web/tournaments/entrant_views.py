"""Who takes part in a tournament: late arrivals, those who leave, wrong names, and wishes for the draw."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.storage import players
from scorekeeper.storage.tournaments import corrections
from scorekeeper.storage.tournaments.overview import Overview
from scorekeeper.tournament.redraw import with_arrival, with_wishes, without

from ..common.i18n import _
from ..common.redirects import see
from ..guards import access
from .forms import ArrivalForm, CorrectionForm, PlayerForm, WishesForm
from .views import change_draw

blueprint = Blueprint("entrants", __name__, url_prefix="/tournaments/<key:code>")

_Form = TypeVar("_Form", bound=PlayerForm)


@blueprint.get("/players")
def index(code: str) -> ResponseReturnValue:
    """List the players. With `name`, show what can be changed about that one."""
    return _page(PlayerForm(access.member_tournament(code)), request.args.get("name"))


@blueprint.post("/arrive")
def arrive(code: str) -> ResponseReturnValue:
    def act(form: PlayerForm, name: str) -> str:
        change_draw(form.stored, form.ticket, lambda facts: with_arrival(facts, form.ticket.token, name))
        return _("Now taking part: %(name)s.", name=name) + " " + _("The seating has changed.")

    return _change(code, ArrivalForm, act)


@blueprint.post("/leave")
def leave(code: str) -> ResponseReturnValue:
    def act(form: PlayerForm, name: str) -> str:
        change_draw(form.stored, form.ticket, lambda facts: without(facts, form.ticket.token, name))
        return _("No longer taking part: %(name)s.", name=name) + " " + _("The seating has changed.")

    return _change(code, PlayerForm, act)


@blueprint.post("/name")
def correct(code: str) -> ResponseReturnValue:
    def act(form: CorrectionForm, name: str) -> str:
        corrections.correct_name(form.stored, form.ticket, name, str(form.new.data), form.is_same)
        return _("Saved.")

    return _change(code, CorrectionForm, act)


@blueprint.post("/wishes")
def wishes(code: str) -> ResponseReturnValue:
    def act(form: WishesForm, name: str) -> str:
        ticket, table, others = form.ticket, form.stays.data, form.others
        change_draw(form.stored, ticket, lambda facts: with_wishes(facts, ticket.token, name, table, others))
        return _("Saved.")

    return _change(code, WishesForm, act)


def _change(code: str, kind: type[_Form], act: Callable[[_Form, str], str]) -> ResponseReturnValue:
    """Call `act` with the form and the player's name, and show the message that it returns."""
    form = kind(access.member_tournament(code))
    if form.validate():
        with form.refusals():
            flash(act(form, form["name"].data))
            return see(".index", code=code)
    return _page(form, None if request.endpoint == "entrants.arrive" else form["name"].data)


def _page(form: PlayerForm, name: str | None) -> ResponseReturnValue:
    overview = Overview(form.stored)
    if name in overview.everyone:
        context = {"name": name, "is_known": corrections.plays_elsewhere(form.stored, name)}
        return render_template("tournaments/entrant.html", overview=overview, form=form, **context), form.status
    known = players.known(form.stored.group)
    return render_template("tournaments/entrants.html", overview=overview, form=form, known=known), form.status
