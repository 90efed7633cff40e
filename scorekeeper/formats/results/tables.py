"""A table is a row of headings and the lines under it. A sheet may have several, below or beside each other."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from sys import maxsize

from scorekeeper.scoring.text import name_key

from ..cells import dates, headings
from ..cells.worksheets import Line, Worksheet, letter
from . import columns
from .columns import Column

NO_HEADINGS = Line(0, {})


@dataclass(eq=False)
class Table:
    key: str
    """The table's name in answers: its sheet's number from 1, and for another table also its corner: `2@14`, `2@F1`."""
    sheet: Worksheet
    header: Line
    lines: list[Line]
    above: list[Line]
    """The lines above a sheet's first headings, such as its title."""
    year: int | None
    """The year in its title or its sheet's name."""
    day: date | None = None
    """The date that its sheet is named after."""

    @property
    def is_first(self) -> bool:
        return "@" not in self.key


def of_sheet(sheet: Worksheet, number: int, heading_row: int | None = None) -> list[Table]:
    """Split a sheet into its tables. The row of the first headings is guessed if it is None, and 0 is none."""
    lines = sheet.lines
    if heading_row is None:
        headers = headings.find_all(lines, headings.find(lines))
    else:
        below = [line for line in lines if line.number >= heading_row]
        headers = headings.find_all(below, below[0] if below and heading_row else None)
    # Words with headings right under them are a title, however wide.
    following = {line.number: below.number for line, below in pairwise(lines)} if headers[1:] else {}
    headers = [one for one, other in pairwise([*headers, NO_HEADINGS]) if following.get(one.number) != other.number]
    headers = headers or [NO_HEADINGS]
    starts = [bisect_left(lines, header.number, key=lambda line: line.number) for header in headers]
    tables: list[Table] = []
    for header, (start, end) in zip(headers, pairwise([*starts, len(lines)]), strict=True):
        under = [line for line in lines[start:end] if line.number > header.number and line.cells != header.cells]
        if tables:
            title = lines[start - 1].cells.values()
            year = (len(title) == 1 and dates.year_in(*title)) or tables[-1].year
            tables.append(Table(f"{number}@{header.number}", sheet, header, under, [], year))
        else:
            titles = " ".join(cell for line in lines[:start] if len(line.cells) < 3 for cell in line.cells.values())
            year = dates.year_in(sheet.name) or dates.year_in(titles)
            day = dates.day_in(sheet.name) if year else None
            tables.append(Table(str(number), sheet, header, under, lines[:start], year, day))
    return [part for table in tables for part in _side_by_side(table, number)]


def _side_by_side(table: Table, number: int) -> list[Table]:
    every, starts = columns.of_lines(table.header, table.lines[:50])[:100], [0]
    for at in range(1, len(every)):
        starts += [at] * _begins_a_table(every[starts[-1] : at], every[at : at + 10])
    parts = []
    for first, end in pairwise([0, *(every[at].index for at in starts[1:]), maxsize] if starts[1:] else []):
        header, *lines = (
            line._replace(cells={column: cell for column, cell in line.cells.items() if first <= column < end})
            for line in (table.header, *table.lines)
        )
        part = replace(table, header=header, lines=[line for line in lines if line.cells])
        parts.append(replace(part, key=f"{number}@{letter(first)}{header.number}", above=[]) if first else part)
    return parts or [table]


def _begins_a_table(left: Sequence[Column], right: Sequence[Column]) -> bool:
    """Return whether the columns on the right have dates or winners of their own, or are a summary."""
    first, gap = right[0], right[0].index > left[-1].index + 1
    if not (gap or first.holds_dates) or not all(any(c.holds_numbers for c in side) for side in (left, right[1:])):
        return False
    if first.holds_dates:
        return gap or any(each.holds_dates for each in left)
    here, there = ({row for each in side for row in each.wins} for side in (left, right))
    is_a_seat = any(map(str.isdigit, first.heading)) or first.filled.keys() == {r for c in left for r in c.filled}
    sums_up = first.holds_words and (first.values & {name_key(each.heading) for each in left} or not is_a_seat)
    return bool(sums_up) or (sum(each.holds_totals for each in left) > 1 and 2 * len(here & there) > len(here | there))


def alike(tables: Sequence[Table]) -> list[list[Table]]:
    """Sort tables into sets with the same headings. One with no headings is alone."""
    sets = defaultdict(list)
    for table in tables:
        sets[tuple((at, name_key(cell)) for at, cell in table.header.cells.items()) or table.key].append(table)
    return list(sets.values())
