"""Which entries are possible. Validity never depends on the scores."""

from collections.abc import Mapping, Sequence, Sized
from typing import assert_never

from .refusal import N_, Refusal, quoted
from .rounds import (
    CARD_POINTS,
    DECK,
    LOWEST_BID,
    MARRIAGES,
    SUITS,
    Adjustment,
    Called,
    Conceded,
    Contract,
    Played,
    Redeal,
    Round,
    Talon,
    highest_bid,
    whole_deck_counts,
)
from .rules import Rules
from .seating import Seating
from .text import MAX_NOTE, clean_text

LEAST_WITHOUT_DISCARDS = DECK - 4 * CARD_POINTS["ace"]
ONE_FOR_EACH_PAIR = N_("In pairs, points and totals are given once for each pair, so there are two.")


class TooManyPoints(Refusal):
    """The usual cause is that the players called their scores with marriages in."""

    def __init__(self, total: int) -> None:
        message = N_(
            "These add up to %(total)s; that is %(extra)s too many. "
            "If they include marriages, record the round as called."
        )
        super().__init__(message, total=total, extra=total - DECK)


def derive_cards(cards: Sequence[int | None], dealer: int, rules: Rules, seating: Seating) -> tuple[int | None, ...]:
    """Fill in one side's missing card points from the others'."""
    missing = [side for side in seating.taking_part(dealer) if cards[side] is None]
    if not missing:
        return tuple(cards)
    total = sum(points or 0 for points in cards)
    if total > DECK:
        raise TooManyPoints(total)
    if not whole_deck_counts(rules, seating):
        raise Refusal("Enter both players' card points.")
    if len(missing) > 1:
        raise Refusal(
            N_("Enter the card points of one pair.")
            if seating.pairs
            else N_("Enter the card points of every player but one.")
        )
    return tuple(DECK - total if side == missing[0] else points for side, points in enumerate(cards))


def check_round(round: Round, rules: Rules, seating: Seating) -> None:
    """Raise `Refusal` unless this entry is possible under these rules."""
    match round:
        case Played():
            _check_contract(round, rules, seating)
            _check_cards(round, rules, seating)
            check_marriages(round.marriages, rules, seating.players, seating.out(round.dealer))
            if round.talon:
                check_talon(round.talon, seating)
        case Called():
            _check_contract(round, rules, seating)
            _check_called(round, rules, seating)
        case Conceded():
            _check_contract(round, rules, seating)
        case Redeal():
            check_seat(round.dealer, seating.players)
        case Adjustment():
            check_seat(round.seat, seating.players)
            check_points(round.points)
        case _:
            assert_never(round)
    if round.note:
        clean_text(round.note, MAX_NOTE)


def _check_contract(round: Contract, rules: Rules, seating: Seating) -> None:
    check_seat(round.dealer, seating.players)
    check_seat(round.bidder, seating.players, seating.out(round.dealer))
    check_bid(round.bid, rules)
    if round.dark and not rules.dark_bid:
        raise Refusal("These rules have no dark bid.")
    if round.partner_unknown and seating.sides != 2:
        raise Refusal("%(key)s cannot be %(value)s.", key=quoted("partner_unknown"), value=quoted(True))


def check_seat(seat: int, players: int, out: int | None = None) -> None:
    if not 0 <= seat < players:
        raise Refusal("There is no seat %(seat)s. Seats count from 0 to %(last)s.", seat=quoted(seat), last=players - 1)
    if seat == out:
        raise Refusal("With four players the dealer sits out, and has no bid, cards or marriages.")


def check_side(side: int, seating: Seating) -> None:
    """Refuse a pile, a score or a total for a side that the game does not have."""
    if seating.pairs and side >= seating.sides:
        raise Refusal(ONE_FOR_EACH_PAIR)
    check_seat(side, seating.sides)


def check_by_side(values: Sized, seating: Seating, message: str) -> None:
    """Refuse a list that is not as long as the sides are many. `message` is for a game without pairs."""
    if len(values) != seating.sides:
        raise Refusal(ONE_FOR_EACH_PAIR if seating.pairs else message)


def check_bid(bid: int, rules: Rules) -> None:
    if bid % 5 or not LOWEST_BID <= bid <= highest_bid(rules):
        raise Refusal(
            "A bid is a multiple of 5 from 100 to %(most)s, so it cannot be %(bid)s.",
            most=highest_bid(rules),
            bid=quoted(bid),
        )


def check_points(points: int) -> None:
    if points % 5 or not 0 < abs(points) <= 1000:
        raise Refusal("An adjustment is a multiple of 5 from −1000 to 1000, and not 0.")


def check_marriages(marriages: Mapping[str, int], rules: Rules, players: int, out: int | None) -> None:
    for marriage, seat in marriages.items():
        if marriage == "aces" and not rules.ace_marriage:
            raise Refusal("These rules have no ace marriage.")
        if marriage not in MARRIAGES:
            raise Refusal("There is no marriage %(name)s.", name=quoted(marriage))
        check_seat(seat, players, out)


def _check_cards(round: Played, rules: Rules, seating: Seating) -> None:
    cards, lacking, out = round.cards, N_("Card points are needed for each seat."), seating.out(round.dealer)
    check_by_side(cards, seating, lacking)
    if any(points is None for side, points in enumerate(cards) if side != out):
        raise Refusal(lacking)
    for side, points in enumerate(cards):
        if points is not None:
            check_seat(side, seating.sides, out)
            if points < 0:
                raise Refusal("Card points go from 0 to 120, so they cannot be %(points)s.", points=quoted(points))
    total = sum(points or 0 for points in cards)
    if total > DECK:
        raise TooManyPoints(total)
    if whole_deck_counts(rules, seating) and total < DECK:
        if total == DECK - 1:
            raise Refusal("These add up to 119; 1 is missing.")
        raise Refusal("These add up to %(total)s; %(missing)s are missing.", total=total, missing=DECK - total)
    if total < LEAST_WITHOUT_DISCARDS:
        raise Refusal("These add up to %(total)s; even with cards set aside there are at least 76.", total=total)
    for points in (1, DECK - 1):
        if points in cards:
            raise Refusal("No cards add up to %(points)s. Count again.", points=points)


def check_called_score(score: int | None, side: int, bidding: int, out: int | None, made: bool, rules: Rules) -> None:
    """`bidding` is the bidder's side."""
    if score is None:
        if side not in (bidding, out):
            raise Refusal("Each opponent needs a called score, even if it is 0.")
    elif side == bidding and rules.bidder_scores == "bid":
        raise Refusal("The bidder scores the bid, and has no called score. Leave it empty.")
    elif side == bidding and not made:
        raise Refusal("A failed bid costs the bid, so the bidder has no called score. Leave it empty.")
    elif not 0 <= score <= highest_bid(rules):
        raise Refusal(
            "A called score goes from 0 to %(most)s, so it cannot be %(score)s.",
            most=highest_bid(rules),
            score=quoted(score),
        )


def _check_called(round: Called, rules: Rules, seating: Seating) -> None:
    out = seating.out(round.dealer)
    check_by_side(round.scores, seating, N_("The scores need one entry for each seat."))
    for side, score in enumerate(round.scores):
        check_called_score(score, side, seating.side(round.bidder), out, round.made, rules)
    check_marriages(round.marriages, rules, seating.players, out)


def check_talon(talon: Talon, seating: Seating) -> None:
    if seating.pairs:
        raise Refusal("In pairs nobody sits out, so the talon is not scored.")
    if not seating.dealer_sits_out:
        raise Refusal("The talon is scored only with four players.")
    if not 0 <= talon.aces <= 3:
        raise Refusal("The talon holds 0 to 3 aces.")
    if not 0 <= talon.cards <= 33:
        raise Refusal("The talon holds 0 to 33 card points.")
    if talon.marriage is not None and talon.marriage not in SUITS:
        raise Refusal("There is no marriage %(name)s.", name=quoted(talon.marriage))
