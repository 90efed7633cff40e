"""Text with separators, as rows of cells."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from ..gamefile import MOST_GAMES, check_count
from ..scoring import Refusal
from . import cells, headings

MOST_ROWS = 5 * MOST_GAMES
"""A game may take a row for each player, and an empty one."""
MOST_COLUMNS = 500


class Grid(NamedTuple):
    name: str
    """Of a workbook's sheet."""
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
    try:
        text = data.decode(_encoding(data)).lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("This file is not text or a spreadsheet. Choose a CSV, xlsx, xls, ods, BG Stats or game file.")
    return text


def _encoding(data: bytes) -> str:
    """Libraries that guess by statistics misread a file whose only words are a few names."""
    if b"\0" in data.rstrip(b"\0"):
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    # A Cyrillic word has no ASCII letter, and a Polish one nearly always has.
    words = [word for word in re.findall(rb"[A-Za-z\xa1-\xff]{2,}", data[:100_000]) if not word.isascii()]
    cyrillic = sum(not re.search(rb"[A-Za-z]", word) for word in words)
    return "cp1251" if 2 * cyrillic > len(words) else "cp1250"


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
    for row in csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True):
        yield [cell.strip() for cell in row[:MOST_COLUMNS]]


def _fit(text: str, separator: str) -> int:
    """How many headings and numbers it sets apart. `csv.Sniffer` is misled by a title, and by 1,010."""
    rows = list(islice(_rows(text[:20_000], separator), 60))
    header = headings.find(rows)
    if header is None:
        return 0
    numbers = sum(cells.whole(cell) is not None for row in rows[header + 1 :] for cell in row)
    fit = sum(map(bool, rows[header])) + numbers
    return min(fit, 1) if separator == " " else fit + bool(numbers)


def _check_aligned(rows: list[list[str]]) -> None:
    """Between spaces, an absent player leaves no gap, and the totals after it would go to the wrong names."""
    header = headings.find(rows) or 0
    if any(row and len(row) != len(rows[header]) for row in rows[header:]):
        raise Refusal(headings.NO_RESULTS)
