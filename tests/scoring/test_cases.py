import pytest

from scorekeeper.scoring import Game, Played, Refusal, Rules, Why, replay
from scorekeeper.web.play.sheet import reasons

from ..support.games import ADDITIONS, CASES, PAIRS, adjustment, conceded, game, played, sheet_of


@pytest.mark.parametrize("case", CASES["scored"] + ADDITIONS["scored"] + PAIRS["scored"], ids=lambda case: case["name"])
def test_worked_case(case):
    sheet = sheet_of(case["game"])
    assert [row.totals for row in sheet.rows] == case["totals"]
    assert list(sheet.winners) == case["winners"]


@pytest.mark.parametrize(
    "case", CASES["refused"] + ADDITIONS["refused"] + PAIRS["refused"], ids=lambda case: case["name"]
)
def test_refused_case(case):
    with pytest.raises(Refusal, match=r"^Game 1"):
        sheet_of(case["game"])


def test_a_row_carries_its_arithmetic():
    (row,) = sheet_of(game(played(0, 100, [66, 31, 23], spades=0), totals=[850, 0, 0])).rows
    assert [reasons.arithmetic(cell, Rules()) for cell in row.cells[:2]] == [
        ["Cards 66 + marriages 40 = 106", "Took 106, bid 100 made: +100", "850 + 100 = 950, barrel: 880"],
        ["31 card points → 30", "0 + 30 = 30"],
    ]


def test_an_adjustment_can_win_from_the_barrel_and_is_capped_short_of_it():
    sheet = sheet_of(game(adjustment(0, 115), adjustment(0, 120), totals=[880, 0, 0]))
    assert [row.totals[0] for row in sheet.rows] == [880, 1000]
    assert sheet.rows[0].cells[0].standing.barrel_rounds == 0
    assert sheet.winners == (0,)
    assert sheet.standing[0].barrel_rounds is None


def test_players_who_arrive_together_stay_and_knock_the_sitter_off():
    sheet = sheet_of(game(played(0, 100, [100, 10, 10]), totals=[800, 870, 880], rules={"preset": "russian"}))
    assert sheet.totals == [880, 880, 760]
    assert sheet.rows[0].cells[2].reason(Why.KNOCKED_OFF)


def test_a_dark_bid_in_a_golden_round_doubles_once_and_penalties_never_do():
    start = [{}, {}, {"zeros": 2}]
    rules = {"dark_bid": True, "golden_rounds": True}
    assert sheet_of(game(played(0, 100, [100, 20, 0], dark=True), start=start, rules=rules)).totals == [200, 40, -120]


def test_a_third_concession_on_the_barrel_is_a_fall():
    start = [{"total": 880, "concessions": 2}, {}, {}]
    standing = sheet_of(game(conceded(0), start=start, rules={"concession_cost": "third"})).standing[0]
    assert (standing.total, standing.falls, standing.barrel_rounds) == (760, 1, None)


def test_a_locked_opponent_still_takes_a_zero():
    start = [{}, {"total": 800, "zeros": 2}, {}]
    rules = {"preset": "polish", "zeros": "total"}
    assert sheet_of(game(played(0, 100, [100, 0, 20]), start=start, rules=rules)).totals == [100, 680, 20]


def test_only_a_bomb_pays_the_dealer_of_four():
    assert sheet_of(game(conceded(1), players=4)).totals == [0, 0, 60, 60]


def test_a_round_does_not_change_when_its_caller_reuses_a_dictionary():
    marriages = {"hearts": 0}

    def totals():
        round = Played(dealer=0, bidder=0, bid=140, cards=(66, 31, 23), marriages=marriages)
        return replay(Game(players=("A", "B", "C"), rounds=(round,))).totals

    assert totals() == [140, 30, 25]
    marriages["hearts"] = 1
    assert totals() == [-140, 130, 25]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (game(played(0, 100, [66, 31, 20])), "These add up to 117; 3 are missing"),
        (game(played(0, 100, [66, 31, 25])), "122; that is 2 too many"),
        (game(played(0, 100, [119, 0]), players=2, rules={"discards": "lost"}), "No cards add up to 119"),
        (game(played(0, 100, [70, 5]), players=2, rules={"discards": "lost"}), "at least 76"),
        (game(played(0, 100, [100, 20])), "needed for each seat"),
        (game(played(1, 100, [0, 100, 10, 10]), players=4), "dealer sits out"),
        (game(played(1, 100, [None, 100, 10, 10], hearts=0), players=4), "dealer sits out"),
        (game(played(1, 100, [None, 100, 10, 10], talon={"aces": 4}), players=4), "0 to 3 aces"),
        (game(played(1, 100, [None, 100, 10, 10], talon={"marriage": "aces"}), players=4), "no marriage 'aces'"),
        (game(played(0, 100, [100, 10, 10], talon={"aces": 1})), "only with four players"),
        (game(conceded(0, dark=True)), "no dark bid"),
        (game(conceded(0, 605), rules={"ace_marriage": True}), "100 to 600"),
        (game(adjustment(0, 0)), "not 0"),
        (game(adjustment(0, 1005)), "1000"),
        (game(totals=[885, 0, 0]), "on the barrel is written as 880, so the total cannot be 885"),
        (game(totals=[1000, 0, 0], rules={"barrel": 0}), "to 995"),
        (game(players=["Anna", " ANNA", "Celina"]), "Two players are called Anna"),
        (game(players=["Anna"]), "two, three or four"),
    ],
)
def test_a_refusal_names_its_cause(entry, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_of(entry)
