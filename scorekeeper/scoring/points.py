"""What points are worth under a game's rules, before any total is touched."""

from .rounds import MARRIAGE_VALUES, Called, Played, Talon, side_marriages, talon_scores
from .rules import Rules
from .seating import Seating

ROUNDING_GAIN = 5
"""The most that rounding adds."""
_ROUNDINGS = {"5": (5, 2), "10-up": (10, 5), "10-down": (10, 4)}


def round_points(points: int, rules: Rules) -> int:
    step, lift = _ROUNDINGS[rules.rounding]
    return (points + lift) // step * step


def marriage_value(name: str, rules: Rules) -> int:
    return MARRIAGE_VALUES[rules.marriage_values][name]


def points_taken(round: Played | Called, seat: int, rules: Rules) -> int:
    """Return the card points and the marriages of this seat's side."""
    if isinstance(round, Called):
        return round.points_taken(seat)
    names = side_marriages(round, seat) if round.marriages else ()
    return round.pile(seat) + (sum(marriage_value(name, rules) for name in names) if names else 0)


def bidders_points(round: Played, rules: Rules) -> int:
    """Return the points that are compared with the bid."""
    taken = points_taken(round, round.bidder, rules)
    return round_points(taken, rules) if rules.bidder_rounded else taken


def bid_made(round: Played, rules: Rules) -> bool:
    return bidders_points(round, rules) >= round.bid


def talon_points(round: Played, rules: Rules) -> int:
    talon = round.talon or Talon()
    counted = {"cards": talon.cards, "aces-40": 40 * talon.aces, "aces-50": 50 * talon.aces}.get(rules.talon, 0)
    return counted + (marriage_value(talon.marriage, rules) if talon.marriage else 0)


def as_called(round: Played, rules: Rules, seating: Seating) -> Called:
    """What the players would have called."""
    scores: list[int | None] = [points_taken(round, side, rules) for side in range(seating.sides)]
    if not (rules.bidder_scores == "taken" and bid_made(round, rules)):
        scores[seating.side(round.bidder)] = None
    if (out := seating.out(round.dealer)) is not None:
        scores[out] = talon_points(round, rules) if talon_scores(rules) else None
    return Called(
        dealer=round.dealer,
        bidder=round.bidder,
        bid=round.bid,
        made=bid_made(round, rules),
        scores=tuple(scores),
        marriages=round.marriages,
        dark=round.dark,
        partner_unknown=round.partner_unknown,
    )
