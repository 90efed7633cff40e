"""The workbook, the picture, the link to BG Stats, and what the CSV guards."""

import json
from datetime import date
from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

from scorekeeper.formats.cells import workbook
from scorekeeper.web.exports.csv_xlsx import as_text

from ..support.games import EXAMPLE, conceded, game, played, result
from ..support.phone import Phone
from ..support.workbook import sheet_rows

WON = game(
    played(1, 120, [10, 100, 10], spades=1),
    players=["=1+1", "Łucja", "Борис"],
    totals=[500, 880, 20],
    title="24.12 po pasterce",
    started_at="2026-03-14T12:00:00Z",
)


def test_the_workbook_has_results_and_rounds_with_text_as_text(phone):
    phone.load(WON, game(conceded(0)))
    exported = phone.get("/export.xlsx")
    results, rounds = (sheet_rows(exported, name) for name in ("Results", "Rounds"))
    seats = ["=1+1", 510, "Łucja", 1000, "Борис", 30, "", ""]
    assert results[1:] == [[1, date(2026, 3, 14), *seats, "Łucja", "24.12 po pasterce", *[""] * 6]]
    assert (len(rounds), rounds[5][5:11]) == (13, ["Łucja", 120, 100, 40, 120, 1000])


@pytest.mark.parametrize("language", ["en", "pl", "ru", "uk"])
def test_its_results_can_be_imported_in_every_language_and_add_nothing_at_home(app, language):
    phone, other = Phone(app, language), Phone(app)
    phone.load(WON, result(5, None, winners=[1], started_at="2020-01-02"))
    data = phone.get("/export.xlsx").body
    for each in (phone, other):
        each.follow(each.send(each.upload(data).location))
    assert len(phone.export()) == 2
    assert [(each["totals"], each.get("winners"), each.get("title")) for each in other.export()] == [
        ([5, None], [1], None),
        ([510, 1000, 30], None, "24.12 po pasterce"),
    ]


AWKWARD = [
    result(None, None, None, None, players=["x", "-", "Total", "555"], winners=[2], places=[2, 4, 1, 3]),
    result(1000, 640, 300, winners=[0], places=[1, 3, 2], title="x", note="n/a"),
    result(1000, 640, players=["Ola + Piet", "Runa + Sam"], note="a\n\n  b"),
    result(640, 1000, players=["Ola i Jan", "Ewa/Ela", "🙂", "A & B"], pairs=True),
    result(1000, 1000, 5, players=["Ola", "Jan", "Ewa, Jan"], title="Title only"),
    result(1000, 500, None, 300, players=["A", "B", "C", "D"], winners=[0]),
    result(1000, 640, players=["A", "B"]),
    result(640, 1000, players=["B", "A"]),
    result(550, 400, players=["Date", "Player 1"]),
]


@pytest.mark.parametrize("language", ["en", "pl", "ru", "uk"])
def test_every_result_comes_back_from_the_workbook_as_it_was(app, language):
    phone, other = Phone(app, language), Phone(app)
    phone.load(*(each | {"started_at": "2026-03-14"} for each in AWKWARD))
    other.follow(other.send(other.upload(phone.get("/export.xlsx").body).location))
    kept = ("players", "totals", "places", "pairs", "title", "note", "started_at")
    theirs, ours = ([[game.get(key) for key in kept] for game in each.export()] for each in (other, phone))
    assert theirs == ours
    assert other.get("/games").all(".games .title") == phone.get("/games", Accept_Language="en").all(".games .title")


@pytest.mark.parametrize("limit", ["MOST_CELLS", "LARGEST_SHEET"])
def test_its_results_are_imported_however_many_rounds_it_has(app, phone, monkeypatch, limit):
    phone.load(EXAMPLE)
    monkeypatch.setattr(workbook, limit, {"MOST_CELLS": 100, "LARGEST_SHEET": 10_000}[limit])
    other = Phone(app)
    preview = other.upload(phone.get("/export.xlsx").body).location
    assert "This is the export of rounds" in other.get(preview).text
    assert other.follow(other.send(preview)).one(".done").startswith("Added 1 game.")


def test_the_csv_guards_only_what_a_spreadsheet_would_misread():
    plain = ["24.12 po pasterce", "3rd zero", "barrel 1/3", "Anna-Maria", "555 club"]
    assert [as_text(each) for each in plain] == plain
    misread = ["24.12", "1/3", "007", "1e5", "12:30", "=A1", "+48", "-x", "@a"]
    assert [as_text(each) for each in misread] == [f"'{each}" for each in misread]


def test_a_finished_game_is_sent_to_bg_stats(phone):
    (url,) = phone.load(WON)
    link = urlsplit(phone.get(url).link("[href*=bgstats]"))
    play = json.loads(parse_qs(link.query)["data"][0])
    assert (link.netloc, link.path, play["playDate"][:10]) == ("app.bgstatsapp.com", "/createPlay.html", "2026-03-14")
    assert [[each[key] for key in ("name", "score", "rank", "winner")] for each in play["players"]] == [
        ["=1+1", 510, 2, False],
        ["Łucja", 1000, 1, True],
        ["Борис", 30, 3, False],
    ]
    assert not phone.get(phone.new_game()).all("[href*=bgstats]")


def test_the_picture_has_a_chart_if_the_game_has_rounds(phone):
    urls = phone.load(
        EXAMPLE | {"started_at": "2026-02-01"}, result(1000, None, 5, winners=[0], started_at="2026-01-01")
    )
    charted, bare = (Image.open(BytesIO(phone.get(f"{url}/picture.png").body)) for url in urls)
    assert (charted.format, charted.width, bare.width) == ("PNG", 1080, 1080)
    assert charted.height > 2 * bare.height
