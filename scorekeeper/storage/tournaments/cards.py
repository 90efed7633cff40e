"""A table's card, whose key lets a phone score that table's games."""

import base64
import hmac
import re
from typing import NamedTuple

from scorekeeper.scoring import Refusal

from .. import replaced_keys, turns
from ..db.connection import db
from ..games import places
from ..games.conflicts import Scorer
from ..games.places import Place
from ..models import StoredGame, StoredTournament, new_stamp, now
from . import tournaments
from .overview import Overview, last_parts, stamp_of

MOST_STRAYS = 24
"""How many of one table's strays may wait before its card can send no more."""
LATE_SECONDS = 7 * 24 * 3600


class Card(NamedTuple):
    tournament: StoredTournament
    table: int

    @property
    def key(self) -> str:
        return _key(self.tournament, self.table, self.tournament.cards_secret)

    def games(self) -> dict[int, StoredGame]:
        """Return the table's game in each series that has one, by its last part."""
        begun = range(1, self.tournament.begun + 1)
        series = {Place(self.tournament.uid, each, self.table).uid: each for each in begun}
        return {series[uid]: game for uid, game in last_parts(self.tournament, StoredGame.uid.in_(series)).items()}

    @property
    def stamp(self) -> str:
        return stamp_of(self.tournament, [self.key, *(each.stamp for each in self.games().values())])

    def is_for(self, place: Place | None) -> bool:
        return place is not None and (place.tournament, place.table) == (self.tournament.uid, self.table)

    def opens(self, stored: StoredGame) -> bool:
        return stored.group_id == self.tournament.group_id and self.is_for(places.of_game(stored))

    def scorer_of(self, stored: StoredGame) -> Scorer:
        """The card scores the current series and its strays. It may finish an earlier game that was left open."""
        place, game = places.of_game(stored), stored.game
        current = place and (place.aside or (place.series == self.tournament.begun and not self.tournament.finished))
        is_open = stored.playing or (current and not (game.ended or game.highest_wins or game.is_result))
        return Scorer.TABLE if is_open and not self._expired else Scorer.READER

    @property
    def _expired(self) -> bool:
        """Cards are left lying on tables, so they take late rounds only for a while after the finish."""
        return self.tournament.finished and self.tournament.changed_at < now() - LATE_SECONDS

    def check_room_for_a_stray(self) -> None:
        if self._expired:
            raise Refusal("A table's card is for its rounds. Only the organiser can do this.")
        if sum(each.number == self.table for each in Overview(self.tournament).strays) >= MOST_STRAYS:
            raise Refusal("The organiser has yet to look at what this table has sent. Try again after that.")

    def renew_stamps(self) -> None:
        """Have the open pages of the table's games fetch them again."""
        with turns.changing(self.tournament):
            for game in self.games().values():
                game.stamp = new_stamp()


def _key(tournament: StoredTournament, table: int, secret: str) -> str:
    """Return the tournament's id, the table's number, and 128 bits that only the server can work out from them."""
    digest = hmac.digest(secret.encode(), str(table).encode(), "sha256")
    return f"{tournament.id}-{table}-{base64.urlsafe_b64encode(digest[:16]).decode().rstrip('=')}"


def _named_in(key: str) -> Card | None:
    found = re.match("([0-9]{1,9})-([0-9]{1,2})-", key)
    signer = db.session.get(StoredTournament, int(found[1])) if found else None  # A join may have left it behind.
    return Card(signer, int(found[2])) if found and signer else None


def by_key(key: str) -> Card | None:
    """Return the card with this key, unless its tournament is deleted."""
    card = _named_in(key)
    if not (card and hmac.compare_digest(card.key.encode(), key.encode())):
        return None
    stored = tournaments.present(card.tournament)
    return Card(stored, card.table) if stored and not stored.deleted else None


def was_replaced(key: str) -> bool:
    """Return whether this was a card's key, before its tournament's cards were replaced."""
    card = _named_in(key)
    return card is not None and any(
        hmac.compare_digest(_key(*card, secret).encode(), key.encode())
        for secret in replaced_keys.before(card.tournament.cards_secret)
    )
