"""A table's card, whose key lets a phone score that table's games. And replacing a tournament's keys."""

import base64
import hmac
import re
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from .. import turns
from ..db.connection import db
from ..games.conflicts import Scorer
from ..models import Group, StoredGame, StoredTournament, new_key
from . import places, tournaments
from .overview import last_part, series_begun


class Card(NamedTuple):
    tournament: StoredTournament
    table: int

    @property
    def key(self) -> str:
        """The tournament's id, the table's number, and 128 bits that only the server can work out from them."""
        digest = hmac.digest(self.tournament.cards_secret.encode(), str(self.table).encode(), "sha256")
        return f"{self.tournament.id}-{self.table}-{base64.urlsafe_b64encode(digest[:16]).decode().rstrip('=')}"

    def games(self) -> dict[int, StoredGame]:
        """Return the table's game in each series that has one, by its last part."""
        series = {
            uid: place.series for uid, place in places.drawn(self.tournament).items() if place.table == self.table
        }
        query = select(StoredGame).filter_by(group_id=self.tournament.group_id).where(StoredGame.uid.in_(series))
        return {series[each.uid]: last_part(each) for each in db.session.scalars(query).all()}

    def opens(self, stored: StoredGame) -> bool:
        place = places.of_game(stored) if stored.group_id == self.tournament.group_id else None
        return place is not None and (place.tournament, place.table) == (self.tournament.uid, self.table)

    def scorer_of(self, stored: StoredGame) -> Scorer:
        """The card scores the current series. It may finish an earlier game, whose rounds waited for a network."""
        place = places.of_game(stored)
        current = place and not self.tournament.finished and place.series == series_begun(self.tournament)
        return Scorer.TABLE if stored.playing or current else Scorer.FORMER_TABLE


def by_key(key: str) -> Card | None:
    """Return the card with this key, unless its tournament is deleted."""
    found = re.match("([0-9]{1,9})-([0-9]{1,2})-", key)
    signer = tournaments.by_id(int(found[1])) if found else None
    if not (found and signer and hmac.compare_digest(Card(signer, int(found[2])).key.encode(), key.encode())):
        return None
    stored = tournaments.present(signer)
    return Card(stored, int(found[2])) if stored and not stored.deleted else None


def replace_keys(stored: StoredTournament, name: str, old: str) -> None:
    """Replace `hall_key` or `cards_secret`, unless someone else has replaced `old` first."""
    with turns.changing(stored):
        if getattr(stored, name) == old:
            renew_keys(stored.group, [name], StoredTournament.uid == stored.uid)


def renew_keys(group: Group, names: list[str], *conditions: ColumnElement[bool]) -> None:
    """Replace these keys in a group and in those that were joined to it. The caller commits."""
    query = select(StoredTournament).join(Group).where((Group.id == group.id) | (Group.joined_to == group.id))
    for stored in db.session.scalars(query.where(*conditions)):
        for name in names:
            setattr(stored, name, new_key())
