"""Past results, which have no rounds, and the date and note of any game."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from ...storage import players
from ...storage.games import changes, games
from ...storage.games.change_kinds import CorrectResult
from ...storage.models import PLAYING, StoredGame
from ..display.i18n import _
from ..forms.details import DetailsForm, NewResultForm, ResultForm
from ..guards import access
from .common import see, see_game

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
        "results/edit.html", form=form, group=group, group_label=access.group_label(group), known=players.known(group)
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
            changes.apply(stored, form.change())
            flash(_("Saved."))
            return see("history.review", code=code) if stored.state != PLAYING else see_game(code)
    return render_template("options/details.html", stored=stored, form=form), form.status


def _correct(stored: StoredGame) -> ResponseReturnValue:
    form = ResultForm(stored)
    if not form.switched() and form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, CorrectResult(form.ticket, form.result()))
            flash(_("Saved."))
            return see_game(stored.code)
    return render_template(
        "results/edit.html", stored=stored, form=form, known=players.known(stored.group)
    ), form.status
