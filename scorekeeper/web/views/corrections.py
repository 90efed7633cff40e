"""Looking into a recorded round, and correcting, inserting or removing one. Addresses count entries from 1."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...scoring.rounds import Kind
from ...storage.games import changes, conflicts, revisions
from ...storage.games.changes import Applied
from ...storage.games.patch import Action
from ...storage.models import StoredGame
from ..forms import entries
from ..forms.base import RevisionForm
from ..forms.called import CalledForm
from ..forms.deals import DealForm, EntryForm
from ..forms.entries import AdjustmentForm
from ..forms.played import RoundForm
from ..guards import cards
from .common import see_game
from .game_page import render_game

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<key:code>")

MOST_CHANGES_SHOWN = 300


def _position(stored: StoredGame, entry: int, spare: int = 0) -> int:
    """Return the position of the entry that the address names. Its `id`, if a link gave one, goes before its number."""
    named = request.args.get("id") if request.method == "GET" else None
    position = stored.game.position_of(named) if named else entry - 1
    if position is None or not 0 <= position < len(stored.game.rounds) + spare:
        sheet_url = request.path.partition("/rounds/")[0]
        abort(make_response(render_template("corrections/gone.html", sheet_url=sheet_url), 404))
    return position


def require_entry(form: RevisionForm, entry: int, spare: int = 0) -> None:
    """Answer 404 for an entry that is not there, unless the post has more to be told: a stale or a deleted game."""
    refused = form.is_submitted() and (form.ticket.revision != form.stored.revision or form.stored.deleted)
    if not refused:
        _position(form.stored, entry, spare)


@blueprint.get("/rounds/<int:entry>")
def show(code: str, entry: int) -> str:
    return round_page(cards.scored_game(code), entry, url_for("games.show", code=code), scorer=True)


def round_page(stored: StoredGame, entry: int, sheet_url: str, scorer: bool) -> str:
    position = _position(stored, entry)
    row, entry = stored.replay().rows[position], position + 1
    return render_template(
        "corrections/round.html", stored=stored, row=row, entry=entry, sheet_url=sheet_url, scorer=scorer
    )


@blueprint.route("/rounds/<int:entry>/edit", methods=["GET", "POST"])
def edit(code: str, entry: int) -> ResponseReturnValue:
    stored = cards.scored_game(code)
    if request.method != "POST":
        position = _position(stored, entry)
        form = entries.switched(stored, position, request.args.get("kind")) or entries.correction(stored, position)
        return _form_page(form, position + 1, inserting=False)
    form = entries.posted_correction(stored, entry - 1)
    require_entry(form, entry)
    if not _switching(form) and form.validate():
        with form.refusals():
            return see_game(code, save_correction(form, entry - 1, inserting=False))
    return _form_page(form, entry, inserting=False)


@blueprint.route("/rounds/<int:entry>/insert", methods=["GET", "POST"])
def insert(code: str, entry: int) -> ResponseReturnValue:
    """The new round becomes this entry."""
    stored = cards.scored_game(code)
    kind = None if request.method == "POST" else request.args.get("kind")
    adjusting = AdjustmentForm(stored, entry - 1) if kind == Kind.ADJUSTMENT else None
    form = adjusting or entries.switched(stored, entry - 1, kind) or entries.posted_entry(stored, entry - 1)
    require_entry(form, entry, spare=1)
    if not _switching(form) and form.validate_on_submit():
        with form.refusals():
            return see_game(code, save_correction(form, entry - 1, inserting=True))
    return _form_page(form, entry, inserting=True)


def save_correction(form: EntryForm, position: int, inserting: bool) -> Applied | None:
    entry = next((round.id for round in form.game.rounds[position:]), None)
    if inserting:
        return changes.apply(form.stored, form.change(Action.INSERT, before=entry, round=form.round()))
    return changes.apply(form.stored, form.change(Action.EDIT, entry=entry, round=form.round()))


def _switching(form: EntryForm) -> bool:
    return isinstance(form, RoundForm) and form.is_submitted() and form.as_called.pressed


def place_of(form: EntryForm, entry: int, inserting: bool) -> dict[str, Any]:
    """Return where the form's round is now. If another phone has removed it, what was typed goes in its place."""
    count = len(form.stored.game.rounds)
    position, removed = conflicts.moved(form.stored, form.ticket, entry - 1)
    position = max(0, min(position, count))
    inserting = inserting or removed or position == count
    action = url_for(
        "corrections.insert" if inserting else "corrections.edit", code=form.stored.code, entry=position + 1
    )
    return {"position": position, "inserting": inserting, "action": action}


def _form_page(form: EntryForm, entry: int, inserting: bool) -> ResponseReturnValue:
    stored, place = form.stored, place_of(form, entry, inserting)
    if isinstance(form, RoundForm) and _switching(form):
        return redirect(f"{place['action']}?{urlencode({'kind': Kind.CALLED, **form.called_fields()})}", 303)
    untouched = isinstance(form, DealForm) and not form.is_submitted() and "kind" not in request.args
    page = render_template(
        "corrections/edit.html",
        stored=stored,
        form=form if isinstance(form, RoundForm) else None,
        calling=form if isinstance(form, CalledForm) else None,
        adjusting=form if isinstance(form, AdjustmentForm) else None,
        row=None if place["inserting"] else stored.replay().rows[place["position"]],
        place=place,
        untouched=untouched,
    )
    return page, form.status


@blueprint.post("/rounds/<int:entry>/remove")
def remove(code: str, entry: int) -> ResponseReturnValue:
    stored = cards.scored_game(code)
    form = RevisionForm(stored)
    require_entry(form, entry)
    if form.validate():
        with form.refusals():
            change = form.change(Action.REMOVE, entry=form.game.rounds[entry - 1].id)
            return see_game(code, changes.apply(stored, change))
    return render_game(stored, warnings=form.problems), form.status


@blueprint.get("/adjustment")
def adjust(code: str) -> str:
    stored = cards.scored_game(code)
    return render_template("corrections/adjust.html", stored=stored, form=AdjustmentForm(stored))


@blueprint.get("/changes", endpoint="changes")
def list_changes(code: str) -> str:
    stored = cards.scored_game(code)
    latest = revisions.latest(stored, MOST_CHANGES_SHOWN)
    return render_template("corrections/changes.html", stored=stored, revisions=latest)
