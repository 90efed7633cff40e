"""A game's headline, and the rest of its line in a list. None of it needs the game's rounds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.chronicle.awards import Feat
from scorekeeper.chronicle.elo import finishes_of, in_finishing_order
from scorekeeper.chronicle.story import Verdict
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.sheet import highest
from scorekeeper.storage.db.types import Outcome
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.reports import records, statistics

from ..common import people
from ..common.i18n import _, ngettext
from ..common.people import Person
from ..play.sheet.sides import of_side
from ..play.sheet.wording import who_won
from ..services import until_results_change

_VERDICTS = {
    "stopped": N_("Stopped early: %(name)s wins by %(figure)s"),
    "comeback": N_("%(name)s wins from %(figure)s behind"),
    "last_barrel_round": N_("%(name)s wins at the last chance on the barrel"),
    "close": N_("%(name)s wins by just %(figure)s"),
    "barrel_race": N_("%(name)s wins, with %(other)s on the barrel too"),
    "led_throughout": N_("%(name)s leads from start to finish"),
    "quick": N_("%(name)s wins in just %(figure)s"),
    "flawless": N_("%(name)s wins with every bid made"),
    "led": N_("%(name)s leads from round %(figure)s to the win"),
    "margin": N_("%(name)s wins by %(figure)s"),
}

broken_records = until_results_change(records.broken_by)


class Finisher(NamedTuple):
    person: Person
    total: int | None
    won: bool


class ListedGame(NamedTuple):
    stored: StoredGame
    headline: str
    finishers: list[Finisher]
    broken: Mapping[str, Feat]


def headline(sides: Sequence[Person], outcome: Outcome, verdict: Verdict | None) -> str:
    """Return the verdict on a game that is over. Without one, say who won, or else who was ahead."""
    winners = [person.name for side, person in enumerate(sides) if side in outcome.winners]
    if verdict:
        kind, figure = verdict
        shown = ngettext("%(num)s round", "%(num)s rounds", figure) if kind == "quick" else figure
        other = sides[figure].name if kind == "barrel_race" else ""
        return of_side(outcome.seating, _VERDICTS[kind], name=winners[0], figure=shown, other=other)
    if winners:
        return who_won(outcome.seating, winners)
    first, *level = highest([total or 0 for total in outcome.totals[: len(sides)]])
    return _("Ended without a winner") if level else _("Stopped with no winner, %(name)s ahead", name=sides[first].name)


def finishers(sides: Sequence[Person], outcome: Outcome) -> list[Finisher]:
    """Return the sides in finishing order, the winner first."""
    found = [Finisher(person, outcome.totals[side], side in outcome.winners) for side, person in enumerate(sides)]
    finishes = finishes_of(outcome.winners, outcome.totals[: len(sides)], outcome.places)
    return [found[side] for side in in_finishing_order(finishes)]


def of_games(games: Sequence[StoredGame]) -> dict[StoredGame, ListedGame]:
    """Return the lines for some of one group's games."""
    ids = tuple(stored.id for stored in games)
    verdicts, broken = (statistics.verdicts(ids), broken_records(games[0].group, ids)) if games else ({}, {})
    lines = {}
    for stored in games:
        outcome = stored.outcome
        sides = people.sides(stored, outcome.seating)
        if stored.deleted:
            words = _("Deleted")
        elif stored.playing:
            words = _("Resume at round %(number)s", number=outcome.rounds + 1)
        else:
            words = headline(sides, outcome, verdicts.get(stored.id))
        lines[stored] = ListedGame(stored, words, finishers(sides, outcome), broken.get(stored.id, {}))
    return lines
