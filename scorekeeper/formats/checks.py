"""What a game of 1000 looks like. It tells a sheet's readings apart, and finds what is doubtful about a result."""

import re
from collections.abc import Iterator, Sequence, Set
from datetime import UTC, datetime, timedelta

from scorekeeper.gamefile import Record
from scorekeeper.scoring.refusal import N_, Text
from scorekeeper.scoring.text import name_key

from .reading import Doubt, Found, Side

TARGET = 1000
LARGEST = 1500
"""A last round can add little more than 400 to a total below the target."""
SMALLEST_BID = 100
"""A game in which nobody is this far from 0 has not had one round."""
HIGHEST_BID = 420
FEWEST_ROUNDS = 3

TOO_LARGE = N_("Totals such as %(total)s are too large for a game.")
TOO_SMALL = N_("Totals such as %(total)s are too small for a game.")
OUR_GAME = re.compile(r"1000\b|(one )?thousand|tysi[aą]c|тысяча|тисяча")


def is_our_game(title: str) -> bool:
    return bool(OUR_GAME.match(name_key(title)))


def are_titles(written: Set[str]) -> bool:
    """Return whether a column's cells name the game played: 1000 in some rows, and perhaps other games' titles."""
    others = [cell for cell in written if cell and not is_our_game(cell)]
    return any(map(is_our_game, written)) and 2 * sum(not re.search(r"[^\W\d]{3}", c) for c in others) <= len(others)


def is_a_win(total: int | None) -> bool:
    return total is not None and TARGET <= total <= LARGEST


def likeness(games: Sequence[Found]) -> float:
    """Return from 0 to 1 how much these look like 1000: one side at 1000 or a little more, and none far past it."""
    return sum(map(_likeness, games)) / max(1, len(games))


def _likeness(game: Found) -> float:
    totals = game.record.game.totals or ()
    if len(totals) == 4 and len(set(totals)) == 2:  # Partners, each with the pair's total.
        totals = tuple(set(totals))
    if any(abs(total or 0) > LARGEST for total in totals) or 0 < game.rounds < FEWEST_ROUNDS:
        return 0
    return 1 if None in totals else {0: 0, 1: 1}.get(sum(map(is_a_win, totals)), 0.5)


def checked(record: Record, sides: Sequence[Side], place: Text, trusted: bool = False) -> Found:
    """Return a game with its doubts. In a `trusted` file the game and its winner were picked in an app."""
    marked = any(side.won or side.place == 1 for side in sides)
    return Found(record, [place], [*_doubts(record, marked, trusted)], marked)


def _doubts(record: Record, marked: bool, trusted: bool) -> Iterator[Doubt]:
    totals, names = record.game.totals or (), record.game.side_names
    known = [total for total in totals if total is not None]
    best = max(known, default=0)
    if not trusted and len(known) == len(totals) and max(map(abs, known)) < SMALLEST_BID:
        yield Doubt(Text(TOO_SMALL, total=best), odd=True)
    # A day's grace, for a reader whose zone is ahead.
    if record.started_at and record.started_at > datetime.now(UTC) + timedelta(days=1):
        yield Doubt(Text("Its date, %(date)s, is in the future.", date=record.started_at.date()), odd=True)
    if best > LARGEST or min(known, default=0) < -2 * LARGEST:
        yield Doubt(Text(TOO_LARGE, total=max(known, key=abs)), odd=True)
    if not marked and best < TARGET:
        yield Doubt(Text("Nobody is marked as the winner, and nobody has 1000. The highest total wins."))
    for side, total in enumerate(totals):
        if side in record.game.winners and total is not None and total < best:
            message = N_("The marked winner, %(name)s, has %(total)s, and another player has %(best)s.")
            odd = not trusted and total < TARGET <= best
            yield Doubt(Text(message, name=names[side], total=total, best=best), odd)
