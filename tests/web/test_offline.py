"""The server's side of scoring with no network. `tests/browser/test_offline.py` has the phone's."""

import json
import time
from datetime import datetime

import pytest

from ..support.games import EXAMPLE, conceded, file_of, game, played
from ..support.phone import Phone
from ..support.players import address
from ..support.sync import CODE, begin, copy_of, send


def offline_data(phone):
    return json.loads(phone.get("/phone").body)


def test_the_offline_pages_are_the_same_for_everyone_and_all_their_files_are_listed(app, phone):
    phone.new_game(["Hidden", "Away"])
    phone.send("/tables/1/name", name="It leaves a message")
    listed = offline_data(phone)
    for path in listed["pages"]:
        page = phone.get(path)
        assert page.body == Phone(app).get(path).body
        assert "Cookie" not in page.headers.get("Vary", "") and "Set-Cookie" not in page.headers
        needed = [each.get("src") or each["href"] for each in page.soup.select("script[src], link[rel=stylesheet]")]
        assert {*needed} <= {*listed["files"]}
    assert {phone.get(path).status for path in listed["files"]} == {200}


def test_the_offline_data_has_the_unfinished_games_of_the_phones_own_groups(app, phone):
    Phone(app).new_game(["X", "Y"])
    phone.load(EXAMPLE)
    url = phone.new_game(preset="polish")
    listed = offline_data(phone)
    assert (list(listed["stamps"]), listed["rules"]["lock"]) == ([url], 800)
    assert sorted(each["name"] for each in listed["players"]) == ["Anna", "Bartek", "Celina"]


def test_a_game_started_offline_keeps_its_code_and_its_times_whatever_the_phones_clock_says(phone):
    phone.send("/tables/new")
    assert [begin(phone, at=1000, clock=8200) for _ in range(2)] == [f"/games/{CODE}"] * 2
    send(phone, f"/games/{CODE}", {"id": "a", "kind": "record", "round": conceded(0, id="a"), "at": 4600}, clock=8200)
    (entry,) = phone.export()
    ages = [time.time() - datetime.fromisoformat(entry[key]).timestamp() for key in ("started_at", "changed_at")]
    assert ages == pytest.approx([7200, 3600], abs=30)


def test_times_by_a_right_clock_keep_their_order_however_long_each_post_takes(phone):
    phone.send("/tables/new")
    hour_ago = int(time.time()) - 3600
    begin(phone, at=hour_ago, clock=int(time.time()) - 3)
    begin(phone, code=CODE[::-1], at=hour_ago + 1, clock=int(time.time()))
    began = [datetime.fromisoformat(entry["started_at"]).timestamp() for entry in phone.export()]
    assert began == [hour_ago, hour_ago + 1]


def test_it_lands_in_the_group_that_it_was_started_in_or_nowhere(app, phone):
    for _ in range(2):
        phone.send("/tables/new")
    stranger = Phone(app)
    stranger.new_game()
    assert begin(stranger, table=1) == 404
    assert begin(phone, table=1) == f"/games/{CODE}"
    assert (phone.export(), begin(stranger) == f"/games/{CODE}") == ([], False)


def test_a_start_whose_reply_was_lost_and_the_phones_own_are_one_game(phone):
    assert phone.new_game(code=CODE) == begin(phone) == f"/games/{CODE}"


def test_a_rematch_begun_near_another_phones_is_not_stored_until_its_phone_has_compared_them(phone):
    url = phone.new_game(**{"start-0-total": 880})
    phone.record(url, played(0, 120, [100, 10, 10], spades=0))
    theirs, after = phone.act(url, "rematch").location, url.split("/")[-1]
    reply = json.loads(
        phone.send("/games/sync", code=CODE, file=file_of(game(first_dealer=1)).decode(), after=after).body
    )
    assert (reply["url"], reply["rival"], len(phone.export())) == (theirs, True, 2)
    assert begin(phone, game(first_dealer=1), after=after, at=0, clock=86400) == f"/games/{CODE}"


def test_the_example_stays_the_example(phone):
    url = phone.send("/example").location
    (entry,) = phone.export(url) or [EXAMPLE | {"id": "scorekeeper:example"}]
    assert begin(phone, entry) == url
    phone.send("/tables/new")
    assert (
        copy_of(phone, begin(phone, entry))["example"],
        phone.export(),
        phone.get("/players").all(".leaders tbody tr"),
    ) == (True, [], [])


def test_a_part_past_the_limit_arrives_as_a_game_of_its_own(phone, monkeypatch):
    monkeypatch.setattr("scorekeeper.storage.games.continuations.MOST_PARTS", 3)
    phone.send("/tables/new")
    for number in range(5):
        link = {"continues": {"id": f"p{number - 1}", "seats": [0, 1, 2]}} if number else {}
        begin(phone, game(conceded(0), id=f"p{number}", ended=True, **link), code=f"{number:012}")
    assert ["continues" in entry for entry in phone.export()] == [False, True, True, False, True]


def test_names_that_were_merged_meanwhile_do_not_lose_the_game(phone):
    phone.new_game(["Anna", "X"])
    phone.new_game(["Ania", "Y"])
    phone.follow(phone.send(f"{address(phone, 'Ania')}/merge", into=address(phone, "Anna").split("/")[-1]))
    assert phone.export(begin(phone, game(players=["Anna", "Ania"])))[0]["players"] == ["Anna", "Ania (2)"]


@pytest.mark.parametrize("fields", [{"code": "new"}, {"file": "{"}, {"file": file_of(game(), game()).decode()}])
def test_a_bad_start_is_refused(phone, fields):
    phone.send("/tables/new")
    assert (begin(phone, **fields), phone.export()) == (422, [])


def test_a_rematch_that_began_before_a_rename_is_the_renamed_players(phone):
    (url,) = phone.load(game(conceded(0), highest_wins=True))
    phone.send(f"{address(phone, 'Anna')}/name", name="Anna Nowak")
    assert phone.export(begin(phone, after=url.split("/")[-1]))[0]["players"] == ["Anna Nowak", "Bartek", "Celina"]
