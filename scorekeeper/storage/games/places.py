"""A game's place in a tournament. It is written in the `uid` of its first part, so it survives an export and a join."""

import re
from typing import NamedTuple

from scorekeeper.gamefile.tournament_records import ID

from ..models import StoredGame
from . import continuations


class Place(NamedTuple):
    """Series and tables count from 1."""

    tournament: str
    """Its `uid`."""
    series: int
    table: int

    @property
    def uid(self) -> str:
        """That of the game which counts here. A game whose start was taken back has its own code after it."""
        return f"tournament:{self.tournament}:{self.series}:{self.table}"


def in_uid(uid: str) -> Place | None:
    found = re.fullmatch(f"tournament:({ID}):([1-9][0-9]?):([1-9][0-9]?)(:[0-9a-f]+)?", uid)
    return Place(found[1], int(found[2]), int(found[3])) if found else None


def tournament_in(uid: str) -> str | None:
    return place.tournament if (place := in_uid(uid)) else None


def of_game(stored: StoredGame) -> Place | None:
    first = continuations.parts(stored)[0] if stored.tournament and stored.continues else stored
    return in_uid(first.uid)
