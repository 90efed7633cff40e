"""Reads CSV, and other text with separators, as a sheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import chain, compress, islice, pairwise

import charset_normalizer

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text

from . import headings, values
from .worksheets import Line, Worksheet, collect

CHARSETS = {
    "utf-8": N_("Unicode (UTF-8)"),
    "windows-1250": N_("Central European (Windows-1250)"),
    "windows-1251": N_("Cyrillic (Windows-1251)"),
    "windows-1252": N_("Western European (Windows-1252)"),
    "windows-1257": N_("Baltic (Windows-1257)"),
}
"""The character sets on offer. All encode separators and digits alike, so a new choice needs no second parse."""
UNKNOWN = "latin-1"
"""Stands for an unknown character set. It keeps each byte as it is, until the reader chooses one."""
_GUESSED = {"utf_8": "utf-8", "cp1250": "windows-1250", "cp1251": "windows-1251"}
"""Other code pages cannot be told from these by a few names."""
_UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]
LONGEST_ROW = 1_000_000

_NOT_TEXT = N_(
    "This file cannot be read as text or as a spreadsheet. "
    "Choose a CSV in UTF-8, or an xlsx, xls, ods, BG Stats or game file."
)
_ENDLESS = N_("A cell of this file never ends. Look for a quotation mark that is not closed.")


def read(data: bytes) -> tuple[Worksheet, str]:
    """Return the sheet, and the character set in which it was read."""
    # The library holds the whole text, and runs of blank cells tell it nothing.
    found = charset_normalizer.from_bytes(
        re.sub(rb"(?:[,;\t|]{8})++", b"", data), cp_isolation=[*_GUESSED, *_UTF_16]
    ).best()
    charset = _GUESSED.get(found.encoding, found.encoding) if found else UNKNOWN
    start = list(islice(_text_lines(data, charset), 60))
    separator = max(",;\t| ", key=lambda each: _fit(start, each))
    lines = collect(_Rows(_text_lines(data, charset), separator))
    if separator == " ":
        _check_aligned(lines)
    return Worksheet("", lines), charset


def recoded(sheet: Worksheet, guessed: str, chosen: str) -> Worksheet:
    """Return the sheet as it reads in another character set."""
    lines = [
        Line(
            number, {column: cell.encode(guessed, "replace").decode(chosen, "replace") for column, cell in row.items()}
        )
        for number, row in sheet.lines
    ]
    return sheet._replace(lines=lines)


def _text_lines(data: bytes, charset: str) -> Iterator[str]:
    file = TextIOWrapper(BytesIO(data), charset, errors="replace", newline="")
    for line in iter(partial(file.readline, LONGEST_ROW + 1), ""):
        text = line.lstrip("\ufeff").rstrip("\x1a\0")
        if "\0" in text:
            raise Refusal(_NOT_TEXT)
        yield text


class _Rows:
    """The numbered rows of some lines of text. The csv module alone would take a ditto mark for an opening quote."""

    def __init__(self, lines: Iterable[str], separator: str) -> None:
        self._lines, self._separator = lines, separator
        self._unfinished = 0
        """The length so far of the row that is being read."""

    def __iter__(self) -> Iterator[tuple[int, Iterable[tuple[int, str]]]]:
        number = 0
        try:
            for number, row in enumerate(csv.reader(self._feed(), delimiter=self._separator, skipinitialspace=True), 1):
                self._unfinished = 0
                yield number, [(column, cell.strip()) for column, cell in compress(enumerate(row), row)]
        except csv.Error:
            raise Refusal(_ENDLESS).within(Text("row %(row)s", row=number + 1)) from None

    def _feed(self) -> Iterator[str]:
        for line, following in pairwise(chain(self._lines, [""])):
            text = re.sub(r"^ +| +(?=\r?\n?$)", "", line) if self._separator == " " else line
            if '"' in text and not self._unfinished:
                text = self._with_dittos(text, following)
            self._unfinished += len(line)
            if self._unfinished > LONGEST_ROW:
                raise csv.Error
            yield text
        if self._unfinished:
            raise csv.Error

    def _with_dittos(self, line: str, following: str) -> str:
        """Escape each cell that is a lone quotation mark, unless the mark may open or close a quoted cell."""
        parts = line.split(self._separator)
        unpaired = {part.strip() for part in parts if part.count('"') % 2}
        closed_below = re.match(rf'[^"]*[^"{self._separator} ]"', following)
        if unpaired != {'"'} or (parts[-1].strip() == '"' and closed_below):
            return line
        return self._separator.join(part.replace('"', '""""') if part.strip() == '"' else part for part in parts)


def _fit(start: list[str], separator: str) -> int:
    """Score a separator by the headings and numbers that it sets apart. `csv.Sniffer` is misled by titles and 1,010."""
    rows = csv.reader((line[:2000] for line in start), delimiter=separator, skipinitialspace=True)
    lines = collect((number, enumerate(map(str.strip, row))) for number, row in enumerate(rows, 1))
    header = headings.find(lines)
    below = [line for line in lines if len(line.cells) > 1 and (not header or line.number > header.number)]
    numbers = sum(values.whole(cell) is not None for line in below for cell in line.cells.values())
    fit = numbers + (len(header.cells) if header else 0)
    return min(fit, 1) if separator == " " else fit + bool(numbers)


def _check_aligned(lines: list[Line]) -> None:
    """Refuse space-separated rows of uneven length. An absent player leaves no gap, so totals would shift."""
    header = headings.find(lines)
    if len({len(line.cells) for line in lines if not header or line.number >= header.number}) > 1:
        raise Refusal(headings.NO_RESULTS)
