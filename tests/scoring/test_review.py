"""What a game says: its tallies, its verdict and its moments. The totals in comments are worked out from the rules."""

import pytest

from scorekeeper.chronicle import story
from scorekeeper.chronicle.game_figures import tally
from scorekeeper.chronicle.whole_game import Part, WholeGame

from ..support.games import adjustment, called, conceded, game, played, result, sheet_of

# Totals: start 800 700 0 · 880 710 10 · 750 740 40 · 810 740 100 · 820 880 110 · 830 1000 120
SHEET = game(
    played(0, 100, [100, 10, 10]),
    played(0, 130, [60, 30, 30]),
    conceded(1),
    played(1, 170, [10, 100, 10], diamonds=1),
    played(1, 120, [10, 100, 10], spades=1),
    played(2, 100, [0, 0, 120], hearts=2),
    totals=[800, 700, 0],
)


def whole(each):
    return WholeGame.of(sheet_of(each))


def counted(each, seat):
    return {name: count for name, count in tally(whole(each), seat).items() if count}


def test_a_tally_counts_only_the_rounds_up_to_the_win():
    rounds = {"rounds": 5, "rounds_played": 5, "card_rounds": 4, "zero_rounds": 5}
    assert counted(SHEET, 0) == {
        **rounds,
        **{"bids": 2, "bids_made": 1, "bid_points": 230, "card_bids_made": 1, "barrels_lost": 1},
        **{
            "best_bid": 100,
            "costliest_bid": 130,
            "best_round": 80,
            "bids_low": 1,
            "bids_made_low": 1,
            "bids_middle": 1,
        },
    }
    assert counted(SHEET, 1) == {
        **rounds,
        **{"bids": 3, "bids_made": 2, "bid_points": 390, "card_bids_made": 2, "spare": 30, "concessions": 1},
        **{"best_bid": 170, "best_round": 140, "zeros": 1, "barrels_won": 1, "card_marriages": 2},
        **{"bids_low": 2, "bids_made_low": 1, "bids_high": 1, "bids_made_high": 1, "diamonds": 1, "spades": 1},
    }
    assert counted(SHEET, 2) == rounds | {"best_round": 60}


def test_a_tally_leaves_out_what_a_round_cannot_give():
    spoken = game(called(1, 120, True, [None, None, 20, 0], hearts=1), players=4, rules={"zeros": "off"})
    assert counted(spoken, 0) == {"rounds": 1}  # The dealer sat out.
    assert counted(spoken, 1).keys().isdisjoint({"card_rounds", "card_marriages", "card_bids_made", "zero_rounds"})
    assert counted(result(1000, 0), 0) == {}


def makes(seat, bid=120):
    """The others take 10 each."""
    return called(seat, bid, True, [None if each == seat else 10 for each in range(3)])


NO_BARREL = {"rules": {"barrel": 0}}


@pytest.mark.parametrize(
    ("played_game", "expected"),
    [
        # 10 400 10 · 410 410 20 · 810 420 30 · 1010 430 40
        (game(makes(1, 400), makes(0, 400), makes(0, 400), makes(0, 200)), ("comeback", 390)),
        (game(makes(1), makes(2), makes(0), totals=[880, 0, 0]), ("last_barrel_round", 0)),
        (game(makes(1), makes(0), totals=[880, 0, 0]), ("margin", 870)),
        (game(makes(0), totals=[900, 950, 0], **NO_BARREL), ("close", 60)),
        (game(makes(0), totals=[900, 945, 0], **NO_BARREL), ("margin", 65)),
        (game(makes(0), totals=[880, 0, 880]), ("barrel_race", 2)),
        # 1025 880 660. Anna jumps the barrel as Bartek arrives on it, or while he sits there.
        (game(called(0, 220, True, [None, 20, 10]), totals=[805, 865, 650]), ("margin", 145)),
        (game(makes(0, 220), totals=[805, 880, 650]), ("margin", 145)),
        (game(*[makes(2, 400)] * 3), ("led_throughout", 0)),
        # 10 100 10 · 310 110 20 · 610 · 860 · 1010
        (game(makes(1, 100), *(makes(0, bid) for bid in (300, 300, 250, 150)), **NO_BARREL), ("quick", 5)),
        # 10 100 10 · 110 110 20 · 210 120 30, and on by 100 to 1010 in round 11.
        (game(makes(1, 100), *[makes(0, 100)] * 10, **NO_BARREL), ("flawless", 10)),
        (game(makes(1, 100), conceded(0), *[makes(0, 100)] * 10, **NO_BARREL), ("led", 4)),  # 110 170, 210 180.
        (game(makes(0), highest_wins=True), ("stopped", 110)),
        (result(1000, 400), ("margin", 600)),
        (result(400, 1000, winners=[0]), None),
        (result(1000, None, winners=[0]), None),
        (result(1000, 1000), None),
        (game(makes(0)), None),
    ],
)
def test_the_verdict(played_game, expected):
    found = story.verdict(whole(played_game))
    assert (found and tuple(found)) == expected


def moments(each):
    found = story.highlights(each if isinstance(each, WholeGame) else whole(each))
    return [(one.kind, one.stage.rounds, one.player, one.points, one.short) for one in found]


def test_a_near_win_outweighs_the_fall_that_it_caused_and_a_deficit_is_told_once():
    assert moments(SHEET) == [("deficit", 1, 1, 170, None), ("near_win", 2, 0, 130, 70), ("win", 5, 1, 120, None)]


def test_the_costliest_failed_bid_and_a_fall_are_told_in_the_order_of_play():
    fails = [played(1, 100, [30, 60, 30]), played(2, 200, [20, 12, 88], hearts=2), played(1, 110, [20, 80, 20])]
    assert moments(game(*fails, totals=[880, 0, 0])) == [("failed_bid", 2, 2, 200, 12), ("fall", 3, 0, 120, None)]


@pytest.mark.parametrize(
    ("setup", "round", "expected"),
    [
        ({"totals": [880, 0, 0]}, played(0, 120, [58, 31, 31], clubs=0), ("near_win", 120, 2)),
        ({"totals": [880, 0, 0]}, played(0, 115, [58, 31, 31]), ("failed_bid", 115, 57)),  # 995 does not win.
        (
            {"totals": [870, 0, 0], "rules": {"barrel_jump": False}},
            played(0, 200, [98, 11, 11], hearts=0),
            ("failed_bid", 200, 2),
        ),
        ({"totals": [880, 0, 0]}, called(0, 120, False, [None, 30, 30]), ("near_win", 120, None)),
        ({"totals": [0, 50, 0], "rules": {"round_limit": 1}}, played(0, 100, [96, 12, 12]), ("near_win", 100, 4)),
        ({"rules": {"dark_bid": True}}, played(0, 120, [100, 10, 10], dark=True), ("failed_bid", 240, 20)),
        ({"rules": {"bidder_rounded": True}}, played(0, 100, [90, 15, 15]), ("failed_bid", 100, 8)),  # 98 rounds up.
    ],
)
def test_a_failed_bid_is_a_near_win_only_if_making_it_wins_at_once(setup, round, expected):
    kind, _rounds, _player, points, short = moments(game(round, **setup))[0]
    assert (kind, points, short) == expected


def test_nobody_comes_back_from_a_seat_that_was_anothers_or_from_totals_that_left_or_were_wiped():
    first = sheet_of(game(makes(1, 400), makes(0, 300), ended=True))  # 10 400 10 · 310 410 20
    later = sheet_of(game(adjustment(0, 700), totals=[310, 410, 20], rounds_before=2))
    stays, replaces = (WholeGame([Part(first, (0, 1, 2)), Part(later, (who, 1, 2), (0, 1, 2))]) for who in (0, 3))
    assert [story.deepest_deficit(each).points for each in (stays, replaces)] == [390, 100]
    two = sheet_of(game(adjustment(0, 700), players=2, totals=[310, 20], rounds_before=2))
    assert story.deepest_deficit(WholeGame([Part(first, (0, 1, 2)), Part(two, (0, 2), (0, 2))])) is None
    fails = [called(0, 100, False, [None, 50, 50])] * 3
    wiped = game(*fails, adjustment(0, 1000), rules={"golden_rounds": True, "golden_restart": True})
    assert story.deepest_deficit(whole(wiped)) is None


def test_a_win_at_the_round_limit_is_no_moment():
    failed = game(called(0, 100, False, [None, 0, 0]), totals=[500, 0, 0], rules={"round_limit": 1})
    assert moments(failed) == [("failed_bid", 1, 0, 100, None)]
