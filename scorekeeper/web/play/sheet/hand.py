"""The hand in play, in the reader's language: trumps, the contract, and what each side needs."""

import re
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.scoring import Game
from scorekeeper.scoring.draft import Draft
from scorekeeper.scoring.needs import needs
from scorekeeper.scoring.rounds import DECK, whole_deck_counts

from ...common.i18n import _
from . import wording


class Hand(NamedTuple):
    trumps: str | None
    about: str
    """Which suit is trumps, or before the first marriage, who leads."""
    contract: str
    marriages: str
    """Who has declared which marriage."""
    needs: str
    stop: str | None


def hand(draft: Draft, game: Game) -> Hand | None:
    """Return None until there is a bid."""
    if draft.bid is None:
        return None
    trumps = wording.trumps_of(draft)
    about = _(wording.TRUMPS[trumps]) if trumps else _("%(name)s leads", name=game.players[draft.bidder])
    contract, marriages = wording.contract(draft, game.players), wording.marriages_line(draft, game.players)
    return Hand(trumps, about, contract, marriages, *_needs(draft, draft.bid, game))


def _needs(draft: Draft, bid: int, game: Game) -> tuple[str, str | None]:
    cards, to_stop, possible = needs(draft.bidder, bid, draft.marriages, game)
    if not cards:
        return _("The marriages have made it"), None
    if not possible:
        return _("It can no longer be made"), None
    if cards > DECK:
        married = any(seat in game.seating.seats(draft.bidder) for seat in draft.marriages.values())
        return _("Needs another marriage") if married else _("Needs a marriage"), None
    return _("Needs %(points)s in cards", points=cards), _stop(to_stop, game)


def _stop(points: int, game: Game) -> str:
    if len(game.players) > 2:
        return _("The others stop it with %(points)s", points=points)
    if whole_deck_counts(game.rules, game.seating):
        return _("The opponent stops it with %(points)s", points=points)
    return _("The opponent stops it for sure with %(points)s", points=points)


def bold_numbers(text: str) -> Markup:
    parts = re.split(r"(\d+)", text)
    return Markup().join(Markup("<b>{}</b>").format(part) if at % 2 else part for at, part in enumerate(parts))
