"""`scorekeeper score` on a spreadsheet or a BG Stats file: flags as answers, and questions that name those flags."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from .formats import previews, source
from .formats.cells.worksheets import Worksheet, letter
from .formats.previews import Preview
from .formats.reading import QUESTIONS, Question
from .formats.results.spreadsheet import SetRead
from .gamefile import Record
from .scoring import Refusal
from .scoring.refusal import N_, quoted
from .settings import SetupError
from .web.imports import outcomes
from .web.imports.outcomes import Gives

OF_A_SHEET = ("sheet", "heading-row", "rows", "column", "year", "dates", "words", "zeros", "cell")
"""These flags take `SHEET:VALUE`, or only the value for every sheet."""
_WITH_A_PLACE = {
    "column": ("[A-Za-z]+", N_("%(value)s is not a column and a role, such as E=left-out.")),
    "cell": ("[A-Za-z]{1,3}[0-9]{1,7}", N_("%(value)s is not a cell and its text, such as C3=1020.")),
}
MOST_SHOWN = 40


def read(data: bytes, options: argparse.Namespace) -> list[Record]:
    parsed = source.parse(data)
    given = {name: getattr(options, name.replace("-", "_")) for name in (*QUESTIONS, *OF_A_SHEET)}
    answers = _answers(given, parsed.sheets)
    shown = previews.preview(parsed, answers)
    reading = list(_reading(shown, parsed.sheets))
    if shown.questions or shown.problem:
        asked = [_asked(q, parsed.sheets, outcomes.of_question(parsed, answers, q)) for q in shown.questions[:1]]
        sentences = [*(asked or [str(shown.problem)]), *(reading if shown.can_be_corrected else [])]
        # A program gets a failure in one line, as promised.
        raise SetupError(("\n" if sys.stderr.isatty() else " ").join(" ".join(each.split()) for each in sentences))
    doubts = [f"Check this. {game.remark(doubt.text)}" for game in shown.games for doubt in game.doubts]
    for line in [*(reading if options.show_reading else []), *(f"Left out. {each}" for each in shown.skipped), *doubts]:
        print(line, file=sys.stderr)
    return [game.record for game in shown.games]


def _answers(given: Mapping[str, Sequence[str]], sheets: Sequence[Worksheet]) -> dict[str, str]:
    """Return the answers that the values of these flags stand for."""
    found = {}
    for flag, written in ((flag, each) for flag, values in given.items() for each in values):
        sheet, _, value = written.rpartition(":") if flag in OF_A_SHEET else ("", "", written)
        field = flag
        if flag in _WITH_A_PLACE:
            pattern, message = _WITH_A_PLACE[flag]
            if not (parts := re.fullmatch(f"(?:([^:]*):)?({pattern})=(.*)", written, re.DOTALL)):
                raise Refusal(message, value=quoted(written))
            sheet, field, value = parts[1], f"{flag}-{parts[2].upper()}", parts[3]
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


def _asked(question: Question, sheets: Sequence[Worksheet], given: Mapping[str, Gives]) -> str:
    gives = {
        value: f": {each.games} game{'s' * (each.games != 1)}, {each.verdict.word()}" for value, each in given.items()
    }
    flags = [
        f"{_flag(question.name, v, sheets)} ({label.word()}{gives.get(v, '')})" for v, label in question.choices.items()
    ]
    flags += ["--cell SHEET:C3=TEXT (Correct a cell)"] * bool(question.details and sheets)
    return " ".join([*map(str, question.details[:5]), str(question), "Answer with", " or ".join(flags) + "."])


def _reading(shown: Preview, sheets: Sequence[Worksheet]) -> Iterator[str]:
    """Yield a sentence on how each set of tables was read, in the words that the flags take."""
    if shown.charset:
        yield f"The charset is {shown.charset}."
    yield from (_set_read(alike, sheets) for alike in shown.sets[:MOST_SHOWN])
    if shown.sets:
        yield "Change that with --column SHEET:LETTER=ROLE, or --sheet, --heading-row, --rows or --year SHEET:VALUE."


def _set_read(alike: SetRead, sheets: Sequence[Worksheet]) -> str:
    first, names = alike.tables[0], []
    for each in alike.tables[:MOST_SHOWN]:
        notes = [f"year {year}" for year in [each.layout.year or each.table.year] if year] + ["skip"] * bool(
            each.left_out
        )
        names.append(shlex.quote(_sheet_word(each.table.key, sheets)) + (f" ({', '.join(notes)})" if notes else ""))
    columns = [
        f"{letter(column)}={role} ({quoted(heading)})"
        if (heading := first.table.header.at(column))
        else f"{letter(column)}={role}"
        for column, role in islice(first.layout.roles.items(), MOST_SHOWN)
    ]
    layout = f"heading row {first.table.header.number}, rows {first.layout.rows}, columns {', '.join(columns)}"
    return f"Sheet {', '.join(names)}: {layout if alike.settable else 'cannot be read'}."
