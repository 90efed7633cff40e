"""A workbook on standard input becomes JSON on standard output, with every cell as text. `workbook` runs it."""

import json
import re
import sys
import zlib
from contextlib import suppress
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 1024**3
MOST_CELLS = 3_000_000
_ERRORS = [
    (rb'(<c [^<>]*\bt=)"e"', rb'\1"str"'),
    (
        rb'(<c(?: (?!t=)[\w:]+="[^"]*")*)(?: t="n")?>(<f[^<]*(?:</f>)?)(?:<v ?/>|<v></v>)?</c>',
        rb'\1 t="str">\2<v>#=?</v></c>',
    ),
    (rb' office:string-value=""(?=[^<>]*value-type="error")', b""),
]


def text(value: object) -> str:
    if isinstance(value, float):
        # With four decimals, 1.234 cannot pass for thousands.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return str(value).strip()


def with_errors_as_text(data: bytes) -> BytesIO:
    """Rewrite error cells such as #REF!, and formulas with no saved value, as text.

    The reader would take them for empty cells, which mean an absent player.
    """
    if not data.startswith(b"PK"):
        return BytesIO(data)
    changed = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(changed, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for pattern, replacement in _ERRORS if name.startswith(("xl/worksheets/", "content.xml")) else ():
                part = re.sub(pattern, replacement, part)
            new.writestr(name, part)
    return BytesIO(changed.getvalue())


def rows_of(sheet: CalamineSheet) -> list[list[str]]:
    """Return the sheet's rows. A value in cells that are merged downwards stands in each of their rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and not isinstance(rows[top][column], float | int):
                row[column] = rows[top][column]
    return [list(map(text, row)) for row in rows]


def sheets(data: bytes, most_rows: int, most_columns: int) -> list[tuple[str, list[list[str]]]]:
    book, found, cells = CalamineWorkbook.from_filelike(with_errors_as_text(data)), [], 0
    for listed in book.sheets_metadata:
        if listed.typ == SheetTypeEnum.WorkSheet and listed.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(listed.name)
            rows, columns = (last + 1 for last in sheet.end or (0, 0))
            cells += rows * columns
            if rows > most_rows or columns > most_columns or cells > MOST_CELLS:
                raise MemoryError
            found.append((listed.name, rows_of(sheet)))
    return found


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        json.dump(sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:])), sys.stdout)
    except (CalamineError, BadZipFile, zlib.error, RuntimeError) as error:
        sys.exit(1 if "limit exceeded" in str(error) else 2)
