"""One game, read-only, for whoever has its watch link. These pages lead to nothing else."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from .. import access, game_page
from .corrections import round_page
from .home import rules_page

blueprint = Blueprint("watch", __name__, url_prefix="/watch/<key:key>")


@blueprint.get("")
def show(key: str) -> Response:
    head = access.watched_head(key)
    return game_page.cached(
        head, None, lambda: render_template("watch/show.html", **game_page.board(access.load(head))), forms=False
    )


@blueprint.get("/poll")
def poll(key: str) -> Response:
    return game_page.poll(access.watched_head(key))


@blueprint.get("/rounds/<int:entry>")
def round(key: str, entry: int) -> str:
    return round_page(access.load(access.watched_head(key)), entry, url_for(".show", key=key), scorer=False)


@blueprint.get("/rules")
def rules(key: str) -> str:
    game = access.load(access.watched_head(key)).game
    return rules_page(game.rules, len(game.players), back=url_for(".show", key=key))
