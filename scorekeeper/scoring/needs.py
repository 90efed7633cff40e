"""What a player needs: to make the bid in play, and to win. Each figure is found by scoring a round that has it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from .engine import winning_bid
from .game import Game
from .points import ROUNDING_GAIN, bid_made, points_taken
from .rounds import DECK, Called, Played, highest_bid, marriages_in_play
from .sheet import Sheet
from .steps import Moment, score_round

REACH = 300
"""The highest bid that counts as within a player's reach: all the cards, and the two best marriages."""


class Needs(NamedTuple):
    cards: int
    """The fewest card points that make the bid. It is 0 once the marriages have, and may be more than the deck has."""
    to_stop: int
    """The fewest card points that leave the bidder short, if the opponents take them."""
    possible: bool
    """Whether the deck and the marriages that nobody has scored can still make it."""


def cards_needed(bidder: int, bid: int, marriages: Mapping[str, int], game: Game) -> int:
    own = {name: 0 for name, seat in marriages.items() if seat in game.seating.seats(bidder)}
    hand = Played(dealer=0, bidder=0, bid=bid, cards=(0,), marriages=own)
    lacking = bid - points_taken(hand, 0, game.rules)
    fewest = lacking - ROUNDING_GAIN if game.rules.bidder_rounded else lacking
    return next(cards for cards in count(max(0, fewest)) if bid_made(replace(hand, cards=(cards,)), game.rules))


def needs(bidder: int, bid: int, marriages: Mapping[str, int], game: Game) -> Needs:
    cards = cards_needed(bidder, bid, marriages, game)
    at_best = dict.fromkeys(marriages_in_play(game.rules), bidder) | dict(marriages)
    return Needs(cards, DECK - cards + 1, cards_needed(bidder, bid, at_best, game) <= DECK)


def bid_to_win(sheet: Sheet, seat: int, dark: bool = False) -> int | None:
    """Return the lowest bid that takes a player to the target in the next round, if one does."""
    game, standing = sheet.game, sheet.standing
    bid = winning_bid(game, standing[seat].total, dark or sheet.golden)
    if bid > highest_bid(game.rules):
        return None
    scores = (None,) * game.seating.sides
    round = Called(dealer=(seat + 1) % len(standing), bidder=seat, bid=bid, made=True, scores=scores, dark=dark)
    _cells, winners = score_round(round, standing, game, Moment(golden=sheet.golden))
    return bid if seat in winners else None
