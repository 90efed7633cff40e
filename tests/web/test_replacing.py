"""A newer export of a known game arrives whole, or not at all."""

import pytest

from scorekeeper.storage.db.connection import Unavailable

from ..support.games import conceded, file_of, game
from ..support.players import address

OURS = game(conceded(0), id="one", started_at="2026-03-14T19:00:00Z")


def offered(phone, entry):
    return phone.follow(phone.upload(file_of(entry))).fields("form.buttons") | {"choice": "replace"}


def facts(phone):
    return [entry | {"changed_at": None} for entry in phone.export()]


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({"players": ["Anna", "Zosia", "Celina"]}, "Zosia"),
        ({"players": ["Bartek", "Anna", "Celina"]}, "Bartek 0"),
        ({"title": "Wigilia"}, "Wigilia"),
        ({"note": "Snow"}, "Snow"),
        ({"ended": True}, "Ended without a winner"),
        ({"highest_wins": True}, "share the win"),
        ({"started_at": "2025-01-05T12:00:00Z"}, "5 Jan 2025"),
        ({"next_dealer": 2}, "Celina"),
    ],
)
def test_any_difference_is_shown_taken_and_undone(phone, change, shown):
    (url,) = phone.load(OURS)
    before, form = facts(phone), offered(phone, OURS | change)
    assert shown in " ".join(phone.get("/import").all(".versions td + td"))
    phone.follow(phone.post("/import/choice", form))
    after = facts(phone)
    assert {key: after[0][key] for key in change} == change
    assert "Already here: 1." in phone.follow(phone.upload(file_of(OURS | change))).text
    phone.follow(phone.act(url, "undo"))
    assert facts(phone) == before
    phone.follow(phone.act(url, "redo"))
    assert facts(phone) == after


def test_a_rename_here_is_no_difference_and_survives_a_replacement(phone):
    (url,) = phone.load(OURS)
    phone.send(f"{address(phone, 'Anna')}/name", name="Ania")
    assert "Already here: 1." in phone.follow(phone.upload(file_of(OURS))).text
    phone.record(url, conceded(2))
    phone.follow(phone.post("/import/choice", offered(phone, OURS | {"rounds": [conceded(1)]})))
    assert sorted(phone.get("/players").all(".name")) == ["Ania", "Bartek", "Celina"]
    assert phone.follow(phone.act(url, "undo")).totals == [60, 120, 60]


@pytest.mark.parametrize("meanwhile", ["kept", "deleted", "played"])
def test_it_never_says_replaced_when_it_was_not(phone, meanwhile):
    (url,) = phone.load(OURS)
    form = offered(phone, OURS | {"rounds": [conceded(1)]})
    if meanwhile == "kept":
        phone.follow(phone.post("/import/choice", form | {"choice": "keep"}))
    else:
        phone.act(url, "delete") if meanwhile == "deleted" else phone.record(url, conceded(2))
    totals, page = phone.get(url).totals, phone.post("/import/choice", form)
    text = (phone.follow(page) if page.status == 303 else page).text
    assert {"kept": "made already", "deleted": "is deleted", "played": "has changed since"}[meanwhile] in text
    assert "Replaced" not in text
    assert phone.get(url).totals == totals


def test_the_comparison_shows_every_round_that_differs(phone):
    phone.load(game(conceded(0), conceded(1), conceded(2, 110), id="a"))
    newer = game(conceded(0, 120), conceded(1), conceded(2), conceded(0), id="a", players=["Anna", "Bartek", "Cela"])
    assert phone.follow(phone.upload(file_of(newer))).all(".versions td")[2:] == [
        *("Players Anna, Bartek, Celina", "Players Anna, Bartek, Cela"),
        *("Round 1 Anna concedes 100", "Round 1 Anna concedes 120"),
        *("Round 3 Celina concedes 110", "Round 3 Cela concedes 100"),
        *("Round 4 –", "Round 4 Anna concedes 100"),
    ]


@pytest.mark.parametrize(("action", "fields"), [("details", {"title": "Mine"}), ("draft", {"bidder": 1, "bid": 110})])
def test_undoing_the_import_leaves_a_replaced_game_that_was_changed_without_a_revision(phone, action, fields):
    (url,) = phone.load(OURS)
    phone.follow(phone.post("/import/choice", offered(phone, OURS | {"title": "Theirs"})))
    phone.follow(phone.act(url, action, **fields))
    phone.send(phone.get("/import").link("a[href^='/imports/']") + "/undo")
    assert phone.export(url)[0]["title"] == fields.get("title", "Theirs")


def test_an_undo_that_failed_halfway_can_be_repeated(phone, monkeypatch):
    def outage(*_):
        raise Unavailable

    phone.load(OURS)
    before = facts(phone)
    phone.follow(phone.post("/import/choice", offered(phone, OURS | {"title": "Theirs"})))
    undo = phone.get("/import").link("a[href^='/imports/']") + "/undo"
    with monkeypatch.context() as patch:
        patch.setattr("scorekeeper.storage.imports.replacements.put_back", outage)
        assert phone.send(undo).status == 503
    phone.send(undo)
    assert facts(phone) == before


@pytest.mark.postgresql
def test_an_undo_leaves_a_replaced_game_whose_players_were_merged_since_and_undoes_the_rest(phone):
    phone.load(OURS, game(players=["Bartek", "Ewa"], id="other"))
    theirs = OURS | {"players": ["Anna", "Zosia", "Celina"]}
    page = phone.follow(phone.upload(file_of(theirs, game(players=["X", "Y"], id="new"))))
    report = page.link("a[href^='/imports/']")
    phone.follow(phone.post("/import/choice", page.fields("form.buttons") | {"choice": "replace"}))
    phone.follow(phone.send(f"{address(phone, 'Bartek')}/merge", into=address(phone, "Anna").split("/")[-1]))
    said = phone.follow(phone.send(f"{report}/undo")).one(".done")
    assert said == "The import is undone. Games removed: 1. Changed since, and so kept: 1."
    assert [each["players"] for each in phone.export()] == [["Anna", "Zosia", "Celina"], ["Anna", "Ewa"]]
