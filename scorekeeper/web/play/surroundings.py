"""Where a game's page leads: to its scoreboard, to the next game, and from a tournament's table back to that."""

from dataclasses import dataclass

from flask import url_for

from scorekeeper.storage.games import places
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.reports import evenings
from scorekeeper.storage.tournaments import tournaments
from scorekeeper.storage.tournaments.cards import Card

from ..common.i18n import _, zone
from ..guards import guests
from ..history import news
from ..tournaments.wording import place_name


@dataclass(frozen=True)
class AtTable:
    place: str
    """The series and the table, in words."""
    url: str
    onward: str
    """What leads to `url` once the game is over."""


@dataclass(frozen=True)
class Surroundings:
    scoreboard: str | None
    following: StoredGame | None
    table: AtTable | None
    guest: bool
    """The phone has only a table's card."""
    rivalry: news.Fact | None = None
    """How the players of a game that has just begun stand with each other."""


def of_game(stored: StoredGame) -> Surroundings:
    place, guest = places.of_game(stored), guests.is_guest(stored)
    tournament = place and tournaments.by_uid(stored.group_id, place.tournament)
    if not place or not tournament or tournament.deleted:
        following = None if stored.playing or guest else evenings.following(stored, zone())
        return Surroundings(
            None if guest else _scoreboard(stored), following, None, guest, None if guest else news.at_the_start(stored)
        )
    card = guests.held_for(stored)
    games = {} if stored.playing else Card(tournament, place.table).games()
    later = [games[series] for series in sorted(games) if series >= place.series and games[series].playing]
    if card:
        table = AtTable(place_name(place), url_for("cards.show", key=card.key), _("What comes next"))
    else:
        table = AtTable(place_name(place), url_for("tournaments.show", code=tournament.code), _("To the tournament"))
    hall = None if guest else url_for("hall.show", key=tournament.hall_key)
    return Surroundings(hall, later[-1] if later else None, table, guest)


def _scoreboard(stored: StoredGame) -> str:
    """Return the group's scoreboard. The example game is never on it, and has its watch page instead."""
    if stored.example:
        return url_for("watch.show", key=stored.watch_key)
    return url_for("board.show", key=stored.group.board_key)
