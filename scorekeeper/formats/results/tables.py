"""A table is a row of headings and the lines under it. A sheet holds one, or more if it goes on under other names."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from scorekeeper.scoring.text import name_key

from ..cells import dates, headings
from ..cells.worksheets import Line, Worksheet

NO_HEADINGS = Line(0, {})


@dataclass(eq=False)
class Table:
    key: str
    """The table's name in answers: its sheet's number from 1, and for a later table also its row, as in `2@14`."""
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
            tables.append(
                Table(
                    str(number), sheet, header, under, lines[:start], year, dates.day_in(sheet.name) if year else None
                )
            )
    return tables


def alike(tables: Sequence[Table]) -> list[list[Table]]:
    """Sort tables into sets with the same headings. One with no headings is alone."""
    sets = defaultdict(list)
    for table in tables:
        sets[tuple((at, name_key(cell)) for at, cell in table.header.cells.items()) or table.key].append(table)
    return list(sets.values())
