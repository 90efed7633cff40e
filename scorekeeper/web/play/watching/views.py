"""Read-only pages of one game, which follow a change of players. The watch link opens nothing else of the group."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...common.i18n import language
from ...common.text_size import text_size
from ...guards import access
from ...guards.cookies import https
from ...services import services
from .. import game_page
from ..entry.correction_views import round_page
from ..home import rules_page

blueprint = Blueprint("watch", __name__, url_prefix="/watch/<key:key>")


@blueprint.get("")
def show(key: str) -> bytes:
    """Show the game, rendered once per change for all its watchers. A group member's page links back to scoring."""
    head = access.watched_head(key)
    member = access.opens(head.group_key)

    def render() -> bytes:
        board = game_page.watched(access.watched_game(key))
        return render_template("play/watching/game.html", key=key, member=member, **board).encode()

    return services().watch_pages.get((head.stamp, request.path, language(), text_size(), https(), member), render)


@blueprint.get("/poll")
def poll(key: str) -> Response:
    """Answer with the game's stamp. A deleted game gives 410, so that the page goes on polling for a restore."""
    return game_page.poll(access.watched_head(key, gone=410).stamp)


@blueprint.get("/rounds/<key:entry>")
def round(key: str, entry: str) -> str:
    return round_page(access.watched_game(key), entry, url_for(".show", key=key))


@blueprint.get("/rules")
def rules(key: str) -> str:
    return rules_page(access.watched_game(key).game, back=url_for(".show", key=key))
