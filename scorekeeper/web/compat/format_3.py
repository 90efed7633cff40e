"""What the scripts of format 3 ask.

They post to the plain forms' routes with `Accept: application/json`, name rounds by position, and expect the game's
page in each reply. Such a page reloads itself once it has sent all that it holds.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from ...gamefile import metadata_facts
from ...scoring import Refusal, Round, edits
from ...scoring.facts import game_facts
from ...scoring.rounds import contract
from ...storage.games import changes, conflicts, drafts, revisions
from ...storage.games.conflicts import Repeat, Stale, Ticket
from ...storage.games.export import record_of
from ...storage.games.patch import Action
from ...storage.models import Revision, StoredGame
from .. import assets
from ..display import script_data
from ..display.changes import question
from ..forms import entries
from ..forms.base import RevisionForm
from ..forms.deals import DealForm
from ..forms.fields import CodeField
from ..forms.played import DraftForm
from ..forms.sync import UNREADABLE, OfflineGameForm
from ..guards import access
from ..services import services
from ..views import corrections, game_page, offline, rounds, sync
from ..views.common import see_game

blueprint = Blueprint("format_3", __name__)

RECENT = 8


def _is_old_script() -> bool:
    return request.headers.get("Accept") == "application/json"


@blueprint.before_app_request
def answer_in_place_of_the_form() -> ResponseReturnValue | None:
    view = _VIEWS.get((request.endpoint, request.method)) if _is_old_script() else None
    if view is None:
        return None
    values = dict(request.view_args or {})
    stored = access.member_game(values.pop("code"))
    try:
        return view(stored, **values)
    except Repeat as repeat:
        return _done(stored, repeat.revision.number)


def _known(stored: StoredGame) -> dict[str, Any]:
    game, draft, recent = stored.game, stored.current_draft, revisions.latest(stored, RECENT)
    deals = _deals_added(recent, len(game.rounds))
    return {
        "revision": stored.revision,
        "stamp": stored.stamp,
        "table": stored.group_id,
        "about": metadata_facts(record_of(stored)),
        "playing": stored.playing,
        "game": game_facts(edits.bare_game(game)) | {"players": game.players},
        "people": script_data.seated(stored),
        "draft": list(draft.fields.items()) if draft else [],
        "recent": [{"revision": each.number, "token": each.token, "deals": next(deals)} for each in recent],
        "undo": stored.undo is not None,
        "redo": stored.redo is not None,
        "csrf": generate_csrf(),
        "version": assets.version(),
        "run": services().run,
    }


def _deals_added(latest: Sequence[Revision], length: int) -> Iterator[int]:
    """Yield how many rounds each revision, from the newest, added at the end of a sheet that now has this length."""

    def deals(entries: Sequence[Round]) -> int:
        return sum(contract(round) is not None for round in entries)

    for patch in (each.patch for each in latest):
        yield (patch.position + len(patch.new) == length) * (deals(patch.new) - deals(patch.old))
        length -= patch.growth


def _reply(stored: StoredGame, **more: Any) -> dict[str, Any]:
    shown = game_page.for_scorers(stored) | {"form": None, "entering": False, "data": None}
    return {"known": _known(stored), "page": render_template("games/show.html", **shown), **more}


def _done(stored: StoredGame, made: int | None = None) -> ResponseReturnValue:
    return Response(status=204) if request.headers.get("Prefer") == "return=minimal" else _reply(stored, made=made)


def _answer(form: RevisionForm, act: Callable[[], changes.Applied | None]) -> ResponseReturnValue:
    if form.validate():
        with form.refusals():
            applied = act()
            return _done(form.stored, applied.revision if applied else None)
    return _reply(form.stored, error=form.first_error), form.status


def _record(stored: StoredGame) -> ResponseReturnValue:
    """Record a round from the page's queue. It is stale only if another round has been recorded in its place."""
    form = entries.posted_entry(stored)
    ticket = form.ticket
    # One from a later revision means that a backup was restored, and the rounds before it are missing.
    if ticket.revision is not None and ticket.revision < stored.revision:
        form.ticket = replace(ticket, revision=stored.revision)
    if form.validate():
        with form.refusals():
            if conflicts.missed_changes(stored, ticket, form.round()).rival is not None:
                raise Stale
            applied = rounds.save_next(form)
            return _done(stored, applied.revision if applied else None)
    if not isinstance(form, DealForm) or not form.conflict or isinstance(form.conflict, conflicts.Clash):
        return _reply(stored, error=form.first_error), form.status
    missed = conflicts.missed_changes(stored, ticket, rounds.readable(form))
    conflict = {"rival": missed.rival, "same": missed.same, "settles": missed.settles}
    return _reply(stored, error=question(missed, stored), conflict=conflict), 409


def _hold_draft(stored: StoredGame) -> ResponseReturnValue:
    form = DraftForm(stored)
    return _answer(form, lambda: drafts.hold(stored, form.ticket, form.draft(), form.seen_draft))


def _step(stored: StoredGame, action: Action) -> ResponseReturnValue:
    form = RevisionForm(stored)
    return _answer(form, lambda: changes.apply(stored, form.change(action)))


def _correct(stored: StoredGame, entry: int, inserting: bool) -> ResponseReturnValue:
    form = (entries.posted_entry if inserting else entries.posted_correction)(stored, entry - 1)
    corrections.require_entry(form, entry, spare=inserting)
    if form.validate():
        with form.refusals():
            applied = corrections.save_correction(form, entry - 1, inserting)
            return _done(stored, applied.revision if applied else None)
    return _reply(stored, error=form.first_error, place=corrections.place_of(form, entry, inserting)), form.status


class WithdrawalForm(RevisionForm):
    sent = CodeField()  # The token of a round that may or may not have arrived.

    def check_ticket(self) -> None:
        """Any revision will do, since the round is found by its token."""
        conflicts.check_not_repeated(self.stored, self.ticket)

    def withdraw(self) -> None:
        """Take that round back, if it ever arrived and nobody has corrected it."""
        stored = self.stored
        made = conflicts.revision_of(stored, self.sent.typed) if self.sent.typed.isprintable() else None
        if made is None or made.action is not Action.RECORD or made.patch.new[0] not in stored.game.rounds:
            return
        self.ticket = Ticket(stored.revision, self.ticket.token)
        undoes = stored.undo == made.number
        changes.apply(
            stored, self.change(Action.UNDO) if undoes else self.change(Action.REMOVE, entry=made.patch.new[0].id)
        )


def _withdraw(stored: StoredGame) -> ResponseReturnValue:
    form = WithdrawalForm(stored)
    return _answer(form, form.withdraw)


@blueprint.post("/games/<key:code>/withdraw")
def withdraw(code: str) -> ResponseReturnValue:
    """As a plain form. The script's own post is answered above."""
    _withdraw(access.member_game(code))
    return see_game(code)


_VIEWS: dict[tuple[str | None, str], Callable[..., ResponseReturnValue]] = {
    ("games.show", "GET"): _reply,
    ("rounds.record", "POST"): _record,
    ("rounds.hold_draft", "POST"): _hold_draft,
    ("rounds.undo", "POST"): lambda stored: _step(stored, Action.UNDO),
    ("rounds.redo", "POST"): lambda stored: _step(stored, Action.REDO),
    ("corrections.edit", "POST"): lambda stored, entry: _correct(stored, entry, inserting=False),
    ("corrections.insert", "POST"): lambda stored, entry: _correct(stored, entry, inserting=True),
    ("format_3.withdraw", "POST"): _withdraw,
}


@blueprint.get("/shelf")
def shelf() -> ResponseReturnValue:
    """List the unfinished games whole. The app's files are today's, which is how a cached app upgrades itself."""
    listed = {url_for("games.show", code=each.code): _known(each) for each in offline.unfinished_games()}
    return offline.group_and_app() | {"games": listed}


@blueprint.post("/games/begun")
def start_game() -> ResponseReturnValue:
    """Store a game that a phone started offline. Its rounds follow one by one."""
    form = OfflineGameForm()
    if form.validate():
        with form.refusals():
            if form.record().game.rounds:
                raise Refusal(UNREADABLE)
            stored = sync.started(form)
            return {"url": url_for("games.show", code=stored.code), "known": _known(stored)}
    return {"error": form.first_error}, form.status
