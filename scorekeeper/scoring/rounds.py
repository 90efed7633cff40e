"""What can happen at the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import ClassVar, Literal, assert_never

from .rules import Rules

CARD_POINTS = {"ace": 11, "ten": 10, "king": 4, "queen": 3, "jack": 2, "nine": 0}
DECK = 120
SUITS = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40}
MARRIAGES = {**SUITS, "aces": 200}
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
    id: str = field(default="", repr=False)
    """Storage gives it, and no correction changes it. The game file leaves it out."""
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
        """By the exact points. `points.bid_made` has the verdict under a game's rules."""
        return self.points_taken(self.bidder) >= self.bid


@dataclass(frozen=True, kw_only=True)
class Called(_Entry):
    """A round in which nobody said their card points."""

    kind = Kind.CALLED
    dealer: int
    bidder: int
    bid: int
    made: bool
    scores: tuple[int | None, ...]
    """Each opponent's points taken, and the talon's for the dealer of four. None for the bidder."""
    marriages: Mapping[str, int] = field(default_factory=dict, hash=False)
    """For the sheet and the statistics. The scores hold them already."""
    dark: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "scores", tuple(self.scores))
        object.__setattr__(self, "marriages", dict(self.marriages))

    def points_taken(self, seat: int) -> int:
        return self.scores[seat] or 0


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


def bare(round: Round) -> Round:
    """Return the entry without its id and its trail: only what happened at the table."""
    return replace(round, id="", trail=Trail()) if round.id or round.trail else round


def sitting_out(dealer: int, players: int) -> int | None:
    return dealer if players == 4 else None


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
    return MARRIAGES if rules.ace_marriage else SUITS


def highest_bid(rules: Rules) -> int:
    return 600 if rules.ace_marriage else 400


def whole_deck_counts(rules: Rules, players: int) -> bool:
    return players != 2 or rules.discards == "counted"


def talon_count(rules: Rules) -> Literal["cards", "aces"] | None:
    """What the dealer of four counts in the talon, beside its marriage."""
    return "cards" if rules.talon == "cards" else "aces" if rules.talon.startswith("aces") else None


def talon_scores(rules: Rules) -> bool:
    return rules.talon != "nothing"
