"""A game from paper, and the rounds that it had there."""

import pytest

from ..support.games import game, played

NAMES = {"players-0": "Anna", "players-1": "Bartek", "players-2": "Celina"}
TOTALS = {"start-0-total": 880, "start-1-total": 640, "start-2-total": 410}
HUNDRED = played(0, 100, [100, 10, 10])
ASKED = "Golden rounds and the round limit depend on this. Enter it, even if it is 0."


@pytest.mark.parametrize("rule", [{"golden_rounds": "true"}, {"round_limit": 20}])
def test_they_are_asked_for_where_a_rule_depends_on_them(phone, rule):
    plain = phone.new_game(**TOTALS)
    pages = [
        phone.send("/games/new", **NAMES | TOTALS | rule),
        phone.act(phone.new_game(**rule), "start", **TOTALS),
        phone.act(plain, "rules", **rule, confirm=1),
    ]
    assert [(page.status, page.one("#rounds_before-error")) for page in pages] == [(422, ASKED)] * 3


@pytest.mark.parametrize(("rounds", "totals"), [(12, [880, 650, 420]), (0, [1080, 660, 430])])
def test_the_golden_rounds_were_played_on_paper(phone, rounds, totals):
    """In a golden round Anna's 100 counts 200 and wins. In any other she stays on the barrel."""
    golden, paper = {"golden_rounds": "true"}, {"rounds_before": rounds}
    urls = [phone.new_game(**TOTALS | golden | paper), phone.new_game(**golden), phone.new_game(**TOTALS)]
    phone.act(urls[1], "start", **TOTALS | paper)
    effect = phone.act(urls[2], "rules", **golden | paper).fields("#effect")
    phone.follow(phone.post(f"{urls[2]}/rules", effect | {"confirm": 1}))
    assert [phone.record(url, HUNDRED).totals for url in urls] == [totals] * 3


def test_the_numbers_and_the_round_limit_go_on_from_them(phone):
    assert "ends after round 12" in phone.send("/games/new", **NAMES, round_limit=12, rounds_before=12).text
    url = phone.new_game(**TOTALS, round_limit=12, rounds_before=11)
    assert (phone.get(url).one("#headline"), phone.record(url, HUNDRED).one(".sentence")) == (
        "Round 12 of 12",
        "Anna wins by 230",
    )


def test_a_stored_game_scores_as_it_did(phone):
    (url,) = phone.load(game(HUNDRED, totals=[880, 640, 410], rules={"golden_rounds": True}))
    assert phone.get(url).totals == [1080, 660, 430]
