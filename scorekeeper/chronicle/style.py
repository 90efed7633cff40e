"""How people play across games, as rates, and who leads in what. docs/players.md defines each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Sums = Mapping[str, int]
"""A player's tallies put together, with their `games`, `known_totals`, `total`, and largest `comeback`."""


class Rate(NamedTuple):
    part: str
    whole: str
    least: int
    """The smallest `whole` for which the rate is shown."""


RATES = {
    "bidding": Rate("bids", "rounds_played", 20),
    "mean_bid": Rate("bid_points", "bids", 10),
    "made": Rate("bids_made", "bids", 10),
    "spare": Rate("spare", "card_bids_made", 5),
    "marriages": Rate("card_marriages", "card_rounds", 20),
    "zeros": Rate("zeros", "zero_rounds", 20),
    "mean_total": Rate("total", "known_totals", 3),
}
AWARDS = {"bidding": 0.01, "spare": 1, "marriages": 0.01, "comeback": 100, "best_round": 100, "run": 2}
"""The figures that have an award, and the least that can win it."""
CLEAR_LEAD = 1.1
"""To win an award, a rate must exceed the runner-up's by more than this factor."""


def style(sums: Sums) -> dict[str, float]:
    return {name: sums[part] / sums[whole] for name, (part, whole, least) in RATES.items() if sums[whole] >= least}


def group_style(everyone: Iterable[Sums]) -> dict[str, float]:
    """Return the style of all the players' rounds taken together."""
    together: Counter[str] = Counter()
    for sums in everyone:
        together.update(sums)
    return style(together)


class Run(NamedTuple):
    """Wins in a row, among the games that a player finished."""

    player: int
    length: int
    game: int
    """The run's last game."""


def growing_runs(results: Iterable[tuple[int, int, int]]) -> Iterator[Run]:
    """Yield the run that each win makes. `results` are (game, player, won), the oldest first."""
    lengths: dict[int, int] = {}
    for game, player, won in results:
        lengths[player] = lengths.get(player, 0) + 1 if won else 0
        if won:
            yield Run(player, lengths[player], game)


def longest_runs(results: Iterable[tuple[int, int, int]]) -> list[Run]:
    """Return every run at its full length, the longest first. Of two equal runs, the earlier comes first."""
    runs: dict[Run, None] = {}
    latest: dict[int, Run] = {}
    for run in growing_runs(results):
        if run.length > 1:
            del runs[latest[run.player]]
        runs[run], latest[run.player] = None, run
    return sorted(runs, key=lambda run: -run.length)


class Award(NamedTuple):
    kind: str
    player: int
    figure: float


def awards(everyone: Mapping[int, Sums], runs: Iterable[Run], least_games: int) -> list[Award]:
    """Give each award to its clear leader, if that player has `least_games`.

    A rate is compared only among players with that many games. A single feat must beat everyone's.
    """
    regulars = {player for player, sums in everyone.items() if sums["games"] >= least_games}
    figures: dict[int, dict[str, float]] = {
        player: {"comeback": sums["comeback"], "best_round": sums["best_round"], "run": 0}
        | (style(sums) if player in regulars else {})
        for player, sums in everyone.items()
    }
    for player, length, _game in runs:
        if player in figures:
            figures[player]["run"] = max(figures[player]["run"], length)
    found = []
    for kind, least in AWARDS.items():
        ranked = sorted(((own[kind], player) for player, own in figures.items() if kind in own), reverse=True)
        if len(ranked) > 1:
            (best, leader), (second, _other) = ranked[:2]
            if leader in regulars and best >= least and best > second * (CLEAR_LEAD if kind in RATES else 1):
                found.append(Award(kind, leader, best))
    return found
