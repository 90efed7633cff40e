"""Style, broken records, an evening and a year, and exports that add up."""

import csv
import io
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from PIL import Image

from scorekeeper.web.app import close

from ..support.database import BACK_TO_0007, owner_link, sql
from ..support.family import year_of_games
from ..support.games import NAMES, adjustment, called, game, played, result, seated
from ..support.phone import Phone
from ..support.players import address
from ..support.workbook import sheet_rows

# Over the two rounds Anna gains 120 + 10 and Bartek 10 − 100. Celina takes a 10 and a 20.
PAIR = [played(0, 120, [40, 10, 70], hearts=0), played(1, 100, [10, 90, 20])]


def on(day, hour=18):
    return {"id": f"{day}-{hour}", "started_at": f"2025-03-{day:02}T{hour}:00:00Z"}


def long_game(**more):
    """Ten rounds: Anna makes five bids with hearts and 20 to spare, and Bartek fails five. 650, −450, 450."""
    return game(*PAIR * 5, highest_wins=True, **more)


@pytest.mark.postgresql
def test_style_compares_rates_and_leaves_out_what_called_rounds_and_results_cannot_give(phone):
    spoken = game(*[called(2, 100, True, [10, 10, None], clubs=2)] * 5, highest_wins=True, **on(3))
    phone.load(long_game(**on(1)), long_game(**on(2)), spoken, result(1000, 0, players=["Anna", "Ewa"], **on(4)))
    page = phone.get("/players")
    assert page.all(".style thead th") == ["Anna", "Celina", "Bartek"]
    assert page.all(".style tbody") == [
        "Takes the bid 40% 20% 40%",
        "Mean bid 120 – 100",
        "Bids made 100% – 0%",
        "Points to spare on a made bid 20 – –",
        "Marriages per round 0.50 0.00 0.00",
        "Zeros per round 0.00 0.00 0.00",
        "Mean total 588 467 −283",
    ]
    own = phone.get(address(phone, "Anna"))
    assert own.all(".own-style tbody tr")[:2] == ["Takes the bid 40% 33%", "Mean bid 120 108"]
    assert own.link(".bar a") == "/players"
    assert phone.get("/players?players=3").all(".style tbody")[-1] == "Mean total 450 467 −283"
    two = phone.get("/players?players=2")
    assert (two.all(".leaders .name"), two.all(".style")) == (["Anna", "Ewa"], [])
    assert phone.get("/players?players=5").status == 422


@pytest.mark.postgresql
def test_a_guests_rating_is_provisional_and_listed_apart(phone):
    regular = [result(1000, 0, **on(day)) for day in range(1, 6)]
    phone.load(*regular, result(1000, 0, players=["Guest", "Anna"], **on(6)))
    for query in ("", "&from=2025-03-05"):
        listed = phone.get(f"/players?by=rating{query}").all(".leaders :is(.name, .apart)")
        assert listed == ["Anna", "Bartek", "Provisional: under five games", "Guest"]


@pytest.mark.postgresql
def test_a_wins_page_says_which_records_it_broke(phone):
    totals = [(1000, 500), (400, 1000), (1000, 300), (1000, 600), (200, 1000), (200, 1000), (100, 1000), (1000, 100)]
    urls = phone.load(*(result(*each, **on(day)) for day, each in enumerate(totals, 1)))[::-1]
    broken = [phone.get(url).all(".broken") for url in urls]
    news = "★ New records: Widest winning margin: Bartek, 900 Lowest total: Anna, 100 Longest run of wins: Bartek, 3"
    assert broken == [[]] * 6 + [[news], []]  # The first five break none, and the sixth and the last only equal some.
    url = phone.new_game(NAMES[:2])
    phone.record(url, adjustment(0, 1000))
    assert phone.get(url).one(".broken") == "★ New records: Widest winning margin: Anna, 1000 Lowest total: Bartek, 0"


def test_an_evening_and_a_year_have_everyone_awards_and_a_picture(app, phone):
    phone.get("/zone?name=UTC")
    phone.load(
        long_game(**on(1)), long_game(**on(1, 23)), result(0, 1000, 0, **on(9)), result(5, 0, started_at="2019-05-05")
    )
    evening = phone.get(phone.get("/games?to=2025-03-01").link(".evening h2 a"))
    assert evening.all(".extent, .chronicle tr, .awards div, .story p") == [
        *("2 games", "Wins Games Wins in 2025", "Anna 2 2 2", "Bartek 0 2 1", "Celina 0 2 0"),
        *("Longest run of wins Anna 2 in a row", "Costliest bid Bartek −100"),
        *("Game 1: Anna takes the lead, and keeps it.", "Nobody else draws level."),
    ]
    assert [evening.link(f"[rel={way}]") for way in ("prev", "next")] == [
        "/evenings/2019-05-05",
        "/evenings/2025-03-09",
    ]
    year = phone.get(phone.get("/players").link("[href^='/years/']"))
    assert year.all("h1, .extent, .chronicle tr") == [
        *("Our 2025", "3 games · 2 evenings", "Wins Games", "Anna 2 3", "Bartek 1 3", "Celina 0 3")
    ]
    assert year.link("[rel=prev]") == "/years/2019"
    assert year.one("#result").startswith("1000 · Our 2025 · 3 games · 2 evenings Anna: 2 wins of 3 Bartek: 1 win of 3")
    assert Image.open(io.BytesIO(phone.get(year.soup.img["src"]).body)).width == 1080
    assert "No game was won" in phone.get("/years/2020").text
    wrong = ("/years/soon", "/years/9999", "/years/0001", "/evenings/2025", "/evenings/2025-02-30")
    assert {phone.get(path).status for path in wrong} == {Phone(app).get("/years/2025").status} == {404}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exports_columns_add_up(phone, kind):
    carried = game(played(0, 120, [120, 0, 0]), adjustment(1, 5), totals=[880, 300, -50])
    url = phone.load(result(1000, 400, None, winners=[0]), carried, game(*PAIR, id="goes-on"))[0]
    later = phone.act(url, "players", **seated(2, "Darek")).location
    phone.act(later, "end", winner="highest")
    phone.load(game(adjustment(0, 35), id="unfinished"))
    page = phone.get(f"/export.{kind}")
    lines = csv.reader(io.StringIO(page.body.decode())) if kind == "csv" else sheet_rows(page, "Rounds")
    changes, points = Counter(), Counter()
    for line in list(lines)[1:]:
        changes[line[5]] += int(line[9] or 0)
        points[line[5]] += int(line[12] or 0)
    assert points == {"Anna": 2130, "Bartek": 610, "Celina": -50, "Darek": 90}
    assert phone.get("/players").all(".leaders .points") == ["2130", "610", "−50", "90"]
    assert changes == dict(points) | {
        "Anna": 2165,
        "Celina": 40,
    }  # With the unfinished game, and the one that she left.


def test_an_upgrade_fills_in_what_is_newly_derived(make_app, tmp_path):
    app = make_app()
    phone = Phone(app)
    first = game(*PAIR, id="first", ended=True, started_at="2024-12-30T12:00:00Z")
    link = {"continues": {"id": "first", "seats": [0, 1, 2]}, "rounds_before": 2}
    phone.load(*year_of_games(NAMES, 6), first, game(adjustment(0, 900), totals=[130, -90, 90], **link))
    paths = ["/games", "/players", "/players?players=3", "/years/2024", "/years/2025"]
    before = [phone.get(path).text for path in paths]
    close(app)
    with closing(sqlite3.connect(tmp_path / "data/scorekeeper.sqlite")) as database:
        database.executescript(BACK_TO_0007)
    app = make_app()
    owner = Phone(app)
    owner.follow(owner.get(owner_link(app)))
    assert [owner.get(path).text for path in paths] == before
    assert not sql(app, "SELECT rebuild_due FROM server")


def test_a_shared_win_is_one_game_in_the_records_of_length(phone):
    level = called(0, 100, False, [None, 200, 200])
    phone.load(game(*[level] * 5, rules={"barrel": 0}))
    assert [each for each in phone.get("/players").all(".records b") if "round" in each] == ["5 rounds"] * 2
