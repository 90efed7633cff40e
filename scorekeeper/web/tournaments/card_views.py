"""The cards of a tournament's tables: printing them, and what scanning one opens."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.storage.tournaments.cards import Card
from scorekeeper.storage.tournaments.overview import Overview

from ..common.addresses import sharing
from ..common.redirects import see
from ..guards import access, guests
from ..play import game_page

blueprint = Blueprint("cards", __name__)


@blueprint.get("/tournaments/<key:code>/cards")
def to_print(code: str) -> str:
    stored, shared = access.member_tournament(code), sharing()
    tables = range(1, stored.facts.most_tables + 1)
    links = [shared.link(url_for(".scan", key=Card(stored, table).key)) for table in tables]
    return render_template("tournaments/cards_to_print.html", overview=Overview(stored), shared=shared, links=links)


@blueprint.get("/card/<key:key>")
def scan(key: str) -> Response:
    """Move this browser to the card's table. The key is in no page that Back, a reload or a link could open again."""
    return _to_its_game(guests.scan(key)) or see(".show")


@blueprint.get("/my-table")
def show() -> ResponseReturnValue:
    """Open the table's game in the current series. If there is none, or an earlier one is open, show a page instead."""
    card = guests.current() or guests.refuse()
    return _to_its_game(card) or render_template("tournaments/card.html", overview=Overview(card.tournament), card=card)


def _to_its_game(card: Card) -> Response | None:
    playing = {series: game for series, game in card.games().items() if game.playing}
    begun = card.tournament.begun
    return see("games.show", code=playing[begun].code) if list(playing) == [begun] else None


@blueprint.get("/my-table/poll")
def poll() -> Response:
    return game_page.poll((guests.current() or guests.refuse()).stamp)
