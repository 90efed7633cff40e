"""What the result screen shows of a game, beside its sheet."""

from datetime import timedelta

from babel.lists import format_list

from scorekeeper.storage.models import StoredGame, moment

from ..common.i18n import _, language, ngettext, start_day, this_evening
from ..exports import bg_stats_link
from ..play.sheet import wording
from . import headlines, news
from .result_forms import DetailsForm
from .review import Review

LONGEST_PLAY = 12 * 3600
"""Seconds beyond which the time from a game's start is taken for a break, and not for play."""


class ResultScreen:
    """A guest, who has only a table's card, is told nothing of the group's other games."""

    def __init__(self, stored: StoredGame, guest: bool) -> None:
        self.review = review = Review(stored)
        self.is_past = not guest and start_day(review.first) != this_evening()
        self.tally = [] if guest or stored.example else _tally(review)
        self.broken = None if guest else headlines.broken_records(stored.group, (stored.id,)).get(stored.id)
        self.details = None if guest or stored.is_result else DetailsForm(stored, formdata=None)
        self.places = wording.places_line(review.sheet) if review.sheet.game.places else ""
        self.bg_stats = _bg_stats_link(review) if review.sheet.winners else None


def _tally(review: Review) -> list[str]:
    """Return each side's wins in the game's year. Partners each have their own."""
    year = start_day(review.first).year
    wins = news.wins_in_year(review.last.group, year)
    return [
        _("Wins in %(year)s", year=year)
        + ": "
        + format_list([str(wins.get(player, 0)) for player in side], locale=language())
        if side[1:]
        else ngettext("%(num)s win in %(year)s", "%(num)s wins in %(year)s", wins.get(side[0], 0), year=year)
        for side in review.game.parts[-1].sides
    ]


def _bg_stats_link(review: Review) -> str:
    began, ended = review.first.started_at, _end_of(review.last)
    lasted = timedelta(seconds=ended - began if 0 < ended - began < LONGEST_PLAY else 0)
    note = "\n".join(filter(None, [review.last.title, review.note]))
    return bg_stats_link.link(review.sheet, review.last.uid, moment(ended), lasted, note)


def _end_of(stored: StoredGame) -> int:
    """Return the time of a game's last round. A file has none, so there its last change will do, if it came soon."""
    from_a_file = not (stored.revision or stored.day_only or stored.is_result)
    soon = 0 < stored.changed_at - stored.started_at < LONGEST_PLAY
    return stored.changed_at if from_a_file and soon else stored.played_at
