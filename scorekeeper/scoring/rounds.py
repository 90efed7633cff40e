"""What can happen at the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import ClassVar, Literal, assert_never

from .rules import Rules
from .seating import Seating

CARD_POINTS = {"ace": 11, "ten": 10, "king": 4, "queen": 3, "jack": 2, "nine": 0}
DECK = 120
SUITS = ("hearts", "diamonds", "clubs", "spades")
MARRIAGES = (*SUITS, "aces")
MARRIAGE_VALUES = {
    "hearts-high": {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40, "aces": 200},
    "clubs-high": {"clubs": 100, "spades": 80, "hearts": 60, "diamonds": 40, "aces": 200},
}
"""By the setting `marriage_values`, with the suits from high to low."""
LOWEST_BID = 100


class Kind(StrEnum):
    PLAYED = auto()
    CALLED = auto()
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
    note: str = ""
    id: str = field(default="", repr=False)
    """Storage gives it, and no correction changes it. The game file leaves it out."""
    trail: Trail = field(default=Trail(), repr=False)


@dataclass(frozen=True, kw_only=True)
class _Bid(_Entry):
    dealer: int
    bidder: int
    bid: int
    dark: bool = False
    partner_unknown: bool = False
    """In pairs: the bidder's seat and the marriages' seats stand for their sides, and not for one partner."""


@dataclass(frozen=True, kw_only=True)
class Talon:
    """What the dealer of four finds in the talon."""

    aces: int = 0
    cards: int = 0
    marriage: str | None = None


@dataclass(frozen=True, kw_only=True)
class Played(_Bid):
    kind = Kind.PLAYED
    cards: tuple[int | None, ...]
    """For each side."""
    marriages: Mapping[str, int] = field(default_factory=dict, hash=False)
    talon: Talon | None = None

    def __post_init__(self) -> None:
        # A round must not change when the caller's list or dictionary does.
        object.__setattr__(self, "cards", tuple(self.cards))
        object.__setattr__(self, "marriages", dict(self.marriages))

    def points_taken(self, seat: int) -> int:
        """By the classic values of the marriages. `points.points_taken` has them under a game's rules."""
        return self.pile(seat) + sum(MARRIAGE_VALUES["hearts-high"][name] for name in side_marriages(self, seat))

    def pile(self, seat: int) -> int:
        """The card points of this seat's side."""
        return self.cards[seat % len(self.cards)] or 0

    @property
    def made(self) -> bool:
        """By the exact points. `points.bid_made` has the verdict under a game's rules."""
        return self.points_taken(self.bidder) >= self.bid


@dataclass(frozen=True, kw_only=True)
class Called(_Bid):
    """A round in which nobody said their card points."""

    kind = Kind.CALLED
    made: bool
    scores: tuple[int | None, ...]
    """Each side's points taken, and the talon's for a dealer who sits out. For the bidder, None stands for the bid."""
    marriages: Mapping[str, int] = field(default_factory=dict, hash=False)
    """For the sheet and the statistics. The scores hold them already."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "scores", tuple(self.scores))
        object.__setattr__(self, "marriages", dict(self.marriages))

    def points_taken(self, seat: int) -> int:
        return self.scores[seat % len(self.scores)] or 0


@dataclass(frozen=True, kw_only=True)
class Conceded(_Bid):
    kind = Kind.CONCEDED


@dataclass(frozen=True, kw_only=True)
class Redeal(_Entry):
    kind = Kind.REDEAL
    dealer: int


@dataclass(frozen=True, kw_only=True)
class Adjustment(_Entry):
    kind = Kind.ADJUSTMENT
    seat: int
    points: int


Round = Played | Called | Conceded | Redeal | Adjustment
Contract = Played | Called | Conceded
"""A round with a bidder and a bid. Only these are numbered, and move the deal."""


def contract(round: Round) -> Contract | None:
    match round:
        case Played() | Called() | Conceded():
            return round
        case Redeal() | Adjustment():
            return None
        case _:
            assert_never(round)


def dealer_of(round: Round) -> int | None:
    match round:
        case Played() | Called() | Conceded() | Redeal():
            return round.dealer
        case Adjustment():
            return None
        case _:
            assert_never(round)


def marriages_of(round: Round, seat: int) -> list[str]:
    match round:
        case Played() | Called():
            return [name for name, owner in round.marriages.items() if owner == seat]
        case Conceded() | Redeal() | Adjustment():
            return []
        case _:
            assert_never(round)


def points_of(round: Played | Called) -> tuple[int | None, ...]:
    """Each side's card points, or the score that it called."""
    return round.cards if isinstance(round, Played) else round.scores


def side_marriages(round: Round, seat: int) -> list[str]:
    """The marriages that count for this seat: its own and its partner's."""
    match round:
        case Played() | Called():
            sides = len(points_of(round))
            return [name for name, owner in round.marriages.items() if owner % sides == seat % sides]
        case Conceded() | Redeal() | Adjustment():
            return []
        case _:
            assert_never(round)


def bare(round: Round) -> Round:
    """Return the entry without its id and its trail: only what happened at the table."""
    return replace(round, id="", trail=Trail()) if round.id or round.trail else round


def dealer_after(round: Round, dealer: int, players: int) -> int:
    """Who deals next by rotation, given who was due to deal before this entry."""
    match round:
        case Played() | Called() | Conceded():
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
    """Each one's value, in the order in which they are shown."""
    values = MARRIAGE_VALUES[rules.marriage_values]
    return {name: value for name, value in values.items() if name in SUITS or rules.ace_marriage}


def highest_bid(rules: Rules) -> int:
    return 600 if rules.ace_marriage else 400


def whole_deck_counts(rules: Rules, seating: Seating) -> bool:
    return seating.players != 2 or rules.discards == "counted"


def talon_count(rules: Rules) -> Literal["cards", "aces"] | None:
    """What the dealer of four counts in the talon, beside its marriage."""
    return "cards" if rules.talon == "cards" else "aces" if rules.talon.startswith("aces") else None


def talon_scores(rules: Rules) -> bool:
    return rules.talon != "nothing"
