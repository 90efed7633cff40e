"""The awards of an evening or a year. Each goes to whoever leads in it, and nobody gets two."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .style import Sums, style

MOST = 6
FEATS = {
    "comeback": 100,
    "run": 2,
    "best_bid": 100,
    "shortest": 1,
    "margin": 100,
    "costliest_bid": 100,
    "best_round": 100,
    "longest": 1,
}
"""The records that have an award, and the least figure that wins it."""
RATES = ("bidding", "made", "marriages", "spare")
CLEAR_LEAD = 1.1
"""To win an award, a rate must exceed the runner-up's by more than this factor."""


class Feat(NamedTuple):
    """One player's figure in one game, or a pair's."""

    players: Sequence[int]
    figure: int
    game: int


class Award(NamedTuple):
    kind: str
    players: Sequence[int]
    figure: float
    game: int | None = None
    equalled: bool = False
    """Someone else has the same figure."""


def awards(records: Mapping[str, Sequence[Feat]], everyone: Mapping[int, Sums], least_games: int) -> list[Award]:
    """Return the awards. `records` has the best feats of each kind, the best first.

    A player who leads in several things gets the first of them. The others go to nobody, since a runner-up's award
    would not be true. A figure that was equalled comes last.
    """
    given: list[Award] = []
    for award in sorted([*_for_feats(records), *_for_rates(everyone, least_games)], key=lambda each: each.equalled):
        if all(each.kind != award.kind and set(award.players).isdisjoint(each.players) for each in given):
            given.append(award)
    return given[:MOST]


def _for_feats(records: Mapping[str, Sequence[Feat]]) -> Iterator[Award]:
    for kind, least in FEATS.items():
        best = [each for each in records.get(kind, ()) if each.figure == records[kind][0].figure >= least]
        for each in best:
            yield Award(kind, *each, equalled=any(set(other.players) != set(each.players) for other in best))


def _for_rates(everyone: Mapping[int, Sums], least_games: int) -> Iterator[Award]:
    """Compare rates only among the players with `least_games`."""
    styles = {player: style(sums) for player, sums in everyone.items() if sums["games"] >= least_games}
    for kind in RATES:
        ranked = sorted(((own[kind], player) for player, own in styles.items() if kind in own), reverse=True)
        if len(ranked) > 1 and ranked[0][0] > ranked[1][0] * CLEAR_LEAD:
            yield Award(kind, [ranked[0][1]], ranked[0][0])
