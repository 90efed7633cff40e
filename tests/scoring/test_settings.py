"""Each setting changes a result. The expected totals are worked out from docs/scoring.md."""

import pytest

from scorekeeper.scoring import Refusal, Rules
from scorekeeper.scoring.rules import SETTINGS

from ..support.games import ROOT, adjustment, conceded, game, played, sheet_of

OTHERS_BID = played(1, 100, [10, 100, 10])
ANNA_ZERO = played(1, 100, [0, 100, 20])
REFUSED = None

# setting: (the game, Anna's total under each value)
EFFECTS = {
    "rounding": (game(played(1, 100, [45, 75, 0])), {"5": 45, "10-up": 50, "10-down": 40}),
    "target": (game(played(0, 120, [120, 0, 0]), totals=[880, 0, 0]), {1000: 1000, 1001: 880}),
    "barrel": (game(played(0, 100, [100, 10, 10]), totals=[850, 0, 0]), {880: 880, 900: 900, 0: 950}),
    "barrel_rounds": (game(*[OTHERS_BID] * 3, totals=[880, 0, 0]), {3: 760, 0: 880}),
    "barrel_failed_bid": (game(played(0, 130, [60, 30, 30]), totals=[880, 0, 0]), {"fall": 750, "stay": 880}),
    "barrel_jump": (game(played(0, 180, [85, 20, 15], hearts=0), totals=[840, 0, 0]), {True: 1020, False: 880}),
    "barrel_knock_off": (game(OTHERS_BID, totals=[880, 800, 0]), {False: 880, True: 760}),
    "barrel_third_fall": (
        game(played(0, 130, [60, 30, 30]), start=[{"total": 880, "falls": 2}, {}, {}]),
        {False: 750, True: 0},
    ),
    "lock": (
        game(*[played(1, 100, [30, 60, 30])] * 4, totals=[820, 0, 0], rules={"barrel": 0}),
        {0: 940, 800: 820, 880: 880, 900: 910},
    ),
    "zeros": (
        game(ANNA_ZERO, ANNA_ZERO, OTHERS_BID, *[ANNA_ZERO] * 4),
        {"total": 10 - 240, "in-a-row": 10 - 120, "off": 10},
    ),
    "zero_after_rounding": (game(*[played(1, 100, [2, 100, 18])] * 3), {False: 0, True: -120}),
    "concession_cost": (
        game(ANNA_ZERO, ANNA_ZERO, *[conceded(0, 110)] * 4),
        {"zero": -240, "nothing": 0, "third": -120, "bid": -440, "bid-and-third": -560},
    ),
    "concession_pay": (game(conceded(1, 135), conceded(1, 135)), {"60": 120, "half": 140, "bomb": 60}),
    "dump_truck": (
        game(adjustment(0, 555), adjustment(0, -555), adjustment(0, 5), adjustment(0, 555)),
        {"off": 560, "plus": 5, "both": 560},
    ),
    "ace_marriage": (game(played(0, 250, [70, 25, 25], aces=0)), {False: REFUSED, True: 250}),
    "golden_rounds": (game(*[OTHERS_BID] * 4), {False: 40, True: 70}),
    "dark_bid": (game(played(0, 100, [100, 10, 10], dark=True)), {False: REFUSED, True: 200}),
    "talon": (
        game(played(1, 100, [None, 100, 10, 10], talon={"aces": 1, "cards": 18, "marriage": "clubs"}), players=4),
        {"nothing": 0, "cards": 80, "aces-40": 100, "aces-50": 110, "marriage": 60},
    ),
    "discards": (game(played(1, 100, [27, 70]), players=2), {"counted": REFUSED, "lost": 25}),
    "marriage_values": (
        game(played(1, 100, [10, 100, 10], clubs=0, spades=0)),
        {"hearts-high": 10 + 60 + 40, "clubs-high": 10 + 100 + 80},
    ),
    "dark_doubles": (
        game(played(1, 100, [15, 100, 5], dark=True), rules={"dark_bid": True}),
        {"bidder": 15, "everyone": 30},
    ),
    "bidder_scores": (game(played(0, 100, [113, 7, 0])), {"bid": 100, "taken": 115}),
    "bidder_rounded": (game(played(0, 120, [118, 2, 0])), {False: -120, True: 120}),
    "barrel_opponent_wins": (
        game(played(1, 100, [20, 100, 0], hearts=0), totals=[880, 0, 0]),
        {False: 880, True: 1000},
    ),
    "barrel_own_bids": (game(*[OTHERS_BID] * 3, totals=[880, 0, 0]), {False: 760, True: 880}),
    "zeros_limit": (game(*[ANNA_ZERO] * 6), {3: -240, 5: -120}),
    "zeros_doubled": (game(*[ANNA_ZERO] * 3, rules={"golden_rounds": True}), {False: -120, True: -240}),
    "zeros_on_barrel": (game(ANNA_ZERO, start=[{"total": 880, "zeros": 2}, {}, {}]), {False: 880, True: 760}),
    "redeal_penalty": (game(*[{"kind": "redeal"}] * 7), {False: 0, True: -240}),
    "golden_restart": (
        game(*[played(1, 120, [10, 100, 10])] * 4, rules={"golden_rounds": True}),
        {False: 3 * 20 + 10, True: 20},
    ),
    "round_limit": (
        game(*[played(0, 100, [100, 10, 10]), played(0, 100, [60, 30, 30])] * 2),
        {limit: 100 if limit in (1, 3) else 0 for limit in range(100)},
    ),
}


def test_every_value_of_every_setting_is_tried():
    # The bid step changes only the entry's buttons: see web/test_house_rules.py.
    expected = {name: set(setting.choices) for name, setting in SETTINGS.items() if name != "bid_step"}
    assert {name: set(totals) for name, (_, totals) in EFFECTS.items()} == expected


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in EFFECTS for value in EFFECTS[name][1]])
def test_a_setting_is_not_ignored(name, value):
    entry, totals = EFFECTS[name]
    entry = entry | {"rules": entry.get("rules", {}) | {name: value}}
    if totals[value] is REFUSED:
        with pytest.raises(Refusal):
            sheet_of(entry)
    else:
        assert sheet_of(entry).totals[0] == totals[value]


@pytest.mark.parametrize(("value", "totals"), [("off", [555, -555]), ("plus", [0, -555]), ("both", [0, 0])])
def test_the_dump_truck_on_each_side_of_zero(value, totals):
    sheet = sheet_of(game(adjustment(0, 555), adjustment(1, -555), players=2, rules={"dump_truck": value}))
    assert sheet.totals == totals


def test_the_manual_lists_each_preset_as_it_is():
    lines = (ROOT / "docs/scoring.md").read_text("utf-8").splitlines()
    rows = {cells[0]: cells[2:] for line in lines if (cells := [each.strip(" `") for each in line.split("|")[1:-1]])}
    for name in SETTINGS:
        values = [getattr(Rules.from_preset(preset), name) for preset in ("classic", "polish", "russian")]
        assert rows[name] == [str(value).lower() for value in values]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"barel": 900}, "no setting 'barel'"),
        ({"lock": 800}, "barrel and lock"),
        ({"barrel": 850}, "'barrel' cannot be 850"),
        ({"ace_marriage": 1}, "'ace_marriage' cannot be 1"),
        ({"target": 1000.0}, "'target' cannot be 1000.0"),
        ({"rounding": [5]}, "'rounding' cannot be"),
        ({"round_limit": True}, "'round_limit' cannot be True. It can be: 0–99"),
        ({"preset": "czech"}, "no preset 'czech'"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(rules, named):
    with pytest.raises(Refusal, match=named):
        sheet_of(game(rules=rules))
