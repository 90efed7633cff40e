"""The page about one round, which settles an argument."""

import json

from ..support.games import conceded, form_fields, game, played
from ..support.phone import Phone

ZERO = played(0, 100, [100, 20, 0])
PLAIN = played(0, 100, [100, 10, 10])


def test_a_third_zero_leads_to_the_two_before_it_and_to_its_neighbours(phone):
    (url,) = phone.load(game(ZERO, PLAIN, ZERO, ZERO, PLAIN))
    page = phone.get(phone.entry(url, 4))
    assert page.all(".counted a") == ["Round 1", "Round 3"]
    assert [each["href"] for each in page.soup.select(".neighbours a")] == [phone.entry(url, at) for at in (3, 5)]


def test_a_fall_leads_to_the_rounds_that_used_the_barrel(phone):
    (url,) = phone.load(game(*[played(1, 100, [10, 100, 10])] * 3, totals=[880, 0, 0]))
    assert phone.get(phone.entry(url, 3)).all(".counted a") == ["Round 1", "Round 2"]


def test_a_correction_has_its_time_and_the_list_of_changes_has_the_rounds_number(phone):
    url = phone.new_game()
    phone.record(url, PLAIN, conceded(1))
    phone.act(url, "rounds/2/edit", **conceded(2))
    page = phone.get(phone.entry(url, 2))
    assert len(page.all(".was time")) == 1
    changes = phone.get(page.link(".menu a[href$=changes]"))
    assert ["Round 2" in each for each in changes.all("main li")[:3]] == [True, True, False]


def test_a_note_is_no_correction_outlasts_one_and_travels_in_the_game_file(app, phone):
    (url,) = phone.load(game(PLAIN))
    assert json.loads(phone.get(f"{url}/export.json").body)["version"] < 5
    assert "✎" not in phone.follow(phone.post(phone.entry(url, 1), phone.tokens(url) | {"note": "<b>Oops</b>"})).text
    phone.act(url, "rounds/1/edit", **form_fields(ZERO))
    file, other = phone.get(f"{url}/export.json").body, Phone(app)
    other.follow(other.upload(file))
    assert (json.loads(file)["version"], other.export()[0]["rounds"][0]["note"]) == (5, "<b>Oops</b>")
    assert phone.get(phone.entry(url, 1)).fields("form.inline")["note"] == "<b>Oops</b>"


def test_a_note_that_is_too_long_is_refused_and_stays_in_its_field(phone):
    (url,) = phone.load(game(PLAIN))
    page = phone.post(phone.entry(url, 1), phone.tokens(url) | {"note": "x" * 201})
    assert (page.status, page.fields("form.inline")["note"]) == (422, "x" * 201)
