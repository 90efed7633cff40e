"""A few rows of a sheet, for the page on which its cells are corrected."""

from bisect import bisect_left

from scorekeeper.formats.cells import headings
from scorekeeper.formats.cells.worksheets import Line, Worksheet

ROWS_SHOWN = 6
MOST_COLUMNS = 60


class Grid:
    def __init__(self, sheet: Worksheet, first_row: int) -> None:
        start = bisect_left(sheet.lines, first_row, key=lambda line: line.number)
        self.name, self.lines = sheet.name, sheet.lines[start : start + ROWS_SHOWN]
        above = [line for line in headings.find_all(sheet.lines, headings.find(sheet.lines)) if line.number < first_row]
        self.header = above[-1] if above else Line(0, {})
        self.columns = sorted({column for line in (self.header, *self.lines) for column in line.cells})[:MOST_COLUMNS]
        self.previous = sheet.lines[max(0, start - ROWS_SHOWN)] if start else None
        self.next = next(iter(sheet.lines[start + ROWS_SHOWN :]), None)
