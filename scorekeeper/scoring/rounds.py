"""What can happen at the table, and which of it is possible. Validity never depends on the scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import ClassVar, Literal, assert_never

from .refusal import Refusal, quoted
from .rules import Rules
from .text import MAX_NOTE, clean_text

CARD_POINTS = {"ace": 11, "ten": 10, "king": 4, "queen": 3, "jack": 2, "nine": 0}
DECK = 120
SUITS = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40}
MARRIAGES = {**SUITS, "aces": 200}
LOWEST_BID = 100
_LEAST_WITHOUT_DISCARDS = DECK - 4 * CARD_POINTS["ace"]


class Kind(StrEnum):
    PLAYED = auto()
    CONCEDED = auto()
    REDEAL = auto()
    ADJUSTMENT = auto()


@dataclass(frozen=True, kw_only=True)
class Trail:
    """How an entry was corrected. It changes no score, and the game file leaves it out."""

    was: tuple["Round", ...] = ()
    """Its earlier versions, the oldest first."""
    inserted: bool = False

    def __bool__(self) -> bool:
        return bool(self.was) or self.inserted


@dataclass(frozen=True, kw_only=True)
class _Entry:
    kind: ClassVar[Kind]
    trail: Trail = field(default=Trail(), repr=False)


@dataclass(frozen=True, kw_only=True)
class Talon:
    """What the dealer of four finds in the talon."""

    aces: int = 0
    cards: int = 0
    marriage: str | None = None


@dataclass(frozen=True, kw_only=True)
class Played(_Entry):
    kind = Kind.PLAYED
    dealer: int
    bidder: int
    bid: int
    cards: tuple[int | None, ...]
    marriages: Mapping[str, int] = field(default_factory=dict, hash=False)
    dark: bool = False
    talon: Talon | None = None

    def __post_init__(self) -> None:
        # A round must not change when the caller's list or dictionary does.
        object.__setattr__(self, "cards", tuple(self.cards))
        object.__setattr__(self, "marriages", dict(self.marriages))

    def points_taken(self, seat: int) -> int:
        points = self.cards[seat] or 0
        for marriage, owner in self.marriages.items():
            if owner == seat:
                points += MARRIAGES[marriage]
        return points

    @property
    def made(self) -> bool:
        return self.points_taken(self.bidder) >= self.bid


@dataclass(frozen=True, kw_only=True)
class Conceded(_Entry):
    kind = Kind.CONCEDED
    dealer: int
    bidder: int
    bid: int
    dark: bool = False


@dataclass(frozen=True, kw_only=True)
class Redeal(_Entry):
    kind = Kind.REDEAL
    dealer: int


@dataclass(frozen=True, kw_only=True)
class Adjustment(_Entry):
    kind = Kind.ADJUSTMENT
    seat: int
    points: int
    note: str = ""


Round = Played | Conceded | Redeal | Adjustment
Contract = Played | Conceded
"""A round with a bidder and a bid. Only these are numbered, and move the deal."""


def contract(round: Round) -> Contract | None:
    match round:
        case Played() | Conceded():
            return round
        case Redeal() | Adjustment():
            return None
        case _:
            assert_never(round)


def dealer_of(round: Round) -> int | None:
    match round:
        case Played() | Conceded() | Redeal():
            return round.dealer
        case Adjustment():
            return None
        case _:
            assert_never(round)


def marriages_of(round: Round, seat: int) -> list[str]:
    match round:
        case Played():
            return [name for name, owner in round.marriages.items() if owner == seat]
        case Conceded() | Redeal() | Adjustment():
            return []
        case _:
            assert_never(round)


def without_trail(round: Round) -> Round:
    return replace(round, trail=Trail()) if round.trail else round


def sitting_out(dealer: int, players: int) -> int | None:
    return dealer if players == 4 else None


def dealer_after(round: Round, dealer: int, players: int) -> int:
    """Who deals next by rotation, given who was due to deal before this entry."""
    match round:
        case Played() | Conceded():
            return (round.dealer + 1) % players
        case Redeal():
            return round.dealer
        case Adjustment():
            return dealer
        case _:
            assert_never(round)


def first_bidder(dealer: int, players: int) -> int:
    return (dealer + 1) % players


def marriages_in_play(rules: Rules) -> Mapping[str, int]:
    return MARRIAGES if rules.ace_marriage else SUITS


def highest_bid(rules: Rules) -> int:
    return 600 if rules.ace_marriage else 400


def whole_deck_counts(rules: Rules, players: int) -> bool:
    return players != 2 or rules.discards == "counted"


def talon_count(rules: Rules) -> Literal["cards", "aces"] | None:
    """What the dealer of four counts in the talon, beside its marriage; None if they score nothing."""
    return None if rules.talon == "nothing" else "cards" if rules.talon == "cards" else "aces"


def derive_cards(cards: Sequence[int | None], dealer: int, rules: Rules) -> tuple[int | None, ...]:
    """Fill in one player's missing card points from the others'."""
    out = sitting_out(dealer, len(cards))
    missing = [seat for seat, points in enumerate(cards) if points is None and seat != out]
    if not missing:
        return tuple(cards)
    if not whole_deck_counts(rules, len(cards)):
        raise Refusal("Enter both players' card points.")
    if len(missing) > 1:
        raise Refusal("Enter the card points of every player but one.")
    total = sum(points or 0 for points in cards)
    if total > DECK:
        raise _too_many(total)
    return tuple(DECK - total if seat == missing[0] else points for seat, points in enumerate(cards))


def check_round(round: Round, rules: Rules, players: int) -> None:
    """Raise `Refusal` unless this entry is possible under these rules."""
    match round:
        case Played():
            _check_contract(round, rules, players)
            out = sitting_out(round.dealer, players)
            _check_cards(round.cards, rules, players, out)
            check_marriages(round.marriages, rules, players, out)
            if round.talon:
                check_talon(round.talon, players)
        case Conceded():
            _check_contract(round, rules, players)
        case Redeal():
            check_seat(round.dealer, players)
        case Adjustment():
            check_seat(round.seat, players)
            check_points(round.points)
            clean_text(round.note, MAX_NOTE)
        case _:
            assert_never(round)


def _check_contract(round: Contract, rules: Rules, players: int) -> None:
    check_seat(round.dealer, players)
    check_seat(round.bidder, players, sitting_out(round.dealer, players))
    check_bid(round.bid, rules)
    if round.dark and not rules.dark_bid:
        raise Refusal("These rules have no dark bid.")


def check_seat(seat: int, players: int, out: int | None = None) -> None:
    if not 0 <= seat < players:
        raise Refusal("There is no seat %(seat)s. Seats count from 0 to %(last)s.", seat=quoted(seat), last=players - 1)
    if seat == out:
        raise Refusal("With four players the dealer sits out, and has no bid, cards or marriages.")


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


def _check_cards(cards: Sequence[int | None], rules: Rules, players: int, out: int | None) -> None:
    if len(cards) != players or any(points is None for seat, points in enumerate(cards) if seat != out):
        raise Refusal("Card points are needed for each seat.")
    for seat, points in enumerate(cards):
        if points is not None:
            check_seat(seat, players, out)
            if not 0 <= points <= DECK:
                raise Refusal("Card points go from 0 to 120, so they cannot be %(points)s.", points=quoted(points))
    total = sum(points or 0 for points in cards)
    if total > DECK:
        raise _too_many(total)
    if whole_deck_counts(rules, players) and total < DECK:
        if total == DECK - 1:
            raise Refusal("These add up to 119; 1 is missing.")
        raise Refusal("These add up to %(total)s; %(missing)s are missing.", total=total, missing=DECK - total)
    if total < _LEAST_WITHOUT_DISCARDS:
        raise Refusal("These add up to %(total)s; even with cards set aside there are at least 76.", total=total)
    for points in (1, DECK - 1):
        if points in cards:
            raise Refusal("No cards add up to %(points)s. Count again.", points=points)


def _too_many(total: int) -> Refusal:
    return Refusal("These add up to %(total)s; that is %(extra)s too many.", total=total, extra=total - DECK)


def check_talon(talon: Talon, players: int) -> None:
    if players != 4:
        raise Refusal("The talon is scored only with four players.")
    if not 0 <= talon.aces <= 3:
        raise Refusal("The talon holds 0 to 3 aces.")
    if not 0 <= talon.cards <= 33:
        raise Refusal("The talon holds 0 to 33 card points.")
    if talon.marriage is not None and talon.marriage not in SUITS:
        raise Refusal("There is no marriage %(name)s.", name=quoted(talon.marriage))
