"""What one game says about each of its players, in figures that can be put together across games."""

from scorekeeper.scoring.points import points_taken
from scorekeeper.scoring.rounds import MARRIAGES, Conceded, Contract, Played, contract, marriages_of
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.sheet import FALLS, MADE, Cell, Sheet, Why

from .story import bid_cost
from .whole_game import WholeGame

BID_SIZES = {"low": range(100, 125), "middle": range(125, 165), "high": range(165, 205), "top": range(205, 605)}

COUNTS = (
    "rounds",  # All the game's rounds, including those that this player sat out.
    "rounds_played",
    "card_rounds",  # Rounds played and entered as card points. Only these record every marriage.
    "card_marriages",
    "card_bids_made",
    "spare",  # The points taken beyond the bids in `card_bids_made`.
    "zero_rounds",  # Rounds played under a rule for zeros.
    "zeros",
    "bids",
    "bids_made",
    "bid_points",
    "concessions",
    "barrels_won",
    "barrels_lost",
    *MARRIAGES,
    *(f"bids_{size}" for size in BID_SIZES),
    *(f"bids_made_{size}" for size in BID_SIZES),
)
"""The figures of a tally that add up across games."""

PEAKS = ("best_bid", "costliest_bid", "best_round")
"""The figures of a tally whose highest value across games is kept."""


def tally(game: WholeGame, player: int) -> dict[str, int]:
    """Return the `COUNTS` and `PEAKS` of one player, over every part that the player was in.

    A conceded bid counts as not made. In pairs, a bid or a marriage counts for the partner who declared it, and every
    other figure counts for both partners. Where that partner is unknown, it counts for neither.
    """
    counts = dict.fromkeys((*COUNTS, *PEAKS), 0) | {"rounds": game.sheet.rounds_counted}
    for sheet, players, _carried in game.parts:
        if player in players:
            _add_part(counts, sheet, players.index(player))
    return counts


def _add_part(counts: dict[str, int], sheet: Sheet, seat: int) -> None:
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
        if round is None or seat == sheet.game.seating.out(round.dealer):
            continue
        counts["zero_rounds"] += sheet.game.rules.zeros != "off"
        if reasons.isdisjoint({Why.RESTARTED, Why.DUMP_TRUCK}):
            counts["best_round"] = max(counts["best_round"], cell.change)
        if round.partner_unknown and sheet.game.pairs:
            continue
        counts["rounds_played"] += 1
        marriages = marriages_of(round, seat)
        for marriage in marriages:
            counts[marriage] += 1
        if isinstance(round, Played):
            counts["card_rounds"] += 1
            counts["card_marriages"] += len(marriages)
        if round.bidder == seat:
            _add_bid(counts, round, cell, sheet.game.rules, made=not MADE.isdisjoint(reasons))


def _add_bid(counts: dict[str, int], round: Contract, cell: Cell, rules: Rules, made: bool) -> None:
    size = next(size for size, bids in BID_SIZES.items() if round.bid in bids)
    counts["bids"] += 1
    counts[f"bids_{size}"] += 1
    counts["bid_points"] += round.bid
    counts["concessions"] += isinstance(round, Conceded)
    if not made:
        counts["costliest_bid"] = max(counts["costliest_bid"], bid_cost(cell))
        return
    counts["bids_made"] += 1
    counts[f"bids_made_{size}"] += 1
    counts["best_bid"] = max(counts["best_bid"], round.bid)
    if isinstance(round, Played):
        counts["card_bids_made"] += 1
        counts["spare"] += max(0, points_taken(round, round.bidder, rules) - round.bid)
