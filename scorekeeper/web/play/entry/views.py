"""Recording the next round: the draft, the save, and taking it back."""

from contextlib import suppress

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.scoring import Refusal, Round
from scorekeeper.storage.db.connection import OUTAGES
from scorekeeper.storage.games import changes, conflicts, drafts
from scorekeeper.storage.games.change_kinds import AddRound, Redo, Undo
from scorekeeper.storage.games.changes import Applied
from scorekeeper.storage.models import CONTINUED, StoredGame

from ...common.base_forms import RevisionForm
from ...common.i18n import _
from ...common.redirects import see, see_game
from ...errors import outage_message
from ...guards import guests
from ..after_change import see_change
from ..game_page import render_game
from . import forms
from .called_forms import CalledForm
from .deal_forms import EntryForm
from .played_forms import DraftForm, RoundForm

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<key:code>")


@blueprint.post("/rounds")
def record(code: str) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    form = forms.posted_entry(stored)
    if isinstance(form, RoundForm) and form.as_called.pressed:
        return see(".called", code=code, **form.called_fields())
    try:
        if form.validate():
            with form.refusals():
                return see_change(code, _save_next(form))
    except OUTAGES as error:
        # The form keeps its ticket, in case the failed save was committed after all.
        current_app.logger.warning("A round was not saved: %s", error)
        form.form_errors.append(outage_message(error))
        return _again(form), 503
    return _refused(form, _readable(form)), form.status


def _save_next(form: EntryForm) -> Applied | None:
    round = form.round()
    drafts.check_not_overlooked(form.stored, round, form.seen_draft if isinstance(form, RoundForm) else None)
    return changes.apply(form.stored, AddRound(form.ticket, round))


@blueprint.get("/called")
def called(code: str) -> str:
    """Show the form for the next round as called, filled in from the query string."""
    stored = guests.scored_game(code)
    return render_template("play/entry/called.html", stored=stored, form=forms.switched(stored))


def _refused(form: EntryForm, typed: Round | None = None) -> str:
    """Render a refused form. A stale one shows the present sheet, since another phone may have recorded its round."""
    if form.conflict and not isinstance(form.conflict, conflicts.Clash):
        return render_game(form.stored, meanwhile=_why_not_saved(form.stored), mine=typed)
    return _again(form)


def _why_not_saved(stored: StoredGame) -> str:
    if stored.playing:
        return _(
            "The game has changed, so what you entered is not saved yet. Add it, unless it is on the sheet already."
        )
    if stored.state == CONTINUED:
        return _(
            "The game has gone on with other players, so your round was not saved. Enter it again in the later rounds."
        )
    return _("This game is over, so your round was not saved.")


def _again(form: EntryForm) -> str:
    """Render the form as it was typed, with its errors."""
    stored = form.stored
    if isinstance(form, RoundForm):
        return render_game(stored, form)
    template = "play/entry/called.html" if isinstance(form, CalledForm) else "play/entry/adjust.html"
    return render_template(template, stored=stored, form=form)


def _readable(form: EntryForm) -> Round | None:
    """Return the form's round, or None if its fields do not make one."""
    if not any(field.errors for field in form):
        with suppress(Refusal):
            return form.round()
    return None


@blueprint.post("/draft")
def hold_draft(code: str) -> ResponseReturnValue:
    """Hold the bidder, the bid, the marriages and the talon. With `clear`, or with no bidder, drop them."""
    stored = guests.scored_game(code)
    form = DraftForm(stored)
    has_points = any(pile.typed for pile in form.cards)
    if form.validate():
        with form.refusals():
            drafts.hold(stored, form.ticket, form.draft(), form.seen_draft)
            form.take_as_seen(form.draft())
            # The server holds no card points, so they would be lost on the way back to the sheet.
            return _again(form) if form.draft() and has_points else see_game(code)
    return _refused(form) if has_points else _again(form), form.status


@blueprint.post("/undo")
def undo(code: str) -> ResponseReturnValue:
    return _step(code, Undo)


@blueprint.post("/redo")
def redo(code: str) -> ResponseReturnValue:
    return _step(code, Redo)


def _step(code: str, kind: type[Undo | Redo]) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    form = RevisionForm(stored)
    if form.validate():
        with form.refusals():
            return see_change(code, changes.apply(stored, kind(form.ticket)))
    return render_game(stored, warnings=form.problems), form.status
