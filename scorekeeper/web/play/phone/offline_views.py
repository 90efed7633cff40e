"""What a phone caches in order to work with no server."""

import re
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from sqlalchemy import Row

from scorekeeper.scoring import Rules
from scorekeeper.storage import groups, players
from scorekeeper.storage.games import games
from scorekeeper.storage.models import PLAYING, StoredGame
from scorekeeper.storage.reports import history

from ... import assets
from ...common import people
from ...guards import access, guests
from ..setup.forms import NewGameForm
from . import blank_menu

blueprint = Blueprint("offline", __name__)

MOST_GAMES = 10
MOST_GROUPS = 5
MOST_HELD = 200


@blueprint.get("/offline")
def shell() -> Response:
    """Serve the empty screens and the menu's markup, which the script fills."""
    form = NewGameForm(Rules(), meta={"csrf": False})
    return _cached(render_template("play/phone/shell.html", form=form, classic=Rules(), menu=blank_menu.pages()))


@blueprint.get("/offline/game")
def game() -> Response:
    """Serve a game page with no game in it."""
    return _cached(render_template("play/phone/game.html"))


def _cached(page: str) -> Response:
    """Let the browser keep a page, which must hold nothing of a group or a session."""
    return Response(page, headers={"Cache-Control": f"private, max-age={assets.YEAR}"})


@blueprint.app_template_global()
def is_offline_page() -> bool:
    return request.blueprint == blueprint.name


@blueprint.get("/worker.js")
def worker() -> Response:
    """Serve the service worker from the root, since it controls only the addresses under its own."""
    return Response(assets.files()["worker.js"], mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


@blueprint.get("/phone")
def data() -> dict[str, Any]:
    """Tell a phone which games to hold, and how they stand: `OfflineData` in static/sync/types.d.ts."""
    stamps = {each.code: each.stamp for each in held_games()}
    stamps |= {each.code: each.stamp for each in _unfinished_games()}
    if guests.held_keys():
        card, asked = guests.current(), (code for code in _held_codes() if code not in stamps)
        playing = [each for each in card.games().values() if each.playing] if card else []
        stamps |= {each.code: each.stamp for each in [*playing, *filter(None, map(guests.find, asked))]}
    return _group_and_app() | {
        "stamps": {url_for("games.show", code=code): stamp for code, stamp in stamps.items()},
        "groups": [group.id for group in access.my_groups()],
    }


def _held_codes() -> list[str]:
    """Return the codes of the games that a phone says it holds, in the query argument `games`."""
    return re.findall("[0-9a-f]{12}", request.args.get("games", ""))[:MOST_HELD]


def held_games() -> list[Row[str, str, str, bool, int, str]]:
    """Return the stamp and state of each game that the phone holds, if it has the key to that game's group."""
    held = games.stamps(_held_codes())
    opened = {key for key in {each.key for each in held} if access.opens(key)}
    return [each for each in held if each.key in opened]


def _unfinished_games() -> list[StoredGame]:
    """Return the latest unfinished games of this browser's groups."""
    mine = dict.fromkeys([*filter(None, [access.current_group()]), *access.held_groups()][:MOST_GROUPS])
    found = [each for one in mine for each in history.find(one, MOST_GAMES, state=PLAYING, last_played=True)]
    return [each for each in sorted(found, key=lambda each: -each.played_at)[:MOST_GAMES] if not each.damaged]


def _group_and_app() -> dict[str, Any]:
    """Return what a new game needs of the current group, and the app's files."""
    group = access.current_group()
    last = games.last_real_game(group) if group else None
    known = set(players.known(group))
    files = [url_for("static", filename=name) for name in ("game.css", "pages.css", "icon.svg")]
    return {
        "csrf": generate_csrf(),
        "server": groups.server_uid(),
        "table": group and group.id,
        "rules": (last.game.rules if last else Rules()).as_dict(),
        "pairs": bool(group and games.four_play_in_pairs(group)),
        "players": [
            {"name": each.name, "person": each.person.name, "colour": people.colour(each.person)}
            for each in [each for each in (players.everyone(group) if group else ()) if each.person in known][:200]
        ],
        "release": assets.release(),
        "files": [assets.app_script(), *files],
        "pages": [url_for("offline.game"), url_for("offline.shell")],
    }
