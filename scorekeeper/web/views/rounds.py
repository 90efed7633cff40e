"""Recording the next round: the draft, the preview, the save, and taking it back."""

from collections.abc import Callable
from dataclasses import asdict, replace

from flask import Blueprint, current_app, flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from ...scoring.facts import Facts
from ...storage import edits, games, revisions
from ...storage.database import Unavailable
from ...storage.games import StoredGame
from ...storage.revisions import Action, Revision, Stale, Ticket
from .. import access, stale, wording
from ..errors import NOT_SAVED
from ..forms.fields import BAD_INPUT
from ..forms.rounds import RoundForm
from ..game_page import render_game
from ..i18n import _
from ..preview import preview
from ..tickets import ticket
from .common import refuse_if_deleted, see_game, stale_message

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<key:code>")


@blueprint.post("/rounds")
def record(code: str) -> ResponseReturnValue:
    try:
        with access.changing(code) as (connection, stored):
            revisions.change(connection, stored, ticket(), Action.RECORD, _recorded)
    except BAD_INPUT as error:
        form = _form(stored)
        form.refuse(error)
        return _again(stored, form), 422
    except Stale:
        return _conflict(stored), 409
    except Unavailable as error:
        current_app.logger.warning("A round was not saved: %s", error)
        stored = access.member_game(code)
        form = _form(stored)
        form.refusal = _(NOT_SAVED)
        return _again(stored, form, resend=True), 503
    return see_game(code)


def _form(stored: StoredGame) -> RoundForm:
    return RoundForm(stored.game, stored.game.dealer, request.form)


def _recorded(stored: StoredGame) -> Facts:
    refuse_if_deleted(stored)
    if stored.state != games.PLAYING:
        raise Stale
    return edits.record(stored, _form(stored).round())


def _again(stored: StoredGame, form: RoundForm, resend: bool = False) -> str:
    """`resend` keeps the form's ticket, in case the failed save was committed after all."""
    if form["kind"].data == "adjustment":
        return render_template("corrections/adjust.html", stored=stored, form=form)
    return render_game(stored, form, resend=resend)


def _conflict(stored: StoredGame) -> str:
    form = _form(stored)
    if form["kind"].data == "adjustment":
        form.refusal = stale_message()
        return _again(stored, form)
    try:
        mine = form.round()
    except BAD_INPUT:
        mine = None
    return render_game(stored, form, conflict=stale.conflict(stored, mine), mine=mine)


@blueprint.post("/draft")
def hold_draft(code: str) -> ResponseReturnValue:
    """Hold the bidder, the bid and the marriages. With `clear`, or with no bidder, drop them."""
    try:
        with access.changing(code) as (connection, stored):
            if ticket().revision != stored.revision or stored.state != games.PLAYING:
                raise Stale
            form = _form(stored)
            draft = None if "clear" in request.form else form.draft()
            if draft and stored.draft:
                # The form does not know the order of the marriages, and the latest is trumps.
                earlier = {name: draft.marriages[name] for name in stored.draft.marriages if name in draft.marriages}
                draft = replace(draft, marriages=earlier | draft.marriages)
            if draft != stored.draft:
                games.set_draft(connection, stored.id, draft)
    except BAD_INPUT as error:
        form.refuse(error)
        return render_game(stored, form), 422
    except Stale:
        return _conflict(stored), 409
    if draft and any(form[f"cards-{seat}"].typed for seat in range(form.players)):
        # The server holds no card points, so they would be lost on the way back to the sheet.
        return render_game(access.member_game(code), form)
    return see_game(code)


@blueprint.get("/preview")
def show_preview(code: str) -> ResponseReturnValue:
    """`position` is the number of entries before this one; by default, all of them."""
    game = access.member_game(code).game
    position = request.args.get("position", len(game.rounds), int)
    form = RoundForm(game, game.dealer, request.args)
    return asdict(preview(game, max(0, min(position, len(game.rounds))), form))


@blueprint.post("/undo")
def undo(code: str) -> ResponseReturnValue:
    return _step(code, revisions.undo, Action.UNDO)


@blueprint.post("/redo")
def redo(code: str) -> ResponseReturnValue:
    return _step(code, revisions.redo, Action.REDO)


def _step(
    code: str, step: Callable[[Connection, StoredGame, Ticket], Revision | None], action: Action
) -> ResponseReturnValue:
    try:
        with access.changing(code) as (connection, stored):
            refuse_if_deleted(stored)
            taken = step(connection, stored, ticket())
    except BAD_INPUT as error:
        form = _form(stored)
        form.refuse(error)
        return render_game(stored, warning=form.refusal), 422
    except Stale:
        return render_game(stored, warning=stale_message()), 409
    if taken:
        flash(wording.step_taken(action, taken, stored.names))
    return see_game(code)
