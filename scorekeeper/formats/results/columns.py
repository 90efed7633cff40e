"""What a table's columns hold, whatever their headings say."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise

from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.worksheets import Line


class Column:
    def __init__(self, index: int, heading: str, filled: dict[int, str]) -> None:
        self.index, self.heading, self.hint = index, heading, headings.hint_of(heading)
        self.filled = filled
        """The cells that are neither empty nor a mark of absence, by their line's position."""

    @cached_property
    def numbers(self) -> dict[int, int]:
        return {row: number for row, cell in self.filled.items() if (number := values.whole(cell)) is not None}

    @cached_property
    def values(self) -> set[str]:
        """Return the distinct cells among the column's first 1,000, ignoring case."""
        return set(map(name_key, set(islice(self.filled.values(), 1000))))

    @cached_property
    def holds_dates(self) -> bool:
        """Return whether half the cells are dates. 7.10 may be a number, so it counts only where a date is likely."""
        expected = self.hint is headings.Hint.DATE or self.index < 2
        first = list(islice(self.filled.values(), 50))
        return 2 * sum(map(bool, map(dates.could_be_a_date if expected else dates.readings, first))) >= max(
            1, len(first)
        )

    @cached_property
    def holds_words(self) -> bool:
        # "about 640" is a bad total, unless the whole column is like that.
        text = r"[^\W\d]{2}" if len(self.filled) > 2 and not self.numbers else r"^[^\d?#][^\d]*$"
        return 2 * sum(bool(re.search(rf"{text}|\d:\d", cell)) for cell in self.filled.values()) > len(self.filled)

    @property
    def holds_totals_and_absences(self) -> bool:
        """Return whether the column looks like an occasional player's totals, with a word for each absence."""
        words = {name_key(cell) for row, cell in self.filled.items() if row not in self.numbers}
        return len(words) <= 3 and any(
            checks.SMALLEST_BID <= abs(each) <= checks.LARGEST for each in self.numbers.values()
        )

    @property
    def holds_years(self) -> bool:
        """Return whether every cell has a year in it, alone or in a date that cannot be read."""
        first = list(islice(self.filled.values(), 50))
        return bool(first) and all(len(cell) < 40 and dates.year_in(cell) for cell in first)

    @property
    def holds_numbers(self) -> bool:
        return 2 * len(self.numbers) > len(self.filled)

    @property
    def holds_places(self) -> bool:
        return self.holds_numbers and all(0 <= number <= 4 for number in self.numbers.values())

    @property
    def holds_totals(self) -> bool:
        """Return whether the column's numbers are of the size of final totals."""
        numbers = list(self.numbers.values())
        fitting = sum(number <= checks.LARGEST for number in numbers)
        return self.holds_numbers and 2 * fitting > len(numbers) and max(map(abs, numbers)) >= checks.SMALLEST_BID

    @property
    def counts(self) -> bool:
        """Return whether the column numbers the rows 1, 2, 3 and so on. The count may start again at 1."""
        numbers = list(self.numbers.values())
        steps = [later == earlier + 1 for earlier, later in pairwise(numbers) if later != 1]
        return 2 * len(steps) >= len(numbers) > 1 and all(steps) and (len(numbers) > 2 or numbers[0] <= 1)


def of_lines(header: Line, lines: Sequence[Line]) -> list[Column]:
    """Return the columns that have a heading or a cell, from left to right. Labelled rows of sums are ignored."""
    filled: defaultdict[int, dict[int, str]] = defaultdict(dict, {column: {} for column in header.cells})
    for row, line in enumerate(lines):
        of_sums = headings.labels_sums(line)
        for column, cell in line.cells.items():
            filled[column].update({} if of_sums or values.absent(cell) else {row: cell})
    return [Column(column, header.at(column), filled[column]) for column in sorted(filled)]
