"""A spreadsheet or a BG Stats file once it is parsed, and how it is stored while its preview waits."""

import gzip
import json
from dataclasses import dataclass, field

from .cells import file_kinds, joined, separated, workbook
from .cells.file_kinds import FileKind
from .cells.worksheets import Line, Worksheet

_GZIP = b"\x1f\x8b"


@dataclass
class Source:
    sheets: list[Worksheet] = field(default_factory=list)
    charset: str = ""
    """For text, the character set in which its cells were read."""
    export: bytes | None = None
    """A BG Stats file, as it came."""
    pasted: str = ""
    """The rows as they were pasted, so that they can be corrected."""


def parse(data: bytes) -> Source:
    """Parse any file but a game file. Raises `Refusal` for one that cannot be imported."""
    match file_kinds.kind_of(data):
        case FileKind.WORKBOOK:
            sheets, charset = workbook.read(data), ""
        case FileKind.TEXT:
            sheet, charset = separated.read(data)
            sheets = [sheet]
        case _:
            return Source(export=data)
    return Source([sheet._replace(lines=joined.split(sheet.lines)) for sheet in sheets], charset)


def pack(source: Source) -> bytes:
    """Return a source as it is stored. Sheets are gzipped JSON, in which a line is its number, columns and cells."""
    sheets = [
        [name, [[number, list(row), list(row.values())] for number, row, _ in lines], *unread]
        for name, lines, *unread in source.sheets
    ]
    text = json.dumps(vars(source) | {"sheets": sheets, "export": None}, ensure_ascii=False)
    return source.export or gzip.compress(text.encode(), compresslevel=1)


def unpack(stored: bytes) -> Source:
    """Return what `pack` stored. Format 3 stored any file as it came, and formats 4 and 5 a BG Stats file as JSON."""
    if not stored.startswith(_GZIP):
        return parse(stored)
    data = json.loads(gzip.decompress(stored))
    sheets = [
        Worksheet(name, [Line(row, dict(zip(at, cells, strict=True)), number) for row, at, cells in lines], *unread)
        for number, (name, lines, *unread) in enumerate(data["sheets"], 1)
    ]
    return Source(sheets, data["charset"], data["export"] and json.dumps(data["export"]).encode(), data["pasted"])
