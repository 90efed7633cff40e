"""The reader's answers about a table: their names, what they may be, and which apply to it.

`2.year` is about the second sheet, `2@14.year` about the table in its row 14, and `year` about all.
`2.cell-C3` corrects a cell.
"""

import re
from collections.abc import Collection, Sequence

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, quoted

from ..cells.charsets import CHARSETS
from ..cells.dates import ORDERS
from ..cells.worksheets import LONGEST_CELL, Line, Worksheet, column_of, letter
from ..reading import KEEP, QUESTIONS, SPLIT, Answers
from .layout import ABSENT, SHEET_LABELS, WRITTEN, Role, Rows
from .tables import Table

_WORDS: dict[str, Collection[str]] = {
    "sheet": SHEET_LABELS,
    "words": (WRITTEN, ABSENT),
    "zeros": (WRITTEN, ABSENT),
    "rows": list(Rows),
    "dates": ORDERS,
    "column": list(Role),
    "charset": CHARSETS,
    "pairs": (SPLIT, KEEP),
}
_PATTERNS = {
    "year": ("(19|20)[0-9]{2}(/[0-9]{2})?", N_("%(value)s is not a year such as 2024.")),
    "heading-row": ("[0-9]{1,7}", N_("%(value)s is not the number of a row.")),
}
_ONLY_WHERE_ASKED = ("rows", "dates")
"""Given for no table, these only answer a question, since a script may pass them for any file."""
CELL = re.compile(r"(?:([0-9]{1,4})\.)?cell-([A-Z]{1,3})([0-9]{1,7})")
EMPTY = "-"
"""The correction that empties a cell."""


def column_field(column: int) -> str:
    return f"column-{letter(column)}"


def field_name(table: Table, field: str) -> str:
    return f"{table.key}.{field}"


def is_answer(name: str) -> bool:
    about_tables = r"([0-9]+(@[A-Z]*[0-9]+)?\.)?(sheet|heading-row|rows|dates|year|words|zeros|column-[A-Z]+)"
    return name in QUESTIONS or bool(re.fullmatch(about_tables, name) or CELL.fullmatch(name))


def check(name: str, value: str) -> None:
    """Refuse a value that the answer cannot have."""
    field = name.rpartition(".")[2]
    words = _WORDS.get(field.partition("-")[0], [value])
    if value not in words:
        raise Refusal("%(value)s is not one of: %(choices)s.", value=quoted(value), choices=", ".join(words))
    if field in _PATTERNS and not re.fullmatch(_PATTERNS[field][0], value):
        raise Refusal(_PATTERNS[field][1], value=quoted(value))


def corrected(sheet: Worksheet, number: int, answers: Answers) -> Worksheet:
    """Return the sheet with the cells that the reader has corrected."""
    lines = {line.number: line for line in sheet.lines}
    for name, value in answers.items():
        if (cell := CELL.fullmatch(name)) and int(cell[1] or 1) == number:
            line = lines.get(int(cell[3])) or Line(int(cell[3]), {}, number)
            cells = sorted({**line.cells, column_of(cell[2]): value[:LONGEST_CELL]}.items())
            lines[line.number] = line._replace(cells={at: text for at, text in cells if text not in ("", EMPTY)})
    return sheet._replace(lines=[line for _, line in sorted(lines.items()) if line.cells])


class Said:
    """The valid answers that apply to a set of tables. An attribute is None if the reader has not answered it."""

    def __init__(self, answers: Answers, tables: Sequence[Table]) -> None:
        keys = {table.key for table in tables}
        self.fields = {name: value for name, value in answers.items() if name not in _ONLY_WHERE_ASKED}
        self.fields |= {
            name.partition(".")[2]: value for name, value in answers.items() if name.partition(".")[0] in keys
        }
        self.sheet, self.date_order = self.fields.get("sheet"), self.fields.get("dates")
        self.words, self.zeros = self.fields.get("words"), self.fields.get("zeros")
        self.rows = Rows(self.fields["rows"]) if "rows" in self.fields else None
        self.year = self.fields.get("year")
        self.heading_row = int(self.fields["heading-row"]) if "heading-row" in self.fields else None

    def role(self, column: int) -> Role | None:
        return Role(value) if (value := self.fields.get(column_field(column))) else None
