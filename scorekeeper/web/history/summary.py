"""An evening or a year, as its page, its picture and its text for a group chat show it."""

import textwrap
from collections.abc import Mapping
from functools import cached_property
from math import inf
from typing import NamedTuple

from scorekeeper.chronicle.awards import awards
from scorekeeper.storage import evening_names, players
from scorekeeper.storage.models import Group, StoredGame
from scorekeeper.storage.reports import history, ratings, records, standings, statistics
from scorekeeper.storage.reports.history import Selection
from scorekeeper.storage.tournaments import tournaments
from scorekeeper.storage.tournaments.overview import Overview

from ..common import people
from ..common.i18n import _, ngettext, short_day_text, start_day
from ..common.people import Person
from ..tournaments.wording import leaders
from . import figure_wording, lead_wording, leaderboard, news
from .span import Span

LEAST_GAMES = {"evenings": 2, "years": 5}
"""How many games a player needs for an award that goes by a rate."""
MOST_ROWS, MOST_NAMED = 24, 200
"""Those who do not fit in the table are only named."""
LONGEST_QUOTE = 120


class SummaryRow(NamedTuple):
    person: Person
    wins: int
    games: int
    years: list[str]
    """The wins in each of the years that stand beside them."""


class Prize(NamedTuple):
    title: str
    names: str
    figure: str


class Summary:
    def __init__(self, group: Group, span: Span, everyone: Mapping[int, Person]) -> None:
        self._group, self.span, self._everyone = group, span, everyone
        self._selection = Selection(group.id, span.period)
        self._days = {each.game_id: start_day(each) for each in statistics.starts(self._selection)}
        self._names = evening_names.of_group(group)
        self.games = leaderboard.rated_games(group, self._selection)
        self.name = self._names.get(span.first, "") if span.is_evening else ""
        self.title = self.name or span.title

    @cached_property
    def tournaments(self) -> list[Overview]:
        """An evening's tournaments that have a result. Their standings say who won that evening."""
        played = tournaments.played_in(self._group, self.span.period) if self.span.is_evening else []
        found = tournaments.by_uids(self._group, {each.tournament for each in played}).values()
        return [each for each in map(Overview, found) if each.has_results]

    @property
    def most_wins(self) -> int | None:
        """The wins that put a player in front, unless a tournament decides that."""
        return None if self.tournaments or not self.rows else self.rows[0].wins or None

    @property
    def extent(self) -> str:
        count = len(set(self._days.values()))
        evenings = ngettext("%(num)s evening", "%(num)s evenings", count) if count > 1 else ""
        games = ngettext("%(num)s game", "%(num)s games", len(self.games))
        return " · ".join(filter(None, [self.name and self.span.name, games, evenings]))

    @cached_property
    def _years(self) -> dict[int, dict[int, int]]:
        """Return the wins in last year, if anyone played then. An evening has its own year's too."""
        year = self.span.first.year
        found = {each: news.wins_in_year(self._group, each) for each in ([year] * self.span.is_evening + [year - 1])}
        return {each: wins for each, wins in found.items() if wins}

    @property
    def headings(self) -> list[str]:
        return [_("Wins"), _("Games"), *(_("Wins in %(year)s", year=year) for year in self._years)]

    @cached_property
    def _everyones_rows(self) -> list[SummaryRow]:
        order, results = leaderboard.name_order(self._everyone), ratings.by_player(self.games)
        ranked = [each for _rank, each in standings.ranked([*map(standings.standing, results.values())], "wins", order)]
        unranked = set(statistics.at_the_table(self._group, self._selection.period)) - results.keys()
        counts = [(each.player_id, each.wins, each.games) for each in ranked]
        counts += [(player, 0, 0) for player in sorted(unranked, key=order.__getitem__)]
        ranks = {each.name: each.rank for each in self.tournaments[0].standings} if len(self.tournaments) == 1 else {}
        names = players.names_of([player for player, *_figures in counts]) if ranks else {}
        counts.sort(key=lambda each: ranks.get(names.get(each[0], ""), inf))
        new = {player for player, own in results.items() if own[0].games == 1}
        return [
            SummaryRow(
                self._everyone[player],
                wins,
                games,
                [str(year.get(player, _("new") if player in new else "–")) for year in self._years.values()],
            )
            for player, wins, games in counts
        ]

    @property
    def rows(self) -> list[SummaryRow]:
        return self._everyones_rows[:MOST_ROWS]

    @property
    def others(self) -> str:
        """Return a sentence with those who are not in the table, each with any wins."""
        rest = self._everyones_rows[MOST_ROWS:]
        names = [f"{row.person.name} ({row.wins})" if row.wins else row.person.name for row in rest[:MOST_NAMED]]
        names += [f"+{len(rest) - MOST_NAMED}"] * (len(rest) > MOST_NAMED)
        return _("Also playing: %(names)s", names=", ".join(names)) if names else ""

    @cached_property
    def prizes(self) -> list[Prize]:
        best = records.best(self._selection, ratings.runs(self.games))
        if len(self.games) == 1:  # A single game is the quickest and the widest win, which says nothing.
            best = {kind: feats for kind, feats in best.items() if kind not in ("shortest", "longest", "margin")}
        found = []
        for award in awards(best, statistics.sums(self._selection), LEAST_GAMES[self.span.kind]):
            day = "" if award.game is None or self.span.is_evening else short_day_text(self._days[award.game])
            figure = ", ".join(filter(None, [figure_wording.award(award), _("jointly") if award.equalled else "", day]))
            names = people.named(award.players, self._everyone)
            found.append(Prize(_(figure_wording.AWARDS[award.kind]), names, figure))
        return found

    @cached_property
    def story(self) -> list[str]:
        won = [f"{each.tournament.title} · {leaders(each)}" for each in self.tournaments]
        return won or lead_wording.sentences(self.games, self._days, self._everyone)

    @cached_property
    def quote(self) -> str:
        """Return the start of the latest note, and in a year the name or the date of its evening."""
        noted = history.find(self._group, 1, period=self._selection.period, conditions=[StoredGame.note != ""])
        if not noted:
            return ""
        day, words = start_day(noted[0].first), _("“%(words)s”", words=_shortened(noted[0].note))
        return words if self.span.is_evening else f"{words} · {self._names.get(day) or short_day_text(day)}"

    @property
    def text(self) -> str:
        wins = (
            f"{row.person.name}: "
            + ngettext("%(num)s win of %(games)s", "%(num)s wins of %(games)s", row.wins, games=row.games)
            for row in self.rows
        )
        won = (f"{each.title}: {each.names} ({each.figure})" for each in self.prizes)
        return "\n".join(filter(None, [f"1000 · {self.title} · {self.extent}", *wins, self.others, *won, *self.story]))


def _shortened(note: str) -> str:
    first, *rest = textwrap.wrap(note, LONGEST_QUOTE) or [""]
    return f"{first}…" if rest else first
