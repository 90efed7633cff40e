"""The tables' cards that a browser has scanned, and the games that a member or such a guest may score."""

import re
from typing import NoReturn

from werkzeug.exceptions import NotFound

from scorekeeper.storage.games import games
from scorekeeper.storage.games.conflicts import Scorer
from scorekeeper.storage.models import StoredGame, now
from scorekeeper.storage.tournaments import cards
from scorekeeper.storage.tournaments.cards import Card

from . import access
from .cookies import cookie, set_cookie
from .key_format import KEY
from .limits import WRONG_KEYS, spend

MOST_CARDS = 15
"""A player who keeps score moves to another table in every series."""


class CardReplaced(NotFound):
    """The browser's card was a real one, until the organiser replaced it."""


def _scans() -> dict[str, str]:
    """Return the cards' keys, the one scanned last first. Each other one has the time when the phone left its table."""
    return dict(re.findall(rf"({KEY})(?:~([0-9]{{1,12}}))?", cookie(access.CARDS_COOKIE))[:MOST_CARDS])


def held_keys() -> list[str]:
    return list(_scans())


def held() -> list[Card]:
    """Return the cards in this browser's cookie that still work, the one scanned last first."""
    return list(filter(None, map(cards.by_key, held_keys())))


def current() -> Card | None:
    """Return the card that this browser scanned last, if it still works."""
    return next(map(cards.by_key, held_keys()), None)


def scan(key: str) -> Card:
    """Return the card with this key, and move the browser to its table."""
    card, old = cards.by_key(key), current()
    if card is None:
        spend(WRONG_KEYS)
        raise CardReplaced if cards.was_replaced(key) else NotFound
    if held_keys()[:1] != [card.key]:
        _hold([card.key])
    for each in (old, card) if old and old != card else ():
        each.renew_stamps()  # This phone's other tabs must learn where it scores now.
    return card


def hold_valid(keys: list[str]) -> None:
    """Add those of these cards' keys that still work to the cookie."""
    if valid := list(filter(cards.by_key, keys)):
        _hold(valid)


def _hold(keys: list[str]) -> None:
    scans = _scans()
    first, *earlier = [*dict.fromkeys([*keys, *scans])][:MOST_CARDS]
    set_cookie(access.CARDS_COOKIE, ".".join([first, *(f"{key}~{scans.get(key) or now()}" for key in earlier)]))


def refuse() -> NoReturn:
    """Answer 404, and say so if the browser's card was replaced."""
    raise CardReplaced if any(map(cards.was_replaced, held_keys()[:1])) else NotFound


def held_for(stored: StoredGame) -> Card | None:
    return next((card for card in held() if card.opens(stored)), None)


def left_at(stored: StoredGame) -> int:
    """Return when this browser scanned another card after that of the game's table. An older cookie does not say."""
    times = (time for key, time in _scans().items() if (card := cards.by_key(key)) and card.opens(stored))
    return int(next(times, "") or now())


def is_guest(stored: StoredGame) -> bool:
    """Return whether this browser lacks the key to the game's group, and so sees the game only through a card."""
    return not access.opens(stored.group.key)


def find(code: str) -> StoredGame | None:
    """Return the game, if this browser is in its group or has its table's card."""
    stored = games.by_code(code)
    return stored if stored and (access.opens(stored.group.key) or held_for(stored)) else None


def scored_game(code: str) -> StoredGame:
    return find(code) or refuse()


def scorer_of(stored: StoredGame) -> Scorer:
    """Return this browser's right to change the game. Storage checks each change against that right."""
    if not is_guest(stored):
        return Scorer.MEMBER
    card = held_for(stored)
    scorer = card.scorer_of(stored) if card else Scorer.READER
    return Scorer.MOVED if scorer is Scorer.TABLE and card != current() else scorer


def scored_stamp(code: str) -> str:
    """Return the stamp of `scored_game`. For a member it loads no model, since every open page asks all the time."""
    head = games.head_by_code(code)
    return head.stamp if head and access.opens(head.group_key) else scored_game(code).stamp
