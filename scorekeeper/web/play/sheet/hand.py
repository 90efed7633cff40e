"""The hand in play, in the reader's language: trumps, the contract, and what each side needs."""

import re
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.scoring import Game, Sheet
from scorekeeper.scoring.draft import Draft
from scorekeeper.scoring.needs import needs
from scorekeeper.scoring.rounds import DECK, whole_deck_counts

from ...common.i18n import _
from . import wording


class Hand(NamedTuple):
    trumps: str | None
    about: str
    """Which suit is trumps, or before the first marriage, who leads."""
    doubled: str | None
    """Why the scores double, if they do."""
    contract: str
    marriages: str
    """Who has declared which marriage."""
    needs: str
    detail: str | None


def hand(draft: Draft, sheet: Sheet) -> Hand | None:
    """Return None until there is a bid."""
    if draft.bid is None:
        return None
    trumps, names = wording.trumps_of(draft), sheet.game.players
    about = _(wording.TRUMPS[trumps]) if trumps else _("%(name)s leads", name=names[draft.bidder])
    doubled = _("dark ×2") if draft.dark else _("golden ×2") if sheet.golden else None
    contract, marriages = wording.draft_title(draft, names), wording.marriages_line(draft, names)
    return Hand(trumps, about, doubled, contract, marriages, *_needs(draft, draft.bid, sheet.game))


def _needs(draft: Draft, bid: int, game: Game) -> tuple[str, str | None]:
    cards, to_stop, possible = needs(draft.bidder, bid, draft.marriages, game)
    if not cards:
        return _("The marriages have made it"), None
    if not possible:
        return _("It can no longer be made"), None
    if cards > DECK:
        return _("Needs %(points)s", points=cards), _("Cards and marriages count towards it")
    return _("Needs %(points)s in cards", points=cards), _stop(to_stop, game)


def _stop(points: int, game: Game) -> str:
    if points == 1:
        return _("That is every point in the deck")
    if len(game.players) > 2:
        return _("The bid fails if the others take %(points)s", points=points)
    if whole_deck_counts(game.rules, game.seating):
        return _("The bid fails if the opponent takes %(points)s", points=points)
    return _("It fails for sure if the opponent takes %(points)s", points=points)


def marked(text: str) -> Markup:
    """Return the text with its numbers in bold, and its hearts and diamonds in red."""
    return Markup().join(_marked(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+|[♥♦].)", text)))


def _marked(part: str) -> Markup:
    return Markup("<b>{}</b>" if part.isdigit() else '<span class="hearts">{}</span>').format(part)
