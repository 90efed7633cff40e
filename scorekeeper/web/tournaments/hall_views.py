"""The hall's screen: a tournament, read-only, for whoever has its link. It leads to nothing else."""

from flask import Blueprint, Response, abort, render_template, request, url_for

from scorekeeper.storage.models import StoredTournament
from scorekeeper.storage.tournaments import overview, tournaments
from scorekeeper.storage.tournaments.overview import Overview

from ..common.addresses import sharing
from ..common.i18n import language
from ..common.text_size import text_size
from ..guards import access
from ..guards.cookies import https
from ..play import game_page
from ..services import services

blueprint = Blueprint("hall", __name__)


@blueprint.get("/tournaments/<key:code>/hall")
def link(code: str) -> str:
    stored, shared = access.member_tournament(code), sharing()
    address = shared.link(url_for(".show", key=stored.hall_key))
    return render_template("tournaments/hall_link.html", overview=Overview(stored), shared=shared, address=address)


def _shown(key: str, gone: int) -> StoredTournament:
    stored = tournaments.by_hall_key(key) or access.wrong_key()
    return abort(gone) if stored.deleted else stored


@blueprint.get("/hall/<key:key>")
def show(key: str) -> bytes:
    stored = _shown(key, gone=404)
    stamp, member = overview.stamp(stored), access.opens(stored.group.key)
    return services().watch_pages.get(
        (stamp, request.path, language(), text_size(), https(), member),
        lambda: render_template(
            "tournaments/hall.html", overview=Overview(stored), key=key, stamp=stamp, member=member
        ).encode(),
    )


@blueprint.get("/hall/<key:key>/poll")
def poll(key: str) -> Response:
    return game_page.poll(overview.stamp(_shown(key, gone=410)))  # After a 410 the page polls on, for a restore.
