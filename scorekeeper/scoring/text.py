"""Names, titles and notes: what is accepted, and when two names are one."""

import unicodedata

from .refusal import Refusal, quoted

MAX_NAME = 40
MAX_TITLE = 80
MAX_NOTE = 200
MAX_GAME_NOTE = 2000

# These reverse the text around them, so a name could rearrange the numbers beside it.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NONCHARACTERS = frozenset("\ufffe\uffff")


def clean_text(text: str, most: int) -> str:
    """Return the text with tidy spaces, or refuse it."""
    return _within(" ".join(_printable(text).split()), most)


def clean_note(text: str) -> str:
    """A game's note, which keeps its lines and its spacing."""
    return _within(_printable(text.replace("\r\n", "\n").replace("\r", "\n"), allowed="\n\t"), MAX_GAME_NOTE)


def _printable(text: str, allowed: str = "") -> str:
    text = unicodedata.normalize("NFC", text.strip(" \t\r\n"))
    for char in () if text.isprintable() else (each for each in text if each not in allowed):
        if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_CONTROLS or char in _NONCHARACTERS:
            shown, code = quoted(text), f"U+{ord(char):04X}"
            raise Refusal("%(value)s contains a control character (%(code)s). Remove it.", value=shown, code=code)
    return text


def _within(text: str, most: int) -> str:
    if len(text) > most:
        raise Refusal("The text is too long. The limit in characters is %(most)s.", most=most)
    return text


def clean_name(name: str) -> str:
    if 0 < len(name) <= MAX_NAME and name.isalpha() and unicodedata.is_normalized("NFC", name):
        return name  # Most names, and an import checks each several times.
    name = clean_text(name, MAX_NAME)
    if not name_key(name):
        raise Refusal("A player needs a name.")
    return name


def name_key(name: str) -> str:
    """Names with one key are one player: case, spacing and invisible characters do not matter."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    if not folded.isprintable():
        folded = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    return " ".join(folded.split())


def unaccented(text: str) -> str:
    """Return the text without case or accents: "Święta" becomes "swieta"."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ł", "l")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
