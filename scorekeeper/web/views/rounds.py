"""Recording the next round: the draft, the save, and taking it back."""

from contextlib import suppress

from flask import Blueprint, current_app, flash, render_template
from flask.typing import ResponseReturnValue

from ...scoring import Refusal, Round
from ...storage.db.connection import OUTAGES
from ...storage.games import conflicts, revisions
from ...storage.games.patch import Action
from ..display import changes
from ..forms import entries
from ..forms.base import RevisionForm
from ..forms.called import CalledForm
from ..forms.deals import DealForm, EntryForm
from ..forms.played import DraftForm, RoundForm
from ..guards import access
from ..guards.tickets import from_script
from .common import answer, see
from .errors import outage_message
from .game_page import render_game, reply

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<key:code>")


@blueprint.post("/rounds")
def record(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = entries.posted_entry(stored)
    if isinstance(form, RoundForm) and form.as_called.pressed:
        return see(".called", code=code, **form.called_fields())
    try:
        if form.validate():
            with form.refusals():
                seen = form.seen_draft if isinstance(form, RoundForm) else None
                return answer(stored, revisions.record(stored, form.ticket, form.round(), bool(form.late.data), seen))
    except OUTAGES as error:
        if from_script():
            raise
        # The form keeps its ticket, in case the failed save was committed after all.
        current_app.logger.warning("A round was not saved: %s", error)
        form.form_errors.append(outage_message(error))
        return _again(form), 503
    return _refused(form)


@blueprint.get("/called")
def called(code: str) -> str:
    """The form for the next round as called. The address may hold its fields."""
    stored = access.member_game(code)
    return render_template("games/called.html", stored=stored, form=entries.switched(stored))


def _refused(form: EntryForm) -> ResponseReturnValue:
    stored = form.stored
    missed = isinstance(form, DealForm) and form.conflict and not isinstance(form.conflict, conflicts.Clash)
    mine = _readable(form) if isinstance(form, DealForm) and missed else None
    meanwhile = conflicts.missed_changes(stored, form.ticket, mine) if missed else None
    if meanwhile and from_script():
        rival = {"rival": meanwhile.rival, "same": meanwhile.same, "settles": meanwhile.settles}
        return reply(stored, 409, error=changes.question(meanwhile, stored), conflict=rival)
    if from_script():
        return reply(stored, form.status, error=form.first_error)
    if meanwhile and (mine or not stored.playing):
        return render_game(stored, meanwhile=meanwhile, mine=mine), 409
    return _again(form), form.status


def _again(form: EntryForm) -> str:
    """Render the form as it was typed, with its errors."""
    stored = form.stored
    if isinstance(form, RoundForm):
        return render_game(stored, form)
    template = "games/called.html" if isinstance(form, CalledForm) else "corrections/adjust.html"
    return render_template(template, stored=stored, form=form)


def _readable(form: DealForm) -> Round | None:
    """Return the form's round, or None if its fields do not make one."""
    if form.complete and not any(field.errors for field in form):
        with suppress(Refusal):
            return form.round()
    return None


@blueprint.post("/draft")
def hold_draft(code: str) -> ResponseReturnValue:
    """Hold the bidder, the bid, the marriages and the talon. With `clear`, or with no bidder, drop them."""
    stored = access.member_game(code)
    form = DraftForm(stored)
    if form.validate():
        with form.refusals():
            revisions.hold_draft(stored, form.ticket, form.draft(), form.seen_draft)
            form.take_as_seen(form.draft())
            # The server holds no card points, so they would be lost on the way back to the sheet.
            return _again(form) if form.draft() and any(pile.typed for pile in form.cards) else answer(stored)
    return _refused(form)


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
                flash(changes.step_taken(action, taken, form.game))
            return answer(stored)
    return _not_done(form)


@blueprint.post("/withdraw")
def withdraw(code: str) -> ResponseReturnValue:
    """Undo a round whose save got no answer, if it did arrive."""
    form = entries.WithdrawalForm(access.member_game(code))
    if form.validate():
        with form.refusals():
            revisions.withdraw(form.stored, form.ticket, form.sent_token)
            return answer(form.stored)
    return _not_done(form)


def _not_done(form: RevisionForm) -> ResponseReturnValue:
    if from_script():
        return reply(form.stored, form.status, error=form.first_error)
    return render_game(form.stored, warnings=form.problems), form.status
