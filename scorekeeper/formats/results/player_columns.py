"""Finds the columns of numbers that do not behave as a player's do."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from itertools import islice, pairwise, starmap
from statistics import fmean

from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells.headings import Hint
from .columns import Column
from .layout import Rows

NO_PLAYER = N_("%(heading)s does not seem to be a player's totals.")
IS_IT_A_PLAYER = N_("%(heading)s does not look like a player's totals. Is it a player?")
_FIGURES: dict[str, Callable[[int, list[int]], bool]] = {
    # A sum by hand may be a little out. It is then still past a player who has won.
    N_("%(heading)s is the sum of the others."): lambda own, rest: (
        abs(own - sum(rest)) <= own / 10 * (own > max(rest) >= checks.TARGET)
    ),
    N_("%(heading)s is the highest of the others."): lambda own, rest: own == max(rest),
    N_("%(heading)s is the lowest of the others."): lambda own, rest: own == min(rest),
    N_("%(heading)s is the average of the others."): lambda own, rest: abs(own - fmean(rest)) < 1,
}
_MOST_COMPARED = 40


def figures(columns: Sequence[Column]) -> dict[int, str]:
    """Return how each column is worked out that mostly follows from the others, or from those on its left."""
    found: dict[int, str] = {}
    while rest := [each for each in columns[-_MOST_COMPARED:] if each.index not in found and each.holds_numbers]:
        tried = ((each, others) for at, each in enumerate(rest) for others in (rest[:at], rest[:at] + rest[at + 1 :]))
        (share, message), column = max((_figure_of(each, others), each.index) for each, others in tried)
        if share <= 0.6 or len(found) == 8:
            break
        found[column] = message
    return found


def _figure_of(column: Column, others: Sequence[Column]) -> tuple[float, str]:
    first = list(islice(column.numbers.items(), 50))
    for other in others:  # A running sum may start again, as on each year's sheet.
        carried = [(total - other.numbers.get(row, 0), last) for (_, last), (row, total) in pairwise([(0, 0), *first])]
        if all(more in (0, last) for more, last in carried) and any(more for more, _ in carried):
            return 1, N_("%(heading)s is a running sum of another column.")
    rows = [(own, [each.numbers[row] for each in others if row in each.numbers]) for row, own in first]
    full = [(own, rest) for own, rest in rows if len(rest) > 1]
    # One row may add up by chance, as 1000, 640 and 360 do. Not so if another player has won it.
    if len({own for own, _ in full}) < 2 and not any(own > max(rest) >= checks.TARGET for own, rest in full):
        return 0, ""
    return max((sum(starmap(holds, full)) / len(rows), message) for message, holds in _FIGURES.items())


def doubts(columns: Sequence[Column], named: Set[str], rows: Rows) -> dict[int, str]:
    """Return the reason or the question for each column that may be no player's. `named` are known to be players,
    and so is one that the games cannot do without."""
    found, wins = {}, [row for each in columns for row in each.wins]
    sole = {row for row, count in Counter(wins).items() if count == 1}
    odd = {each for each in columns if _is_odd(each, rows)}
    seated = Counter(row for each in columns if each not in odd for row in each.filled)
    for column in (each for each in columns if not each.wins & sole and name_key(each.heading) not in named):
        if column.hint not in (None, Hint.PLAYER):
            found[column.index] = IS_IT_A_PLAYER if column.holds_scored_totals and column not in odd else NO_PLAYER
        elif column in odd and 2 * sum(seated[row] > 1 for row in column.filled) > len(column.filled):
            found[column.index] = IS_IT_A_PLAYER
    return found


def _is_odd(column: Column, rows: Rows) -> bool:
    numbers = list(column.numbers.values())
    if len(numbers) > 1 == len(set(numbers)) and (column.wins or len(numbers) > 2):
        return True
    if rows is Rows.ROUNDS:  # Nobody scores a bid's worth in every round.
        return len(numbers) > 5 and (min(numbers) >= checks.SMALLEST_BID or not column.holds_scored_totals)
    # Stakes, minutes and bids stay low and never go below 0. A player's totals do that only for a game or two.
    ceiling = checks.SMALLEST_BID if len(numbers) < 3 else 200 if len(numbers) < 6 else checks.HIGHEST_BID
    return len(numbers) > 1 and (min(numbers) > checks.LARGEST or all(0 <= each <= ceiling for each in numbers))
