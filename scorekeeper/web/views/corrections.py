"""Looking into a recorded round, and correcting, inserting or removing one. Addresses count entries from 1."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from ...scoring.facts import Facts
from ...storage import edits, revisions
from ...storage.games import StoredGame
from ...storage.revisions import Action
from .. import access, stale
from ..forms.fields import Form
from ..forms.rounds import RoundForm
from ..game_page import render_game
from ..services import store
from .common import posted, revise

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<key:code>")


def _position(stored: StoredGame, entry: int, spare: int = 0) -> int:
    if not 1 <= entry <= len(stored.game.rounds) + spare:
        abort(404)
    return entry - 1


@blueprint.get("/rounds/<int:entry>")
def show(code: str, entry: int) -> str:
    return round_page(access.member_game(code), entry, url_for("games.show", code=code), scorer=True)


def round_page(stored: StoredGame, entry: int, sheet_url: str, scorer: bool) -> str:
    position = _position(stored, entry)
    return render_template(
        "corrections/round.html", stored=stored, position=position, sheet_url=sheet_url, scorer=scorer
    )


@blueprint.route("/rounds/<int:entry>/edit", methods=["GET", "POST"])
def edit(code: str, entry: int) -> ResponseReturnValue:
    game = (stored := access.member_game(code)).game
    if posted() is None:
        return _form_page(stored, entry, RoundForm.for_correction(game, _position(stored, entry)), inserting=False)
    own = game.rounds[entry - 1 : entry]
    form = RoundForm(game, getattr(own[0], "dealer", game.dealer_at(entry - 1)) if own else 0, posted())

    def corrected(stored: StoredGame) -> Facts:
        return edits.correct(stored, _position(stored, entry), form.round())

    return revise(code, Action.EDIT, corrected, form, lambda stored: _form_page(stored, entry, form, inserting=False))


@blueprint.route("/rounds/<int:entry>/insert", methods=["GET", "POST"])
def insert(code: str, entry: int) -> ResponseReturnValue:
    """The new round becomes this entry."""
    game = (stored := access.member_game(code)).game
    form = RoundForm(game, game.dealer_at(max(0, entry - 1)), posted())
    if posted() is None:
        return _form_page(stored, _position(stored, entry, spare=1) + 1, form, inserting=True)

    def inserted(stored: StoredGame) -> Facts:
        return edits.insert(stored, _position(stored, entry, spare=1), form.round())

    return revise(code, Action.INSERT, inserted, form, lambda stored: _form_page(stored, entry, form, inserting=True))


def _form_page(stored: StoredGame, entry: int, form: RoundForm, inserting: bool) -> str:
    # The form follows its round. If another phone has removed that, what was typed is offered in its place.
    count = len(stored.game.rounds)
    position, removed = stale.moved(stored, entry - 1)
    position, inserting = max(0, min(position, count)), inserting or removed or position >= count
    action = url_for(".insert" if inserting else ".edit", code=stored.code, entry=position + 1)
    return render_template(
        "corrections/edit.html", stored=stored, form=form, position=position, inserting=inserting, action=action
    )


@blueprint.post("/rounds/<int:entry>/remove")
def remove(code: str, entry: int) -> ResponseReturnValue:
    form = Form({})
    return revise(
        code,
        Action.REMOVE,
        lambda stored: edits.remove(stored, _position(stored, entry)),
        form,
        lambda stored: render_game(stored, warning=form.refusal),
    )


@blueprint.get("/adjustment")
def adjust(code: str) -> str:
    stored = access.member_game(code)
    return render_template("corrections/adjust.html", stored=stored, form=RoundForm(stored.game, stored.game.dealer))


@blueprint.get("/changes")
def changes(code: str) -> str:
    stored = access.member_game(code)
    with store().reading() as connection:
        return render_template("corrections/changes.html", stored=stored, changes=revisions.log(connection, stored.id))
