"""A game's place in a tournament. It is written in the game's `uid`, so it survives an export and a join."""

import re
from typing import NamedTuple

from ...gamefile.tournaments import ID
from ..games import continuations
from ..games.games import TOURNAMENT_PREFIX
from ..models import StoredGame, StoredTournament


class Place(NamedTuple):
    """Series and tables count from 1."""

    tournament: str
    """Its `uid`."""
    series: int
    table: int

    @property
    def uid(self) -> str:
        return f"{TOURNAMENT_PREFIX}{self.tournament}:{self.series}:{self.table}"


def of_game(stored: StoredGame) -> Place | None:
    """A game that changed players has the place of its first part."""
    first = continuations.parts(stored)[0] if stored.continues else stored
    found = re.fullmatch(f"{TOURNAMENT_PREFIX}({ID}):([1-9][0-9]?):([1-9][0-9]?)", first.uid)
    return Place(found[1], int(found[2]), int(found[3])) if found else None


def drawn(stored: StoredTournament) -> dict[str, Place]:
    """Return every table of every series, by the `uid` of its game."""
    places = (
        Place(stored.uid, series, table)
        for series, tables in enumerate(stored.facts.draw, 1)
        for table in range(1, len(tables) + 1)
    )
    return {place.uid: place for place in places}
