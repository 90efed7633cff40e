"""The cards of a tournament's tables: printing them, and what scanning one opens."""

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from ...storage.tournaments.cards import Card, by_key
from ...storage.tournaments.overview import Overview
from ..display.addresses import sharing
from ..guards import access, cards
from . import game_page
from .common import see

blueprint = Blueprint("cards", __name__)


@blueprint.get("/tournaments/<key:code>/cards")
def to_print(code: str) -> str:
    stored, shared = access.member_tournament(code), sharing()
    tables = range(1, max(map(len, stored.facts.draw)) + 1)
    links = [shared.link(url_for(".show", key=Card(stored, table).key)) for table in tables]
    return render_template("cards/to_print.html", overview=Overview(stored), shared=shared, links=links)


@blueprint.get("/card/<key:key>")
def show(key: str) -> ResponseReturnValue:
    """Lead to the table's game in the current series. While it has none to score, wait for the next."""
    card = cards.scanned(key)
    stamp, shown = card.stamp, Overview(card.tournament)
    current, upcoming = (
        next((table for table in tables if table.number == card.table), None)
        for tables in (shown.current, shown.upcoming)
    )
    if current and current.game and current.playing:
        return see("games.show", code=current.game.code)
    context = {"key": key, "stamp": stamp, "number": card.table, "current": current, "upcoming": upcoming}
    return render_template("cards/show.html", overview=shown, **context)


@blueprint.get("/card/<key:key>/poll")
def poll(key: str) -> Response:
    return game_page.poll((by_key(key) or access.wrong_key()).stamp)
