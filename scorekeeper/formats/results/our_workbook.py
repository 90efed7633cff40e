"""The sheet of results that our own workbook has, in any of the four languages. It has only one reading."""

from ..cells.headings import Hint, hint_of
from ..cells.worksheets import Line
from .layout import Layout, Role

_SEATS = [(Hint.PLAYER, Role.NAME), (Hint.SCORE, Role.SCORE)] * 4
_COLUMNS = [(Hint.GAME, Role.GAME), (Hint.DATE, Role.DATE), *_SEATS, (Hint.WINNER, Role.WINNER)]
_COLUMNS += [(Hint.NOTE, Role.NOTE)] * 2
_IN_PAIRS = len(_COLUMNS) + 4
"""Four columns of places, and then this one, follow. A workbook from format 5 or before has none of them."""


def layout_of(header: Line) -> Layout | None:
    if any(hint_of(header.at(column)) is not hint for column, (hint, _) in enumerate(_COLUMNS)):
        return None
    places = {column: Role.PLACE for column in range(len(_COLUMNS), _IN_PAIRS) if header.at(_IN_PAIRS)}
    return Layout({column: role for column, (_, role) in enumerate(_COLUMNS)} | places, ours=True)


def is_in_pairs(header: Line, line: Line) -> bool:
    return bool(line.at(_IN_PAIRS)) if header.at(_IN_PAIRS) else " + " in line.at(2) and " + " in line.at(4)
