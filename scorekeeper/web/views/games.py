"""Starting a game, its page, and sharing it."""

import hashlib

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...scoring import Game, Rules
from ...scoring.facts import rules_from
from ...scoring.text import name_key
from ...storage import games
from ...storage.players import Roster
from ...storage.schema import new_key
from .. import access, game_page
from ..addresses import shared_link
from ..forms.fields import BAD_INPUT
from ..forms.games import SEATS, NewGameForm
from ..i18n import _
from ..services import store
from ..tickets import form_digest
from .common import posted, see, see_game

blueprint = Blueprint("games", __name__, url_prefix="/games")

MOST_SUGGESTED = 12


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    with store().reading() as connection:
        table = access.current_table(connection)
        last = table and games.last_real_game(connection, table.id)
        known = Roster(connection, table.id).known if table else []
        label = access.table_label(connection, table)
    form = NewGameForm(rules_from(last.facts) if last else Rules(), _with_added_name())
    status = 200
    if request.method == "POST" and not {"add", "refresh"} & request.form.keys():
        try:
            game = form.game()
            table = access.table_to_add_to(form["table"].data)
            with store().writing(table.id) as connection:
                return see_game(games.create(connection, table.id, game, uid=form_digest()).code)
        except BAD_INPUT as error:
            form.refuse(error)
            status = 422
    seated = {name_key(form[f"players-{seat}"].typed) for seat in SEATS}
    suggested = [(player.name, name_key(player.name) in seated) for player in known[:MOST_SUGGESTED]]
    page = render_template(
        "games/new.html", form=form, table=table, table_label=label, known=known, suggested=suggested
    )
    return page, status


def _with_added_name() -> dict[str, str] | None:
    """Without JavaScript, a known player's button posts the form to put their name in the first empty seat."""
    if posted() is None:
        return None
    typed = request.form.to_dict()
    empty = [name for seat in SEATS if not typed.get(name := f"players-{seat}", "").strip()]
    return typed | {empty[0]: typed["add"]} if "add" in typed and empty else typed


@blueprint.get("/<key:code>")
def show(code: str) -> Response:
    head = access.member_head(code)
    access.use_table(head.table_id)
    bidder = {str(seat): seat for seat in SEATS}.get(request.args.get("bidder", ""))
    return game_page.cached(head, bidder, lambda: game_page.render_game(access.load(head), bidder=bidder), forms=True)


@blueprint.get("/<key:code>/poll")
def poll(code: str) -> Response:
    return game_page.poll(access.member_head(code))


@blueprint.post("/<key:code>/rematch")
def rematch(code: str) -> Response:
    with access.changing(code) as (connection, stored):
        if stored.example:
            return see(".new")  # Its players are nobody's, and a game of theirs would count nowhere.
        # Two phones that both tap Rematch land in one game, for as long as it is being played.
        uid = stored.code
        while True:
            uid = hashlib.sha256(f"rematch {uid}".encode()).hexdigest()[:32]
            earlier = games.by_uid(connection, stored.table_id, uid)
            if earlier is None or (earlier.state == games.PLAYING and not earlier.deleted):
                break
        game = Game(players=stored.names, rules=stored.game.rules, first_dealer=stored.game.dealer)
        return see_game(games.create(connection, stored.table_id, game, uid).code)


@blueprint.get("/<key:code>/share")
def share(code: str) -> str:
    head = access.member_head(code)
    stored = access.load(head)
    return render_template(
        "games/share.html",
        stored=stored,
        watch=shared_link(url_for("watch.show", key=stored.watch_key)),
        invite=shared_link(url_for("tables.join", key=head.table_key, game=code)),
    )


@blueprint.post("/<key:code>/watch-key")
def replace_watch_key(code: str) -> Response:
    with access.changing(code) as (connection, stored):
        games.set_columns(connection, stored.id, watch_key=new_key())
    flash(_("The watch link is new. The old one no longer works."))
    return see(".share", code=code)
