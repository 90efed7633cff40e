"""What the history has to say on the home page, and as a game starts. Each is a fact, with a link to its games."""

from collections.abc import Iterator, Mapping
from datetime import date, tzinfo
from itertools import islice
from typing import NamedTuple

from flask import url_for

from scorekeeper.scoring.text import name_key
from scorekeeper.storage import evening_names, players
from scorekeeper.storage.models import WON, Group, StoredGame
from scorekeeper.storage.reports import history, statistics, streaks
from scorekeeper.storage.reports.history import Period
from scorekeeper.storage.reports.streaks import Streak

from ..common import people
from ..common.i18n import _, day_text, ngettext, start_day, this_evening, zone
from ..services import until_results_change
from . import headlines
from .span import Span

MOST_STORIES = 2
MOST_IN_A_TALLY = 8
NOTABLE_RUN, LONG_WAIT = 3, 6


class Fact(NamedTuple):
    title: str
    detail: str
    url: str


@until_results_change
def _wins(group: Group, period: Period) -> dict[int, int]:
    return statistics.wins_in(group, [period])[0]


def wins_in_year(group: Group, year: int) -> dict[int, int]:
    """Return the wins of each player who finished a game in that year."""
    return _wins(group, Span.around("years", date(year, 1, 1)).period)


_wins_together = until_results_change(statistics.wins_together)


def _tally(wins: Mapping[int, int]) -> str:
    names = players.names_of(wins)
    ordered = sorted(wins, key=lambda player: (-wins[player], name_key(names[player])))
    shown = [f"{names[player]} {wins[player]}".replace(" ", "\u00a0") for player in ordered[:MOST_IN_A_TALLY]]
    return "\u00a0· ".join([*shown, *["…"] * (len(ordered) > MOST_IN_A_TALLY)])


def at_the_start(stored: StoredGame) -> Fact | None:
    """Return how a new game's players stand with each other, if they have finished a game together."""
    if not stored.playing or stored.game.rounds or stored.continues or stored.example or stored.tournament:
        return None
    seated = tuple(sorted(seat.player.id for seat in stored.seats))
    if not (wins := _wins_together(stored.group, seated)):
        return None
    return Fact(
        _("Wins with these players"), _tally(wins), url_for("history.index", together=".".join(map(str, seated)))
    )


def at_home(group: Group) -> tuple[list[Fact], list[Fact]]:
    """Return the tallies of tonight and of the latest year, and the things that are worth saying."""
    last, today = statistics.last_won(group), this_evening()
    if last is None:
        return [], []
    tonight, year = Span.around("evenings", today), Span.around("years", min(start_day(last.first), today))
    tallies = [
        (title, _wins(group, span.period), span.url()) for title, span in ((_("Tonight"), tonight), (year.name, year))
    ]
    stories = islice(_stories(group, last, today), MOST_STORIES)
    return [Fact(title, _tally(wins), url) for title, wins, url in tallies if wins], list(stories)


@until_results_change
def _streaks(group: Group, game_id: int) -> list[Streak]:
    """Return the streaks of a game's players, the longest first."""
    return sorted(streaks.ending_at([game_id]), key=lambda each: -each.length)


@until_results_change
def _on_this_day(group: Group, today: date, zone: tzinfo) -> int | None:
    found = statistics.on_this_day(group, today, zone)
    return found.id if found else None


def _stories(group: Group, last: StoredGame, today: date) -> Iterator[Fact]:
    """Yield this day in an earlier year, and then the longest run and wait among the last game's players."""
    if game_id := _on_this_day(group, today, zone()):
        yield _anniversary(history.by_ids([game_id])[0], today)
    for won, least in ((1, NOTABLE_RUN), (0, LONG_WAIT)):
        found = (each for each in _streaks(group, last.id) if each.won == won and each.length >= least)
        if streak := next(found, None):
            yield _streak(streak, next(seat.player.name for seat in last.seats if seat.player_id == streak.player_id))


def _anniversary(stored: StoredGame, today: date) -> Fact:
    day, sides = start_day(stored.first), people.sides(stored, stored.outcome.seating)
    words = headlines.headline(sides, stored.outcome, statistics.verdicts([stored.id]).get(stored.id))
    name = evening_names.of_group(stored.group, [day]).get(day) or stored.title
    years = today.year - day.year
    ago = _("A year ago today") if years == 1 else ngettext("%(num)s year ago today", "%(num)s years ago today", years)
    return Fact(ago, " · ".join(filter(None, [words, name])), Span.around("evenings", day).url())


def _streak(streak: Streak, name: str) -> Fact:
    since = start_day(history.by_ids([streak.before_id])[0].first) if streak.before_id else None
    url = url_for("history.index", player=streak.player_id, state=WON, **{"from": since})  # type: ignore[arg-type]
    if streak.won:
        title = ngettext("%(name)s: %(num)s win in a row", "%(name)s: %(num)s wins in a row", streak.length, name=name)
        return Fact(title, _("The last defeat was on %(date)s", date=day_text(since)) if since else _("Unbeaten"), url)
    title = ngettext(
        "%(name)s: %(num)s game without a win", "%(name)s: %(num)s games without a win", streak.length, name=name
    )
    detail = _("The last win was on %(date)s", date=day_text(since)) if since else _("The first win is still to come")
    return Fact(title, detail, url)
