"""Telling what a file is from its content, since phones and people rename files."""

import zipfile
from enum import Enum, auto
from io import BytesIO

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_
from scorekeeper.settings import MEGABYTE

MOST_UNPACKED_MB = 100
LARGEST_SHEET = 60 * MEGABYTE
"""A larger sheet of an xlsx file is never unpacked. Our own sheet of rounds may be one."""


class FileKind(Enum):
    GAME_FILE = auto()
    BG_STATS = auto()
    WORKBOOK = auto()
    TEXT = auto()


DAMAGED_WORKBOOK = N_("This workbook is damaged, or has a password. Save it again as xlsx, with none.")
_PICTURE = N_(
    "This is a picture, and its numbers cannot be read. Type them into a spreadsheet, or into the box for rows."
)
_ARCHIVE = N_("This is an archive. Unpack it, and choose the spreadsheet or the game file inside.")
_DOCUMENT = N_("This is a document, not a spreadsheet. Copy its table, and paste it into the box for rows.")
_BACKUP = N_(
    "This is a database, such as a backup. The command “scorekeeper restore” puts a backup back. "
    "To import games, choose an exported game file."
)
_OTHERS = {
    b"SQLite format 3\0": _BACKUP,
    **dict.fromkeys((b"%PDF-", b"{\\rtf"), _DOCUMENT),
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF", b"II*\0", b"MM\0*"), _PICTURE),
    **dict.fromkeys((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"BZh9", b"PK\x05\x06"), _ARCHIVE),
}


def kind_of(data: bytes) -> FileKind:
    for signature, message in _OTHERS.items():
        if data.startswith(signature):
            raise Refusal(message)
    if data[4:8] == b"ftyp":
        raise Refusal(_PICTURE)
    if data.startswith(b"PK\x03\x04"):
        _check_zip(data)
        return FileKind.WORKBOOK
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "WordDocument".encode("utf-16-le") in data:
            raise Refusal(_DOCUMENT)
        return FileKind.WORKBOOK
    start = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start.startswith(b"<"):
        raise Refusal("This is a web page or XML. Open it in a spreadsheet program, and save it as xlsx or CSV.")
    if start.startswith((b"{", b"[")):
        return FileKind.BG_STATS if _has_key(data, "plays") and not _has_key(data, "format") else FileKind.GAME_FILE
    return FileKind.TEXT


def is_game_file(data: bytes) -> bool:
    """Return whether this is our own game file. Raise `Refusal` for a file that cannot be imported at all."""
    return kind_of(data) is FileKind.GAME_FILE


def _has_key(data: bytes, key: str) -> bool:
    return any(f'"{key}"'.encode(encoding) in data for encoding in ("utf-8", "utf-16-le"))


def _check_zip(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            sizes = {each.filename: each.file_size for each in archive.infolist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal(DAMAGED_WORKBOOK) from None
    size = sum(each for name, each in sizes.items() if each <= LARGEST_SHEET or not name.startswith("xl/worksheets/"))
    if size > MOST_UNPACKED_MB * MEGABYTE:
        raise Refusal(
            "This file unpacks to more than %(most)s MB. Save only the sheet of results.", most=MOST_UNPACKED_MB
        )
    if "word/document.xml" in sizes or "ppt/presentation.xml" in sizes or b"opendocument.text" in data[:100]:
        raise Refusal(_DOCUMENT)
    if any(name.endswith(".iwa") for name in sizes):
        raise Refusal("This is a Numbers or Pages file. Export it to Excel or CSV, and choose that.")
    if "content.xml" not in sizes and not any(name.startswith("xl/") for name in sizes):
        raise Refusal(_ARCHIVE)
