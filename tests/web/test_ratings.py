"""Ratings and standings. With three players, each pair trades 16 × (score − expected score).

1 March: Anna, Bartek, Celina, all at 1500. Each pair trades 8: 1516, 1500, 1484.
2 March: Celina wins, and the others tie. 16 behind, one expects 0.4770, and 32 behind 0.4541.
  Anna: 16 × (0.5 − 0.5230) − 16 × 0.5459 = −9.10. Bartek: 0.37 − 16 × 0.5230 = −8.00. Celina: +17.10.
3 March: Bartek (1492.00) beats Anna (1506.90) alone, expecting 0.4786: 32 × 0.5214 = 16.69.
"""

import pytest

from ..support.games import EXAMPLE, adjustment, conceded, game, result
from ..support.phone import Phone
from ..support.players import address

pytestmark = pytest.mark.postgresql

HISTORY = [
    result(1000, 600, 200, started_at="2026-03-01"),
    result(300, 300, 1000, started_at="2026-03-02"),
    result(-50, 1000, started_at="2026-03-03"),
]
RATINGS = ["Bartek", "1509", "Celina", "1501", "Anna", "1490"]


def standings(phone, query="by=rating", path="/players"):
    return phone.get(f"{path}?{query}").all(".leaders .name, .by-wins td.wins, .by-rating td.rating")


@pytest.fixture
def urls(phone):
    return phone.load(*HISTORY)[::-1]


def test_ratings_and_each_games_change(phone, urls):
    assert standings(phone) == RATINGS
    assert phone.get("/players").all(".leaders tbody tr") == [
        "1 Celina 1 2 1501 1200 2",
        "2 Anna 1 3 1490 1250 2½",
        "2 Bartek 1 3 1509 1900 2½",
    ]
    assert "Rating" in phone.get(address(phone, "Bartek")).all("h2")
    assert phone.get(address(phone, "Anna")).all(".form :is(b, .change)") == ["1", "+16", "2", "−9", "2", "−17"]


def test_they_follow_a_back_dated_result_a_merge_and_a_deletion(phone):
    last, _ = phone.load(HISTORY[1], HISTORY[2] | {"players": ["Ania", "Bartek"]})
    assert standings(phone) != RATINGS
    phone.load(HISTORY[0])
    phone.send(f"{address(phone, 'Ania')}/merge", into=address(phone, "Anna").split("/")[-1])
    assert standings(phone) == RATINGS
    phone.send(f"{last}/delete")
    assert standings(phone) == ["Anna", "1507", "Celina", "1501", "Bartek", "1492"]


def test_they_follow_a_correction(phone):
    (url,) = phone.load(game(adjustment(0, 1000), players=2))
    assert standings(phone) == ["Anna", "1516", "Bartek", "1484"]
    phone.act(url, "rounds/1/edit", **adjustment(1, 1000))
    assert standings(phone) == ["Bartek", "1516", "Anna", "1484"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Celina", "1", "Anna", "1", "Bartek", "1"]),
        ("from=2026-03-02&to=2026-03-02", ["Celina", "1", "Anna", "0", "Bartek", "0"]),
        ("by=rating&to=2026-03-01", ["Anna", "1516", "Bartek", "1500", "Celina", "1484"]),
        ("by=points&evening=last", ["Bartek", "1", "Anna", "0"]),  # A link that was saved with format 5.
    ],
)
def test_standings_for_any_period_also_on_the_scoreboard(app, phone, urls, query, expected):
    board = phone.shared(phone.new_game(), "board")
    assert standings(phone, query) == standings(Phone(app), query, f"{board}/standings") == expected


def test_a_period_claims_nothing_about_other_times(phone, urls):
    page = phone.get("/players?from=2026-03-03")
    assert (page.all("h2")[-1], page.one(".chips .name")) == ("No finished game in this period", "Celina")
    assert "counts by its start" in page.text
    assert "since the last win" not in phone.get(f"{address(phone, 'Anna')}?to=2026-03-02").text


def test_figures_for_rules_never_played_are_left_out(phone):
    phone.load(game(conceded(0), adjustment(0, 1000), rules={"barrel": 0, "zeros": "off"}))
    text = phone.get(address(phone, "Anna")).text
    assert ("Concessions" in text, "Barrels" in text, "Zeros" in text) == (True, False, False)


def test_the_history_groups_games_by_evening_with_who_won_it(phone):
    phone.get("/zone?name=UTC")
    times = ["14T19:00", "14T23:00", "15T01:00", "15T12:00"]
    games = [
        game(adjustment(seat, 1000), started_at=f"2026-03-{at}Z") for seat, at in zip((0, 1, 1, 2), times, strict=True)
    ]
    phone.load(*games)
    headings = ["15 Mar 2026 The evening ›", "14 Mar 2026 The evening's winner: Bartek · 2 wins ›"]
    assert phone.get("/games").all(".evening h2") == headings


def test_a_name_with_no_games_is_gone_and_a_deleted_game_blocks_no_merge(phone):
    phone.load(EXAMPLE, game(players=["Ania", "Darek"]))
    url = phone.new_game(["Ania", "Anna", "Typo"])
    phone.send(f"{url}/delete")
    assert "Typo" not in phone.get("/players").text + phone.get("/games/new").text
    ania, anna = (address(phone, name).split("/")[-1] for name in ("Ania", "Anna"))
    assert phone.send(f"/players/{ania}/merge", into=anna).status == 303
    assert len(phone.get(f"/games?player={ania}").all(".games a")) == 2
    refused = phone.send(f"{url}/restore")
    assert "Undo the merge" in (phone.follow(refused) if refused.status == 303 else refused).text


def test_a_past_result_leads_back_to_the_filter(phone, urls):
    phone.get("/games?to=2026-03-02")
    assert phone.get(urls[0]).soup.find("a", string="‹ History")["href"] == "/games?to=2026-03-02"


def test_the_chart_draws_an_adjustment_as_a_step(phone):
    (url,) = phone.load(game(conceded(0), adjustment(1, 500), conceded(0), ended=True))
    page = phone.get(url)
    _, first, foot, top, _ = (each.split(",") for each in page.soup.select(".chart polyline")[1]["points"].split())
    assert (foot[1], foot[0]) == (first[1], top[0]) and float(top[1]) < float(foot[1])
