"""Splits cells such as "Ola 1000, Piet 640" or "1000:640" into a column for each name and each total."""

import re

from ..checks import LARGEST, SMALLEST_BID, is_a_win
from . import dates, values
from .worksheets import Line

_SEAT = re.compile(r"[\s,;/|]*([^\d,;/|]+?)(?:\s*[-–—]\s+|[-–—]|[\s:=(]*)([-−–]?\d+)\)?(?=[\s,;/|]|\.?$)")
_LONGEST = 300


def split(lines: list[Line]) -> list[Line]:
    """Return the lines with such cells split, if that is where the sheet's wins are."""
    first = [(column, cell) for line in lines[:50] for column, cell in list(line.cells.items())[:20]]
    totals = [(column, values.number(total) or 0) for column, cell in first for total in _parts(cell)[2::2]]
    if sum(is_a_win(total) for _, total in totals) <= sum(is_a_win(values.number(cell)) for _, cell in first):
        return lines
    joined = {column for column, total in totals if SMALLEST_BID <= abs(total) <= LARGEST}
    rows = [(line, _split(line, joined)) for line in lines]
    columns = {place: column for column, place in enumerate(sorted({place for _, row in rows for place in row}))}
    return [line._replace(cells={columns[at]: text for at, text in row.items()}) for line, row in rows if row]


def _split(line: Line, joined: set[int]) -> dict[tuple[int, int], str]:
    parts = {column: _parts(cell) if column in joined else [cell] for column, cell in line.cells.items()}
    return {(column, at): text for column, each in parts.items() for at, text in enumerate(each) if text}


def _parts(cell: str) -> list[str]:
    """Return the date that a cell begins with, each name and total after it, and what is left, as one more name."""
    if re.fullmatch(r"-?\d{1,4}(?: ?[:/] ?-?\d{1,4}){1,3}", cell):  # 1000:640, beside columns of names.
        return ["", *(part for total in re.findall(r"-?\d+", cell) for part in ("", total))]
    gaps = [gap.span() for gap in re.finditer(r"[\s:;,|]+(?:[-–—]\s+)?", cell[:40])]
    end, at = max((gap for gap in gaps if dates.could_be_a_date(cell[: gap[0]])), default=(0, 0))
    parts = [cell[:end]]
    while len(parts) < 10 and (seat := _SEAT.match(cell[:_LONGEST], at)):
        parts, at = [*parts, seat[1].strip(), seat[2]], seat.end()
    return [*parts, cell[at:].strip(" ,;/|.")]
