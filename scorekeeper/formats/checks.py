"""Holds a result against the game of 1000, to find what is doubtful about it."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from scorekeeper.gamefile import Record
from scorekeeper.scoring.refusal import N_, Text
from scorekeeper.scoring.text import name_key

from .reading import Doubt

TARGET = 1000
LARGEST = 1500
"""A last round can add little more than 400 to a total below the target."""
SMALLEST_BID = 100
"""A game in which nobody is this far from 0 has not had one round."""
HIGHEST_BID = 420

TOO_LARGE = N_("Totals such as %(total)s are too large for a game.")
TOO_SMALL = N_("Totals such as %(total)s are too small for a game.")
OUR_GAME = re.compile(r"1000\b|(one )?thousand|tysi[aą]c|тысяча|тисяча")


def is_our_game(title: str) -> bool:
    return bool(OUR_GAME.match(name_key(title)))


def of_any_result(record: Record, marked: bool) -> Iterator[Doubt]:
    """Yield the doubts about a result that is known to be of 1000. `marked` is whether its file says who won."""
    known = [total for total in record.game.totals or () if total is not None]
    # A day's grace, for a reader whose zone is ahead.
    if record.started_at and record.started_at > datetime.now(UTC) + timedelta(days=1):
        yield Doubt(Text("Its date, %(date)s, is in the future.", date=record.started_at.date()), odd=True)
    if max(known, default=0) > LARGEST or min(known, default=0) < -2 * LARGEST:
        yield Doubt(Text(TOO_LARGE, total=max(known, key=abs)), odd=True)
    if not marked and max(known) < TARGET:
        yield Doubt(Text("Nobody is marked as the winner, and nobody has 1000. The highest total wins."))


def of_size(totals: Sequence[int | None]) -> Iterator[Doubt]:
    """Yield a doubt if the totals could be places, or another game's."""
    known = [total for total in totals if total is not None]
    if len(known) == len(totals) and max(map(abs, known)) < SMALLEST_BID:
        yield Doubt(Text(TOO_SMALL, total=max(known)), odd=True)


def of_winners(record: Record) -> Iterator[Doubt]:
    """Yield a doubt if a marked winner has less than another player. It is odd if only the other reached 1000."""
    totals, names = record.game.totals or (), record.game.side_names
    best = max((total for total in totals if total is not None), default=0)
    for side, total in enumerate(totals):
        if side in record.game.winners and total is not None and total < best:
            message = Text(
                "The marked winner, %(name)s, has %(total)s, and another player has %(best)s.",
                name=names[side],
                total=total,
                best=best,
            )
            yield Doubt(message, odd=total < TARGET <= best)
