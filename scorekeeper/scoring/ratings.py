"""Finishing places, and a rating from them: Elo, over each pair of players in a game."""

from collections.abc import Sequence
from itertools import combinations

from .sheet import Sheet

FIRST_RATING = 1500
STAKE = 32
"""The most that one game can move a rating. It is shared among a player's opponents."""

Finish = tuple[int, int | None]
"""Whether a player won, and their total if it is known."""


def finishes_of(sheet: Sheet) -> list[Finish]:
    return [(seat in sheet.winners, total) for seat, total in enumerate(sheet.totals)]


def duel(one: Finish, other: Finish) -> float:
    """1 if `one` finished ahead, and a half if level. Winners come first, and an unknown total is level with any."""
    (won, total), (other_won, other_total) = one, other
    if won != other_won:
        return float(won)
    if won or total is None or other_total is None or total == other_total:
        return 0.5
    return float(total > other_total)


def places(finishes: Sequence[Finish]) -> list[int]:
    """From 1. Those who are level share the higher place."""
    return [1 + sum(duel(other, one) == 1 for other in finishes) for one in finishes]


def rate(finishes: Sequence[Finish], ratings: Sequence[float]) -> tuple[list[float], list[float]]:
    """Each player's change of rating, and their place points: 1 for each opponent behind, and a half for one level."""
    changes, points, stake = [0.0] * len(finishes), [0.0] * len(finishes), STAKE / (len(finishes) - 1)
    for one, other in combinations(range(len(finishes)), 2):
        score = duel(finishes[one], finishes[other])
        change = stake * (score - 1 / (1 + 10 ** ((ratings[other] - ratings[one]) / 400)))
        changes[one] += change
        changes[other] -= change
        points[one] += score
        points[other] += 1 - score
    return changes, points
