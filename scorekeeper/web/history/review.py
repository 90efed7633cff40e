"""A game as people look back on it: its verdict and its moments, in the reader's language."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, assert_never

from scorekeeper.chronicle import story
from scorekeeper.chronicle.game_figures import tally
from scorekeeper.chronicle.story import Highlight
from scorekeeper.chronicle.whole_game import Stage
from scorekeeper.scoring import Game, Played
from scorekeeper.scoring.points import points_taken
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import contract, side_marriages
from scorekeeper.storage.games import continuations, derived
from scorekeeper.storage.models import StoredGame

from ..common import people
from ..common.i18n import _, day_text, ngettext, start_day
from ..common.people import Person
from ..play.sheet import rows, wording
from ..play.sheet.reasons import number
from ..play.sheet.sides import of_side
from . import headlines
from .chart import Chart


class Told(NamedTuple):
    """A highlight in words, with the part and the entry that it links to."""

    title: str
    detail: str
    part: StoredGame
    entry: str | None


def stage_name(stage: Stage) -> str:
    return rows.name(stage.row) if stage.row else _("The change of players") if stage.part else _("Start")


class Review:
    """The whole game that `stored` is a part of. A picture has its own way to `spell` the players."""

    def __init__(self, stored: StoredGame, spell: Callable[[Mapping[int, Person]], dict[int, Person]] = dict) -> None:
        self.parts = continuations.readable_parts(stored)
        self.first, self.last = self.parts[0], self.parts[-1]
        self.game = continuations.whole_game(self.parts)
        self.sheet, self.note = self.game.sheet, continuations.note_of(self.parts)
        self.people = spell(people.of_parts(self.parts))
        self.seated = [self.people[player] for player in self.game.finishers]
        self._sides = [people.side(partners) for partners in self.sheet.game.seating.by_side(self.seated)]
        self._outcome = derived.outcome_of(self.sheet)
        self.finishers = headlines.finishers(self._sides, self._outcome)

    @property
    def has_entries(self) -> bool:
        return any(part.sheet.rows for part in self.game.parts)

    @cached_property
    def tallies(self) -> list[dict[str, int]]:
        return [tally(self.game, player) for player in self.game.finishers]

    @cached_property
    def highlights(self) -> list[Highlight]:
        return story.highlights(self.game)

    def chart(self, marked: bool = True) -> Chart:
        return Chart(self.game, self.people, self.highlights if marked else ())

    @cached_property
    def verdict(self) -> str:
        if not self.sheet.is_over:
            return _("Not finished yet")
        return headlines.headline(self._sides, self._outcome, story.verdict(self.game))

    @property
    def heading(self) -> str:
        rounds = ngettext("%(num)s round", "%(num)s rounds", self.sheet.rounds_counted)
        words = ["1000", self.last.title, day_text(start_day(self.first)), "" if self.last.is_result else rounds]
        return " · ".join(filter(None, words))

    @property
    def text(self) -> str:
        """Return the result as text for a group chat."""
        totals = (f"{each.person.name}: {number(each.total)}" for each in self.finishers)
        return "\n".join([self.heading, self.verdict, *totals])

    @property
    def moments(self) -> list[Told]:
        return [self._told(each) for each in self.highlights]

    def _side_name(self, stage: Stage, player: int) -> str:
        return people.named(stage.side_of(player), self.people)

    def _bidder(self, stage: Stage) -> str:
        round = stage.row and contract(stage.row.round)
        names = [self.people[player].name for player in self.game.parts[stage.part].players]
        return wording.bidder_name(round, names) if round else ""

    def _told(self, highlight: Highlight) -> Told:
        stage, player = highlight.stage, highlight.player
        name = self._side_name(stage, player) if highlight.kind == "deficit" else self._bidder(stage)
        detail = self._gap(highlight) if highlight.kind == "deficit" else self._what_happened(highlight)
        title = _title(highlight, name, self.game.parts[stage.part].sheet.game)
        return Told(
            title, f"{stage_name(stage)} · {detail}", self.parts[stage.part], stage.row.round.id if stage.row else None
        )

    def _gap(self, highlight: Highlight) -> str:
        standing = highlight.stage.standing
        leader = max(sorted(highlight.stage.lasting), key=lambda player: standing[player].total)
        return ", ".join(
            f"{self._side_name(highlight.stage, each)} {number(standing[each].total)}"
            for each in (leader, highlight.player)
        )

    def _what_happened(self, highlight: Highlight) -> str:
        stage, (sheet, players, _carried) = highlight.stage, self.game.parts[highlight.stage.part]
        round = stage.row and contract(stage.row.round)
        if highlight.kind == "fall" or not (round and players[round.bidder] in stage.side_of(highlight.player)):
            change = highlight.points * (-1 if highlight.kind == "fall" else 1)
            total = stage.standing[highlight.player].total
            return f"{self._side_name(stage, highlight.player)} {number(total - change)} → {number(total)}"
        name = self._bidder(stage)
        if highlight.kind != "win" and isinstance(round, Played):
            points = points_taken(round, round.bidder, sheet.game.rules)
            return _("%(name)s bids %(bid)s and takes %(points)s", name=name, bid=round.bid, points=points)
        if highlight.kind != "win":
            return _("%(name)s fails %(bid)s", name=name, bid=round.bid)
        made = _("%(name)s makes %(bid)s", name=name, bid=round.bid)
        return "\u00a0".join([made, *map(wording.symbol, side_marriages(round, round.bidder))])


def _title(highlight: Highlight, name: str, game: Game) -> str:
    points, short = highlight.points, highlight.short
    match highlight.kind:
        case "deficit":
            return of_side(game, N_("%(name)s is %(points)s behind"), name=name, points=points)
        case "near_win" if short is not None:
            return ngettext(
                "%(name)s is %(num)s point from winning", "%(name)s is %(num)s points from winning", short, name=name
            )
        case "near_win":
            return _("%(name)s is one bid from winning", name=name)
        case "failed_bid" if short is not None:
            return ngettext(
                "%(num)s point short, and it costs %(cost)s",
                "%(num)s points short, and it costs %(cost)s",
                short,
                cost=points,
            )
        case "failed_bid":
            return _("A failed bid costs %(cost)s", cost=points)
        case "fall":
            return _("A fall from the barrel")
        case "win":
            return _("The win")
        case _:
            assert_never(highlight.kind)
