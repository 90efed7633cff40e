"""What points are worth under a game's rules, before any total is touched."""

from .rounds import SUITS, Called, Played, Talon, sitting_out, talon_scores
from .rules import Rules


def round_points(points: int, rules: Rules) -> int:
    step, lift = {"5": (5, 2), "10-up": (10, 5), "10-down": (10, 4)}[rules.rounding]
    return (points + lift) // step * step


def bidders_points(round: Played, rules: Rules) -> int:
    """Return the points that are compared with the bid."""
    taken = round.points_taken(round.bidder)
    return round_points(taken, rules) if rules.bidder_rounded else taken


def bid_made(round: Played, rules: Rules) -> bool:
    return bidders_points(round, rules) >= round.bid


def talon_points(round: Played, rules: Rules) -> int:
    talon = round.talon or Talon()
    counted = {"cards": talon.cards, "aces-40": 40 * talon.aces, "aces-50": 50 * talon.aces}.get(rules.talon, 0)
    return counted + (SUITS[talon.marriage] if talon.marriage else 0)


def as_called(round: Played, rules: Rules) -> Called:
    """What the players would have called."""
    scores: list[int | None] = [round.points_taken(seat) for seat in range(len(round.cards))]
    scores[round.bidder] = None
    if (out := sitting_out(round.dealer, len(scores))) is not None:
        scores[out] = talon_points(round, rules) if talon_scores(rules) else None
    return Called(
        dealer=round.dealer,
        bidder=round.bidder,
        bid=round.bid,
        made=bid_made(round, rules),
        scores=tuple(scores),
        marriages=round.marriages,
        dark=round.dark,
    )
