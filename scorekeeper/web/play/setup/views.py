"""Starting a game, its page, and sharing it."""

from typing import Any

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Rules
from scorekeeper.storage import players
from scorekeeper.storage.games import games, started_offline
from scorekeeper.storage.models import Group, StoredGame

from ...common.addresses import sharing
from ...common.fields import SEATS
from ...common.i18n import _, zone
from ...common.redirects import see, see_game
from ...guards import access, guests
from .. import game_page
from .forms import NewGameForm

blueprint = Blueprint("games", __name__, url_prefix="/games")


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """Start a game. With `rematch`, a game's code, the form opens with that game's players, rules and next dealer."""
    model = access.asked_game("rematch")
    group = model.group if model else access.current_group()
    last = model if model and not model.is_result else games.last_real_game(group) if group else None
    form = NewGameForm(
        last.game.rules if last else Rules(), **({} if request.method == "POST" else _seated(model, group))
    )
    if not form.only_filling_in and form.validate_on_submit():
        with form.refusals():
            record, group = Record(game=form.game()), access.group_to_add_to(form.group.data)
            if form.code.data:
                return see_game(started_offline.start(group, record, form.code.data)[0].code)
            return see_game(games.start(group, record, form.digest).code)
    page = render_template(
        "play/setup/new.html",
        form=form,
        model=model,
        group=group,
        group_label=access.group_label(group),
        known=players.known(group),
    )
    return page, form.status


def _seated(model: StoredGame | None, group: Group | None) -> dict[str, Any]:
    """Return the players, the dealer and the way for four to play that the form opens with."""
    seated = {"players": model.names, "first_dealer": model.game.dealer} if model and not model.example else {}
    pairs = model.game.pairs if model and len(model.seats) == 4 else group and games.four_play_in_pairs(group)
    return seated | {"pairs": pairs}


@blueprint.get("/<key:code>")
def show(code: str) -> ResponseReturnValue:
    stored = guests.scored_game(code)
    if not guests.is_guest(stored):
        access.use_group(stored.group)
    bidder = {str(seat): seat for seat in SEATS}.get(request.args.get("bidder", ""))
    return game_page.render_game(stored, bidder=bidder, address=url_for(".show", code=code))


@blueprint.get("/<key:code>/poll")
def poll(code: str) -> Response:
    return game_page.poll(guests.scored_stamp(code))


@blueprint.post("/<key:code>/rematch")
def rematch(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    if stored.example:
        return see(".new")  # Its players are nobody's, and a game of theirs would count nowhere.
    following = games.rematch(stored, zone())
    if following.names != stored.names:
        flash(_("This game had been started already, so no other was."), "hint")
    return see_game(following.code)


@blueprint.get("/<key:code>/share")
def share(code: str) -> str:
    stored, shared = access.member_game(code), sharing()
    return render_template(
        "play/watching/share.html",
        shared=shared,
        stored=stored,
        board=shared.link(url_for("board.show", key=stored.group.board_key)),
        watch=shared.link(url_for("watch.show", key=stored.watch_key)),
        invite=shared.link(url_for("keys.join", key=stored.group.key, game=code)),
    )
