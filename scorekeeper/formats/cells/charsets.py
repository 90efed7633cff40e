"""Which character set a text is in. It is told by its words, which are mostly names."""

import re

import charset_normalizer

from .worksheets import Worksheet

CHARSETS = ("utf-8", "windows-1250", "windows-1251", "windows-1252", "windows-1257")
"""The character sets on offer. All encode separators and digits alike, so a new choice needs no second parse."""
UNKNOWN = "latin-1"
"""Stands for an unknown character set. It keeps each byte as it is, until the reader chooses one."""
_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")
_SPELLINGS = {
    "cp1250": r"(?:[a-ząęłóż]|[ńśź](?![aeiouy])|(?<![b-df-hj-np-tv-x])ć(?![^cdkmw])|rć)+",
    "cp1251": "[а-яёіїєґ]+",
}
"""A Polish word, and a Russian or Ukrainian one. Other sets have ñ and æ for ń and ć, among other letters."""
_WORD = r"[^\0-@\[-`{-\x7f\xa0„“”‘’«»–—…№•°€]+"
_ANY_MESS = 100.0
"""A threshold at which the library lists every reading. Its own ranking fails on a few short names."""


def of_text(data: bytes) -> str:
    """Return Unicode if it is valid, or the one character set that gives Polish, Russian or Ukrainian words."""
    found = charset_normalizer.from_bytes(data, threshold=_ANY_MESS, cp_isolation=[*_UNICODE, *_SPELLINGS])
    texts = {name: str(match) for match in found for name in match.could_be_from_charset}
    # Nearly any bytes are valid UTF-16, and seldom then have a separator.
    fitting = [name for name in _UNICODE if name in texts and "\0" not in texts[name].rstrip("\0")]
    fitting = [name for name in fitting if name == "utf_8" or re.search("[,;\t|\n]", texts[name])][:1]
    fitting = fitting or [name for name, spelling in _SPELLINGS.items() if _is_spelt(texts.get(name, ""), spelling)]
    return fitting[0].replace("cp", "windows-") if len(fitting) == 1 else UNKNOWN


def _is_spelt(text: str, spelling: str) -> bool:
    words = {word for word in re.findall(_WORD, text[:100_000].lower()) if not word.isascii()}
    return 3 * sum(bool(re.fullmatch(spelling, word)) for word in words) > 2 * len(words)


def choices(sheet: Worksheet) -> dict[str, str]:
    """Return a sheet's first doubtful cells as each character set reads them. Equal readings are listed once."""
    cells = dict.fromkeys(cell[:40] for line in sheet.lines for cell in line.cells.values() if not cell.isascii())
    read = {_recoded("\n".join(cells), UNKNOWN, name): name for name in reversed(CHARSETS[1:])}
    return {name: ", ".join(text.split("\n")[:4]) for text, name in sorted(read.items(), key=lambda each: each[1])}


def recoded(sheet: Worksheet, guessed: str, chosen: str) -> Worksheet:
    """Return the sheet as it reads in another character set."""
    rows = ((line, {at: _recoded(cell, guessed, chosen) for at, cell in line.cells.items()}) for line in sheet.lines)
    return sheet._replace(lines=[line._replace(cells=cells) for line, cells in rows])


def _recoded(cell: str, guessed: str, chosen: str) -> str:
    return cell.encode(guessed, "replace").decode(chosen, "replace")
