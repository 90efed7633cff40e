"""Games that look played, for what sums them up."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from scorekeeper.scoring import Game, Played, Rules, Start, replay
from scorekeeper.scoring.points import points_taken

from .games import NAMES, game, played, sheet_of
from .strategies import SEATINGS, random_round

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


def any_finished_game(chance, preset, names=NAMES):
    """A game at any kind of table, with every kind of entry. Some begin on paper, are stopped, or have a limit."""
    rules = Rules.from_preset(preset, round_limit=chance.choice([0] * 7 + [chance.randint(1, 12)]))
    seating, rounds = chance.choice(SEATINGS), ()
    totals = [chance.randrange(500, 800, 5) for _ in range(seating.sides)] if chance.random() < 0.3 else []
    players, start = tuple(chance.sample(names, seating.players)), tuple(Start(total=each) for each in totals)
    begun = Game(players=players, pairs=seating.pairs, rules=rules, start=start)
    nerve = chance.choice([0, 20, 40])
    for _ in range(chance.choice([3, *[80] * 7])):
        round = random_round(chance, rules, seating)
        if isinstance(round, Played):
            taken = points_taken(round, round.bidder, rules)
            round = replace(round, bid=max(100, min(300, (taken + chance.randint(-30, nerve)) // 10 * 10)))
        rounds += (round,)
    sheet = replay(replace(begun, rounds=rounds))
    return replace(begun, rounds=tuple(row.round for row in sheet.rows if row.counted), highest_wins=not sheet.winners)


def year_of_games(names, count, year=2025):
    """Three of the people play two games on every ninth evening."""
    chance = random.Random(count)
    for number in range(count):
        when = datetime(year, 1, 3, 17 + number % 2, tzinfo=UTC) + timedelta(days=number // 2 * 9)
        if number % 2 == 0:
            seated = sorted(chance.sample(names, 3), key=names.index)
        yield won_game(chance, seated, id=f"y{number}", started_at=when.isoformat())
