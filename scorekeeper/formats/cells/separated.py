"""Reads CSV, and other text with separators, as a sheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import chain, compress, islice, pairwise

from scorekeeper.gamefile import MOST_GAMES
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text

from . import charsets, dates, headings, values
from .worksheets import MOST_CHARACTERS, TOO_MANY_CELLS, Worksheet, collect

LONGEST_ROW = 1_000_000

_NOT_TEXT = N_(
    "This file cannot be read as text or as a spreadsheet. "
    "Choose a CSV in UTF-8, or an xlsx, xls, ods, BG Stats or game file."
)
_ENDLESS = N_("A cell of this file never ends. Look for a quotation mark that is not closed.")


def read(data: bytes) -> tuple[Worksheet, str]:
    """Return the sheet, and the character set in which it was read."""
    filled = re.sub(rb"(?:[,;\t|]{8})++", b"", data)  # Runs of blank cells may be most of a file.
    if len(filled) > MOST_CHARACTERS:
        raise Refusal(TOO_MANY_CELLS, most=MOST_GAMES)
    charset = charsets.of_text(filled)
    start = list(islice(_text_lines(data, charset), 60))
    separator = max(",;\t| ", key=lambda each: _fit(start, each))
    lines = collect(_rows(_text_lines(data, charset), separator))
    # Between spaces an absent player leaves no gap, so in rows of uneven length the totals would shift.
    header = headings.find(lines) if separator == " " else None
    if separator == " " and len({len(line.cells) for line in lines if not header or line.number >= header.number}) > 1:
        lines = collect(_rows(_text_lines(data, charset), "\t"))
    return Worksheet("", lines), charset


def _text_lines(data: bytes, charset: str) -> Iterator[str]:
    file = TextIOWrapper(BytesIO(data), charset, errors="replace", newline="")
    for line in iter(partial(file.readline, LONGEST_ROW + 1), ""):
        text = line.lstrip("\ufeff").rstrip("\x1a\0")
        if "\0" in text:
            raise Refusal(_NOT_TEXT)
        yield text


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, Iterable[tuple[int, str]]]]:
    """Yield the numbered rows. The csv module alone would take a ditto mark for an opening quote."""
    number = unfinished = 0  # The length so far of the row that is being read.

    def feed() -> Iterator[str]:
        nonlocal unfinished
        for line, following in pairwise(chain(lines, [""])):
            text = re.sub(r"^ +| +(?=\r?\n?$)", "", line) if separator == " " else line
            text = _with_dittos(text, following, separator) if '"' in text and not unfinished else text
            if (unfinished := unfinished + len(line)) > LONGEST_ROW:
                break
            yield text
        if unfinished:
            raise csv.Error

    try:
        for number, row in enumerate(csv.reader(feed(), delimiter=separator, skipinitialspace=True), 1):
            unfinished = 0
            yield number, [(column, cell.strip()) for column, cell in compress(enumerate(row), row)]
    except csv.Error:
        raise Refusal(_ENDLESS).within(Text("row %(row)s", row=number + 1)) from None


def _with_dittos(line: str, following: str, separator: str) -> str:
    """Escape each cell that is a lone quotation mark, unless the mark may open or close a quoted cell."""
    parts = line.split(separator)
    unpaired = {part.strip() for part in parts if part.count('"') % 2}
    if unpaired != {'"'} or (parts[-1].strip() == '"' and re.match(rf'[^"]*[^"{separator} ]"', following)):
        return line
    return separator.join(part.replace('"', '""""') if part.strip() == '"' else part for part in parts)


def _fit(start: list[str], separator: str) -> int:
    """Score a separator by the headings and numbers that it sets apart. `csv.Sniffer` is misled by titles and 1,010."""
    rows = csv.reader((line[:2000] for line in start), delimiter=separator, skipinitialspace=True)
    lines = collect((number, enumerate(map(str.strip, row))) for number, row in enumerate(rows, 1))
    header = headings.find(lines)
    below = [line for line in lines if len(line.cells) > 1 and (not header or line.number > header.number)]
    cells = (cell for line in below for cell in line.cells.values())
    numbers = sum(values.number(cell) is not None or bool(dates.readings(cell)) for cell in cells)
    fit = numbers + (len(header.cells) if header else 0)
    if separator == " ":  # In "Ola 1000, Piet 640" the spaces are inside the cells.
        return min(fit, 1) - any(re.search(r"\d[,;] ", line) for line in start)
    return fit + bool(numbers)
