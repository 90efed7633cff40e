"""How the lead changed over some steps, which are games or rounds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple


class Lead(NamedTuple):
    """A stretch of steps after each of which the same players were in front."""

    players: frozenset[int]
    since: int
    """The step that began it, from 0."""
    steps: int


def running_wins(winners: Iterable[Iterable[int]]) -> Iterator[Mapping[int, int]]:
    """Yield everyone's wins so far, after each game. `winners` has each game's."""
    wins: Counter[int] = Counter()
    for step in winners:
        wins.update(step)
        yield dict(wins)


def leads(scores: Iterable[Mapping[int, int]]) -> list[Lead]:
    """Return every lead in turn, given the scores after each step."""
    found, since = [], 0
    for players, steps in groupby(map(_in_front, scores)):
        found.append(Lead(players, since, len([*steps])))
        since += found[-1].steps
    return found


def _in_front(scores: Mapping[int, int]) -> frozenset[int]:
    best = max(scores.values())
    return frozenset(player for player, score in scores.items() if score == best)
