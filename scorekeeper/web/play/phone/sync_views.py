"""The routes of a phone's script: a game's copy, its waiting changes, and a game that began on the phone."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.scoring import Refusal
from scorekeeper.storage.games import changes, drafts, games, started_offline
from scorekeeper.storage.games.conflicts import Repeat, Stale, Ticket
from scorekeeper.storage.models import StoredGame

from ...common.i18n import say
from ...common.redirects import remember_game
from ...guards import access, guests
from ...guards.tickets import clock_error
from ..entry.played_forms import DraftForm
from . import script_data
from .sync_forms import ChangesForm, OfflineGameForm

blueprint = Blueprint("sync", __name__, url_prefix="/games")


@blueprint.get("/<key:code>/sync")
def show(code: str) -> ResponseReturnValue:
    """Answer with the game. A missing game gives 410 if `table` names one of this browser's groups, and else 404."""
    stored = guests.find(code)
    if stored is None:
        group = access.named_group()
        abort(410 if group is not None and access.member_group(group) else 404)
    return _reply(stored, request.args.get("clock", type=int))


@blueprint.post("/<key:code>/sync")
def receive(code: str) -> ResponseReturnValue:
    """Apply the changes or store the draft, if the phone's stamp is current. Either way, answer with the game."""
    stored, form = guests.scored_game(code), ChangesForm()
    outcome: dict[str, Any] = {}
    remember_game(code)
    if form.validate() and form.stamp.data == stored.stamp:
        with form.refusals():
            outcome = _hold_draft(stored) if "draft" in request.form else _apply_all(stored, form)
    return _reply(stored, form.clock.data) | outcome | {"error": form.first_error}, form.status


def _reply(stored: StoredGame, clock: int | None) -> dict[str, Any]:
    return script_data.reply(stored) | {"clock_error": clock_error(clock) if clock else 0}


def _apply_all(stored: StoredGame, form: ChangesForm) -> dict[str, Any]:
    """Apply the changes in order, until one is refused or another phone gets in between."""
    revision, stamp, game = stored.revision, form.stamp.data, stored.game
    scorer = guests.scorer_of(stored)  # Once, so that a table's corrections arrive along with its last round.
    skipped: list[str] = []
    for sent in form.sent():
        applied = None
        try:
            with suppress(Repeat):
                ticket = Ticket(revision, sent.id, sent.time(form.clock.data or 0), stamp, scorer, sent.covers)
                applied = changes.apply(stored, sent.change(ticket, game))
        except Stale:
            break
        except Refusal as refusal:
            return {"skipped": skipped, "refused": {"id": sent.id, "error": say(refusal)}}
        if applied:
            revision, stamp, game = applied.revision, None, applied.game
        else:
            skipped.append(sent.id)
    return {"skipped": skipped}


def _hold_draft(stored: StoredGame) -> dict[str, Any]:
    form = DraftForm(stored)
    form.ticket = replace(form.ticket, stamp=request.form["stamp"])
    if form.validate():
        with form.refusals():
            drafts.hold(stored, form.ticket, form.draft())
    return {"draft_refused": form.status == 422}


@blueprint.post("/sync")
def start_game() -> ResponseReturnValue:
    """Store the set-up of a game that began on a phone. The phone then posts its changes to the reply's `url`.

    If the reply's `rival` is true, nothing was stored, and the reply holds the rematch that another phone started.
    """
    form = OfflineGameForm()
    if form.validate():
        with form.refusals():
            record, group = form.record(), access.member_group(form.group.data)
            after = games.by_code(form.after.data) if form.after.data else None
            after = after if after and after.group is group else None
            stored, rival = started_offline.start(group, record, form.code.typed, after)
            remember_game(stored.code)
            return _reply(stored, form.clock.data) | {"url": url_for("games.show", code=stored.code), "rival": rival}
    return {"error": form.first_error}, form.status
