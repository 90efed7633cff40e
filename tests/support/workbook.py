"""An exported workbook, as a test reads it."""

from io import BytesIO

from python_calamine import CalamineWorkbook


def sheet_rows(page, name):
    return (
        CalamineWorkbook.from_filelike(BytesIO(page.body)).get_sheet_by_name(name, load_merged_cells=False).to_python()
    )
