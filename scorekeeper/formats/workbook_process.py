"""A workbook on standard input becomes JSON on standard output, with every cell as text. `workbook` runs it."""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 1024**3
MOST_CELLS = 3_000_000


def text(value: object) -> str:
    if isinstance(value, float):
        # With four decimals, 1.234 cannot pass for thousands.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return str(value).strip()


def sheets(data: bytes, most_rows: int, most_columns: int) -> list[tuple[str, list[list[str]]]]:
    book, found, cells = CalamineWorkbook.from_filelike(BytesIO(data)), [], 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            rows, columns = (last + 1 for last in sheet.end or (0, 0))
            cells += rows * columns
            if rows > most_rows or columns > most_columns or cells > MOST_CELLS:
                raise MemoryError
            found.append((about.name, [list(map(text, row)) for row in sheet.to_python(skip_empty_area=False)]))
    return found


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        json.dump(sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:])), sys.stdout)
    except CalamineError as error:
        sys.exit(1 if "limit exceeded" in str(error) else 2)
