"""What else can be done to a game: its dealer, rules, start, seats and title, ending it and deleting it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from ...scoring import Refusal
from ...scoring.engine import replay_valid
from ...scoring.rules import SETTINGS
from ...scoring.text import MAX_TITLE, clean_name, clean_text
from ...storage import edits, games
from ...storage.games import StoredGame
from ...storage.players import Roster
from ...storage.revisions import Action
from .. import access
from ..forms.fields import BAD_INPUT, Form, required, whole
from ..forms.games import RulesForm, StartForm
from ..i18n import _
from .common import posted, revise, see_game

blueprint = Blueprint("options", __name__, url_prefix="/games/<key:code>")

_FIELDS = {"dealer": whole, "title": lambda text: clean_text(text, MAX_TITLE), "name": clean_name}


def _menu(stored: StoredGame, form: Form | None = None) -> str:
    return render_template("options/menu.html", stored=stored, form=form or Form(_FIELDS))


@blueprint.get("/options")
def menu(code: str) -> str:
    return _menu(access.member_game(code))


@blueprint.post("/dealer")
def dealer(code: str) -> ResponseReturnValue:
    form = Form(_FIELDS, request.form)
    return revise(
        code,
        Action.DEALER,
        lambda stored: edits.set_dealer(stored, required(form.values()["dealer"], Refusal("Choose the dealer."))),
        form,
        lambda stored: _menu(stored, form),
    )


@blueprint.post("/end")
def end(code: str) -> ResponseReturnValue:
    form = Form(_FIELDS)
    return revise(code, Action.END, lambda game: edits.set_ended(game, True), form, lambda game: _menu(game, form))


@blueprint.post("/reopen")
def reopen(code: str) -> ResponseReturnValue:
    form = Form(_FIELDS)
    return revise(code, Action.REOPEN, lambda game: edits.set_ended(game, False), form, lambda game: _menu(game, form))


@blueprint.route("/start", methods=["GET", "POST"])
def start(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = StartForm(stored.game, posted())

    def page(stored: StoredGame) -> str:
        return render_template("options/start.html", stored=stored, form=form)

    if posted() is None:
        return page(stored)
    return revise(code, Action.START, lambda stored: edits.set_start(stored, form.start()), form, page)


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(code: str) -> ResponseReturnValue:
    """A post shows what the change would do; with `confirm` it makes the change."""
    stored = access.member_game(code)
    form = RulesForm(stored.game.rules, posted())

    def page(stored: StoredGame, **effect: Any) -> str:
        return render_template("options/rules.html", stored=stored, form=form, effect=effect)

    if posted() is None or "refresh" in request.form:
        return page(stored)
    if "confirm" in request.form:
        return revise(code, Action.RULES, lambda stored: edits.set_rules(stored, form.rules()), form, page)
    try:
        new = form.rules()
        edits.check_rules(stored.game, new)
    except BAD_INPUT as error:
        form.refuse(error)
        return page(stored), 422
    changed = [name for name in SETTINGS if getattr(new, name) != getattr(stored.game.rules, name)]
    return page(stored, sheet=replay_valid(replace(stored.game, rules=new)), changed=changed)


def _amend(
    code: str,
    amend: Callable[[Connection, StoredGame, Mapping[str, Any]], None],
    page: Callable[[StoredGame, Form], str],
) -> ResponseReturnValue:
    """A change that leaves the scores alone, and so is no revision."""
    form = Form(_FIELDS, request.form)
    try:
        with access.changing(code) as (connection, stored):
            amend(connection, stored, form.values())
    except BAD_INPUT as error:
        form.refuse(error)
        return page(stored, form), 422
    flash(_("Saved."))
    return see_game(code)


@blueprint.post("/title")
def title(code: str) -> ResponseReturnValue:
    return _amend(code, lambda to, game, values: games.set_columns(to, game.id, title=values["title"] or ""), _menu)


def _seats(stored: StoredGame, form: Form | None = None) -> str:
    return render_template("options/seats.html", stored=stored, form=form or Form(_FIELDS))


@blueprint.get("/seats")
def seats(code: str) -> str:
    return _seats(access.member_game(code))


@blueprint.post("/seats/<int:seat>/player")
def change_seat(code: str, seat: int) -> ResponseReturnValue:
    def amend(connection: Connection, stored: StoredGame, values: Mapping[str, Any]) -> None:
        games.change_seat(connection, stored, _existing(stored, seat), values["name"] or "")

    return _amend(code, amend, _seats)


@blueprint.post("/seats/<int:seat>/spelling")
def respell(code: str, seat: int) -> ResponseReturnValue:
    def amend(connection: Connection, stored: StoredGame, values: Mapping[str, Any]) -> None:
        roster = Roster(connection, stored.table_id, stored.example)
        roster.rename(stored.player_ids[_existing(stored, seat)], values["name"] or "")

    return _amend(code, amend, _seats)


def _existing(stored: StoredGame, seat: int) -> int:
    if seat >= len(stored.names):
        abort(404)
    return seat


@blueprint.post("/delete")
def delete(code: str) -> Response:
    with access.changing(code) as (connection, stored):
        games.set_deleted(connection, stored.id, True)
    return see_game(code)


@blueprint.post("/restore")
def restore(code: str) -> Response:
    with access.changing(code) as (connection, stored):
        games.set_deleted(connection, stored.id, False)
    return see_game(code)
