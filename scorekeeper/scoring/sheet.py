"""What replaying a game gives: rows of totals, and the reason for every change."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from .game import Game
from .rounds import Round


class Why(StrEnum):
    # These take points to the round's score.
    MARRIAGES = auto()
    BID_MADE = auto()
    BID_FAILED = auto()
    ROUNDED = auto()
    CONCEDED = auto()
    PAID = auto()
    FREE_BOMB = auto()
    SAT_OUT = auto()
    TALON = auto()
    ADJUSTED = auto()
    GOLDEN = auto()
    DARK = auto()
    HELD_BY_BARREL = auto()
    HELD_BY_LOCK = auto()
    BID_FORGIVEN = auto()
    # This one takes the old total to the new, by adding that score.
    ADDED = auto()
    # These take a count from one value to the next.
    ZERO = auto()
    ZEROS_CLEARED = auto()
    BARREL_ROUND = auto()
    # These take the total from one value to the next.
    THIRD_ZERO = auto()
    THIRD_CONCESSION = auto()
    CAPPED = auto()
    FELL = auto()
    OUT_OF_ROUNDS = auto()
    THIRD_FALL = auto()
    ARRIVED = auto()
    WON = auto()
    KNOCKED_OFF = auto()
    DUMP_TRUCK = auto()


FALLS = frozenset({Why.FELL, Why.OUT_OF_ROUNDS, Why.KNOCKED_OFF})


class Reason(NamedTuple):
    why: Why
    before: int
    after: int


class Standing(NamedTuple):
    total: int
    zeros: int
    barrel_rounds: int | None
    """Rounds used on the barrel; None off it, and for a winner."""
    falls: int
    concessions: int


class Cell(NamedTuple):
    """One player's part of a row."""

    standing: Standing
    change: int
    reasons: tuple[Reason, ...]

    def reason(self, why: Why) -> Reason | None:
        return next((reason for reason in self.reasons if reason.why is why), None)


class Row(NamedTuple):
    round: Round
    number: int | None
    """Played and conceded rounds count from 1. Redeals and adjustments have no number."""
    cells: tuple[Cell, ...]
    counted: bool
    """False after the win."""

    @property
    def totals(self) -> list[int]:
        return [cell.standing.total for cell in self.cells]


@dataclass(frozen=True)
class Sheet:
    game: Game
    start: tuple[Standing, ...]
    rows: tuple[Row, ...]
    winners: tuple[int, ...]

    @property
    def standing(self) -> tuple[Standing, ...]:
        return tuple(cell.standing for cell in self.rows[-1].cells) if self.rows else self.start

    @property
    def totals(self) -> list[int]:
        return [standing.total for standing in self.standing]

    @property
    def rounds_counted(self) -> int:
        return sum(row.counted and row.number is not None for row in self.rows)
