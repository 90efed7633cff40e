"""A game that goes on with other players is a new game, which starts where the old one stands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .game import FOUR_IN_PAIRS, MOST_BARREL_ROUNDS, Game, Start, check_setup
from .refusal import N_, Refusal
from .seating import PAIRS, Seating
from .sheet import Sheet, Standing

PAIRS_STAY = N_("The pairs stay as they are until the game ends. A seat can only be handed over.")


class NewSeat(NamedTuple):
    """A seat of the new game."""

    name: str
    seat: int | None
    """The old seat whose total and counts it takes; None for a seat that is added."""
    total: int = 0
    """What an added seat starts from."""


def continued(sheet: Sheet, places: Sequence[NewSeat], dealer: int) -> Game:
    old, seats = sheet.game, [place.seat for place in places]
    if old.pairs:
        _check_pairs_stay(seats)
    game = Game(
        players=tuple(place.name for place in places),
        pairs=old.pairs,
        rules=old.rules,
        first_dealer=dealer,
        start=tuple(
            Start(total=place.total) if place.seat is None else _carried(sheet.standing[place.seat])
            for place in places[: Seating(len(places), old.pairs).sides]
        ),
        rounds_before=sheet.rounds_counted,
    )
    check_setup(game)
    return game


def _check_pairs_stay(seats: Sequence[int | None]) -> None:
    if len(seats) != PAIRS.players:
        raise Refusal(FOUR_IN_PAIRS)
    if any(set(pair) not in ({0, 2}, {1, 3}) for pair in PAIRS.by_side(seats)):
        raise Refusal(PAIRS_STAY)


def carried_again(game: Game, seats: Sequence[int | None], before: Sheet | None, after: Sheet) -> Game:
    """`game` once the game that it continues has been corrected. A seat that stands as `before` keeps its start."""
    old = dict(enumerate(before.standing if before else ()))
    changed = {seat: new for seat, new in enumerate(after.standing) if new != old.get(seat)}
    start = list(game.start or [Start()] * game.seating.sides)
    for place, seat in enumerate(seats[: len(start)]):
        if seat in changed:
            start[place] = _carried(changed[seat])
    game = replace(game, start=tuple(start), rounds_before=after.rounds_counted)
    check_setup(game)
    return game


def _carried(standing: Standing) -> Start:
    return Start(
        total=standing.total,
        zeros=standing.zeros,
        barrel_rounds=min(standing.barrel_rounds or 0, MOST_BARREL_ROUNDS),  # More is possible with no time limit.
        falls=standing.falls,
        concessions=standing.concessions,
    )
