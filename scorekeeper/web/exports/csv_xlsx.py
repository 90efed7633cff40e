"""Games, or a small table, as CSV and xlsx. Games have the sheet of rounds, and a workbook also has the results."""

import csv
import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from babel.numbers import format_decimal
from flask import abort
from rustpy_xlsxwriter import write_worksheets

from scorekeeper.chronicle.whole_game import WholeGame
from scorekeeper.storage.games import continuations
from scorekeeper.storage.models import StoredGame

from ..common.i18n import _, language, start_day
from .round_lines import Line, RoundLines

EXCEL_ROWS = 1_048_576
_MISREAD = re.compile(
    r"""
    ^(?=[-+=@＝＋－＠])               # A formula.
    | ^(?=\d[\d\s.,:/%-]*(?:[eE][-+]?\d+|[aApP][mM])?$)  # A number, a date or a time, and nothing else.
    | [,;](?=[ "]*[-+=@])           # A formula, for a program that splits on the other separator.
    """,
    re.VERBOSE,
)


def as_text(text: str) -> str:
    """Put an apostrophe where a spreadsheet would misread CSV."""
    return _MISREAD.sub(r"\g<0>'", text)


@contextmanager
def _csv_writer(file: BytesIO) -> Iterator[Any]:
    # Excel reads UTF-8 only after a byte-order mark, and splits on semicolons where the comma is the decimal sign.
    text = TextIOWrapper(file, "utf-8-sig", newline="")
    yield csv.writer(text, delimiter="," if language() == "en" else ";", quoting=csv.QUOTE_NONNUMERIC)
    text.detach()


def write_csv(games: Iterable[StoredGame], file: BytesIO) -> None:
    rounds = RoundLines(lru_cache(as_text))
    with _csv_writer(file) as writer:
        writer.writerow(rounds.headings)
        for number, parts, game in _wholes(games):
            writer.writerows(rounds.of_game(number, start_day(parts[0]).isoformat(), parts, game))


def write_table(name: str, headings: list[str], lines: list[list[float | str]], kind: str, file: BytesIO) -> None:
    """Write one small table as `csv` or `xlsx`."""
    if kind == "xlsx":
        widths = [2 + max(len(str(cell)) for cell in column) for column in zip(headings, *lines, strict=True)]
        _write_sheets({name: (headings, widths, iter(lines))}, file)
        return
    with _csv_writer(file) as writer:
        writer.writerows([headings, *([*map(_csv_cell, line)] for line in lines)])


def _csv_cell(value: float | str) -> int | str:
    if isinstance(value, str):
        return as_text(value)
    return int(value) if value == int(value) else format_decimal(value, locale=language(), group_separator=False)


def write_xlsx(games: Iterable[StoredGame], file: BytesIO) -> None:
    """Write a sheet of the won games' results, in a shape that can be imported, and then the rounds.

    The rounds wait in a temporary file until the results are written, since they may be a million. Raises `OSError`.
    """
    results, rounds, sizes, count = [], RoundLines(str), [], 0
    # A thread that reads from the disk many times a millisecond keeps other threads from their turn.
    with TemporaryFile(buffering=2**20) as waiting:
        for number, parts, game in _wholes(games):
            day = start_day(parts[0])
            if game.winners:
                results.append([number, day, *_result(parts, game)])
            lines = rounds.of_game(number, day, parts, game)
            sizes.append(waiting.write(pickle.dumps(lines)))
            count += len(lines)
        waiting.seek(0)
        rest, most = (line for size in sizes for line in pickle.loads(waiting.read(size))), EXCEL_ROWS - 1
        sheets = {_("Results"): (_result_headings(), [8, 12, *[16, 10] * 4, 16, 24, 30], iter(results))}
        for more in range(max(0, count - 1) // most + 1):
            name = f"{_('Rounds')} {more + 1}" if more else _("Rounds")
            sheets[name] = rounds.headings, [8, 20, 12, 10, 14, 16, *[14] * 5, 30, 22, 10], islice(rest, most)
        _write_sheets(sheets, file)


def _write_sheets(sheets: dict[str, tuple[list[str], list[int], Iterator[Any]]], file: BytesIO) -> None:
    """Write each sheet's headings, widths and lines. A value is written as its type, so no text becomes a formula."""
    try:
        write_worksheets(
            [(name, _records(headings, lines)) for name, (headings, _widths, lines) in sheets.items()],
            file,
            datetime_format="yyyy-mm-dd",
            bold_headers=True,
            freeze_panes={"general": {"row": 1}},
            column_widths={name: [*widths] for name, (_headings, widths, _lines) in sheets.items()},
        )
    except (OSError, RuntimeError):  # The library's own temporary files have no room.
        abort(503)


def _records(headings: Sequence[str], lines: Iterator[Line]) -> Iterator[dict[str, Any]]:
    """The library takes the headings from the first record, so a sheet with no lines gets an empty one."""
    yield dict(zip(headings, next(lines, [""] * len(headings)), strict=True))
    yield from (dict(zip(headings, line, strict=True)) for line in lines)


def _result_headings() -> list[str]:
    """The import knows our own workbook by these: see `formats.results.our_workbook`."""
    seats = [f"{word} {seat}" for seat in range(1, 5) for word in (_("Player"), _("Total"))]
    places = [f"{_('Place')} {seat}" for seat in range(1, 5)]
    return [_("Game"), _("Date"), *seats, _("Winner"), _("Title"), _("Note"), *places, _("In pairs")]


def _result(parts: list[StoredGame], game: WholeGame) -> Line:
    sheet, names = game.sheet, game.sheet.game.side_names
    seats = Line()
    for name, total in zip(names, sheet.totals, strict=False):
        seats += [name, "" if total is None else total]
    return [
        *seats,
        *[""] * (8 - len(seats)),
        ", ".join(name for side, name in enumerate(names) if side in sheet.winners),
        *(parts[-1].title, continuations.note_of(parts)),
        *sheet.game.places,
        *[""] * (4 - len(sheet.game.places)),
        "✓" if sheet.game.pairs else "",
    ]


def _wholes(games: Iterable[StoredGame]) -> Iterator[tuple[int, list[StoredGame], WholeGame]]:
    """Yield each game once, with its number and its parts."""
    listed = (stored for stored in games if stored.listed_at is not None)
    for number, stored in enumerate(listed, 1):
        parts = continuations.readable_parts(stored) if stored.first_id else [stored]
        yield number, parts, continuations.whole_game(parts)
