"""A game has one date, its evening's. This one began at 00:30 on New Year's Day in Warsaw."""

import csv
import io

import pytest

from ..support.games import adjustment, game, result
from ..support.workbook import sheet_rows

BEGAN = "2025-12-31T23:30:00Z"
WON, PAST_RESULT = game(adjustment(0, 1000), started_at=BEGAN), result(1000, 0, started_at=BEGAN)


@pytest.fixture(autouse=True)
def in_warsaw(phone):
    phone.get("/zone?name=Europe/Warsaw")


def test_every_page_and_spreadsheet_has_the_evenings_date(phone):
    _, url = phone.load(WON, game(started_at=BEGAN))
    for path in ("/", "/games", url, "/players", "/players/1", "/evenings/2025-12-31"):
        assert ("31 Dec 2025" in phone.get(path).text, "1 Jan 2026" in phone.get(path).text) == (True, False), path
    assert phone.get(url).fields("#details form")["date"] == "2025-12-31"
    first = list(csv.reader(io.StringIO(phone.get(f"{url}/export.csv").body.decode())))[1]
    assert (first[2], first[-1]) == ("2025-12-31", "00:30")
    book = phone.get(f"{url}/export.xlsx")
    assert {str(sheet_rows(book, name)[1][at])[:10] for name, at in (("Results", 1), ("Rounds", 2))} == {"2025-12-31"}
    assert phone.export(url)[0]["started_at"] == BEGAN


@pytest.mark.parametrize("played", [WON, PAST_RESULT])
def test_a_corrected_date_is_the_games_evening(phone, played):
    (url,) = phone.load(played)
    phone.follow(phone.act(url, "details", date="2025-07-14"))
    assert phone.get("/games").one(".evening h2 b") == phone.get(url).one("time") == "14 Jul 2025"
    assert phone.export(url)[0]["started_at"] == "2025-07-14T22:30:00Z"  # 00:30 in summer time.


@pytest.mark.parametrize("zone", ["Europe/Warsaw", "Asia/Tokyo"])
@pytest.mark.parametrize(
    "played",
    [
        WON,
        PAST_RESULT,
        WON | {"started_at": "2025-10-26T01:30:00Z"},  # The second 02:30 of that night.
        WON | {"started_at": "2025-12-31"},
    ],
)
def test_saving_the_date_as_it_was_shown_changes_nothing_even_in_another_zone(phone, played, zone):
    (url,) = phone.load(played)
    before, form = phone.export(), phone.filled_in(f"{url}/details")
    phone.get(f"/zone?name={zone}")
    phone.follow(phone.post(f"{url}/details", form))
    assert phone.export() == before
