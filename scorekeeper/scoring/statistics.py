"""What one game says about its players, and where it turned."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from .rounds import MARRIAGES, Conceded, contract, marriages_of
from .sheet import FALLS, MADE, Row, Sheet, Why

BID_SIZES = {"low": range(100, 125), "middle": range(125, 165), "high": range(165, 205), "top": range(205, 605)}

COUNTS = (
    "rounds",
    "bids",
    "bids_made",
    "concessions",
    "zeros",
    "barrels_won",
    "barrels_lost",
    *MARRIAGES,
    *(f"bids_{size}" for size in BID_SIZES),
    *(f"bids_made_{size}" for size in BID_SIZES),
)
"""The figures of a tally that add up across games."""


def tally(sheet: Sheet, seat: int) -> dict[str, int]:
    """`COUNTS` for one seat, and its `best_bid`. A conceded bid is a bid that was not made."""
    counts = dict.fromkeys((*COUNTS, "best_bid"), 0) | {"rounds": sheet.rounds_counted}
    on_barrel = sheet.start[seat].barrel_rounds is not None
    for row in sheet.rows:
        if not row.counted:
            break
        round, cell = contract(row.round), row.cells[seat]
        reasons = {reason.why for reason in cell.reasons}
        counts["zeros"] += Why.ZERO in reasons
        counts["barrels_lost"] += not FALLS.isdisjoint(reasons)
        counts["barrels_won"] += on_barrel and Why.WON in reasons
        on_barrel = cell.standing.barrel_rounds is not None
        if round and round.bidder == seat:
            size = next(size for size, bids in BID_SIZES.items() if round.bid in bids)
            counts["bids"] += 1
            counts[f"bids_{size}"] += 1
            counts["concessions"] += isinstance(round, Conceded)
            if not MADE.isdisjoint(reasons):
                counts["bids_made"] += 1
                counts[f"bids_made_{size}"] += 1
                counts["best_bid"] = max(counts["best_bid"], round.bid)
        for marriage in marriages_of(row.round, seat):
            counts[marriage] += 1
    return counts


def joined(later: Mapping[str, int], earlier: Mapping[str, int]) -> dict[str, int]:
    """One player's tallies in two parts of a game. The later part's rounds are counted from the first."""
    sums = {name: later[name] + earlier[name] for name in COUNTS}
    return sums | {"rounds": later["rounds"], "best_bid": max(later["best_bid"], earlier["best_bid"])}


def bids_failed(counts: Mapping[str, int]) -> int:
    """Count the bids in a tally that were played out and lost."""
    return counts["bids"] - counts["bids_made"] - counts["concessions"]


@dataclass(frozen=True)
class TurningPoint:
    kind: Literal["lead", "swing", "fall"]
    position: int
    seat: int
    points: int
    """The new leader's or the fallen player's total, or the size of the swing."""
    other: int | None = None
    """In a swing, the seat that lost the ground."""


def turning_points(sheet: Sheet) -> list[TurningPoint]:
    rows = [row for row in sheet.rows if row.counted]
    points = [*_changes_of_lead(sheet, rows), *_largest_swing(rows), *_falls(rows)]
    return sorted(points, key=lambda point: point.position)


def _leader(totals: list[int]) -> int | None:
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None


def _changes_of_lead(sheet: Sheet, rows: list[Row]) -> Iterator[TurningPoint]:
    """A tie leaves the lead where it was, and the first player to lead took it from nobody."""
    leader = _leader([standing.total for standing in sheet.start])
    for position, row in enumerate(rows):
        ahead = _leader(row.totals)
        if ahead is not None:
            if leader not in (None, ahead):
                yield TurningPoint("lead", position, ahead, row.totals[ahead])
            leader = ahead


def _largest_swing(rows: list[Row]) -> Iterator[TurningPoint]:
    """The first of the rounds that moved the gap between two players most."""
    swings = []
    for position, row in enumerate(rows):
        changes = [cell.change for cell in row.cells]
        most, least = max(changes), min(changes)
        if most > least and not row.cells[0].reason(Why.RESTARTED):
            swings.append(TurningPoint("swing", position, changes.index(most), most - least, changes.index(least)))
    if swings:
        yield max(swings, key=lambda swing: swing.points)


def _falls(rows: list[Row]) -> Iterator[TurningPoint]:
    for position, row in enumerate(rows):
        for seat, cell in enumerate(row.cells):
            if any(reason.why in FALLS for reason in cell.reasons):
                yield TurningPoint("fall", position, seat, cell.standing.total)
