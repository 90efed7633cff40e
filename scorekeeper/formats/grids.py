"""Text with separators, as rows of cells."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

import charset_normalizer

from ..gamefile import MOST_GAMES, check_count
from ..scoring import Refusal
from . import cells, headings

MOST_ROWS = 5 * MOST_GAMES
"""A game may take a row for each player, and an empty one."""
MOST_COLUMNS = 500
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1250", "cp1251"]
"""Other code pages cannot be told from these by a few names."""


class Grid(NamedTuple):
    name: str
    """The sheet's name in a workbook, and otherwise empty."""
    rows: list[list[str]]


def read(data: bytes) -> Grid:
    text = _decoded(data)
    try:
        separator = max(",;\t| ", key=lambda each: _fit(text, each))
        rows = list(islice(_rows(text, separator), MOST_ROWS + 1))
    except csv.Error:
        raise Refusal("A cell of this file never ends. Look for a quotation mark that is not closed.") from None
    check_count(len(rows) - MOST_ROWS + MOST_GAMES)
    if separator == " ":
        _check_aligned(rows)
    return Grid("", rows)


def _decoded(data: bytes) -> str:
    found = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if found is None or "\0" in (text := str(found).lstrip("\ufeff").rstrip("\x1a\0")):
        raise Refusal(
            "This file cannot be read as text or as a spreadsheet. "
            "Choose a CSV in UTF-8, or an xlsx, xls, ods, BG Stats or game file."
        )
    return text


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
    for row in csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True):
        yield [cell.strip() for cell in row[:MOST_COLUMNS]]


def _fit(text: str, separator: str) -> int:
    """Count the headings and numbers that a separator sets apart. `csv.Sniffer` is misled by titles and by 1,010."""
    rows = list(islice(_rows(text[:20_000], separator), 60))
    header = headings.find(rows)
    if header is None:
        return 0
    numbers = sum(cells.whole(cell) is not None for row in rows[header + 1 :] for cell in row)
    fit = sum(map(bool, rows[header])) + numbers
    return min(fit, 1) if separator == " " else fit + bool(numbers)


def _check_aligned(rows: list[list[str]]) -> None:
    """Refuse uneven rows between spaces. An absent player leaves no gap, so totals would go to wrong names."""
    header = headings.find(rows) or 0
    if any(row and len(row) != len(rows[header]) for row in rows[header:]):
        raise Refusal(headings.NO_RESULTS)
