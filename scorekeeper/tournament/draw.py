"""A tournament's draw: who sits with whom in each series. It is a tabu search that swaps two people at a time."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, permutations
from math import inf
from random import Random
from typing import NamedTuple

Series = tuple[tuple[str, ...], ...]
"""The names at each table, in the order of their seats."""

MOST_WORK = 400_000
"""How many swaps are weighed before the search gives up. Most plans are perfect long before that."""
MOST_FOR_PARTING = 0.7
"""The share of `MOST_WORK` that may be spent on separating people who meet again."""
APART = 1000
"""Two who are to be kept apart count as having met so often."""


class Sketch(NamedTuple):
    """What a series is drawn from. Its tables may lack people, or have too many."""

    tables: Series = ()
    held: Mapping[str, int] = {}
    """Those who are to stay at their tables, and how firmly."""


class _Manner(NamedTuple):
    repeat_weight: float
    """The cost of a repeated meeting, where an unevenly shared table costs 1."""
    tabu_steps: tuple[int, int]
    """For how many swaps, at least and at most, someone who has moved stays put in that series."""


_PARTING = _Manner(repeat_weight=5, tabu_steps=(2, 8))
_EVENING_OUT = _Manner(repeat_weight=0.4, tabu_steps=(1, 4))
"""Used once a plan has no repeats, and at the end. It tolerates repeats, as an even plan lies beyond worse ones."""


def table_sizes(people: int, preferred: int) -> list[int]:
    """Return tables of the preferred size, 3 or 4, and then as few of the other size as seat the rest."""
    other = 7 - preferred
    others = people % 3 if preferred == 3 else -people % 4
    return [preferred] * ((people - others * other) // preferred) + [other] * others


def filled(sketch: Sketch, people: Sequence[str], sizes: Sequence[int]) -> Series:
    """Seat the people at tables of these sizes, moving as few as it can. The rest take the free seats in turn."""
    present, held = set(people), sketch.held
    tables = [[name for name in table if name in present] for table in [*sketch.tables, *[()] * len(sizes)]]

    def claim_to_four(at: int) -> tuple[int, int]:
        firmness = sorted((held.get(name, 0) for name in tables[at]), reverse=True)
        return (1 + sum(firmness[:4]) if firmness[3:] else -sum(firmness) * (len(firmness) == 3)), sizes[at]

    by_claim = sorted(range(len(sizes)), key=claim_to_four, reverse=True)
    seats = dict(zip(by_claim, sorted(sizes, reverse=True), strict=True))
    for at, size in seats.items():
        while len(tables[at]) > size:
            tables[at].remove(min(reversed(tables[at]), key=lambda name: held.get(name, 0)))
    seated = {name for at in seats for name in tables[at]}
    rest = (name for name in people if name not in seated)
    return tuple((*tables[at], *islice(rest, seats[at] - len(tables[at]))) for at in range(len(sizes)))


def draw(
    players: Sequence[str],
    sketches: Sequence[Sketch],
    preferred: int,
    seed: int | str,
    played: Iterable[Series] = (),
    apart: Iterable[Sequence[str]] = (),
) -> tuple[Series, ...]:
    """Seat six or more people for a series from each sketch, after those that have been `played`.

    People meet again as seldom as the search can manage. Beyond that, they share the tables of the other size evenly.
    """
    numbers, random = {name: number for number, name in enumerate(players)}, Random(seed)
    plan = _Plan(len(players), preferred, random)
    for table in (table for each in played for table in each):
        plan.count([numbers[name] for name in table if name in numbers], len(table))
    for one, other in apart:
        plan.met[numbers[one]][numbers[other]] = plan.met[numbers[other]][numbers[one]] = APART
    for sketch in sketches:
        tables = filled(sketch, random.sample(players, len(players)), table_sizes(len(players), preferred))
        stayed = {name for old, new in zip(sketch.tables, tables, strict=False) for name in new if name in old}
        fixed = {numbers[name] for name in stayed & sketch.held.keys()}
        plan.add_series([[numbers[name] for name in table] for table in tables], fixed)
    return tuple(tuple(tuple(players[each] for each in table) for table in tables) for tables in plan.improved())


class _Plan:
    """The seating of the series being drawn, with counts of who has met whom. Each person is a number from 0."""

    def __init__(self, people: int, preferred: int, random: Random) -> None:
        self.people, self.preferred, self.random = range(people), preferred, random
        self.series: list[list[list[int]]] = []
        self.rests_until: list[list[float]] = []
        """In each series, the step until which each person stays put."""
        self.met = [[0] * people for _ in self.people]
        self.at_other_size = [0] * people
        self.acquaintances = 0
        self.repeats = 0
        """A second meeting counts 1, a third 2, and so on. Those in the series that were played do not count."""

    def count(self, table: Sequence[int], size: int, step: int = 1) -> None:
        """Count a table's meetings, or with a `step` of -1 take them back."""
        for one, other in permutations(table, 2):
            self.acquaintances += (self.met[one][other] + step > 0) - (self.met[one][other] > 0)
            self.met[one][other] += step
        for one in table:
            self.at_other_size[one] += step * (size != self.preferred)

    def add_series(self, tables: list[list[int]], fixed: set[int]) -> None:
        self.series.append(tables)
        self.rests_until.append([inf if one in fixed else 0 for one in self.people])
        for table in tables:
            self.repeats += sum(self.met[one][other] for one, other in permutations(table, 2)) // 2
            self.count(table, len(table))

    def improved(self) -> list[list[list[int]]]:
        """Keep swapping people who meet again or have an unfair share of tables, and return the best plan seen."""
        best, lowest = self._copy(), self._cost()
        steps, last, most = 0, -1, MOST_WORK // len(self.people)
        while last < steps < most:
            last = steps
            for tables, resting in zip(self.series, self.rests_until, strict=True):
                for table, seat in ((each, at) for each in tables for at in range(len(each))):
                    one, parting = table[seat], lowest[0] > 0 and steps < MOST_FOR_PARTING * most
                    restless = self._meets_again(one, table) or (not parting and self._is_uneven(one, table))
                    if not restless or resting[one] == inf:
                        continue
                    steps += 1
                    weight, tabu_steps = _PARTING if parting else _EVENING_OUT
                    for moved in self._swap(table, seat, tables, [until > steps for until in resting], weight):
                        resting[moved] = steps + self.random.randint(*tabu_steps)
                    if self._cost() < lowest:
                        best, lowest = self._copy(), self._cost()
        return best

    def _copy(self) -> list[list[list[int]]]:
        return [[list(table) for table in tables] for tables in self.series]

    def _cost(self) -> tuple[int, ...]:
        often = self.at_other_size
        return self.repeats, -self.acquaintances, sum(count * count for count in often), max(often) - min(often)

    def _meets_again(self, one: int, table: Sequence[int]) -> bool:
        return any(self.met[one][other] > 1 for other in table)

    def _is_uneven(self, one: int, table: Sequence[int]) -> bool:
        """Return whether moving this person to a table of the other size would share those tables more fairly."""
        often = self.at_other_size
        return (max(often) - often[one] if len(table) == self.preferred else often[one] - min(often)) > 1

    def _swap(
        self, table: list[int], seat: int, tables: list[list[int]], resting: Sequence[bool], weight: float
    ) -> tuple[int, ...]:
        """Swap the person in this seat with whoever gives the best plan. Return the two people, if any moved."""
        one, met, often = table[seat], self.met, self.at_other_size
        staying = [each for each in table if each != one]
        freed = sum(met[one][each] - 1 for each in staying)
        choices = []
        for number, there in enumerate(tables):
            joins = (len(there) != self.preferred) - (len(table) != self.preferred)
            for other in () if there is table or resting[one] else there:
                if not resting[other]:
                    repeats = sum(met[other][each] for each in staying) - freed
                    repeats += sum(met[one][each] - met[other][each] + 1 for each in there if each != other)
                    uneven = joins * (often[one] - often[other]) + abs(joins)
                    choices.append((weight * repeats + uneven, self.random.random(), repeats, number, other))
        if not choices:
            return ()
        *_, repeats, number, other = min(choices)
        there = tables[number]
        for each in (table, there):
            self.count(each, len(each), -1)
        there[there.index(other)], table[seat] = one, other
        for each in (table, there):
            self.count(each, len(each))
        self.repeats += repeats
        return one, other
