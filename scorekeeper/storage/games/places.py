"""A game's place in a tournament. It is written in the `uid` of its first part, so it survives an export and a join."""

import re
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased

from scorekeeper.gamefile.tournament_records import ID
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_

from ..db.connection import db
from ..models import ENDED, Player, Seat, StoredGame
from . import continuations

AT_ANOTHER_TABLE = N_(
    "%(name)s plays at table %(table)s in this series, and nobody scores at two. "
    "To swap two players, use the tournament's Seating."
)
_FIRST = aliased(StoredGame)


class Place(NamedTuple):
    """Series and tables count from 1."""

    tournament: str
    """Its `uid`."""
    series: int
    table: int
    aside: bool = False
    """The game was begun here, but is not the one that counts here."""

    @property
    def uid(self) -> str:
        """That of the game which counts here."""
        return f"tournament:{self.tournament}:{self.series}:{self.table}"

    def uid_aside(self, code: str) -> str:
        return f"{self.uid}:{code}"


def in_uid(uid: str) -> Place | None:
    found = re.fullmatch(f"tournament:({ID}):([1-9][0-9]?):([1-9][0-9]?)(:[0-9a-f]+)?", uid)
    return Place(found[1], int(found[2]), int(found[3]), bool(found[4])) if found else None


def tournament_in(uid: str) -> str | None:
    return place.tournament if (place := in_uid(uid)) else None


def is_aside(uid: str) -> bool:
    return bool((place := in_uid(uid)) and place.aside)


def of_game(stored: StoredGame) -> Place | None:
    first = continuations.parts(stored)[0] if stored.tournament and stored.continues else stored
    return in_uid(first.uid)


def _scoring(group_id: int, *conditions: ColumnElement[bool]) -> list[tuple[str, Place]]:
    """Return each name that has a result at a tournament's table, or is playing for one, with that place."""
    query = select(Player.name, _FIRST.uid).select_from(StoredGame).join(Seat, Seat.game_id == StoredGame.id)
    query = query.join(Seat.player).join(_FIRST, _FIRST.id == func.coalesce(StoredGame.first_id, StoredGame.id))
    query = query.where(StoredGame.group_id == group_id, StoredGame.listed_at.is_not(None), *conditions)
    rows = db.session.execute(query.where(~StoredGame.deleted, StoredGame.state != ENDED))
    return [(name, place) for name, uid in rows if (place := in_uid(uid)) and not place.aside]


def at_other_tables(group_id: int, place: Place) -> dict[str, int]:
    """Return the table of everyone who scores elsewhere in the place's series."""
    in_series = _FIRST.uid.startswith(place.uid.removesuffix(str(place.table)), autoescape=True)
    found = [] if place.aside else _scoring(group_id, StoredGame.tournament == place.tournament, in_series)
    return {name: other.table for name, other in found if other != place}


def series_of(player: Player) -> set[tuple[str, int]]:
    """Return each tournament and series in which the player scores."""
    found = _scoring(player.group_id, StoredGame.tournament.is_not(None), Player.id == player.id)
    return {(place.tournament, place.series) for _, place in found}


def scoring_in(stored: StoredGame) -> set[str]:
    """Return those whom a tournament's game gives a result, or will."""
    last = continuations.parts(stored)[-1] if stored.tournament else None
    return set(last.names) if last and not last.deleted and last.state != ENDED else set()


def check_one_table_each(stored: StoredGame, before: set[str]) -> None:
    """Refuse if anyone who was not `scoring_in` the game `before` a change scores at another table too."""
    if (new := scoring_in(stored) - before) and (place := of_game(stored)):
        for name, table in at_other_tables(stored.group_id, place).items():
            if name in new:
                raise Refusal(AT_ANOTHER_TABLE, name=name, table=table)
