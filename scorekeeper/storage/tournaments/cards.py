"""A table's card, whose key lets a phone score that table's games."""

import base64
import hmac
import re
from typing import NamedTuple

from ..games import places
from ..games.conflicts import Scorer
from ..games.places import Place
from ..models import StoredGame, StoredTournament
from . import tournaments
from .overview import last_parts, stamp_of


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
        begun = range(1, self.tournament.begun + 1)
        series = {Place(self.tournament.uid, each, self.table).uid: each for each in begun}
        return {series[uid]: game for uid, game in last_parts(self.tournament, StoredGame.uid.in_(series)).items()}

    @property
    def stamp(self) -> str:
        return stamp_of(self.tournament, (each.stamp for each in self.games().values()))

    def opens(self, stored: StoredGame) -> bool:
        place = places.of_game(stored) if stored.group_id == self.tournament.group_id else None
        return place is not None and (place.tournament, place.table) == (self.tournament.uid, self.table)

    def scorer_of(self, stored: StoredGame) -> Scorer:
        """The card scores the current series. It may finish an earlier game, whose rounds waited for a network."""
        place, game = places.of_game(stored), stored.game
        current = place and place.series == self.tournament.begun and not self.tournament.finished
        is_open = stored.playing or (current and not game.ended and not game.highest_wins)
        return Scorer.TABLE if is_open else Scorer.READER


def by_key(key: str) -> Card | None:
    """Return the card with this key, unless its tournament is deleted."""
    found = re.match("([0-9]{1,9})-([0-9]{1,2})-", key)
    signer = tournaments.by_id(int(found[1])) if found else None
    if not (found and signer and hmac.compare_digest(Card(signer, int(found[2])).key.encode(), key.encode())):
        return None
    stored = tournaments.present(signer)
    return Card(stored, int(found[2])) if stored and not stored.deleted else None
