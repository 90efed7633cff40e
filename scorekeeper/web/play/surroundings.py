"""Where a game's page leads: to its scoreboard, to the next game, and from a tournament's table back to that."""

from dataclasses import dataclass

from flask import url_for

from scorekeeper.storage.games import places
from scorekeeper.storage.games.conflicts import why_closed
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.reports import evenings
from scorekeeper.storage.tournaments import tournaments
from scorekeeper.storage.tournaments.cards import Card

from ..common.i18n import _, say, zone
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
    id: str
    """The place's `uid`."""
    closed: str | None
    """Why this phone may change nothing."""
    others: dict[str, int]
    """For a member, the table of everyone who scores elsewhere in the series."""
    words: dict[str, str]
    """What the script says only at a tournament. They come with the game, so that a family is never sent them."""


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
    # A phone that has scanned a card is led to the table of the last one, and to no other.
    card = guests.current()
    by_card = guest or (card is not None and card.tournament is tournament)
    stays = not by_card or (card is not None and card.opens(stored))
    games = Card(tournament, place.table).games() if stays and not stored.playing else {}
    later = [games[series] for series in sorted(games) if series >= place.series and games[series].playing]
    closed = why_closed(guests.scorer_of(stored))
    table = AtTable(
        place=place_name(place),
        url=url_for("cards.show") if by_card else url_for("tournaments.show", code=tournament.code),
        onward=_("What comes next") if by_card else _("To the tournament"),
        id=place.uid,
        closed=say(closed) if closed else None,
        others={} if guest else places.at_other_tables(stored.group_id, place),
        words={
            "at_another_table": _(places.AT_ANOTHER_TABLE),
            "locked": _("This table's card no longer works. Scan the new one."),
            "taken_back": _("The organiser has taken this sheet back."),
            "hand_over": _("Send mine to the organiser"),
            "handed_over": _("This table's game could not take these rounds, so they were sent to the organiser."),
        },
    )
    hall = None if guest else url_for("hall.show", key=tournament.hall_key)
    return Surroundings(hall, later[-1] if later else None, table, guest)


def _scoreboard(stored: StoredGame) -> str:
    """Return the group's scoreboard. The example game is never on it, and has its watch page instead."""
    if stored.example:
        return url_for("watch.show", key=stored.watch_key)
    return url_for("board.show", key=stored.group.board_key)
