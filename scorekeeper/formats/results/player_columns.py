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
    N_("%(heading)s is the winner's lead."): lambda own, rest: abs(own) == max(rest) - sorted(rest)[-2] < checks.TARGET,
}
_MOST_COMPARED = 40


def figures(columns: Sequence[Column]) -> dict[int, str]:
    """Return how each column is worked out that mostly follows from the others, or from those on its left."""
    found: dict[int, str] = {}
    while rest := [each for each in columns[-_MOST_COMPARED:] if each.index not in found and each.holds_numbers]:
        ends = [(at, each) for at, each in enumerate(rest) if at < 2 or at >= len(rest) - 6]
        tried = ((each, others) for at, each in ends for others in (rest[:at], rest[:at] + rest[at + 1 :]))
        (share, message), column = max(((_figure_of(c, o), c.index) for c, o in tried), key=lambda t: (t[0][0], t[1]))
        if share <= 0.6 or len(found) == 6:
            break
        found[column] = message
    return found


def _figure_of(column: Column, others: Sequence[Column]) -> tuple[float, str]:
    first = list(islice(column.numbers.items(), 30))
    for other in others:  # A running sum may start again, as on each year's sheet.
        carried = [(total - other.numbers.get(row, 0), last) for (_, last), (row, total) in pairwise([(0, 0), *first])]
        if all(more in (0, last) for more, last in carried) and any(more for more, _ in carried):
            return 1, N_("%(heading)s is a running sum of another column.")
    rows = [(own, [each.numbers[row] for each in others if row in each.numbers]) for row, own in first]
    full = [(own, rest) for own, rest in rows if len(rest) > 1]
    share, message = max((sum(starmap(holds, full)) / len(rows), message) for message, holds in _FIGURES.items())
    # A few rows may add up by chance, as 1000, 640 and 360 do. Not so if another player has won them.
    wins = [max(rest) >= checks.TARGET for own, rest in full if own > max(rest) and own >= checks.TARGET]
    by_chance = len({own for own, _ in full}) < 2 and not any(wins)
    return (0, "") if by_chance or (2 * sum(wins) < len(wins) and (len(rows) < 3 or share < 0.9)) else (share, message)


def doubts(columns: Sequence[Column], named: Set[str], rows: Rows) -> dict[int, str]:
    """Return the reason or the question for each column that may be no player's. `named` are known to be players,
    and so is one that the games cannot do without."""
    found, wins = {}, [row for each in columns for row in each.wins]
    sole = {row for row, count in Counter(wins).items() if count == 1}
    rounded = any(each.holds_scored_totals for each in columns)
    unsure = [each for each in columns if not each.wins & sole and name_key(each.heading) not in named]
    odd = {each for each in unsure if _is_odd(each, rows, rounded)}
    seated = Counter(row for each in columns if each not in odd for row in each.filled)
    for column in unsure:
        if column.hint not in (None, Hint.PLAYER):
            like_the_others = column not in odd and (column.is_rounded or not rounded)
            found[column.index] = IS_IT_A_PLAYER if like_the_others else NO_PLAYER
        elif column in odd and 2 * sum(seated[row] > 1 for row in column.filled) > len(column.filled):
            found[column.index] = IS_IT_A_PLAYER
    return found


def _is_odd(column: Column, rows: Rows, rounded: bool) -> bool:
    """Stakes, minutes and bids repeat, stay low or are not `rounded`. A player's totals do so only briefly."""
    numbers = list(column.numbers.values())
    if len(numbers) < 2:
        return False
    bids = all(checks.SMALLEST_BID <= each <= checks.HIGHEST_BID for each in numbers)
    odd = min(numbers) > checks.LARGEST or (rounded and 2 * sum(each % 5 > 0 for each in numbers) > len(numbers))
    if rows is not Rows.GAMES:
        return odd or (len(numbers) > 2 and len(set(numbers)) == 1) or (len(numbers) > 5 and bids)
    ceiling = checks.SMALLEST_BID if len(numbers) < 3 else 200 if len(numbers) < 6 else checks.HIGHEST_BID
    kinds = len(set(numbers))
    repeats = kinds * (2 if column.wins else 3) <= len(numbers) and (kinds == 1 or not any(n % 50 for n in numbers))
    return odd or repeats or (len(numbers) > 2 and bids) or all(0 <= each <= ceiling for each in numbers)
