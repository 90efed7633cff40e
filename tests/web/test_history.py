from xml.etree import ElementTree

import pytest
from sqlalchemy import event

from ..support.database import engine_of
from ..support.games import EXAMPLE, conceded, game, played
from ..support.phone import Phone

WIN = played(0, 120, [120, 0, 0])


def titles(phone, query=""):
    return phone.get(f"/games{query}").all(".games .title")


@pytest.mark.postgresql
def test_history_is_newest_first_and_paged(phone):
    phone.load(*(game(title=f"g{day}", started_at=f"2026-01-{day:02}T12:00:00Z") for day in range(1, 26)))
    first = phone.get("/games")
    assert first.all(".games .title") == [f"g{day}" for day in range(25, 5, -1)]
    last = phone.get(first.link("[rel=next]"))
    assert last.all(".games .title") == ["g5", "g4", "g3", "g2", "g1"]
    assert not last.all("[rel=next]")


@pytest.mark.postgresql
def test_filters_and_times_follow_the_readers_zone(phone):
    phone.load(
        game(WIN, totals=[880, 0, 0], title="won", started_at="2026-03-14T23:30:00Z"),
        game(players=["Anna", "Darek"], title="open", started_at="2026-03-10T12:00:00Z"),
        game(ended=True, title="ended", started_at="2026-03-01T12:00:00Z"),
    )
    darek = phone.get("/games").soup.find("option", string="Darek")["value"]
    assert titles(phone, f"?player={darek}") == titles(phone, "?state=playing") == ["open"]
    assert titles(phone, "?state=ended") == titles(phone, "?to=2026-03-05") == ["ended"]
    for zone, day, time in [
        ("Europe/Warsaw", 14, "00:30"),  # After midnight, so in the evening before.
        ("Asia/Tokyo", 15, "08:30"),
        ("America/Chicago", 14, "18:30"),
    ]:
        phone.get(f"/zone?name={zone}")
        page = phone.get(f"/games?from=2026-03-{day}&to=2026-03-{day}")
        assert page.all(".games a") == ["Anna wins by 1000 Anna 1000 Bartek 0 Celina 0 won"]
        assert (
            f"2026-03-{day}-{time.replace(':', '')}"
            in phone.get(page.link(".games a") + "/export.csv").headers["Content-Disposition"]
        )
        assert page.one(".evening h2 b") == f"{day} Mar 2026"
        assert titles(phone, f"?from=2026-03-{day + 1}") == []
    assert phone.get("/games?from=soon").status == 422


def test_a_game_can_be_titled_ended_reopened_deleted_and_restored(app, phone):
    url = phone.new_game()
    watch = phone.shared(url, "watch")
    phone.act(url, "details", title="Wigilia")
    assert phone.follow(phone.act(url, "end")).one(".sentence") == "Ended without a winner"
    assert phone.act(url, "rounds", **conceded(0)).status == 409
    assert phone.follow(phone.act(url, "reopen")).one("#headline") == "Round 1"
    phone.act(url, "delete")
    assert (titles(phone), titles(phone, "?state=deleted"), phone.export()) == ([], ["Wigilia"], [])
    assert Phone(app).get(watch).status == 404
    assert phone.act(url, "rounds", **conceded(0)).status == 422
    phone.act(url, "restore")
    assert titles(phone) == ["Wigilia"]


def test_the_result(phone):
    rounds = [played(0, 130, [60, 30, 30]), played(1, 200, [10, 100, 10], hearts=1)]
    (url,) = phone.load(game(*rounds, totals=[880, 800, -100], title="Święta", started_at="2026-03-14T12:00:00Z"))
    page = phone.get(url)
    assert page.all(".moments li") == [
        "1 Anna is 70 points from winning Round 1 · Anna bids 130 and takes 60",
        "2 The win Round 2 · Bartek makes 200 ♥",
    ]
    assert page.all(".marked") == ["1", "2"]
    assert page.all(".figures tbody tr") == ["Bids made 0/1 1/1 0/0", "Highest bid made – 200 –"]
    assert page.all(".tiles small") == ["0 wins in 2026", "1 win in 2026", "0 wins in 2026"]
    assert page.all("#dock :is(a, button)") == ["Share", "Rematch"]
    chat = "1000 · Święta · 14 Mar 2026 · 2 rounds\nBartek wins by 270\n"
    chat += "Bartek: 1030\nAnna: 760\nCelina: −60"
    assert phone.get(page.link("#share")).soup.select_one("[open] #result").text == chat
    svg = ElementTree.fromstring(str(page.soup.select_one(".chart")))
    heights = [
        [float(point.split(",")[1]) for point in line.get("points").split()[:3]] for line in svg.iter("polyline")
    ]
    assert heights[0][0] == pytest.approx(
        float(svg.find("rect").get("y")) + float(svg.find("rect").get("height")), 0.01
    )
    assert heights[2][2] < float(svg.find("rect").get("y")) < heights[0][2] < heights[1][2]  # The winner's is on top.


def test_the_example_loads_in_one_tap_and_stays_out_of_everything(phone):
    assert "will appear here" in phone.get("/games").text
    url = phone.send("/example").location
    assert phone.get(url).all(".sentence, .tiles small") == ["Anna wins from 410 behind", "★ the win", "", ""]
    assert phone.send("/example").location == url
    assert "will appear here" in phone.get("/players").text
    assert (phone.get("/games/new").all("[name=add]"), phone.export()) == ([], [])
    assert phone.get(phone.new_game(["ANNA", "B"])).all(".tiles .name") == ["ANNA", "B"]


@pytest.mark.postgresql
def test_no_page_makes_more_queries_when_there_are_more_games(app, phone, request):
    queries = []
    listener = engine_of(app), "before_cursor_execute", lambda *_: queries.append(1)
    event.listen(*listener)
    request.addfinalizer(lambda: event.remove(*listener))

    def counts(first, last):
        url = phone.load(
            *(
                EXAMPLE | {"id": f"g{n}", "started_at": "2020-05-01", "players": ["Anna", f"b{n}", f"c{n}"]}
                for n in range(first, last)
            )
        )[0]
        found = {}
        for path in (
            "/",
            "/games",
            "/games/new",
            "/players",
            "/players/1",
            "/table",
            "/import",
            "/years/2020",
            url,
        ):
            queries.clear()
            assert phone.get(path).status == 200
            found[path.replace(url, "game")] = len(queries)
        return found

    assert counts(0, 7) == counts(7, 45)


def test_the_home_page_offers_the_game_last_played_first(phone):
    times = [("2026-01-01T12:00:00Z", "2026-03-01T12:00:00Z"), ("2026-02-01T12:00:00Z", "2026-02-01T13:00:00Z")]
    newer, resumed = phone.load(*(game(started_at=started, changed_at=changed) for started, changed in times))
    assert [link["href"] for link in phone.get("/").soup.select(".games a")] == [resumed, newer]
