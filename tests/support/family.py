"""A year of games that look played, for pages that sum them up."""

import random
from datetime import UTC, datetime, timedelta

from .games import game, played, sheet_of

SUITS = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40}


def _round(chance, standing):
    urge = [5 if each.barrel_rounds is not None else 3 - seat / 2 for seat, each in enumerate(standing)]
    (bidder,) = chance.choices(range(3), urge)
    own = chance.randint(35, 105)
    rest = chance.choice([0, *[chance.randint(4, 116 - own)] * 5])
    cards = [rest, 120 - own - rest]
    cards.insert(bidder, own)
    marriages = {
        suit: chance.choice([bidder] * 3 + [0, 1, 2]) for suit in chance.sample([*SUITS], chance.randint(1, 2))
    }
    marriages = {suit: seat for suit, seat in marriages.items() if cards[seat]}
    taken = own + sum(SUITS[suit] for suit, seat in marriages.items() if seat == bidder)
    least = 100 if standing[bidder].barrel_rounds is None else 120
    return played(bidder, max(least, (taken - chance.randint(-12, 40)) // 10 * 10), cards, **marriages)


def won_game(chance, names, **more):
    rounds = []
    while not (sheet := sheet_of(game(*rounds))).winners:
        rounds.append(_round(chance, sheet.standing))
    return game(*rounds, players=names, **more)


def year_of_games(names, count, year=2025):
    """Three of the people play two games on every ninth evening."""
    chance = random.Random(count)
    for number in range(count):
        when = datetime(year, 1, 3, 17 + number % 2, tzinfo=UTC) + timedelta(days=number // 2 * 9)
        if number % 2 == 0:
            seated = sorted(chance.sample(names, 3), key=names.index)
        yield won_game(chance, seated, id=f"y{number}", started_at=when.isoformat())
