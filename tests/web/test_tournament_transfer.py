"""A tournament through an export, an import, a backup and a join."""

import json

import pytest

from ..support.database import sql
from ..support.games import conceded
from ..support.phone import Phone
from ..support.process import run
from ..support.tournament import PEOPLE, Cup


@pytest.fixture
def cup(phone):
    """In its second series, which someone has left before."""
    cup = Cup.new(phone, PEOPLE[:13], ranking="totals", rounds=9)
    cup.start(1)
    cup.hand_in_all(1)
    cup.act("leave", name="Jan")
    phone.record(cup.start(2)[0], conceded(0))
    return cup


def state(cup):
    return cup.draw, cup.standings, cup.phone.get(cup.url).all("#game :is(h2, .muted)")


def export(phone):
    return phone.get("/export.json").body


def test_an_import_brings_it_whole_and_once_and_it_goes_on(app, cup):
    other = Phone(app)
    assert "Tournaments added or updated: 1." in other.follow(other.upload(export(cup.phone))).text
    copy = Cup.first_of(other)
    assert (state(copy), export(other)) == (state(cup), export(cup.phone))
    assert copy.hall != cup.hall
    assert "Tournaments" not in other.follow(other.upload(export(cup.phone))).one(".notice")
    assert other.get(copy.start(3, unfinished="end")[0]).one("#headline") == "Round 1 of 9"


def test_an_import_takes_a_later_version_and_never_an_earlier_one(app, cup):
    other, early = Phone(app), export(cup.phone)
    other.upload(early)
    cup.act("arrive", name="Late")
    for file in (export(cup.phone), early):
        other.upload(file)
        assert Cup.first_of(other).draw == cup.draw


@pytest.mark.postgresql
@pytest.mark.parametrize("scored", [False, True])
def test_undoing_its_import_removes_it_unless_it_has_gone_on(app, cup, scored):
    other = Phone(app)
    other.upload(export(cup.phone))
    if scored:
        other.record(Cup.first_of(other).games(2)[0], conceded(1))
    other.send(other.get("/import").link("a[href^='/imports/']") + "/undo")
    assert (len(other.get("/tournaments").all(".menu a")), len(other.export())) == ((1, 8) if scored else (0, 0))


def test_a_later_copy_that_is_less_far_on_drops_no_series(app, cup):
    other = Phone(app)
    other.upload(export(cup.phone))
    Cup.first_of(other).start(3, unfinished="leave")
    before = state(Cup.first_of(other))
    for _ in range(3):
        cup.act("settings", title="Cut short", series=2)
    other.upload(export(cup.phone))
    assert state(Cup.first_of(other)) == before


def test_a_table_whose_game_a_file_lacks_can_be_given_one(app, cup):
    cup.phone.act(cup.games(1)[0], "delete")
    other = Phone(app)
    other.upload(export(cup.phone))
    copy = Cup.first_of(other)
    assert "games are missing" in other.get(f"{copy.url}/series/1").text
    assert [copy.act(f"series/{series}/games").status for series in (1, 1, 3)] == [303] * 3
    assert (copy.hand_in(1, 1, 900, 5, 0).status, len(other.export())) == (303, 8)


def test_only_a_file_with_a_tournament_has_version_4(cup):
    assert json.loads(export(cup.phone))["version"] == 4
    cup.act("delete")
    assert (json.loads(export(cup.phone))["version"], b'"tournaments"' in export(cup.phone)) == (2, False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *[
            ({"id": "a:b"}, "A tournament's id is"),
            ({"titel": ""}, "'titel' is unknown"),
            ({"draw": []}, "1 to 12 series"),
            ({"title": " "}, "cannot be empty"),
        ],
        ({"draw": [[list("ABCDE"), list("FGH")]]}, "series 1: A tournament's table seats three or four"),
        ({"draw": [[list("ABC"), list("DEa")]]}, "Two players are called a"),
        *[
            ({"rounds_each": 99}, "1 to 72 rounds"),
            ({"begun": 2}, "from 0 to 1"),
            ({"rules": {"barrel": 5}}, "barrel"),
            ({"players": [5]}, "must be text"),
        ],
    ],
)
def test_a_bad_tournament_refuses_the_file_and_names_the_cause(phone, change, cause):
    good = {"id": "a", "title": "Cup", "players": list("ABCDEF"), "draw": [[list("ABC"), list("DEF")]]}
    file = {"format": "scorekeeper", "version": 4, "games": [], "tournaments": [good | {"id": "b"}, good | change]}
    page = phone.upload(json.dumps(file).encode())
    assert (page.status, "Tournament 2" in page.text, cause in page.text) == (422, True, True), page.text
    assert phone.get("/tournaments").all(".menu a") == []


@pytest.mark.postgresql
def test_a_damaged_tournament_costs_the_export_only_itself(app, cup):
    sql(app, "UPDATE tournaments SET facts = '{'")
    assert len(cup.phone.export()) == 8
    assert "left out damaged tournaments: 1" in cup.phone.get("/import").text
    assert cup.phone.get(cup.url).status == 503


def test_a_backup_keeps_it_with_its_cards(make_app, tmp_path):
    phone = Phone(make_app())
    cup = Cup.new(phone, PEOPLE[:9])
    game, card = cup.start(1)[0], cup.card(1)
    assert run("backup", tmp_path / "copy.sqlite", "--data-dir", tmp_path / "data").returncode == 0
    assert run("restore", tmp_path / "copy.sqlite", "--data-dir", tmp_path / "other").returncode == 0
    assert Phone(make_app(DATA_DIR=tmp_path / "other")).get(card).location == game


@pytest.mark.parametrize("copied", [False, True])
def test_a_join_keeps_it_once_with_its_address_its_cards_and_its_hall(app, copied):
    older, newer = Phone(app), Phone(app)
    ordinary = older.new_game(["ANNA", "Bartek"])
    cup = Cup.new(newer, PEOPLE[:9])
    cup.start(1)
    cup.hand_in_all(1)
    if copied:
        older.upload(export(newer))
    cup.start(2)
    scorer, card, hall = cup.scorer(1), cup.card(1), cup.hall
    groups, winner = [each.get("/games/new").fields("form")["table"] for each in (older, newer)], cup.draw[0][0][0]
    older.invite(ordinary, newer)
    assert newer.send("/tables/{}/join/{}".format(*groups)).status == 303
    assert (len(older.get("/tournaments").all(".menu a")), len(older.export())) == (1, 7)
    assert Cup(older, cup.url).standings[winner.replace("Anna", "ANNA")] == ("1", "6", "400")
    assert scorer.record(scorer.get(card).location, conceded(0)).totals == [0, 60, 60]
    assert scorer.get(hall).all(".strip li")[0] == "Table 1 · 1 of 12"
    Cup(older, cup.url).act("cards-key")
    assert scorer.get(card).status == 404
