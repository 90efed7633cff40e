"""Past results, and the date and note of any game."""

import csv
import io

import pytest

from ..support.games import EXAMPLE, conceded, file_of, game, result
from ..support.players import leaders

NOTEBOOK = {"date": "2026-03-14", "players-0": "Ola", "players-1": "Piet", "players-3": "Runa"}
TOTALS = {"totals-0": 950, "totals-1": 1022, "totals-3": "−85"}


def add(phone, **fields):
    return phone.send("/results/new", **NOTEBOOK | fields)


def wins(phone, query=""):
    return [row.split()[:2] for row in leaders(phone, query)]


def test_a_result_is_added_once_corrected_deleted_and_restored(phone):
    fields = phone.get("/results/new").fields("form") | NOTEBOOK | TOTALS | {"note": "At the lake\r\nin the rain"}
    (url,) = {phone.post("/results/new", fields).location for _ in range(2)}
    assert (phone.get(url).one(".sentence"), phone.get(url).totals) == ("Piet wins by 72", [950, 1022, -85])
    assert wins(phone) == [["Piet", "1"], ["Ola", "0"], ["Runa", "0"]]
    assert phone.export(url)[0].items() >= {"started_at": "2026-03-14", "note": "At the lake\nin the rain"}.items()

    form = phone.get(f"{url}/details").fields("form")
    change = {"players-1": "Zosia", "players-2": "", "totals-2": "", "won-0": "true", "date": "2025-01-02"}
    assert phone.follow(phone.post(f"{url}/details", form | change)).one(".sentence") == "Ola wins"
    assert (wins(phone), wins(phone, "?from=2026-01-01")) == ([["Ola", "1"], ["Zosia", "0"]], [])
    stale = phone.post(f"{url}/details", form | {"totals-0": 5})
    assert (stale.status, stale.fields("form")["totals-0"], "Ola 950, Zosia 1022" in stale.text) == (409, "5", True)

    assert (phone.follow(phone.act(url, "delete")).one("h1"), wins(phone)) == ("Deleted", [])
    phone.act(url, "restore")
    assert len(wins(phone)) == 2


def test_a_wrong_result_comes_back_as_typed_with_its_cause(phone):
    for fields, cause in [
        ({}, "Enter every total, or mark who won."),
        (TOTALS | {"totals-2": 5}, "a seat with no name"),
        (TOTALS | {"totals-0": 10001}, "from −10000 to 10000"),
        (TOTALS | {"players-1": "OLA"}, "Two players are called Ola"),
        (TOTALS | {"date": ""}, "Enter the date."),
        (TOTALS | {"date": "2999-01-01"}, "in the future"),
        (TOTALS | {"note": "x" * 2001}, "2000"),
    ]:
        page = add(phone, **fields)
        assert (page.status, cause in page.one(".error"), page.fields("form")["players-3"]) == (422, True, "Runa")


def test_a_result_counts_for_wins_and_rivals_but_sets_no_length_and_no_rules(phone):
    phone.load(EXAMPLE | {"started_at": "2020-01-01T12:00:00Z", "rules": {"dark_bid": True}})
    before = phone.get("/players").all(".records li")
    url = add(phone, **{"players-0": "Anna", "players-1": "Bartek", "players-3": "", "won-0": "true"}).location
    assert phone.get(url).all(".tiles .total") == phone.get("/games").all(".scores b")[:2] == ["–", "–"]
    assert [each for each in phone.get("/players").all(".records li") if "run of wins" not in each] == before
    text = phone.get(phone.get("/players").link(".leaders a")).text
    assert "Wins in a row, now 2" in text and "Bartek Games: 2 A Wins 2 Their wins 0" in text
    assert phone.get("/games/new").fields("form")["dark_bid"] == "true"


def test_a_result_takes_no_rounds_and_every_page_of_it_opens(phone):
    (url,) = phone.load(result(1000, None, winners=[0], note="=1+1\nmore"))
    changes = [("rounds", conceded(0)), ("rounds/1/insert", conceded(0)), ("end", {}), ("start", {"start-0-total": 5})]
    assert [phone.act(url, action, **fields).status for action, fields in changes] == [409, 422, 422, 422]
    parts = ("options", "rules", "end", "players", "called", "changes")
    assert {phone.get(path).status for path in [*(f"{url}/{part}" for part in parts), phone.shared(url, "watch")]} == {
        200
    }
    lines = list(csv.reader(io.StringIO(phone.get(f"{url}/export.csv").body.decode("utf-8-sig"))))[1:]
    assert [[line[4], *line[9:13]] for line in lines] == [
        ["Result", "1000", "1000", "wins,' =1+1 more", "1000"],
        ["Result", "", "", "", ""],
    ]


def test_an_exported_result_is_known_again_and_another_winner_is_not(phone):
    phone.load(result(10, 20, id="r"))
    assert "Already here: 1" in phone.follow(phone.upload(file_of(result(10, 20, id="r", winners=[1])))).text
    assert "differs in the file" in phone.follow(phone.upload(file_of(result(10, 20, id="r", winners=[0])))).text
    phone.replace_all()
    assert wins(phone)[0] == ["Anna", "1"]


@pytest.mark.postgresql
@pytest.mark.parametrize("zone", ["Pacific/Pago_Pago", "Pacific/Kiritimati"])
def test_a_bare_date_is_that_date_in_every_zone(phone, zone):
    phone.get(f"/zone?name={zone}")
    (url,) = phone.load(result(10, 20, started_at="2026-03-14"))
    assert phone.get(url).one("time") == phone.get("/games").one(".evening h2 b") == "14 Mar 2026"
    for day in (13, 14, 15):
        query = f"?from=2026-03-{day}&to=2026-03-{day}"
        assert [len(phone.get(f"/games{query}").all(".games a")), len(wins(phone, query))] == [
            day == 14,
            2 * (day == 14),
        ]


@pytest.mark.postgresql
def test_a_games_date_moves_with_its_time_of_day_and_its_statistics(phone):
    phone.get("/zone?name=Asia/Tokyo")
    (url,) = phone.load(EXAMPLE | {"started_at": "2026-03-14T23:30:00Z"})
    form = phone.get(f"{url}/details").fields("form")
    assert form["date"] == "2026-03-15"
    for _ in range(2):
        page = phone.follow(phone.post(f"{url}/details", form | {"date": "2024-12-24", "note": "<b>Wigilia</b>"}))
        assert (page.one("time"), page.one(".quote")) == ("24 Dec 2024", "“<b>Wigilia</b>”")
    assert phone.export(url)[0]["started_at"] == "2024-12-23T23:30:00Z"
    player = phone.get("/players").link(".leaders a").split("/")[-1]
    assert len(wins(phone, "?to=2024-12-24")) == 3
    assert len(phone.get(f"/games?to=2024-12-24&player={player}").all(".games a")) == 1


def test_a_note_written_on_another_phone_is_shown_before_it_is_replaced(phone):
    (url,) = phone.load(game())
    form = phone.get(f"{url}/details").fields("form")
    phone.post(f"{url}/details", form | {"note": "Theirs"})
    page = phone.post(f"{url}/details", form | {"note": "Mine"})
    assert (page.status, page.one(".note"), page.one("textarea")) == (409, "Theirs", "Mine")
    assert phone.follow(phone.post(f"{url}/details", page.fields("form") | {"note": "Both"})).one(".note") == "Both"


@pytest.mark.parametrize(("answer", "winner"), [("starred", "Anna"), ("highest", "Bartek")])
def test_a_correction_that_takes_the_lead_from_the_starred_winner_asks_who_won(phone, answer, winner):
    (url,) = phone.load(result(1000, 500, winners=[0]))
    asked = phone.post(f"{url}/details", phone.get(f"{url}/details").fields("form") | {"totals-1": 1100})
    assert (asked.status, asked.all("[name=winner]")) == (422, ["Anna wins", "Bartek wins"])
    assert phone.export()[0]["totals"] == [1000, 500]
    phone.follow(phone.post(f"{url}/details", asked.fields("form") | {"winner": answer}))
    assert (wins(phone)[0], phone.export()[0]["totals"]) == ([winner, "1"], [1000, 1100])
    assert phone.post(f"{url}/details", phone.get(f"{url}/details").fields("form") | {"note": "Settled"}).status == 303


def test_another_result_keeps_the_date(phone):
    page = phone.follow(add(phone, **TOTALS))
    assert phone.get(page.link("a.primary")).fields("form")["date"] == "2026-03-14"
    assert phone.get("/results/new?date=soon").status == 200
