"""An evening or a year, as its page, its picture and its text for a group chat show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.chronicle.style import Award
from scorekeeper.storage.reports.standings import Rivalry, Step

from ..common.i18n import _, ngettext
from ..common.people import Person
from . import figure_wording

MOST_ON_A_STEP = 3


class PodiumStep(NamedTuple):
    rank: int
    wins: int
    games: int
    names: list[str]

    @property
    def record(self) -> str:
        return ngettext("%(num)s win of %(games)s", "%(num)s wins of %(games)s", self.wins, games=self.games)

    @property
    def caption(self) -> str:
        """Return the words that stand under the number of wins."""
        return self.record.removeprefix(str(self.wins)).strip()


class Prize(NamedTuple):
    title: str
    names: list[str]
    figure: str


def podium(steps: Sequence[Step], everyone: Mapping[int, Person]) -> list[PodiumStep]:
    """Return the steps with their players' names. A crowded step names its first players, and counts the rest."""
    places = []
    for step in steps:
        names = [everyone[each].name for each in step.player_ids]
        if len(names) > MOST_ON_A_STEP:
            names[MOST_ON_A_STEP - 1 :] = [f"+{len(names) - MOST_ON_A_STEP + 1}"]
        places.append(PodiumStep(step.rank, step.wins, step.games, names))
    return places


def prizes(awards: Sequence[Award], closest: Sequence[Rivalry], everyone: Mapping[int, Person]) -> list[Prize]:
    found = [
        Prize(_(figure_wording.AWARDS[each.kind]), [everyone[each.player].name], figure_wording.award(each))
        for each in awards
    ]
    if len(closest) == 1 and closest[0].is_close:
        (pair,) = closest
        names = [everyone[pair.player_id].name, everyone[pair.other_id].name]
        found.append(
            Prize(_("Closest rivals"), names, _("wins: %(one)s to %(other)s", one=pair.wins, other=pair.losses))
        )
    return found


@dataclass(frozen=True)
class Summary:
    title: str
    games: int
    evenings: int
    podium: list[PodiumStep]
    prizes: list[Prize]

    @property
    def extent(self) -> str:
        games = ngettext("%(num)s game", "%(num)s games", self.games)
        evenings = ngettext("%(num)s evening", "%(num)s evenings", self.evenings)
        return f"{games} · {evenings}" if self.evenings > 1 else games

    @property
    def text(self) -> str:
        places = (f"{each.rank}. {', '.join(each.names)}: {each.record}" for each in self.podium)
        won = (f"{each.title}: {', '.join(each.names)} ({each.figure})" for each in self.prizes)
        return "\n".join([f"1000 · {self.title} · {self.extent}", *places, *won])
