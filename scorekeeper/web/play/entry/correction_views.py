"""Looking into a recorded round, and correcting, inserting or removing one. Addresses name entries by id."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, flash, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.scoring import Game
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.rounds import Kind
from scorekeeper.storage.games import changes, revisions
from scorekeeper.storage.games.change_kinds import CorrectRound, InsertRound, NoteRound, RemoveRound
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import RevisionForm
from ...common.i18n import _
from ...common.redirects import see_game
from ...guards import guests
from ..after_change import see_change
from ..game_page import render_game
from . import forms
from .called_forms import CalledForm
from .deal_forms import DealForm, EntryForm
from .forms import AdjustmentForm, NoteForm
from .played_forms import RoundForm

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<key:code>")

MOST_CHANGES_SHOWN = 300
END = "end"
"""In place of an entry's id, the end of the sheet."""


def _position(stored: StoredGame, entry: str) -> int:
    """Return the entry's position, or answer 404."""
    position = stored.game.position_of(entry)
    if position is None and request.method == "GET" and entry.isdigit():
        position = _bookmarked(stored.game, int(entry))
    if position is None:
        sheet_url = request.path.partition("/rounds/")[0]
        abort(make_response(render_template("play/entry/gone.html", sheet_url=sheet_url), 404))
    return position


def _bookmarked(game: Game, number: int) -> int | None:
    """Return the position that a link of formats 1 to 5 names: by its `id` if it has one, else by its number."""
    if "id" in request.args:
        return game.position_of(request.args["id"])
    return number - 1 if 1 <= number <= len(game.rounds) else None


def _entry_at(game: Game, position: int) -> str:
    return next((round.id for round in game.rounds[position:]), END)


@blueprint.route("/rounds/<key:entry>", methods=["GET", "POST"])
def show(code: str, entry: str) -> ResponseReturnValue:
    """Show an entry. A post sets its note."""
    stored = guests.scored_game(code)
    form = NoteForm(stored, note=stored.game.rounds[_position(stored, entry)].note)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, NoteRound(form.ticket, entry, form.note.data or ""))
            flash(_("Saved."))
            return see_game(code)
    return round_page(stored, entry, url_for("games.show", code=code), form), form.status


def round_page(stored: StoredGame, entry: str, sheet_url: str, form: NoteForm | None = None) -> str:
    """Render an entry's page. A watcher has no `form`."""
    position, log = _position(stored, entry), revisions.latest(stored, MOST_CHANGES_SHOWN)
    context = {"sheet": stored.replay(), "position": position, "log": log, "sheet_url": sheet_url}
    return render_template("play/entry/round.html", stored=stored, form=form, **context)


@blueprint.route("/rounds/<key:entry>/edit", methods=["GET", "POST"])
def edit(code: str, entry: str) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    if request.method != "POST":
        position = _position(stored, entry)
        form = forms.switched(stored, position, request.args.get("kind")) or forms.correction(stored, position)
        return _form_page(form, position, inserting=False)
    if (found := stored.game.position_of(entry)) is None:
        return _offer_to_insert(stored, entry)
    form = forms.posted_correction(stored, found)
    if not _switching(form) and form.validate():
        with form.refusals():
            return see_change(code, changes.apply(stored, CorrectRound(form.ticket, form.round(), entry)))
    return _form_page(form, found, inserting=False)


@blueprint.route("/rounds/<key:entry>/insert", methods=["GET", "POST"])
def insert(code: str, entry: str) -> ResponseReturnValue:
    """Insert a round before this entry."""
    stored, before = guests.scored_game(code), None if entry == END else entry
    if before and request.method == "POST" and stored.game.position_of(before) is None:
        return _offer_to_insert(stored, before)
    position = _position(stored, before) if before else len(stored.game.rounds)
    kind = None if request.method == "POST" else request.args.get("kind")
    adjusting = AdjustmentForm(stored, position) if kind == Kind.ADJUSTMENT else None
    form = adjusting or forms.switched(stored, position, kind) or forms.posted_entry(stored, position)
    if not _switching(form) and form.validate_on_submit():
        with form.refusals():
            return see_change(code, changes.apply(stored, InsertRound(form.ticket, form.round(), before)))
    return _form_page(form, position, inserting=True)


def _offer_to_insert(stored: StoredGame, removed: str) -> ResponseReturnValue:
    """Answer a post for an entry that another phone has removed: offer to insert what was typed in its place."""
    position = revisions.last_position(stored, removed)
    form = forms.posted_entry(stored, position)
    form.validate()
    if not form.conflict and not stored.deleted:
        _position(stored, removed)  # The form is not stale, so it names an entry that never was.
    return _form_page(form, position, inserting=True)


def _switching(form: EntryForm) -> bool:
    return isinstance(form, RoundForm) and form.is_submitted() and form.as_called.pressed


def _form_page(form: EntryForm, position: int, inserting: bool) -> ResponseReturnValue:
    stored, entry = form.stored, _entry_at(form.game, position)
    action = url_for(".insert" if inserting else ".edit", code=stored.code, entry=entry)
    if isinstance(form, RoundForm) and _switching(form):
        return redirect(f"{action}?{urlencode({'kind': Kind.CALLED, **form.called_fields()})}", 303)
    untouched = isinstance(form, DealForm) and not form.is_submitted() and "kind" not in request.args
    on_the_pad: dict[str, Any] = {"insert" if inserting else "edit": "" if entry == END else entry}
    page = render_template(
        "play/entry/edit.html",
        stored=stored,
        form=form if isinstance(form, RoundForm) else None,
        calling=form if isinstance(form, CalledForm) else None,
        adjusting=form if isinstance(form, AdjustmentForm) else None,
        row=None if inserting else replay_valid(form.game).rows[position],
        action=action,
        pad=untouched and url_for("games.show", code=stored.code, **on_the_pad),
    )
    return page, form.status


@blueprint.post("/rounds/<key:entry>/remove")
def remove(code: str, entry: str) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    form = RevisionForm(stored)
    if form.validate():
        _position(stored, entry)
        with form.refusals():
            return see_change(code, changes.apply(stored, RemoveRound(form.ticket, entry)))
    return render_game(stored, warnings=form.problems), form.status


@blueprint.get("/adjustment")
def adjust(code: str) -> str:
    stored = guests.scored_game(code)
    return render_template("play/entry/adjust.html", stored=stored, form=AdjustmentForm(stored))


@blueprint.get("/changes", endpoint="changes")
def list_changes(code: str) -> str:
    stored = guests.scored_game(code)
    latest = revisions.latest(stored, MOST_CHANGES_SHOWN)
    return render_template("play/entry/changes.html", stored=stored, revisions=latest)
