"""A sheet as the cells that hold something, and how a place in it is named."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scorekeeper.gamefile import MOST_GAMES
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text, quoted
from scorekeeper.scoring.text import MAX_GAME_NOTE

from . import values

MOST_ROWS, MOST_CELLS, MOST_CHARACTERS = 5 * MOST_GAMES, 25 * MOST_GAMES, 500 * MOST_GAMES
"""Of what holds something. A game may take a row for each player, and one for its sum."""
LAST_ROW, MOST_COLUMNS = 2**20, 1000
LONGEST_CELL = MAX_GAME_NOTE + 100
"""A longer cell is cut to this, which is still too long for any use."""
TOO_MANY_CELLS = N_("It has too many cells. Save only the results, up to %(most)s games.")


class Line(NamedTuple):
    number: int
    cells: Mapping[int, str]
    """By column, from 0."""
    sheet: int = 1

    def at(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")


class Worksheet(NamedTuple):
    name: str
    """Its name in a workbook, and otherwise empty."""
    lines: list[Line]
    hidden: bool = False
    too_large: bool = False
    """A sheet that is hidden or too large is not read."""

    @property
    def place(self) -> Text:
        return Text("sheet %(name)s", name=quoted(self.name))


def collect(rows: Iterable[tuple[int, Iterable[tuple[int, str]]]], sheet: int = 1) -> list[Line]:
    """Return the numbered rows that hold something. A ditto mark becomes the cell above it."""
    lines: list[Line] = []
    above: dict[int, str] = {}
    cells = characters = 0
    for number, row in rows:
        if filled := {at: above.get(at, c) if values.is_ditto(c) else c[:LONGEST_CELL] for at, c in row if c}:
            lines.append(Line(number, filled, sheet))
            above |= filled
            cells, characters = cells + len(filled), characters + sum(map(len, filled.values()))
        too_many = cells > MOST_CELLS or characters > MOST_CHARACTERS
        if too_many or len(lines) > MOST_ROWS or len(above) > MOST_COLUMNS or number > LAST_ROW:
            raise Refusal(TOO_MANY_CELLS, most=MOST_GAMES)
    return lines


def letter(column: int) -> str:
    """Return a column's letters, as a spreadsheet names it."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_of(letters: str) -> int:
    return (column_of(letters[:-1]) + 1) * 26 + ord(letters[-1]) - ord("A") if letters else -1


class SheetPlace(Text):
    """A row or a cell. The preview offers to correct it."""

    def __init__(self, line: Line, column: int | None = None) -> None:
        message = N_("row %(row)s") if column is None else N_("row %(row)s, column %(column)s")
        super().__init__(message, row=line.number, column=letter(column or 0))
        self.line, self.column = line, column


def column_place(column: int) -> Text:
    return Text("column %(column)s", column=letter(column))
