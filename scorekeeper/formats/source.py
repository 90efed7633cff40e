"""A spreadsheet or a BG Stats file once it is parsed, and how it is stored while its preview waits."""

import gzip
import json
from dataclasses import dataclass, field
from typing import Any

from . import bgstats
from .cells import file_kinds, separated, workbook
from .cells.file_kinds import FileKind
from .cells.worksheets import Line, Worksheet

_GZIP = b"\x1f\x8b"


@dataclass
class Source:
    sheets: list[Worksheet] = field(default_factory=list)
    charset: str = ""
    """For text, the character set in which its cells were read."""
    export: dict[str, Any] | None = None
    """A BG Stats file's players, games and plays."""
    pasted: str = ""
    """The rows as they were pasted, so that they can be corrected."""


def parse(data: bytes) -> Source:
    """Parse any file but a game file. Raises `Refusal` for one that cannot be imported."""
    match file_kinds.kind_of(data):
        case FileKind.WORKBOOK:
            return Source(workbook.read(data))
        case FileKind.TEXT:
            sheet, charset = separated.read(data)
            return Source([sheet], charset)
        case _:
            return Source(export=bgstats.parse(data))


def pack(source: Source) -> bytes:
    """Return a source as it is stored: gzipped JSON, in which a line is its number, its columns and their cells."""
    sheets = [
        [name, [[number, list(row), list(row.values())] for number, row in lines], hidden]
        for name, lines, hidden in source.sheets
    ]
    return gzip.compress(json.dumps(vars(source) | {"sheets": sheets}).encode(), compresslevel=1)


def unpack(stored: bytes) -> Source:
    """Return what `pack` stored. Format 3 stored the file itself, which is never a gzip file."""
    if not stored.startswith(_GZIP):
        return parse(stored)
    data = json.loads(gzip.decompress(stored))
    sheets = [
        Worksheet(name, [Line(number, dict(zip(columns, row, strict=True))) for number, columns, row in lines], hidden)
        for name, lines, hidden in data.pop("sheets")
    ]
    return Source(sheets, **data)
