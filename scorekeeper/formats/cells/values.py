"""Numbers and marks as people and spreadsheets write them."""

import re
import unicodedata
from functools import lru_cache

remembered = lru_cache(maxsize=4096)
"""For a function of one cell. A sheet is read several ways, and its cells repeat."""

_ABSENT = {"x", "х", "×", "n/a", "na", "nan", "null", "none", "\\n", "brak", "нет", "ні", "немає", "н/д"}
_DITTOS = {"〃", '"', "''", ",,", "„", "“", "”", "″", '-"-', "-//-", "-||-"}
_DITTOS |= {"ditto", "jw.", "j.w.", "то же", "те саме"}
_YES = {"1", "x", "х", "+", "*", "★", "✓", "y", "yes", "true", "w", "won", "win", "t", "tak", "prawda", "да", "так"}
_YES |= {"истина", "істина"}
_NO = {"0", "n", "no", "false", "l", "lost", "nie", "fałsz", "нет", "ні", "ложь", "хибність", "хиба", "брехня"}
_MINUS = str.maketrans(dict.fromkeys("−–—‒‐‑", "-"))
_THOUSANDS = re.compile(r"([1-9]|10)[ .,'’]([0-9]{3})(?:[.,]0+)?")
_PLAIN = re.compile(r"(0|[1-9][0-9]{0,8})(?:[.,]0+)?")


def tidy(cell: str) -> str:
    """Return the cell with plain spaces, digits and dashes, less any apostrophe or ="…" that marks it as text."""
    text = unicodedata.normalize("NFKC", cell).translate(_MINUS).strip("\u200b\u200e\u200f\ufeff '")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


@remembered
def absent(cell: str) -> bool:
    text = tidy(cell[:20]).casefold()
    return not text.strip("-:") or text in _ABSENT


def is_ditto(cell: str) -> bool:
    return cell.casefold() in _DITTOS


def is_word(cell: str) -> bool:
    """Return whether the cell is words with no digit, and no spreadsheet's error such as #REF!."""
    return bool(re.fullmatch(r"[^\W\d][^\d]*", cell))


def says_yes(cell: str) -> bool:
    return tidy(cell).casefold() in _YES


def is_yes_or_no(cell: str) -> bool:
    return says_yes(cell) or tidy(cell).casefold() in _NO


def whole(cell: str) -> int | None:
    """Return the cell's whole number, or None. 1.010 and 1,010 both mean 1010, and 007 is not a number."""
    text = tidy(cell)
    negative = text.startswith("-") or (text.startswith("(") and text.endswith(")"))
    digits = (text[1:-1] if negative and text[0] == "(" else text[1:] if text[:1] in "+-" else text).strip()
    found = _THOUSANDS.fullmatch(digits) or _PLAIN.fullmatch(digits)
    return int("".join(found.groups())) * (-1 if negative else 1) if found else None


@remembered
def number(cell: str) -> int | None:
    """As `whole`, and also in a spreadsheet's formats 85- and 1.000E+03. 1.01E+03 has lost a digit, and is none."""
    text = re.sub(r"^(\d.*)-$", r"-\1", tidy(cell))
    if parts := re.fullmatch(r"(-?[0-9])[.,]([0-9]+)[eE]\+?0?([0-9])", text):
        first, rest, power = parts[1], parts[2], int(parts[3])
        return int(first + rest[:power]) if len(rest) >= power and not rest[power:].strip("0") else None
    return whole(text)
