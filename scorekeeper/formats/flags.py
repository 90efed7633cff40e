"""The reading on the command line: flags as answers, and layouts and questions as text that names those flags."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import quoted

from .cells.worksheets import Worksheet, letter
from .previews import Preview
from .reading import Question
from .results.spreadsheet import SetRead

OF_A_SHEET = ("sheet", "heading-row", "rows", "column", "year", "dates", "words", "zeros")
"""These flags take `SHEET:VALUE`, or only the value for every sheet."""
MOST_SHOWN = 40


def answers(given: Mapping[str, Sequence[str]], sheets: Sequence[Worksheet]) -> dict[str, str]:
    """Return the answers that the values of these flags stand for."""
    found = {}
    for flag, written in ((flag, each) for flag, values in given.items() for each in values):
        sheet, _, value = written.rpartition(":") if flag in OF_A_SHEET else ("", "", written)
        field = flag
        if flag == "column":
            column, _, value = value.partition("=")
            if not re.fullmatch("[A-Za-z]+", column):
                raise Refusal("%(value)s is not a column and a role, such as E=left-out.", value=quoted(written))
            field = f"column-{column.upper()}"
        found[f"{_table_key(sheet, sheets)}.{field}" if sheet else field] = value
    return found


def _table_key(written: str, sheets: Sequence[Worksheet]) -> str:
    """Return the key of a sheet's table. A sheet is given by its name, or else by its number."""
    keys = {str(at): str(at) for at in range(1, len(sheets) + 1)}
    keys |= {sheet.name: str(at) for at, sheet in enumerate(sheets, 1)}
    name, at, row = (written, "", "") if written in keys else written.rpartition("@")
    if not name or name not in keys:
        raise Refusal("This file has no sheet %(name)s.", name=quoted(written))
    return keys[name] + at + row


def _sheet_word(key: str, sheets: Sequence[Worksheet]) -> str:
    number, at, row = key.partition("@")
    return (sheets[int(number) - 1].name or number) + at + row


def _flag(name: str, value: str, sheets: Sequence[Worksheet]) -> str:
    key, _, field = name.rpartition(".")
    if field.startswith("column-"):
        field, value = "column", f"{field.removeprefix('column-')}={value}"
    return f"--{field} {shlex.quote(f'{_sheet_word(key, sheets)}:{value}' if key else value)}"


def asked(question: Question, sheets: Sequence[Worksheet]) -> str:
    flags = (f"{_flag(question.name, value, sheets)} ({label.word()})" for value, label in question.choices.items())
    return " ".join([*map(str, question.details[:5]), str(question), "Answer with", " or ".join(flags) + "."])


def reading(shown: Preview, sheets: Sequence[Worksheet]) -> Iterator[str]:
    """Yield a sentence on how each set of tables was read, in the words that the flags take."""
    if shown.charset:
        yield f"The charset is {shown.charset}."
    yield from (_set_read(alike, sheets) for alike in shown.sets[:MOST_SHOWN])
    if shown.sets:
        yield "Change that with --column SHEET:LETTER=ROLE, or --sheet, --heading-row, --rows or --year SHEET:VALUE."


def _set_read(alike: SetRead, sheets: Sequence[Worksheet]) -> str:
    first, names = alike.tables[0], []
    for each in alike.tables[:MOST_SHOWN]:
        notes = [f"year {each.layout.year}"] * bool(each.layout.year) + ["skip"] * bool(each.left_out)
        names.append(shlex.quote(_sheet_word(each.table.key, sheets)) + (f" ({', '.join(notes)})" if notes else ""))
    columns = [
        f"{letter(column)}={role} ({quoted(heading)})"
        if (heading := first.table.header.at(column))
        else f"{letter(column)}={role}"
        for column, role in islice(first.layout.roles.items(), MOST_SHOWN)
    ]
    layout = f"heading row {first.table.header.number}, rows {first.layout.rows}, columns {', '.join(columns)}"
    return f"Sheet {', '.join(names)}: {layout if alike.settable else 'cannot be read'}."
