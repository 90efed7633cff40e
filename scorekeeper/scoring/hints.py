"""Likely slips in a round that is still being entered. A hint never refuses anything."""

from collections.abc import Iterator

from .engine import is_golden, winning_bid
from .refusal import Text
from .rounds import DECK, Played
from .sheet import Sheet


def bid_hints(sheet: Sheet, bidder: int, bid: int, dark: bool) -> Iterator[Text]:
    game, standing = sheet.game, sheet.standing[bidder]
    doubled = dark or is_golden(game, game.number_at(len(game.rounds)))
    if standing.barrel_rounds is not None and standing.total + bid * (2 if doubled else 1) < game.rules.target:
        needed = winning_bid(game, standing.total, doubled)
        yield Text("%(bid)s is too low to win from the barrel. It takes %(needed)s.", bid=bid, needed=needed)


def count_hints(round: Played, derived: int | None) -> Iterator[Text]:
    """`derived` is the seat whose card points were worked out from the others'."""
    if round.bid > DECK and round.bidder not in round.marriages.values():
        yield Text("A bid over 120 needs a marriage. Was one scored?")
    # People call out rounded numbers, and two of those can move the third by up to 5.
    if derived == round.bidder and abs(round.points_taken(round.bidder) - round.bid) <= 5:
        yield Text("It is close: count the bidder's pile.")
    if derived == round.bidder and round.talon and round.talon.cards == round.cards[round.bidder] != 0:
        yield Text("The talon has the same points as the bidder's pile. Is that right?")
