"""The routes of a phone's script: a game's copy, its waiting changes, and a game that began on the phone."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.scoring import Refusal
from scorekeeper.storage.games import changes, drafts, games, places, started_offline
from scorekeeper.storage.games.conflicts import Repeat, Scorer, Stale, Ticket
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.tournaments import strays, tournaments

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
    """Answer with the game. A missing game gives 410 if this browser could send it to the group `table`, else 404."""
    stored = guests.find(code)
    if stored is None:
        group = access.named_group()
        has_a_card = any(card.tournament.group_id == group for card in guests.held()) and not games.by_code(code)
        abort(410 if has_a_card or (group is not None and access.member_group(group)) else 404)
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
    changes_sent, stamp = form.sent(), form.stamp.data
    if stored.deleted and stored.tournament and any(each.adds_a_round for each in changes_sent):
        strays.take_in(stored)
        stamp = stamp if stored.deleted else stored.stamp
    revision, game = stored.revision, stored.game
    scorer = guests.scorer_of(stored)  # Once, so that a table's corrections arrive along with its last round.
    left_at = guests.left_at(stored) if scorer is Scorer.MOVED else None
    skipped: list[str] = []
    for sent in changes_sent:
        applied, made_at = None, sent.time(form.clock.data or 0)
        was_waiting = left_at is not None and (sent.at or sent.made_at) and made_at <= left_at
        try:
            with suppress(Repeat):
                ticket = Ticket(revision, sent.id, made_at, stamp, Scorer.TABLE if was_waiting else scorer, sent.covers)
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
            stored, rival = _start(form)
            remember_game(stored.code)
            return _reply(stored, form.clock.data) | {"url": url_for("games.show", code=stored.code), "rival": rival}
    return {"error": form.first_error}, form.status


def _start(form: OfflineGameForm) -> tuple[StoredGame, bool]:
    """A member may send any game, and a guest those of a table whose card it holds."""
    record, code = form.record(), form.code.typed
    place = places.in_uid(form.place.typed or record.id or "")
    card = next((each for each in guests.held() if each.is_for(place)), None)
    if card and not access.opens(card.tournament.group.key):
        card.check_room_for_a_stray()
        group, after, record = card.tournament.group, None, replace(record, title=card.tournament.title, note="")
    else:
        group = access.member_group(form.group.data)
        after = games.by_code(form.after.data) if form.after.data else None
        after = after if after and after.group is group else None
    place = place if place and tournaments.by_uid(group.id, place.tournament) else None
    stored, rival = started_offline.start(group, record, code, after, place)
    if place and not stored.deleted:
        strays.take_in(stored)
    return stored, rival
