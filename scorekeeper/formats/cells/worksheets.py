"""A sheet as the cells that hold something, and how a place in it is named."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scorekeeper.gamefile import MOST_GAMES
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text

from . import values

MOST_ROWS = 5 * MOST_GAMES
"""Rows that hold something, in one sheet. A game may take a row for each player, and one for its sum."""
MOST_CELLS = 3_000_000
"""Cells that hold something, in one file."""
TOO_MANY_CELLS = N_("This file has too many cells. Save only the results, up to %(most)s games.")


class Line(NamedTuple):
    number: int
    cells: Mapping[int, str]
    """By column, from 0."""

    def at(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")


class Worksheet(NamedTuple):
    name: str
    """Its name in a workbook, and otherwise empty."""
    lines: list[Line]
    hidden: bool = False
    """The workbook hides it, so its cells are not read."""


def collect(rows: Iterable[tuple[int, Iterable[tuple[int, str]]]]) -> list[Line]:
    """Return the numbered rows that hold something. A ditto mark becomes the cell above it."""
    lines: list[Line] = []
    above: dict[int, str] = {}
    count = 0
    for number, row in rows:
        filled = {column: above.get(column, cell) if values.is_ditto(cell) else cell for column, cell in row if cell}
        if filled:
            lines.append(Line(number, filled))
            above |= filled
            count += len(filled)
        if len(lines) > MOST_ROWS or count > MOST_CELLS:
            raise Refusal(TOO_MANY_CELLS, most=MOST_GAMES)
    return lines


def letter(column: int) -> str:
    """Return a column's letters, as a spreadsheet names it."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def row_place(line: Line) -> Text:
    return Text("row %(row)s", row=line.number)


def column_place(column: int) -> Text:
    return Text("column %(column)s", column=letter(column))


def cell_place(line: Line, column: int) -> Text:
    return Text("row %(row)s, column %(column)s", row=line.number, column=letter(column))
