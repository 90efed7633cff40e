"""What a table's columns hold, whatever their headings say."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise

from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.headings import Hint
from ..cells.worksheets import Line


class Column:
    def __init__(self, index: int, heading: str, filled: dict[int, str]) -> None:
        self.index, self.heading, self.filled = index, heading, filled
        """The cells that are neither empty nor a mark of absence, by their line's position."""

    @cached_property
    def numbers(self) -> dict[int, int]:
        short = ((row, cell) for row, cell in self.filled.items() if len(cell) < 20)
        return {row: number for row, cell in short if (number := values.number(cell)) is not None}

    @cached_property
    def hint(self) -> Hint | None:
        """Return what the heading hints at. Above a player's totals, a word such as Day or Gra is a name."""
        hint = headings.hint_of(self.heading)
        return hint if hint in (Hint.SCORE, Hint.OTHER) or not self.holds_scored_totals else None

    @cached_property
    def wins(self) -> set[int]:
        return {row for row, total in self.numbers.items() if checks.is_a_win(total)}

    @cached_property
    def values(self) -> set[str]:
        """Return the distinct cells among the column's first 1,000, ignoring case."""
        return set(map(name_key, set(islice(self.filled.values(), 1000))))

    @cached_property
    def holds_dates(self) -> bool:
        """Return whether half the cells are dates. 7.10 may be a number, so it counts only where a date is likely."""
        expected = self.hint is Hint.DATE or self.index < 2
        first = list(islice(self.filled.values(), 50))
        count = sum(map(bool, map(dates.could_be_a_date if expected else dates.readings, first)))
        return 2 * count >= max(1, len(first))

    @cached_property
    def holds_words(self) -> bool:
        """An occasional player's totals, with a word for each absence, are no words."""
        # "about 640" is a bad total, unless the whole column is like that.
        text = re.compile(r"[^\W\d]{2}|\d:\d" if len(self.filled) > 2 and not self.numbers else r"^[^\d?#]\D*$|\d:\d")
        words = [cell for row, cell in self.filled.items() if row not in self.numbers and text.search(cell)]
        absences = len(set(map(name_key, set(words)))) <= 3 and self._has_a_total
        return 2 * len(words) > len(self.filled) and not absences

    @property
    def holds_text(self) -> bool:
        """A name may have digits."""
        return self.holds_words or (not self.numbers and any(map(str.isalpha, "".join(self.values))))

    @property
    def _has_a_total(self) -> bool:
        return any(checks.SMALLEST_BID <= abs(each) <= checks.LARGEST for each in self.numbers.values())

    @property
    def holds_years(self) -> bool:
        """Return whether every cell has a year in it, alone or in a date that cannot be read."""
        first = list(islice(self.filled.values(), 50))
        return bool(first) and all(len(cell) < 40 and dates.year_in(cell) for cell in first)

    @property
    def holds_numbers(self) -> bool:
        return 2 * len(self.numbers) > len(self.filled)

    @cached_property
    def holds_places(self) -> bool:
        return self.holds_numbers and all(0 <= number <= 4 for number in self.numbers.values())

    @cached_property
    def may_hold_totals(self) -> bool:
        """Return whether the column's numbers are neither places nor too large. They may all be small."""
        fitting = sum(number <= checks.LARGEST for number in self.numbers.values())
        are_places = self.holds_places and any(self.numbers.values())
        return self.holds_numbers and 2 * fitting > len(self.numbers) and not are_places

    @cached_property
    def holds_totals(self) -> bool:
        """Return whether the column's numbers are of the size of final totals."""
        return self.may_hold_totals and self._has_a_total

    @property
    def is_rounded(self) -> bool:
        """Nearly all rules round a score to 5."""
        return all(number % 5 == 0 for number in self.numbers.values())

    @property
    def holds_scored_totals(self) -> bool:
        return self.holds_totals and self.is_rounded

    @cached_property
    def rises(self) -> bool:
        """Return whether the column's numbers never skip one, as those of games do. They may start again at 1."""
        return self.holds_numbers and all(b in (1, a, a + 1) for a, b in pairwise(self.numbers.values()))

    @cached_property
    def counts(self) -> bool:
        """Return whether the column numbers the rows 1, 2, 3 and so on. The count may start again at 1."""
        numbers = list(self.numbers.values())
        steps = [later == earlier + 1 for earlier, later in pairwise(numbers) if later != 1]
        return 2 * len(steps) >= len(numbers) > 1 and all(steps) and (len(numbers) > 2 or numbers[0] <= 1)

    def is_like(self, other: "Column") -> bool:
        """Return whether two columns of names look like two seats."""
        ranked = all(each.hint is Hint.WINNER or headings.place_in(each.heading) for each in (self, other))
        return ranked or headings.key(self.heading) == headings.key(other.heading) or bool(self.values & other.values)

    def clashes_with(self, other: "Column") -> bool:
        """Return whether the two often have the same name in a row, as a seat and the winner do."""
        first = list(islice(self.filled.items(), 100))
        return 10 * sum(other.filled.get(row) == cell for row, cell in first) > len(first)


def of_lines(header: Line, lines: Sequence[Line]) -> list[Column]:
    """Return the columns that have a heading or a cell, from left to right. Labelled rows of sums are ignored."""
    filled: defaultdict[int, dict[int, str]] = defaultdict(dict, {column: {} for column in header.cells})
    for row, line in enumerate(lines):
        of_sums = headings.labels_sums(line)
        for column, cell in line.cells.items():
            cells = filled[column]
            if not (of_sums or values.absent(cell)):
                cells[row] = cell
    return [Column(column, header.at(column), filled[column]) for column in sorted(filled)]
