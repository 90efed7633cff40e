"""Looking into a recorded round, and correcting, inserting or removing one. Addresses count entries from 1."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...scoring.rounds import Kind, dealer_of
from ...storage.games import conflicts, revisions
from ...storage.models import StoredGame
from ..display import script_data
from ..forms import entries
from ..forms.base import RevisionForm
from ..forms.called import CalledForm
from ..forms.deals import DealForm, EntryForm
from ..forms.entries import AdjustmentForm
from ..forms.played import RoundForm
from ..guards import access
from ..guards.tickets import from_script
from .common import answer, see
from .game_page import render_game

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<key:code>")

MOST_CHANGES_SHOWN = 300


def _position(stored: StoredGame, entry: int, spare: int = 0) -> int:
    if not 1 <= entry <= len(stored.game.rounds) + spare:
        abort(404)
    return entry - 1


def _require(form: RevisionForm, entry: int, spare: int = 0) -> None:
    """Answer 404 for an entry that is not there, unless the post has more to be told: a stale or a deleted game."""
    refused = form.is_submitted() and (form.ticket.revision != form.stored.revision or form.stored.deleted)
    if not refused:
        _position(form.stored, entry, spare)


@blueprint.get("/rounds/<int:entry>")
def show(code: str, entry: int) -> str:
    return round_page(access.member_game(code), entry, url_for("games.show", code=code), scorer=True)


def round_page(stored: StoredGame, entry: int, sheet_url: str, scorer: bool) -> str:
    row = stored.replay().rows[_position(stored, entry)]
    return render_template(
        "corrections/round.html", stored=stored, row=row, entry=entry, sheet_url=sheet_url, scorer=scorer
    )


@blueprint.route("/rounds/<int:entry>/edit", methods=["GET", "POST"])
def edit(code: str, entry: int) -> ResponseReturnValue:
    stored = access.member_game(code)
    if request.method != "POST":
        position = _position(stored, entry)
        form = entries.switched(stored, position, request.args.get("kind")) or entries.correction(stored, position)
        return _form_page(form, entry, inserting=False)
    own_dealer = next(map(dealer_of, stored.game.rounds[entry - 1 : entry]), None)
    form = entries.posted_entry(stored, entry - 1, own_dealer)
    _require(form, entry)
    if not _switching(form) and form.validate():
        with form.refusals():
            return answer(stored, revisions.correct(stored, form.ticket, entry - 1, form.round()))
    return _form_page(form, entry, inserting=False)


@blueprint.route("/rounds/<int:entry>/insert", methods=["GET", "POST"])
def insert(code: str, entry: int) -> ResponseReturnValue:
    """The new round becomes this entry."""
    stored = access.member_game(code)
    kind = None if request.method == "POST" else request.args.get("kind")
    adjusting = AdjustmentForm(stored, entry - 1) if kind == Kind.ADJUSTMENT else None
    form = adjusting or entries.switched(stored, entry - 1, kind) or entries.posted_entry(stored, entry - 1)
    _require(form, entry, spare=1)
    if not _switching(form) and form.validate_on_submit():
        with form.refusals():
            return answer(stored, revisions.insert(stored, form.ticket, entry - 1, form.round()))
    return _form_page(form, entry, inserting=True)


def _switching(form: EntryForm) -> bool:
    return isinstance(form, RoundForm) and form.is_submitted() and form.as_called.pressed


def _form_page(form: EntryForm, entry: int, inserting: bool) -> ResponseReturnValue:
    # The form follows its round. If another phone has removed that, what was typed is offered in its place.
    stored, sheet = form.stored, form.stored.replay()
    position, removed = conflicts.moved(stored, form.ticket, entry - 1)
    position = max(0, min(position, len(sheet.rows)))
    inserting = inserting or removed or position == len(sheet.rows)
    endpoint = ".insert" if inserting else ".edit"
    if isinstance(form, RoundForm) and _switching(form):
        return see(endpoint, code=stored.code, entry=position + 1, kind=Kind.CALLED, **form.called_fields())
    action = url_for(endpoint, code=stored.code, entry=position + 1)
    place = {"position": position, "inserting": inserting, "action": action}
    if from_script():
        return {"known": script_data.known(stored), "place": place, "error": form.first_error}, form.status
    untouched = isinstance(form, DealForm) and not form.is_submitted() and "kind" not in request.args
    page = render_template(
        "corrections/edit.html",
        stored=stored,
        form=form if isinstance(form, RoundForm) else None,
        calling=form if isinstance(form, CalledForm) else None,
        adjusting=form if isinstance(form, AdjustmentForm) else None,
        row=None if inserting else sheet.rows[position],
        place=place,
        known=script_data.known(stored) if untouched else None,
    )
    return page, form.status


@blueprint.post("/rounds/<int:entry>/remove")
def remove(code: str, entry: int) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = RevisionForm(stored)
    _require(form, entry)
    if form.validate():
        with form.refusals():
            return answer(stored, revisions.remove(stored, form.ticket, entry - 1))
    return render_game(stored, warnings=form.problems), form.status


@blueprint.get("/adjustment")
def adjust(code: str) -> str:
    stored = access.member_game(code)
    return render_template("corrections/adjust.html", stored=stored, form=AdjustmentForm(stored))


@blueprint.get("/changes")
def changes(code: str) -> str:
    stored = access.member_game(code)
    latest = revisions.latest(stored, MOST_CHANGES_SHOWN)
    return render_template("corrections/changes.html", stored=stored, revisions=latest)
