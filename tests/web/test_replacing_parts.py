"""A game that changed players is replaced, kept and undone as one game.

In each round Anna makes 140 while the others take 31 and 23. Darek takes over Celina's seat after two of them.
"""

import json

import pytest

from ..support.games import file_of, form_fields, played, seated
from ..support.phone import Phone
from ..support.sync import copy_of

ROUND = played(0, 140, [66, 31, 23], hearts=0)
AS_PLAYED, CORRECTED = [420, 90, 75], [140, 110, 100]
"""After three rounds. In the correction Anna fails the first bid, and the others take 50 each."""


@pytest.fixture
def parts(phone):
    phone.record(first := phone.new_game(), ROUND, ROUND)
    phone.record(last := phone.act(first, "players", **seated(2, "Darek")).location, ROUND)
    return first, last


def correct(phone, first):
    assert phone.act(first, "rounds/1/edit", **form_fields(played(0, 140, [20, 50, 50]))).status == 303


def undo_import(phone):
    return phone.follow(phone.send(phone.get("/import").link("a[href^='/imports/']") + "/undo"))


@pytest.mark.postgresql
@pytest.mark.parametrize(("choice", "totals"), [("replace", AS_PLAYED), ("keep", CORRECTED)])
def test_one_answer_settles_every_part_and_the_imports_undo_takes_it_back(phone, parts, choice, totals):
    (first, last), file = parts, phone.get("/export.json").body
    correct(phone, first)
    page = phone.follow(phone.upload(file))
    assert (len(page.all("form:has([name=mark])")), page.all(".versions td + td small")) == (1, ["Totals", "Round 1"])
    after = phone.follow(phone.post("/import/choice", page.fields("form.buttons") | {"choice": choice}))
    assert (phone.get(last).totals, after.all(".versions")) == (totals, [])
    undo_import(phone)
    assert phone.get(last).totals == CORRECTED


def test_undo_in_the_last_part_keeps_its_start_in_line_with_the_earlier_part(phone, parts):
    (first, last), file = parts, phone.get("/export.json").body
    correct(phone, first)
    phone.record(last, ROUND)
    phone.upload(file)
    phone.follow(phone.replace_all())
    assert phone.get(last).totals == AS_PLAYED
    assert phone.follow(phone.act(last, "undo")).totals == [560, 120, 100]


def test_a_round_that_the_file_adds_to_the_earlier_part_is_carried_on_unasked(app, phone, parts):
    (first, _), other = parts, Phone(app)
    other.upload(phone.get("/export.json").body)
    assert phone.act(first, "rounds/3/insert", **form_fields(ROUND | {"dealer": 2})).status == 303
    other.upload(phone.get("/export.json").body)
    last = other.get("/games").link(".games a")
    assert (other.get(last).totals, other.get("/import").all(".versions")) == ([560, 120, 100], [])


def test_a_version_that_went_on_with_the_old_players_does_not_split_the_game(phone, parts):
    entry = json.loads(phone.get("/export.json").body)["games"][0]
    phone.upload(file_of(entry | {"ended": False, "rounds": [ROUND] * 3}))
    assert "The players changed after these rounds" in phone.replace_all().text
    assert (len(phone.get("/games").all(".games a")), phone.get(parts[1]).totals) == (1, AS_PLAYED)


@pytest.mark.parametrize("changed", [True, False])
def test_undoing_its_import_leaves_all_of_a_game_whose_earlier_part_has_changed(app, phone, parts, changed):
    other = Phone(app)
    other.upload(phone.get("/export.json").body)
    last = other.get("/games").link(".games a")
    if changed:
        entry = other.entry(copy_of(other, last)["earlier"]["url"], 1)
        assert other.post(entry, other.tokens(entry) | {"note": "Well played"}).status == 303
    undo_import(other)
    assert (len(other.export()), other.get(last).totals) == ((2, AS_PLAYED) if changed else (0, []))


def test_undoing_an_import_that_brought_the_change_of_players_reopens_the_game(app, phone):
    phone.record(first := phone.new_game(), ROUND)
    other = Phone(app)
    other.upload(phone.get("/export.json").body)
    phone.record(first, ROUND)
    phone.record(phone.act(first, "players", **seated(2, "Darek")).location, ROUND)
    other.upload(phone.get("/export.json").body)
    assert other.get("/games").all(".scores") == ["Anna 420 Bartek 90 Darek 75"]
    undo_import(other)
    assert other.get("/games").all(".scores") == ["Anna 140 Bartek 30 Celina 25"]
