"""The home page, the example game, the More page, the quick reference, and the reader's preferences."""

import re
from contextlib import suppress

from flask import Blueprint, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper import gamefile
from scorekeeper.scoring import Game, Rules
from scorekeeper.scoring.rules import PRESETS
from scorekeeper.settings import PACKAGE
from scorekeeper.storage import groups
from scorekeeper.storage.db import connection
from scorekeeper.storage.games import changes, continuations, games
from scorekeeper.storage.games.change_kinds import Restore
from scorekeeper.storage.games.conflicts import Conflict, ticket_for
from scorekeeper.storage.models import PLAYING, Group, StoredGame
from scorekeeper.storage.reports import evenings, history
from scorekeeper.storage.tournaments import tournaments

from ..common import i18n, text_size
from ..common.redirects import GAME_COOKIE, see_game
from ..guards import access, guests
from ..guards.cookies import cookie, set_cookie
from ..history import news
from ..history.filter_forms import ZoneForm

blueprint = Blueprint("home", __name__)

PICKED_ZONE_COOKIE = "scorekeeper_picked_zone"
_ICONS = [("192.png", 192, "any"), ("512.png", 512, "any"), ("maskable.png", 512, "maskable")]


@blueprint.get("/")
def index() -> ResponseReturnValue:
    group = access.current_group()
    if group is None and access.my_groups():
        return redirect(url_for("groups.choose"), 303)
    latest, playing = history.find(group, 2), _unfinished(group)
    last = games.last_real_game(group) if group else None
    card = guests.current()
    access.renew_cookies()
    return render_template(
        "play/home/index.html",
        playing=playing,
        running=tournaments.running(group) if group else [],
        card=card if card and tournaments.is_running(card.tournament) else None,
        # An unfinished game comes first, unless another has been played since.
        again=last if last and not last.playing and all(each.played_at <= last.played_at for each in playing) else None,
        news=news.at_home(group) if group else (),
        group_label=access.group_label(group),
        newcomer=all(each.example for each in latest),
        others_play_here=any(each is not group for each in groups.newest(2)),
    )


def _unfinished(group: Group | None) -> list[StoredGame]:
    """Return up to five unfinished games, the last played first. Within an evening, this browser's game leads."""
    code, zone = cookie(GAME_COOKIE), i18n.zone()
    last = games.by_code(code) if re.fullmatch("[0-9a-f]+", code) else None
    own = continuations.parts(last) if last else []
    found = history.find(group, evenings.MOST_GAMES, state=PLAYING, last_played=True)
    return sorted(found, key=lambda each: (evenings.at(each.played_at, zone), each in own), reverse=True)[:5]


@blueprint.post("/example")
def example() -> ResponseReturnValue:
    game = gamefile.loads((PACKAGE / "example.json").read_bytes())[0].game
    stored = games.start(access.group_to_add_to(), gamefile.Record(game=game), games.EXAMPLE_UID)
    code = stored.code
    if stored.deleted:
        with suppress(Conflict):  # A double tap has restored it.
            changes.apply(stored, Restore(ticket_for(stored)))
    return see_game(code)


@blueprint.get("/more")
def more() -> str:
    return render_template("play/home/more.html")


@blueprint.get("/rules")
def rules() -> str:
    """Show the rules of the `game`, or of a preset. The page leads back to `next`, or else to that game."""
    if stored := access.asked_game("game", guests.scored_game):
        return rules_page(stored.game, _next() or url_for("games.show", code=stored.code))
    preset, players = request.args.get("preset", ""), request.args.get("players", "")
    chosen = Rules.from_preset(preset if preset in PRESETS else "classic")
    mode = {"2": 2, "4": 4, "pairs": "pairs"}.get(players, 3)
    return render_template("play/home/rules.html", rules=chosen, players=mode, back=_next(), of_game=False)


def rules_page(game: Game | None, back: str) -> str:
    """Render the quick reference for the game that `back` leads to."""
    rules, players = (game.rules, game.seating.mode) if game else (Rules(), 3)
    return render_template("play/home/rules.html", rules=rules, players=players, back=back, of_game=True)


@blueprint.get("/language/<key:code>")
def language(code: str) -> Response:
    if code not in i18n.LANGUAGES:
        abort(404)
    set_cookie(i18n.LANGUAGE_COOKIE, code)
    return _onward()


@blueprint.get("/text/<key:size>")
def text(size: str) -> Response:
    if size not in text_size.SIZES:
        abort(404)
    set_cookie(text_size.COOKIE, size)
    if re.fullmatch("[0-9a-f]+", code := request.args.get("game", "")):
        return redirect(url_for("games.show", code=code), 303)
    return redirect(url_for(".more", next=_next(), _anchor="text-size"), 303)


@blueprint.get("/zone")
def zone() -> ResponseReturnValue:
    """Set the time zone.

    A script sends the browser's, unless the reader has chosen one with `pick` and not yet asked to `follow` the browser
    again.
    """
    if "follow" in request.args:
        set_cookie(PICKED_ZONE_COOKIE, "")
        return _onward()
    form = ZoneForm()
    if "name" in request.args and form.validate():
        set_cookie(i18n.ZONE_COOKIE, form.name.data)
        if "pick" in request.args:
            set_cookie(PICKED_ZONE_COOKIE, form.name.data)
        return _onward()
    return render_template("play/home/zone.html", form=form), form.status


@blueprint.app_template_global()
def zone_was_picked() -> bool:
    """Return whether the reader chose the time zone, so that no script should send the browser's."""
    return cookie(PICKED_ZONE_COOKIE) == str(i18n.zone())


@blueprint.app_template_global()
def return_address() -> str:
    """Return the page to come back to after the reader changes the language or the time zone."""
    if request.endpoint in ("home.more", "home.zone"):
        return _next() or url_for("home.more")
    return request.script_root + request.full_path.rstrip("?") if request.method == "GET" else url_for("home.more")


def _next() -> str | None:
    """Return the path in the query argument `next`, or None unless it is a path on this server."""
    target = request.args.get("next", "")
    return target if re.fullmatch(r"/|(/[\w.-]+)+(\?[\w=&%.-]*)?", target, re.ASCII) else None


def _onward() -> Response:
    return redirect(_next() or url_for(".index"), 303)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    connection.check_file()
    connection.limit_waiting(3)
    groups.owner_key()
    return "ok\n", {"Content-Type": "text/plain"}


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name="scorekeeper",
        short_name="1000",
        id="/",
        start_url=url_for(".index"),
        scope=url_for(".index"),
        display="standalone",
        theme_color="#17452f",
        background_color="#17452f",
        icons=[
            {
                "src": url_for("static", filename=name),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in _ICONS
        ],
    )
    response.mimetype = "application/manifest+json"
    return response
