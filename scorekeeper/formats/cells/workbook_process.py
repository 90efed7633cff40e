"""A workbook on standard input becomes JSON on standard output, with every cell as text. `workbook` runs it."""

import json
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
    WorksheetNotFound,
)

MOST_MEMORY = 400 * 1024**2
Row = tuple[int, list[int], list[str]]
"""A row's number, the columns in it that hold something, and their cells."""
_FORMULA_WITH_NO_VALUE = rb'(<c(?: (?!t=)[\w:]+="[^"]*")*)(?: t="n")?>(<f[^<]*(?:</f>)?)(?:<v ?/>|<v></v>)?</c>'
_PLACEHOLDER = rb'\1 t="str">\2<v>#=?</v></c>'


def text(value: object) -> str:
    if isinstance(value, float):
        # With four decimals, 1.234 cannot pass for thousands.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return value.value if isinstance(value, CellError) else str(value).strip()


def prepared(data: bytes, largest_sheet: int) -> BytesIO:
    """Return an xlsx file without pictures or too large sheets, and with a text for each formula with no value.

    Calamine would read such a formula as empty, and an empty cell means an absent player.
    """
    if not data.startswith(b"PK"):
        return BytesIO(data)
    changed = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(changed, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for part in old.infolist():
            if not part.filename.startswith(("xl/worksheets/", "xl/media/")):
                new.writestr(part.filename, old.read(part))
            elif part.filename.endswith((".xml", ".bin")) and part.file_size <= largest_sheet:
                new.writestr(part.filename, re.sub(_FORMULA_WITH_NO_VALUE, _PLACEHOLDER, old.read(part)))
    return BytesIO(changed.getvalue())


def rows_of(book: CalamineWorkbook, name: str) -> Iterator[Row]:
    """Yield the rows that are not empty. Text in a vertically merged cell is repeated in each of its rows."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # ods
        sheet, ranges = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.start is None:
        return
    merges = defaultdict(list)
    for (top, column), (bottom, _) in ranges:
        merges[top].append((column, bottom))
    merged: dict[int, tuple[int, object]] = {}
    # The rows start at the sheet's first row, and at the first column in use.
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for at, row in enumerate(rows):
        if row.count("") == len(row):
            continue
        values: dict[int, object] = {column: value for column, value in enumerate(row, sheet.start[1]) if value != ""}
        merged = {column: each for column, each in merged.items() if each[0] >= at}
        merged |= {
            column: (bottom, values[column])
            for column, bottom in merges.get(at, ())
            if not isinstance(values.get(column, 0), float | int)
        }
        values |= {column: value for column, (_, value) in merged.items()}
        if columns := [column for column in sorted(values) if text(values[column])]:
            yield at + 1, columns, [text(values[column]) for column in columns]


def sheets(data: bytes, cells: int, characters: int, largest: int) -> Iterator[tuple[str, list[Row], bool, bool]]:
    """Yield each sheet's name and rows, and whether it is hidden, or too large for the cells and characters left."""
    book = CalamineWorkbook.from_filelike(prepared(data, largest))
    for listed in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        hidden, rows, left = listed.visible != SheetVisibleEnum.Visible, [], (cells, characters)
        try:
            for row in () if hidden else rows_of(book, listed.name):
                rows.append(row)
                if min(left := (left[0] - len(row[1]), left[1] - sum(map(len, row[2])))) < 0:
                    raise OverflowError
        except (OverflowError, WorksheetNotFound):
            yield listed.name, [], False, True
        else:
            cells, characters = left
            yield listed.name, rows, hidden, False


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        found = list(sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
        sys.stdout.buffer.write(json.dumps(found, ensure_ascii=False).encode())
    except (CalamineError, BadZipFile, zlib.error, RuntimeError) as error:
        sys.exit(1 if "limit exceeded" in str(error) else 2)
