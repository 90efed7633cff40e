"""A tournament's draw: who sits with whom in each series. It is a tabu search that swaps two people at a time."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, permutations
from random import Random
from typing import NamedTuple

Series = tuple[tuple[str, ...], ...]
"""The names at each table, in the order of their seats."""

MOST_WORK = 400_000
"""How many swaps are weighed before the search gives up. Most plans are perfect long before that."""
MOST_FOR_PARTING = 0.7
"""The share of `MOST_WORK` that may be spent on separating people who meet again."""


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


def draw(
    players: Sequence[str], series: int, preferred: int, seed: int | str, played: Iterable[Series] = ()
) -> tuple[Series, ...]:
    """Seat six or more people for so many series, after those that have been `played`.

    People meet again as seldom as the search can manage. Beyond that, they share the tables of the other size evenly.
    """
    numbers = {name: number for number, name in enumerate(players)}
    plan = _Plan(len(players), preferred, Random(seed))
    for table in (table for each in played for table in each):
        plan.count([numbers[name] for name in table if name in numbers], len(table))
    for _ in range(series):
        plan.add_series()
    return tuple(tuple(tuple(players[each] for each in table) for table in tables) for tables in plan.improved())


class _Plan:
    """The seating of the series being drawn, with counts of who has met whom. Each person is a number from 0."""

    def __init__(self, people: int, preferred: int, random: Random) -> None:
        self.people, self.preferred, self.random = range(people), preferred, random
        self.series: list[list[list[int]]] = []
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

    def add_series(self) -> None:
        order, sizes = self.random.sample(self.people, len(self.people)), table_sizes(len(self.people), self.preferred)
        self.series.append([order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)])
        for table in self.series[-1]:
            self.repeats += sum(self.met[one][other] for one, other in permutations(table, 2)) // 2
            self.count(table, len(table))

    def improved(self) -> list[list[list[int]]]:
        """Keep swapping people who meet again or have an unfair share of tables, and return the best plan seen."""
        best, lowest = self._copy(), self._cost()
        rests_until = [[0] * len(self.people) for _ in self.series]
        steps, last, most = 0, -1, MOST_WORK // len(self.people)
        while last < steps < most:
            last = steps
            for tables, resting in zip(self.series, rests_until, strict=True):
                for table, seat in ((each, at) for each in tables for at in range(len(each))):
                    one, parting = table[seat], lowest[0] > 0 and steps < MOST_FOR_PARTING * most
                    if not (self._meets_again(one, table) or (not parting and self._is_uneven(one, table))):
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
