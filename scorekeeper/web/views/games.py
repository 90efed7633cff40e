"""Starting a game, its page, and sharing it."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...gamefile import Record
from ...scoring import Rules
from ...storage import games, players
from ..display.addresses import shared_link
from ..display.i18n import _
from ..forms.fields import SEATS
from ..forms.games import NewGameForm
from ..guards import access
from ..guards.tickets import from_script
from . import game_page
from .common import see, see_game

blueprint = Blueprint("games", __name__, url_prefix="/games")


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """With `rematch`, a game's code, it opens filled in with that game's players and rules."""
    model = access.asked_game("rematch")
    table = model.table if model else access.current_table()
    last = model if model and not model.is_result else games.last_real_game(table) if table else None
    form = NewGameForm(last.game.rules if last else Rules(), players=model.names if model and not model.example else ())
    if not form.only_filling_in and form.validate_on_submit():
        with form.refusals():
            game = form.game()
            return see_game(games.start(access.table_to_add_to(form.table.data), Record(game=game), form.digest).code)
    page = render_template(
        "games/new.html",
        form=form,
        model=model,
        table=table,
        table_label=access.table_label(table),
        known=players.known(table),
    )
    return page, form.status


@blueprint.get("/<key:code>")
def show(code: str) -> ResponseReturnValue:
    stored = access.member_game(code)
    if from_script():
        return game_page.reply(stored)
    access.use_table(stored.table_id)
    bidder = {str(seat): seat for seat in SEATS}.get(request.args.get("bidder", ""))
    return game_page.render_game(stored, bidder=bidder)


@blueprint.get("/<key:code>/poll")
def poll(code: str) -> Response:
    return game_page.poll(access.member_head(code))


@blueprint.post("/<key:code>/rematch")
def rematch(code: str) -> Response:
    stored = access.member_game(code)
    if stored.example:
        return see(".new")  # Its players are nobody's, and a game of theirs would count nowhere.
    return see_game(games.rematch(stored).code)


@blueprint.get("/<key:code>/share")
def share(code: str) -> str:
    stored = access.member_game(code)
    return render_template(
        "games/share.html",
        stored=stored,
        watch=shared_link(url_for("watch.show", key=stored.watch_key)),
        invite=shared_link(url_for("tables.join", key=stored.table.key, game=code)),
    )


@blueprint.post("/<key:code>/watch-key")
def replace_watch_key(code: str) -> Response:
    games.replace_watch_key(access.member_game(code))
    flash(_("The watch link is new. The old one no longer works."))
    return see(".share", code=code)
