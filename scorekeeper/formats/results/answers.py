"""The reader's answers about a table: their names, what they may be, and which apply to it.

`2.year` is about the second sheet, `2@14.year` about the table in its row 14, and `year` about all.
"""

import re
from collections.abc import Collection, Sequence

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import quoted

from ..cells.dates import ORDERS
from ..cells.separated import CHARSETS
from ..cells.worksheets import letter
from ..reading import KEEP, QUESTIONS, SPLIT, Answers
from .layout import SHEET_LABELS, WORD_LABELS, ZERO_LABELS, Role, Rows
from .tables import Table

_WORDS: dict[str, Collection[str]] = {
    "sheet": SHEET_LABELS,
    "words": WORD_LABELS,
    "zeros": ZERO_LABELS,
    "rows": list(Rows),
    "dates": ORDERS,
    "column": list(Role),
    "charset": CHARSETS,
    "pairs": (SPLIT, KEEP),
}
_ONLY_WHERE_ASKED = ("rows", "dates")
"""Given for no table, these only answer a question, since a script may pass them for any file."""


def column_field(column: int) -> str:
    return f"column-{letter(column)}"


def field_name(table: Table, field: str) -> str:
    return f"{table.key}.{field}"


def is_answer(name: str) -> bool:
    about_tables = r"([0-9]+(@[0-9]+)?\.)?(sheet|heading-row|rows|dates|year|words|zeros|column-[A-Z]+)"
    return name in QUESTIONS or bool(re.fullmatch(about_tables, name))


def check(name: str, value: str) -> None:
    """Refuse a value that the answer cannot have."""
    field = name.rpartition(".")[2]
    words = _WORDS.get(field.partition("-")[0], [value])
    if value not in words:
        raise Refusal("%(value)s is not one of: %(choices)s.", value=quoted(value), choices=", ".join(words))
    if field == "year" and not re.fullmatch("(19|20)[0-9]{2}", value):
        raise Refusal("%(value)s is not a year such as 2024.", value=quoted(value))
    if field == "heading-row" and not re.fullmatch("[0-9]{1,7}", value):
        raise Refusal("%(value)s is not the number of a row.", value=quoted(value))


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
        self.year = int(self.fields["year"]) if "year" in self.fields else None
        self.heading_row = int(self.fields["heading-row"]) if "heading-row" in self.fields else None

    def role(self, column: int) -> Role | None:
        return Role(value) if (value := self.fields.get(column_field(column))) else None
