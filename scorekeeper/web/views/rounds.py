"""Recording the next round: the draft, the preview, the save, and taking it back."""

from contextlib import suppress
from dataclasses import asdict, replace

from flask import Blueprint, current_app, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...scoring import Refusal, Round
from ...scoring.rounds import check_round
from ...storage import conflicts, revisions
from ...storage.database import OUTAGES
from ...storage.patch import Action
from ..display import changes, preview
from ..display.i18n import _
from ..forms import entries
from ..forms.base import RevisionForm
from ..forms.entries import DraftForm, EntryForm, PreviewForm, RoundForm
from ..guards import access
from .common import see_game
from .errors import NOT_SAVED
from .game_page import render_game

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<key:code>")


@blueprint.post("/rounds")
def record(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = entries.posted_entry(stored)
    try:
        if form.validate():
            with form.refusals():
                revisions.record(stored, form.ticket, form.round())
                return see_game(code)
    except OUTAGES as error:
        # The form keeps its ticket, in case the failed save was committed after all.
        current_app.logger.warning("A round was not saved: %s", error)
        form.form_errors.append(_(NOT_SAVED))
        return _again(form), 503
    return _again(form), form.status


def _again(form: EntryForm) -> str:
    """The form as it was typed: with its errors, or with what it has missed."""
    if not isinstance(form, RoundForm):
        return render_template("corrections/adjust.html", stored=form.stored, form=form)
    if not form.conflict:
        return render_game(form.stored, form)
    mine = _readable(form)
    return render_game(form.stored, form, meanwhile=conflicts.meanwhile(form.stored, form.ticket, mine), mine=mine)


def _readable(form: RoundForm) -> Round | None:
    if form.complete and not any(field.errors for field in form):
        with suppress(Refusal):
            return form.round()
    return None


@blueprint.post("/draft")
def hold_draft(code: str) -> ResponseReturnValue:
    """Hold the bidder, the bid and the marriages. With `clear`, or with no bidder, drop them."""
    stored = access.member_game(code)
    form = DraftForm(stored)
    if form.validate():
        with form.refusals():
            revisions.hold_draft(stored, form.ticket, form.draft())
            # The server holds no card points, so they would be lost on the way back to the sheet.
            return _again(form) if form.draft() and any(pile.typed for pile in form.cards) else see_game(code)
    return _again(form), form.status


@blueprint.get("/preview")
def show_preview(code: str) -> ResponseReturnValue:
    """`position` is the number of entries before this one; by default, all of them."""
    form = PreviewForm(access.member_game(code))
    rounds = form.game.rounds
    game = replace(form.game, rounds=rounds[: max(0, request.args.get("position", len(rounds), int))])
    draft = None
    if form.validate():
        draft = form.draft()
        if not form.complete:
            return asdict(preview.of_draft(game, draft))
        with form.refusals():
            round = form.played()
            check_round(round, game.rules, len(game.players))
            return asdict(preview.of_round(game, draft, round, next(iter(form.blank_seats), None)))
    return asdict(preview.of_error(game, draft, form.first_error or ""))


@blueprint.post("/undo")
def undo(code: str) -> ResponseReturnValue:
    return _step(code, Action.UNDO)


@blueprint.post("/redo")
def redo(code: str) -> ResponseReturnValue:
    return _step(code, Action.REDO)


def _step(code: str, action: Action) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = RevisionForm(stored)
    if form.validate():
        with form.refusals():
            taken = (revisions.undo if action is Action.UNDO else revisions.redo)(stored, form.ticket)
            if taken:
                flash(changes.step_taken(action, taken, form.game.players))
            return see_game(code)
    return render_game(stored, warnings=form.problems), form.status
