"""Hypothesis strategies for valid games."""

from hypothesis import strategies as st

from scorekeeper.scoring import Adjustment, Called, Conceded, Game, Played, Redeal, Rules, Start, Talon
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.scoring.seating import PAIRS, Seating

from .games import NAMES

SUITS = ["hearts", "diamonds", "clubs", "spades"]
SEATINGS = [Seating(2), Seating(3), Seating(4), PAIRS]
DECK = [11, 10, 4, 3, 2] * 4


@st.composite
def any_rules(draw):
    values = {name: draw(st.sampled_from(list(setting.choices))) for name, setting in SETTINGS.items()}
    values["round_limit"] *= draw(st.booleans())
    return Rules(**values | ({"lock": 0} if values["barrel"] else {}))


def random_round(chance, rules, seating):
    players, sides = seating.players, 2 if seating.pairs else seating.players
    dealer, kind = chance.randrange(players), chance.random()
    if kind < 0.05:
        return Redeal(dealer=dealer)
    if kind < 0.15:
        points = chance.choice([-555, -120, -5, 5, 55, 120, 555])
        return Adjustment(seat=dealer, points=points, note=chance.choice(["", 'żółć "<b>', "=1+1"]))
    seats = [seat for seat in range(players) if sides < 4 or seat != dealer]
    bidder, bid = chance.choice(seats), chance.randrange(100, 205, 5)
    dark = rules.dark_bid and chance.random() < 0.2
    contract = {"dealer": dealer, "bidder": bidder, "bid": bid, "dark": dark}
    contract["partner_unknown"] = seating.pairs and bid == 150
    if kind < 0.3:
        return Conceded(**contract)
    takers = [bidder] * 2 + chance.sample(seats, chance.randint(1, len(seats)))
    cards = [0 if seat in seats else None for seat in range(sides)]
    for card in chance.sample(DECK, 16 if players == 2 and rules.discards == "lost" else 20):
        cards[chance.choice(takers) % sides] += card
    marriages = {name: chance.choice(takers) for name in SUITS + ["aces"] * rules.ace_marriage if chance.random() < 0.3}
    talon = Talon(aces=1, cards=chance.randint(11, 33), marriage=chance.choice([None, *SUITS])) if sides == 4 else None
    if kind > 0.85:
        scores, made = [chance.choice([0, 2, 20, 45, 88, 140]) for _ in range(sides)], chance.random() < 0.6
        scores[bidder % sides] = chance.choice([None, 123, 188]) if made and rules.bidder_scores == "taken" else None
        return Called(**contract, made=made, scores=scores, marriages=marriages)
    return Played(**contract, cards=cards, marriages=marriages, talon=talon)


def seeded_game(chance):
    """The same kind of game with no Hypothesis, and also from nothing, carried over, or with a chosen dealer."""
    values = {name: chance.choice(list(setting.choices)) for name, setting in SETTINGS.items()}
    values["round_limit"] = chance.choice([0, 0, values["round_limit"], chance.randint(1, 12)])
    rules, seating = Rules(**values | ({"lock": 0} if values["barrel"] else {})), chance.choice(SEATINGS)
    players = seating.players
    totals = [-435, 5, 435, 500, 760, 800, 870, 880, rules.barrel]
    start = [
        Start(
            total=chance.choice(totals),
            zeros=chance.randrange(rules.zeros_limit),
            **{count: chance.randrange(3) for count in ("barrel_rounds", "falls", "concessions")},
        )
        for _ in range(seating.sides)
    ]
    rounds = []
    for _ in range(chance.randint(0, 30)):
        round = random_round(chance, rules, seating)
        rounds += [round] * (chance.randint(1, 4) if isinstance(round, Redeal) else 1)
    return Game(
        players=tuple(NAMES[:players]),
        pairs=seating.pairs,
        rules=rules,
        rounds=tuple(rounds),
        start=tuple(start) if chance.random() < 0.8 else (),
        first_dealer=chance.randrange(players),
        next_dealer=chance.randrange(players) if chance.random() < 0.1 else None,
        rounds_before=chance.choice([0, 0, 0, 1, 7]),
        highest_wins=chance.random() < 0.05,
    )


@st.composite
def games(draw, rules=None, seatings=SEATINGS):
    """Many start near the finish, where the rules are thickest."""
    rules, seating = rules or draw(any_rules()), draw(st.sampled_from(seatings))
    chance = draw(st.randoms(use_true_random=True))
    start = tuple(
        Start(total=chance.choice([5, 500, 760, 800, 870, 880]), zeros=chance.randrange(3), falls=chance.randrange(3))
        for _ in range(seating.sides)
    )
    rounds = tuple(random_round(chance, rules, seating) for _ in range(draw(st.integers(0, 40))))
    return Game(players=tuple(NAMES[: seating.players]), pairs=seating.pairs, rules=rules, start=start, rounds=rounds)
