"""What the table is told that a player needs, against what the engine then scores."""

import random
from dataclasses import replace

import pytest

from scorekeeper.scoring import Called, Game, Played, Rules, edits, replay
from scorekeeper.scoring.needs import bid_to_win, needs
from scorekeeper.scoring.rounds import highest_bid
from scorekeeper.scoring.rules import SETTINGS

from ..support.games import NAMES, game, sheet_of
from ..support.strategies import seeded_game

HOUSE_RULES = [Rules()] + [
    Rules(**{name: value} | ({"barrel": 0} if name == "lock" else {}))
    for name, setting in SETTINGS.items()
    for value in list(setting.choices)[1:4]
]


def is_made(rules, players, bid, cards, marriages):
    """Seat 1 is the bidder, and seat 0 or 2 takes the rest of the deck."""
    piles = {2: (120 - cards, cards), 3: (0, cards, 120 - cards), 4: (None, cards, 120 - cards, 0)}[players]
    round = Played(dealer=0, bidder=1, bid=bid, cards=piles, marriages=marriages)
    return replay(Game(players=tuple(NAMES[:players]), rules=rules, rounds=(round,))).totals[1] > 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_taking_what_is_needed_makes_the_bid_and_one_fewer_fails_it_under_each_house_rule(players):
    other = 0 if players == 2 else 2
    hands = [(100, {}), (115, {"hearts": other}), (140, {"hearts": 1}), (200, {"spades": 1, "clubs": 1})]
    for rules in HOUSE_RULES:
        for bid, marriages in hands + [(300, {"aces": 1})] * rules.ace_marriage:
            cards, to_stop, possible = needs(1, bid, marriages, Game(players=NAMES[:players], rules=rules))
            made = [is_made(rules, players, bid, each, marriages) for each in (cards, cards - 1)]
            stopped = [not is_made(rules, players, bid, 120 - each, marriages) for each in (to_stop, to_stop - 1)]
            assert (possible, made, stopped) == (True, [True, False], [True, False]), (rules, bid)


@pytest.mark.parametrize(
    ("bid", "marriages", "rules", "expected"),
    [
        (120, {"diamonds": 0, "spades": 1}, {}, (40, 81, True)),
        (120, {"diamonds": 0}, {"bidder_rounded": True}, (38, 83, True)),
        (140, {"hearts": 0, "spades": 0}, {}, (0, 121, True)),
        (120, {}, {}, (120, 1, True)),
        (125, {}, {}, (125, -4, True)),
        (160, dict.fromkeys(("hearts", "diamonds", "clubs"), 1), {}, (160, -39, True)),
        (165, dict.fromkeys(("hearts", "diamonds", "clubs"), 1), {}, (165, -44, False)),
        (165, dict.fromkeys(("hearts", "diamonds", "clubs"), 1), {"ace_marriage": True}, (165, -44, True)),
    ],
)
def test_worked_hands(bid, marriages, rules, expected):
    assert needs(0, bid, marriages, Game(players=NAMES[:3], rules=Rules(**rules))) == expected


@pytest.mark.parametrize(
    ("total", "rules", "dark", "expected"),
    [
        (845, {}, False, 155),
        (845, {"bid_step": 10}, False, 160),
        (845, {"target": 1001}, False, 160),
        (845, {"barrel_jump": False}, False, None),
        (880, {"barrel_jump": False}, False, 120),
        (700, {"dark_bid": True}, True, 150),
        (700, {"golden_rounds": True}, False, 150),
        (950, {"barrel": 0}, False, 100),
        (595, {}, False, None),
    ],
)
def test_the_bid_that_wins(total, rules, dark, expected):
    assert bid_to_win(sheet_of(game(totals=[total, 0, 0], rules=rules)), 0, dark) == expected


def test_the_bid_that_wins_is_the_lowest_that_does_in_seeded_games():
    seen = set()
    for seed in range(150):
        whole = seeded_game(random.Random(seed))
        game = replace(whole, rounds=whole.rounds[:3], highest_wins=False, rules=replace(whole.rules, round_limit=0))
        sheet, players = replay(game), len(game.players)
        if sheet.winners:
            continue
        seat = (game.dealer + 1) % players
        scores = tuple(None if each == game.seating.side(seat) else 0 for each in range(game.seating.sides))
        round = Called(dealer=game.dealer, bidder=seat, bid=100, made=True, scores=scores)
        bids = range(100, highest_bid(game.rules) + 1, game.rules.bid_step)
        winning = (bid for bid in bids if seat in replay(edits.record(game, replace(round, bid=bid))).winners)
        lowest = next(winning, None)
        assert bid_to_win(sheet, seat) == lowest, seed
        seen.add(lowest)
    assert seen >= {None, 100, 120}
