"""Which known player a new entrant may be."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from scorekeeper.scoring.text import unaccented

STEM = 4
"""How many first letters a nickname shares with its name, as Bolek does with Bolesław."""


class Likeness(IntEnum):
    NICKNAME = auto()
    SHORTER = auto()
    """One has only some of the other's words, or their initials."""
    SAME_WORDS = auto()
    """They differ only in accents, punctuation or the order of their words."""


class Namesake(NamedTuple):
    likeness: Likeness
    name: str


def namesakes(new: Iterable[str], known: Iterable[str]) -> dict[str, Namesake]:
    """Return the known name that is most like each new one, where any is. Of equals, it takes one with few words."""
    by_stem: dict[str, list[tuple[str, list[str]]]] = {}
    for name in known:
        for word in (words := _words(name)):
            by_stem.setdefault(word[:STEM], []).append((name, words))
    found = {}
    for name in new:
        own = _words(name)
        near = (each for word in own if len(word) > 1 and word.isalpha() for each in by_stem.get(word[:STEM], ()))
        if alike := [Namesake(likeness, other) for other, words in near if (likeness := _likeness(own, words))]:
            found[name] = max(alike, key=lambda each: (each.likeness, -len(each.name.split())))
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", unaccented(name))


def _likeness(one: list[str], other: list[str]) -> Likeness | None:
    if sorted(one) == sorted(other):
        return Likeness.SAME_WORDS
    if [*filter(str.isdigit, one)] != [*filter(str.isdigit, other)]:
        return None
    if _is_short_for(one, other) or _is_short_for(other, one):
        return Likeness.SHORTER
    same_rest = one[1:] == other[1:] or not (one[1:] and other[1:])
    return Likeness.NICKNAME if same_rest and one[0][:STEM] == other[0][:STEM] else None


def _is_short_for(short: list[str], full: list[str]) -> bool:
    return all(word in full or word in (each[0] for each in full if each not in short) for word in short)
