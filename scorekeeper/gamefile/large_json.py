"""Parses a JSON object whose lists may be huge, an entry at a time.

`json.loads` needs up to thirty times a file's size in memory, and stops every other thread while it works.
"""

import json
import re
from collections.abc import Callable, Iterator
from io import BytesIO, StringIO, TextIOWrapper
from typing import Any

from scorekeeper.scoring.refusal import N_, Refusal, quoted

LARGEST = 4_000_000
"""Characters in one entry of a list, and in all that is outside the lists. The longest game has half as many."""
MOST_ENTRIES = 150_000
"""In all the lists of a file that is imported."""
_TOO_LARGE = N_("This file holds far more than games of 1000 do. Split it, or export only those games.")
_SPACE = re.compile(r"[ \t\r\n]*")


def parse(data: bytes | str, keep: Callable[[str, Any, bytes], object], most: int | None) -> dict[str, Any]:
    """Return the object, or an empty one for other JSON. `keep` is given a list's key, an entry and the entry's text,
    and what it returns stands in the list. `most` limits the entries."""
    reader, found, entries, outside = _Reader(data), dict[str, Any](), 0, 0
    if not reader.takes("{"):
        reader.value()
        return found
    for _ in reader.until("}"):
        key, text = reader.value()
        if not isinstance(key, str) or not reader.takes(":"):
            raise reader.invalid()
        if key in found:
            raise Refusal("The key %(key)s appears twice.", key=quoted(key))
        if reader.takes("["):
            found[key] = []
            for _ in reader.until("]"):
                found[key].append(keep(key, *reader.value()))
                if most and (entries := entries + 1) > most:
                    raise Refusal(_TOO_LARGE)
        else:
            found[key], rest = reader.value()
            outside += len(rest)
        if (outside := outside + len(text)) > LARGEST or len(found) > 1000:
            raise Refusal(_TOO_LARGE)
    if not reader.takes(""):
        raise reader.invalid()
    return found


class _Reader:
    """A window on the text, which reaches at least `LARGEST` characters ahead, or else to the end."""

    def __init__(self, data: bytes | str) -> None:
        self._file = (
            StringIO(data.removeprefix("\ufeff"))
            if isinstance(data, str)
            else TextIOWrapper(BytesIO(data), json.detect_encoding(data), "surrogatepass", newline="")
        )
        self._text, self._at, self._ended = "", 0, False
        self._line, self._column = 1, 1
        """Where the window begins."""
        self._decoder = json.JSONDecoder()

    def _position(self, at: int) -> tuple[int, int]:
        breaks = self._text.count("\n", 0, at)
        return self._line + breaks, at - self._text.rfind("\n", 0, at) if breaks else self._column + at

    def _skip_space(self) -> None:
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._ended or len(self._text) - self._at >= LARGEST:
                return
            try:
                more = self._file.read(LARGEST // 8)
            except UnicodeError:
                raise Refusal("This file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
            self._line, self._column = self._position(self._at)
            self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more

    def invalid(self, at: int | None = None) -> Refusal:
        line, column = self._position(self._at if at is None else at)
        return Refusal("This file is not valid JSON: see line %(line)s, column %(column)s.", line=line, column=column)

    def takes(self, sign: str) -> bool:
        """Pass the sign, if it comes next. An empty one is the end of the text."""
        self._skip_space()
        found = self._text[self._at : self._at + 1] == sign
        self._at += found
        return found

    def until(self, closing: str) -> Iterator[None]:
        """Stop at each entry of a list or an object."""
        more = not self.takes(closing)
        while more:
            yield
            if not (more := self.takes(",")) and not self.takes(closing):
                raise self.invalid()

    def value(self) -> tuple[Any, bytes]:
        self._skip_space()
        start = self._at
        try:
            found, self._at = self._decoder.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            raise (Refusal(_TOO_LARGE) if error.pos - start > LARGEST / 2 else self.invalid(error.pos)) from None
        except RecursionError:
            raise Refusal("This file is nested far too deeply to be a game file.") from None
        except ValueError:
            raise Refusal("This file holds a number that is far too long.") from None
        return found, self._text[start : self._at].encode(errors="surrogatepass")
