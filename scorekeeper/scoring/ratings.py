"""Finishing places, and a rating from them: Elo, over each pair of players in a game."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from .sheet import Sheet

FIRST_RATING = 1500.0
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
        return 1.0 if won else 0.0
    if won or total is None or other_total is None or total == other_total:
        return 0.5
    return 1.0 if total > other_total else 0.0


def places(finishes: Sequence[Finish]) -> list[int]:
    """From 1. Those who are level share the higher place."""
    return [1 + sum(duel(other, one) == 1 for other in finishes) for one in finishes]


class Rated(NamedTuple):
    """For each seat of each game."""

    points: list[float]
    """For the place: 1 for each opponent behind, and a half for one level."""
    changes: list[float]
    ratings: list[float]
    """After the game."""


def rate(games: Iterable[range], players: Sequence[int], finishes: Sequence[Finish]) -> Rated:
    """`players` and `finishes` have the seats of all the games, the oldest first. Each game is a range of them."""
    points, changes, ratings = rated = Rated(*([0.0] * len(players) for _ in Rated._fields))
    current = dict.fromkeys(players, FIRST_RATING)
    for seats in games:
        stake = STAKE / (len(seats) - 1)
        for one, other in combinations(seats, 2):
            score = duel(finishes[one], finishes[other])
            change = stake * (score - 1.0 / (1.0 + 10.0 ** ((current[players[other]] - current[players[one]]) / 400.0)))
            changes[one] += change
            changes[other] -= change
            points[one] += score
            points[other] += 1.0 - score
        for seat in seats:
            ratings[seat] = current[players[seat]] = current[players[seat]] + changes[seat]
    return rated
