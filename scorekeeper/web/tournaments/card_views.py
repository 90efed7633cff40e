"""The cards of a tournament's tables: printing them, and what scanning one opens."""

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.storage.tournaments.cards import Card, by_key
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
    links = [shared.link(url_for(".show", key=Card(stored, table).key)) for table in tables]
    return render_template("tournaments/cards_to_print.html", overview=Overview(stored), shared=shared, links=links)


@blueprint.get("/card/<key:key>")
def show(key: str) -> ResponseReturnValue:
    """Open the table's game in the current series. If there is none, or an earlier one is open, show a page instead."""
    card = guests.scanned(key)
    playing = {series: game for series, game in card.games().items() if game.playing}
    if list(playing) == [card.tournament.begun]:
        return see("games.show", code=playing[card.tournament.begun].code)
    return render_template("tournaments/card.html", overview=Overview(card.tournament), card=card, key=key)


@blueprint.get("/card/<key:key>/poll")
def poll(key: str) -> Response:
    return game_page.poll((by_key(key) or access.wrong_key()).stamp)
