"""What replaying a game gives: rows of totals, and the reason for every change."""

from collections.abc import Sequence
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
    CALLED = auto()
    CALLED_MADE = auto()
    CALLED_FAILED = auto()
    ABOVE_THE_BID = auto()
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
    KEPT_ON_BARREL = auto()
    BID_FORGIVEN = auto()
    # This one takes the old total to the new, by adding that score.
    ADDED = auto()
    # These take a count from one value to the next.
    ZERO = auto()
    ZERO_AGAIN = auto()
    ZEROS_CLEARED = auto()
    BARREL_ROUND = auto()
    BARREL_ROUND_SPARED = auto()
    # These take the total from one value to the next.
    THIRD_ZERO = auto()  # Or the fifth, by `zeros_limit`.
    THIRD_CONCESSION = auto()
    THIRD_REDEAL = auto()
    CAPPED = auto()
    FELL = auto()
    OUT_OF_ROUNDS = auto()
    THIRD_FALL = auto()
    ARRIVED = auto()
    WON = auto()
    KNOCKED_OFF = auto()
    DUMP_TRUCK = auto()
    LAST_ROUND = auto()
    RESTARTED = auto()


MADE = frozenset({Why.BID_MADE, Why.CALLED_MADE})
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
    """One player's part of a row. Partners have the same."""

    standing: Standing
    change: int
    reasons: tuple[Reason, ...]

    def reason(self, why: Why) -> Reason | None:
        return next((reason for reason in self.reasons if reason.why is why), None)


class Row(NamedTuple):
    round: Round
    number: int | None
    """Played, called and conceded rounds count from 1. Redeals and adjustments have no number."""
    cells: tuple[Cell, ...]
    counted: bool
    """False after the win."""

    @property
    def totals(self) -> list[int]:
        return [cell.standing.total for cell in self.cells]


@dataclass(frozen=True)
class Sheet:
    """Whatever it lists is by seat, and partners repeat their side's."""

    game: Game
    start: tuple[Standing, ...]
    rows: tuple[Row, ...]
    winners: tuple[int, ...]
    stopped: bool = False
    """The players ended it, with no winner or with the highest total winning, so it can be reopened."""
    golden: bool = False
    """Whether the next round is a golden one."""
    redeals: int = 0
    """How many redeals in a row the sheet ends with."""

    @property
    def is_over(self) -> bool:
        return self.stopped or bool(self.winners)

    @property
    def standing(self) -> tuple[Standing, ...]:
        last = [cell.standing for cell in self.rows[-1].cells] if self.rows else self.start
        return tuple(
            each._replace(barrel_rounds=None) if seat in self.winners else each for seat, each in enumerate(last)
        )

    @property
    def totals(self) -> list[int | None]:
        """Only a result can have a total that is unknown. `standing` has 0 in its place."""
        return list(self.game.seating.by_seat(self.game.totals or ()) or (standing.total for standing in self.standing))

    @property
    def rounds_counted(self) -> int:
        return self.game.rounds_before + sum(row.counted and row.number is not None for row in self.rows)


def highest(totals: Sequence[int]) -> tuple[int, ...]:
    """The seats with the highest total."""
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
