"""How people play across games: their rates, and their runs of wins. docs/players.md defines each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Sums = Mapping[str, int]
"""A player's tallies put together, with their `games`, `known_totals`, `total`, and `best_bid`."""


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
