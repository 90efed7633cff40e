"""What else can be done to a game: its dealer, rules, start, seats and title, and its end or deletion."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.scoring import edits
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.hints import rules_hints
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.storage import players
from scorekeeper.storage.games import change_kinds as kinds
from scorekeeper.storage.games import changes, continuations, effects
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import AnyRevisionForm, Form, RevisionForm
from ...common.i18n import _, say
from ...common.redirects import see, see_game
from ...groups.forms import SeatForm
from ...guards import access, guests
from ..game_page import render_game
from ..setup.forms import DealerForm, EndForm, StartForm, TitleForm
from ..setup.rules_forms import RulesForm
from ..sheet.reasons import number
from ..sheet.wording import winners_line
from .continuing_forms import ContinueForm
from .pairs_forms import PairsForm

blueprint = Blueprint("options", __name__, url_prefix="/games/<key:code>")


@blueprint.get("/options")
def menu(code: str) -> ResponseReturnValue:
    return _menu(guests.scored_game(code))


def _menu(stored: StoredGame, posted: Form | None = None) -> ResponseReturnValue:
    page = render_template(
        "play/menu/menu.html",
        stored=stored,
        guest=guests.is_guest(stored),
        refusals=posted.problems if posted else [],
        dealer_form=posted if isinstance(posted, DealerForm) else DealerForm(stored, formdata=None),
        title_form=posted if isinstance(posted, TitleForm) else TitleForm(stored, formdata=None, title=stored.title),
    )
    return page, posted.status if posted else 200


@blueprint.post("/dealer")
def dealer(code: str) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    form = DealerForm(stored)
    if form.validate():
        with form.refusals():
            changes.apply(stored, kinds.SetDealer(form.ticket, form.dealer.data))
            return see_game(code)
    return _menu(stored, form)


@blueprint.route("/end", methods=["GET", "POST"])
def end(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = EndForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, kinds.End(form.ticket, highest_wins=form.winner.data == "highest"))
            return see_game(code)
    sheet = stored.replay()
    highest = replay_valid(replace(sheet.game, highest_wins=True)).winners
    leaders = highest and winners_line(sheet.game, highest)
    return render_template("play/menu/end.html", stored=stored, form=form, sheet=sheet, leaders=leaders), form.status


@blueprint.post("/reopen")
def reopen(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = RevisionForm(stored)
    if form.validate():
        with form.refusals():
            later = continuations.later(stored)
            if changes.apply(stored, kinds.Reopen(form.ticket)) and later:
                flash(_("The game is back with its earlier players. The later part had no rounds, and was deleted."))
            return see_game(code)
    return render_game(stored, warnings=form.problems), form.status


@blueprint.route("/continue", methods=["GET", "POST"])
def continue_with(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    if stored.example:
        return see("games.new")  # As for a rematch.
    form = ContinueForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, kinds.Continue(form.ticket, form.places()))
            return see_game((continuations.later(stored) or stored).code)
    totals = [number(total) for total in stored.replay().totals]
    context = {"totals": totals, "later": continuations.later(stored), "known": players.known(stored.group)}
    return render_template("play/menu/continue.html", stored=stored, form=form, **context), form.status


@blueprint.route("/pairs", methods=["GET", "POST"])
def make_pairs(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = PairsForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, kinds.MakePairs(form.ticket, form.names))
            return _saved(code)
    obstacle = effects.why_not_pairs(stored)
    context = {"obstacle": obstacle and say(obstacle), "known": players.known(stored.group)}
    return render_template("play/menu/pairs.html", stored=stored, form=form, **context), form.status


@blueprint.app_template_global()
def can_become_pairs(stored: StoredGame) -> bool:
    return not stored.deleted and effects.why_not_pairs(stored) is None


@blueprint.post("/title")
def title(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = TitleForm(stored)
    if form.validate():
        with form.refusals():
            changes.apply(stored, kinds.SetTitle(form.ticket, form.title.data or ""))
            return _saved(code)
    return _menu(stored, form)


def _saved(code: str) -> Response:
    """Confirm a change that the sheet does not show at a glance."""
    flash(_("Saved."))
    return see_game(code)


@blueprint.route("/start", methods=["GET", "POST"])
def start(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = StartForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, kinds.SetStart(form.ticket, form.starts(), form.rounds_before.data))
            return see_game(code)
    return render_template("play/menu/start.html", stored=stored, form=form), form.status


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(code: str) -> ResponseReturnValue:
    """A post shows what the change would do; with `confirm` it makes the change."""
    stored = access.member_game(code)
    form = RulesForm(stored)
    effect: dict[str, Any] = {}
    if not form.refresh.pressed and form.validate_on_submit():
        with form.refusals():
            new, game, rounds_before = form.rules(), form.game, form.rounds_before.data
            if form.confirm.pressed:
                changes.apply(stored, kinds.SetRules(form.ticket, new, rounds_before))
                return see_game(code)
            effect = {
                "before": replay_valid(game),
                "after": replay_valid(edits.set_rules(edits.after_rounds(game, rounds_before), new)),
                "warnings": " ".join(map(say, rules_hints(game, new))),
                "changed": [name for name in SETTINGS if getattr(new, name) != getattr(game.rules, name)],
            }
    in_parts = continuations.earlier(stored) or continuations.later(stored)
    return render_template(
        "play/menu/rules.html", stored=stored, form=form, effect=effect, in_parts=in_parts
    ), form.status


@blueprint.get("/seats")
def seats(code: str) -> ResponseReturnValue:
    return _seats(access.member_game(code))


def _seats(stored: StoredGame, posted: SeatForm | None = None) -> ResponseReturnValue:
    page = render_template("play/menu/seats.html", stored=stored, **seat_forms(stored, posted))
    return page, posted.status if posted else 200


def seat_forms(stored: StoredGame, posted: SeatForm | None = None, **options: Any) -> dict[str, Any]:
    """Return each seat's name, address and form, for a new spelling and for another player."""

    def forms(endpoint: str, filled: bool) -> list[tuple[str, str, SeatForm]]:
        found = []
        for seat, name in enumerate(stored.names):
            address: dict[str, Any] = {"code": stored.code, "seat": seat}
            own = posted if (request.endpoint, request.view_args) == (endpoint, address) else None
            form = own or SeatForm(stored, formdata=None, name=name if filled else None, **options)
            found.append((name, url_for(endpoint, **address), form))
        return found

    return {
        "spellings": forms("options.respell", filled=True),
        "replacements": forms("options.change_seat", filled=False),
    }


@blueprint.post("/seats/<int:seat>/player")
def change_seat(code: str, seat: int) -> ResponseReturnValue:
    return _name_seat(code, seat, kinds.GiveSeat)


@blueprint.post("/seats/<int:seat>/spelling")
def respell(code: str, seat: int) -> ResponseReturnValue:
    return _name_seat(code, seat, kinds.Respell)


def _name_seat(code: str, seat: int, kind: type[kinds.GiveSeat | kinds.Respell]) -> ResponseReturnValue:
    stored = access.member_game(code)
    if seat >= len(stored.seats):
        abort(404)
    form = SeatForm(stored)
    if form.validate():
        with form.refusals():
            changes.apply(stored, kind(form.ticket, seat, form["name"].data))
            return _saved(code)
    return _seats(stored, form)


@blueprint.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = AnyRevisionForm(stored)
    if form.validate():
        with form.refusals():
            changes.apply(stored, kinds.Delete(form.ticket))
            return see_game(code)
    return render_game(stored, warnings=form.problems), form.status


@blueprint.post("/restore")
def restore(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form, was_linked = AnyRevisionForm(stored), stored.continues is not None
    if form.validate():
        with form.refusals():
            changes.apply(stored, kinds.Restore(form.ticket))
            if was_linked and stored.continues is None:
                flash(_("Its earlier part has changed since, so this is now a game of its own."))
            return see_game(code)
    return render_game(stored, warnings=form.problems), form.status
