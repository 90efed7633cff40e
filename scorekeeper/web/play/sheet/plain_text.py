"""A sheet as plain text, for a terminal."""

from scorekeeper.scoring import Sheet

from . import wording


def sheet_text(sheet: Sheet, title: str, note: str = "", continued: bool = False) -> str:
    names = sheet.game.side_names
    widths = [max(5, len(name)) for name in names]

    def line(first: object, cells: list[str], rest: str = "") -> str:
        columns = [f"{cell:>{width}}" for cell, width in zip(cells[: len(names)], widths, strict=True)]
        return "  ".join([f"{first:>3}", *columns, "", rest]).rstrip()

    lines = [text for text in (title, note) if text]
    lines.append(line("", list(names)))
    if sheet.game.is_result:
        lines.append(line("", ["?" if total is None else str(total) for total in sheet.totals], "Result"))
    elif any(standing.total for standing in sheet.start):
        lines.append(line("", [str(standing.total) for standing in sheet.start], "Carried over"))
    for row in sheet.rows:
        notes = wording.events(row, sheet) if row.counted else ["Not counted."]
        story = " ".join([f"{wording.with_note(row.round, sheet.game.players)}.", *notes]).replace("\ufe0e", "")
        lines.append(line(row.number or "", [str(total) for total in row.totals], story))
    lines.append(f"{wording.headline(sheet, continued)}." if sheet.is_over else "No winner yet.")
    return "\n".join(lines)
