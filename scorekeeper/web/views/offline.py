"""What a phone caches in order to work with no server, and the games that it started that way."""

from flask import Blueprint, Response, jsonify, make_response, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from ...scoring import Rules
from ...scoring.rules import PRESETS
from ...storage import players
from ...storage.games import games, started_offline
from ...storage.models import PLAYING
from ...storage.reports import history
from .. import assets
from ..display import people, script_data
from ..display.i18n import language
from ..forms.games import NewGameForm, OfflineGameForm
from ..guards import access
from .words import words_url

blueprint = Blueprint("offline", __name__)

PAGES = ("home", "new", "game", "rules")
MOST_GAMES = 10
MOST_GROUPS = 5


@blueprint.get("/offline", defaults={"name": "home"})
@blueprint.get("/offline/<any(new, game, rules):name>")
def page(name: str) -> Response:
    """Serve an empty page, which its script fills. It holds nothing of a group or a session, so it may be cached."""
    form = NewGameForm(Rules(), meta={"csrf": False}) if name == "new" else None
    presets = {preset: Rules.from_preset(preset).as_dict() for preset in PRESETS}
    response = make_response(render_template(f"offline/{name}.html", form=form, classic=Rules(), presets=presets))
    response.headers["Cache-Control"] = f"private, max-age={assets.YEAR}"
    return response


@blueprint.get("/worker.js")
def worker() -> Response:
    """Serve the service worker from the root, since it controls only the addresses under its own."""
    return Response(assets.minified("worker.js"), mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


@blueprint.get("/shelf")
def data() -> Response:
    """List the unfinished games, what a new one needs, and the app's files: `OfflineData` in static/sync/types.d.ts."""
    group = access.current_group()
    mine = dict.fromkeys([*filter(None, [group]), *access.held_groups()][:MOST_GROUPS])
    unfinished = [each for one in mine for each in history.find(one, MOST_GAMES, state=PLAYING, last_changed=True)]
    last = games.last_real_game(group) if group else None
    known = set(players.known(group))
    files = [url_for("static", filename=name) for name in assets.app_files()]
    return jsonify(
        csrf=generate_csrf(),
        table=group and group.id,
        rules=(last.game.rules if last else Rules()).as_dict(),
        players=[
            {"name": each.name, "person": each.person.name, "colour": people.colour(each.person)}
            for each in [each for each in (players.everyone(group) if group else ()) if each.person in known][:200]
        ],
        games={
            url_for("games.show", code=each.code): script_data.known(each)
            for each in sorted(unfinished, key=lambda each: -each.changed_at)[:MOST_GAMES]
            if not each.damaged
        },
        release=f"{assets.release()} {language()}",
        files=[*files, words_url(offline=True)],
        pages=[url_for(".page", name=name) for name in PAGES],
    )


@blueprint.post("/games/begun")
def start_game() -> ResponseReturnValue:
    """Store a game that a phone started offline. Its rounds follow one by one."""
    form = OfflineGameForm()
    if form.validate():
        with form.refusals():
            record, group = form.record(), access.member_group(form.group.data)
            after = games.by_code(form.after.data) if form.after.data else None
            stored = started_offline.start(
                group, record, form.code.typed, after if after and after.group is group else None
            )
            return jsonify(url=url_for("games.show", code=stored.code), known=script_data.known(stored))
    return jsonify(error=form.first_error), form.status
