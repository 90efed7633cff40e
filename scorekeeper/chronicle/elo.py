"""Finishing places, and a rating from them: Elo, between every two sides in a game. Every list here is by side."""

from collections.abc import Sequence
from itertools import combinations, zip_longest

from scorekeeper.scoring.sheet import Sheet

FIRST_RATING = 1500.0
STAKE = 32
"""The most that one game can move a rating, shared among a player's opponents."""

Finish = tuple[int, int | None]
"""Whether a side won, and what ranks it among the rest: its total, if that is known."""


def finish(won: int, total: int | None, place: int | None) -> Finish:
    """A `place` that a result states counts instead of its total."""
    return won, -place if place else total


def finishes_of(winners: Sequence[int], totals: Sequence[int | None], stated: Sequence[int] = ()) -> list[Finish]:
    return [finish(side in winners, *each) for side, each in enumerate(zip_longest(totals, stated))]


def duel(one: Finish, other: Finish) -> float:
    """Return 1 if `one` finished ahead of `other`, 0 if behind, and a half if level.

    Winners come first and are level with each other. Among the rest, an unknown total is level with any total.
    """
    (won, total), (other_won, other_total) = one, other
    if won != other_won:
        return 1.0 if won else 0.0
    if won or total is None or other_total is None or total == other_total:
        return 0.5
    return 1.0 if total > other_total else 0.0


def places(finishes: Sequence[Finish]) -> list[int]:
    """Return each side's place, from 1. Sides that are level share the higher place."""
    return [1 + sum(duel(other, one) == 1 for other in finishes) for one in finishes]


def places_in(sheet: Sheet) -> list[int]:
    return places(finishes_of(sheet.winners, sheet.totals[: sheet.game.seating.sides], sheet.game.places))


def in_finishing_order(finishes: Sequence[Finish]) -> list[int]:
    """Return the sides, from the first place to the last."""
    return sorted(range(len(finishes)), key=places(finishes).__getitem__)


def place_points(finishes: Sequence[Finish]) -> list[float]:
    """Return each side's points: 1 for each opponent behind, and a half for each one level."""
    return rate_game([FIRST_RATING] * len(finishes), finishes)[0]


def rate_game(ratings: Sequence[float], finishes: Sequence[Finish]) -> tuple[list[float], list[float]]:
    """Return each side's `place_points`, and what the game adds to each side's rating, given the `ratings` before."""
    points, changes, stake = [0.0] * len(ratings), [0.0] * len(ratings), STAKE / (len(ratings) - 1)
    for one, other in combinations(range(len(ratings)), 2):
        score = duel(finishes[one], finishes[other])
        expected = 1 / (1 + 10 ** ((ratings[other] - ratings[one]) / 400))
        points[one] += score
        points[other] += 1 - score
        changes[one] += stake * (score - expected)
        changes[other] -= stake * (score - expected)
    return points, changes
