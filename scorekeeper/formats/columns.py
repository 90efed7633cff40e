"""A sheet's columns: which hold dates, names and totals, and how a cell is named in a message."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..scoring import Refusal
from ..scoring.refusal import Text, quoted
from . import cells, dates, headings
from .grids import Grid
from .headings import Role


class Line(NamedTuple):
    number: int
    cells: Sequence[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def letter(column: int) -> str:
    """Return a column's letters, as a spreadsheet names it."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def blocks(grid: Grid) -> list[tuple[Line, list[Line]]]:
    """Each row of headings, with the lines under it. A sheet with none is one block with nothing in it."""
    found = headings.find_all(grid.rows)
    return [
        (Line(at + 1, found[at]), [Line(number, row) for number, row in enumerate(grid.rows[at + 1 : end], at + 2)])
        for at, end in pairwise([*found, len(grid.rows)])
    ] or [(Line(0, []), [])]


class Columns:
    def __init__(self, header: Line, lines: Sequence[Line]) -> None:
        self.header = header
        self.lines = [line for line in lines if self._says(line.cells)]
        self.roles = [headings.role_of(heading) for heading in self.header.cells]
        if Role.DATE not in self.roles:
            for column in [each for each in self.having(None) if self._holds_dates(each)][:1]:
                self.roles[column] = Role.DATE

    def _says(self, row: Sequence[str]) -> bool:
        return not all(map(cells.absent, row)) and row != self.header.cells

    def having(self, role: Role | None) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each is role]

    def first(self, role: Role) -> int | None:
        return next(iter(self.having(role)), None)

    @property
    def date(self) -> int | None:
        """Find the date column. Of two, such as Day and Date, it is the one with dates in it."""
        return next(filter(self._holds_dates, self.having(Role.DATE)), self.first(Role.DATE))

    def _filled(self, column: int) -> list[str]:
        return [line.at(column) for line in self.lines if not cells.absent(line.at(column))]

    def numbers(self, column: int) -> list[int]:
        return [number for cell in self._filled(column) if (number := cells.whole(cell)) is not None]

    def _holds_dates(self, column: int) -> bool:
        filled = self._filled(column)[:50]
        return 2 * sum(bool(dates.readings(cell)) for cell in filled) >= max(1, len(filled))

    def why_no_player(self, column: int) -> Refusal | None:
        """Return why a column whose heading could be a name holds no totals, or None if it does."""
        filled, numbers = self._filled(column), self.numbers(column)
        # "about 640" is a bad total, unless the whole column is like that.
        text = r"[^\W\d]{2}" if len(filled) > 2 and not numbers else r"^[^\d?#][^\d]*$"
        worded = sum(bool(re.search(rf"{text}|\d:\d", cell)) for cell in filled)
        counts = len(numbers) > 1 and all(later == earlier + 1 for earlier, later in pairwise(numbers))
        if not filled:
            return None
        if not self.header.at(column):
            return Refusal("It has no heading.").within(self.column_place(column))
        if 2 * worded > len(filled) or (counts and (len(numbers) > 2 or numbers[0] <= 1)):
            return self.unused(column)
        return None

    def unused(self, column: int) -> Refusal:
        message = Refusal("%(heading)s holds no totals.", heading=quoted(self.header.at(column)))
        return message.within(self.column_place(column))

    @staticmethod
    def column_place(column: int) -> Text:
        return Text("column %(column)s", column=letter(column))


def row_place(line: Line) -> Text:
    return Text("row %(row)s", row=line.number)


def cell_place(line: Line, column: int) -> Text:
    return Text("row %(row)s, column %(column)s", row=line.number, column=letter(column))
