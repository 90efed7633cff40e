"""What else can be done to a game: its players, rules and start, and its end or deletion."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.scoring import edits
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.hints import rules_hints
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.storage import players
from scorekeeper.storage.games import change_kinds as kinds
from scorekeeper.storage.games import changes, continuations, effects
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import AnyRevisionForm, RevisionForm
from ...common.i18n import _, say
from ...common.redirects import see_game
from ...guards import access, guests
from ..game_page import render_game
from ..setup.forms import EndForm, StartForm
from ..setup.rules_forms import RulesForm
from ..sheet.reasons import number
from ..sheet.wording import winners_line
from .pairs_forms import PairsForm
from .players_forms import PlayersForm

blueprint = Blueprint("options", __name__, url_prefix="/games/<key:code>")


@blueprint.get("/options")
def menu(code: str) -> str:
    stored = guests.scored_game(code)
    return render_template("play/menu/menu.html", stored=stored, guest=guests.is_guest(stored))


@blueprint.route("/players", methods=["GET", "POST"], endpoint="players")
def change_players(code: str) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    form, guest = PlayersForm(stored), guests.is_guest(stored)
    if form.add.data is None and form.validate_on_submit():
        with form.refusals():
            made = form.changes()
            changes.apply_all(stored, made)
            later = continuations.later(stored) if isinstance(made[-1], kinds.Continue) else None
            return see_game(later.code if later else code)
    totals = [[name, number(total)] for name, total in zip(stored.names, stored.replay().totals, strict=True)]
    context = {"totals": totals, "known": [] if guest else players.known(stored.group), "guest": guest}
    return render_template("play/menu/players.html", stored=stored, form=form, **context), form.status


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
                flash(_("The game is back with its earlier players."))
            return see_game(code)
    return render_game(stored, warnings=form.problems), form.status


@blueprint.route("/pairs", methods=["GET", "POST"])
def make_pairs(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = PairsForm(stored)
    if form.validate_on_submit():
        with form.refusals():
            changes.apply(stored, kinds.MakePairs(form.ticket, form.names))
            flash(_("Saved."))
            return see_game(code)
    obstacle = effects.why_not_pairs(stored)
    context = {"obstacle": obstacle and say(obstacle), "known": players.known(stored.group)}
    return render_template("play/menu/pairs.html", stored=stored, form=form, **context), form.status


@blueprint.app_template_global()
def can_become_pairs(stored: StoredGame) -> bool:
    return not stored.deleted and effects.why_not_pairs(stored) is None


@blueprint.post("/start")
def start(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    form = StartForm(stored)
    if form.validate():
        with form.refusals():
            changes.apply(stored, kinds.SetStart(form.ticket, form.starts(), form.rounds_before.data))
            return see_game(code)
    return _rules_page(RulesForm(stored, formdata=None), form, {}), form.status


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
    return _rules_page(form, StartForm(stored, formdata=None), effect), form.status


def _rules_page(form: RulesForm, paper: StartForm, effect: dict[str, Any]) -> str:
    stored = form.stored
    in_parts = continuations.earlier(stored) or continuations.later(stored)
    return render_template(
        "play/menu/rules.html", stored=stored, form=form, paper=paper, effect=effect, in_parts=in_parts
    )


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
                flash(_("The game went on with its earlier players too, so this is now a game of its own."))
            return see_game(code)
    return render_game(stored, warnings=form.problems), form.status
