"""Past results, which have no rounds, and the title, date and note of any game."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.storage import players
from scorekeeper.storage.games import changes, games
from scorekeeper.storage.games.change_kinds import CorrectResult
from scorekeeper.storage.models import StoredGame

from ..common.i18n import _
from ..common.redirects import see_game
from ..guards import access
from .result_forms import DetailsForm, NewResultForm, ResultForm

blueprint = Blueprint("results", __name__)


@blueprint.route("/results/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    group = access.current_group()
    form = NewResultForm()
    if not form.switched() and form.validate_on_submit():
        with form.refusals():
            result = form.result()
            return see_game(games.start(access.group_to_add_to(form.group.data), result, form.digest).code)
    page = render_template(
        "history/edit_result.html",
        form=form,
        group=group,
        group_label=access.group_label(group),
        known=players.known(group),
    )
    return page, form.status


@blueprint.route("/games/<key:code>/details", methods=["GET", "POST"])
def details(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    if stored.is_result:
        return _correct(stored)
    form = DetailsForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply_all(stored, form.changes())
            flash(_("Saved."))
            return see_game(code)
    return render_template("play/menu/details.html", stored=stored, form=form), form.status


def _correct(stored: StoredGame) -> ResponseReturnValue:
    form = ResultForm(stored)
    if not form.switched() and form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, CorrectResult(form.ticket, form.result()))
            flash(_("Saved."))
            return see_game(stored.code)
    return render_template(
        "history/edit_result.html", stored=stored, form=form, known=players.known(stored.group)
    ), form.status
