"""Finds the rows and columns that are worked out from others, and so are no game and no player."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_

from .. import checks
from ..cells import dates, headings, values
from ..cells.worksheets import Line, row_place
from ..reading import Findings
from .columns import Column
from .layout import Layout, Role, Rows

_FIGURES: dict[str, Callable[[list[int]], float]] = {
    N_("%(heading)s is the sum of the others."): sum,
    N_("%(heading)s is the highest of the others."): max,
    N_("%(heading)s is the lowest of the others."): min,
    N_("%(heading)s is the average of the others."): fmean,
}
ROW_OF_SUMS = N_("It is a row of sums.")
_RUNNING = N_("%(heading)s is a running sum of another column.")
MOST_COMPARED = 40
"""With more players than this, only the outermost columns are tested for being calculated from the others."""


def without_sums(lines: Sequence[Line], layout: Layout, found: Findings) -> list[Line]:
    """Return the lines but for the rows of sums, which go into `found`."""
    date_columns, names = layout.having(Role.DATE), layout.having(Role.NAME)

    def dated(line: Line) -> bool:
        return any(dates.could_be_a_date(line.at(column)) for column in date_columns)

    sums = {line.number for line in lines if headings.is_summary(next(iter(line.cells.values()))) and not dated(line)}
    rest = [(line, value) for line in lines if line.number not in sums and (value := _fingerprint(line, layout))]
    nameless = {line.number for line, _ in rest if not any(map(line.at, names))}
    if layout.rows is Rows.PLAYERS:
        sums |= _sums_since_the_last(rest, nameless)
    if layout.rows is Rows.GAMES:
        sums |= _sums_of_lines_above(rest, nameless)
        # The sum of an evening with one game repeats it. That shows only in a sheet that has other sums.
        repeats = {line.number for (_, above), (line, value) in pairwise(rest) if value == above and not dated(line)}
        if date_columns and (sums or len(rest) == 2):
            sums |= repeats & nameless
            sums |= _sums_of_lines_above([each for each in rest if each[0].number not in repeats], nameless)
    if layout.rows not in (Rows.TOTALS, Rows.PLACES):
        games = [(line, value) for line, value in rest if line.number not in sums]
        whole = sum(value for _, value in games)
        ends = [games[0], games[-1]] if len(games) > 2 else []
        sums |= {line.number for line, value in ends if 2 * value == whole} & nameless
    found.skipped += [Refusal(ROW_OF_SUMS).within(row_place(line)) for line in lines if line.number in sums]
    return [line for line in lines if line.number not in sums]


def _fingerprint(line: Line, layout: Layout) -> int:
    """Combine a line's totals into one number, such that a line of sums has the sum of its lines' numbers."""
    totals = (each for each in line.cells.items() if layout.roles[each[0]] in (Role.PLAYER, Role.SCORE))
    return sum((values.whole(cell) or 0) * hash((column,)) for column, cell in totals)


def _sums_of_lines_above(lines: Sequence[tuple[Line, int]], eligible: set[int]) -> set[int]:
    """Return the numbers of the eligible lines that add up the two or more just above them, not counting sums."""
    sums, running, earlier, previous = set(), 0, set[int](), 0
    for line, value in lines:
        if line.number in eligible and running - value in earlier and value != running - previous:
            sums.add(line.number)
        else:
            earlier.add(previous)
            previous, running = running, running + value
    return sums


def _sums_since_the_last(lines: Sequence[tuple[Line, int]], eligible: set[int]) -> set[int]:
    """Return the eligible lines that add up every line since the previous sum. A shorter run may fit by chance."""
    sums, running = set(), 0
    for line, value in lines:
        if line.number in eligible and value == running:
            sums.add(line.number)
        running = 0 if line.number in sums else running + value
    return sums


def figure_of(column: Column, others: Sequence[Column]) -> str | None:
    """Return a message that says how the column is calculated from the others, or None if it is not."""
    rows: dict[int, list[int]] = {row: [] for row in column.numbers}
    for other in others:
        for row in other.numbers.keys() & rows.keys():
            rows[row].append(other.numbers[row])
    pairs = [(column.numbers[row], beside) for row, beside in rows.items() if len(beside) > 1]
    # One row may add up by chance, as 1000, 640 and 360 do. Not so if another player has won it.
    if len({value for value, _ in pairs}) > 1 or any(value > max(beside) >= checks.TARGET for value, beside in pairs):
        for message, figure in _FIGURES.items():
            if 10 * sum(abs(value - figure(beside)) < 1 for value, beside in pairs) >= 9 * len(rows):
                return message
    return _RUNNING if any(_runs_with(column, other) for other in others) else None


def _runs_with(column: Column, other: Column) -> bool:
    """Return whether `column` is a running sum of `other`. The sum may start again, as on each year's sheet."""
    before, has_added = 0, False
    for row, value in column.numbers.items():
        own = other.numbers.get(row, 0)
        if value not in (own, before + own):
            return False
        before, has_added = value, has_added or value != own
    return has_added
