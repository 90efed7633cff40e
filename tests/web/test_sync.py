"""The routes of a phone's script. `tests/scripts` plays whole evenings against them."""

import json

import pytest

from ..support.games import conceded, endless_rounds, file_of, game
from ..support.phone import Phone
from ..support.sync import copy_of, post_changes, send

ROUND = conceded(1, dealer=0, id="one")
RECORD = {"id": "first", "kind": "record", "round": ROUND}


@pytest.fixture
def url(phone):
    return phone.new_game()


def ids(phone, url):
    return [round["id"] for round in copy_of(phone, url)["game"]["rounds"]]


def test_a_reply_has_the_game_and_its_log_and_no_markup(phone, url):
    reply = send(phone, url, RECORD, {"id": "second", "kind": "end", "highest_wins": True})
    assert [(each["id"], each["kind"]) for each in reply["copy"]["log"]] == [("first", "record"), ("second", "end")]
    assert reply["copy"]["game"]["rounds"] == [ROUND] and "<" not in json.dumps(reply)


def test_changes_for_another_stamp_are_not_applied_and_a_repeat_is_harmless(phone, url):
    assert send(phone, url, RECORD, stamp="older")["copy"]["revision"] == 0
    send(phone, url, RECORD)
    reply = send(phone, url, RECORD)
    assert (reply["skipped"], reply["copy"]["revision"]) == (["first"], 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "record", "round": ROUND}, "on the sheet already"),
        ({"kind": "record", "round": ROUND | {"id": "two", "bid": 103}}, "cannot be 103"),
        ({"kind": "record", "round": ROUND | {"id": "two", "bidd": 1}}, "bidd"),
        ({"kind": "record", "round": ROUND | {"id": "two", "was": [conceded(9)]}}, "no seat 9"),
        ({"kind": "edit", "round": ROUND | {"id": "nobody"}}, "no longer on the sheet"),
        ({"kind": "dealer", "dealer": 3}, "no seat 3"),
        ({"kind": "rules", "rules": {"barrel": 5}}, "barrel"),
        ({"kind": "start", "start": [{"total": "x"}]}, "whole number"),
        ({"kind": "copy", "game": game(ROUND, ROUND)}, "on the sheet already"),
        ({"kind": "copy", "game": game(first_dealer=7)}, "no seat 7"),
        ({"kind": "title", "title": "x" * 81}, "limit in characters is 80"),
        ({"kind": "details", "started_at": "soon", "note": ""}, "is not a time"),
        ({"kind": "seat", "seat": 0, "name": "bartek"}, "already has a seat"),
        ({"kind": "spelling", "seat": 3, "name": "Ola"}, "no seat 3"),
        ({"kind": "start", "start": [{}] * 3, "rounds_before": -1}, "from 0 to 100000"),
        ({"kind": "dealer", "dealer": "first"}, "could not be read"),
        ({"kind": "import"}, "could not be read"),
        ({"kind": "remove"}, "could not be read"),
    ],
)
def test_a_refused_change_is_named_and_stops_those_after_it(phone, url, change, cause):
    reply = send(phone, url, RECORD, change | {"id": "bad"}, {"id": "third", "kind": "undo"})
    assert (reply["refused"]["id"], reply["copy"]["revision"]) == ("bad", 1)
    assert cause in reply["refused"]["error"]


@pytest.mark.parametrize("changes", [[5], [{"id": "a b", "kind": "undo"}], [RECORD] * 51])
def test_a_list_that_cannot_be_read_changes_nothing(phone, url, changes):
    page = post_changes(phone, url, *changes)
    reply = json.loads(page.body)
    assert (page.status, reply["copy"]["revision"], "could not be read" in reply["error"]) == (422, 0, True)


def test_a_post_that_is_too_large_names_its_own_limit(phone, url):
    fields = phone.tokens() | {"changes": "x" * 2**20}
    page = phone.post(f"{url}/sync", fields)
    assert (page.status, json.loads(page.body)) == (413, {"error": "A form holds at most 1024 KB."})


def test_a_stale_form_is_a_conflict_whatever_it_accepts(phone, url):
    phone.record(url, conceded(0))
    stale = phone.tokens(url) | conceded(1)
    phone.act(url, "rounds/1/edit", **conceded(2))
    assert phone.open("POST", f"{url}/rounds", stale, headers={"Accept": "application/json"}).status == 409


@pytest.mark.postgresql
def test_a_reply_has_few_large_patches_and_the_ids_of_the_rest(phone):
    (url,) = phone.load(game(*endless_rounds(1000)))
    facts = copy_of(phone, url)["game"]
    other = facts | {"rounds": [each | {"id": f"other-{each['id']}"} for each in facts["rounds"]]}
    steps = [{"id": f"step-{number}", "kind": ("undo", "redo")[number % 2]} for number in range(6)]
    copy = send(phone, url, {"id": "copy", "kind": "copy", "game": other}, *steps)["copy"]
    assert ([each["id"] for each in copy["log"]], len(copy["older"]), copy["older"][0]) == (["step-5"], 6, "copy")
    assert max(len(phone.get(path).body) for path in (url, f"{url}/changes")) < 1_000_000


def test_an_entry_keeps_its_id_through_corrections_undo_and_a_file(phone):
    (url,) = phone.load(game(conceded(0), conceded(0), id="one"))
    first, second = ids(phone, url)
    phone.act(url, "rounds/1/insert", **conceded(0))
    phone.act(url, "rounds/3/edit", **conceded(1))
    phone.act(url, "rounds/2/remove")
    inserted, last = ids(phone, url)
    assert last == second and inserted not in (first, second)
    phone.act(url, "undo")
    (exported,) = phone.export(url)
    assert "id" not in exported["rounds"][0]
    phone.upload(file_of(exported | {"rounds": [*exported["rounds"], conceded(2, 150)]}))
    assert ids(phone, url)[:-1] == [inserted, first, second]


@pytest.mark.postgresql
def test_only_a_phone_with_the_groups_key_is_told_that_a_game_is_lost(app, phone, url):
    group, stranger = phone.get("/games/new").fields("form")["table"], Phone(app)
    theirs = stranger.new_game()
    asked = [(phone, "/games/000000000000"), (phone, theirs), (stranger, "/games/000000000000"), (stranger, url)]
    assert [each.get(f"{path}/sync?table={group}").status for each, path in asked] == [410, 410, 404, 404]
    listed = json.loads(phone.get(f"/phone?games={theirs.split('/')[-1]}").body)
    assert list(listed["stamps"]) == [url]


def test_a_file_that_only_adds_rounds_is_taken_and_its_import_can_be_undone(phone):
    (url,) = phone.load(game(conceded(0), id="one"))
    page = phone.follow(phone.upload(file_of(game(conceded(0), conceded(1), id="one", highest_wins=True))))
    assert "gained the file's extra rounds: 1" in page.text and phone.get(url).totals == [60, 60, 120]
    phone.send(phone.get("/import").link("a[href^='/imports/']") + "/undo")
    assert (phone.get(url).totals, phone.get(url).one("#headline")) == ([0, 60, 60], "Round 2")


def test_an_older_file_does_not_bring_back_a_round_that_was_undone(phone, url):
    phone.record(url, conceded(0))
    old = phone.export(url)
    phone.act(url, "undo")
    phone.upload(file_of(*old))
    assert "differs" in phone.get("/import").text and phone.get(url).totals == [0, 0, 0]


def test_the_plain_pages_that_end_a_game_name_the_round_in_progress(phone, url):
    phone.record(url, conceded(0))
    phone.act(url, "draft", bidder=0, bid=140)
    assert "not in these totals: Anna plays 140" in phone.get(f"{url}/end").text
    refused = phone.act(url, "players", **{"players-3": "Darek"})
    assert (refused.status, "A round is in progress" in refused.text) == (422, True)


def test_a_phones_file_goes_to_the_group_in_which_its_games_began(app, phone):
    def upload(to, server, entry_id):
        file = json.loads(file_of(game(id=entry_id), version=5)) | {"group": f"{server}-1"}
        return to.follow(to.upload(json.dumps(file).encode())).text

    def ids_in(group):
        return [each["id"] for each in json.loads(phone.get(f"/export.json?table={group}").body)["games"]]

    for _ in range(2):
        phone.send("/tables/new")
    server = json.loads(phone.get("/phone").body)["server"]
    upload(phone, "another-server", "elsewhere")
    assert "began in another of your groups" in upload(phone, server, "ours")
    upload(Phone(app), server, "a-strangers")
    assert (ids_in(1), ids_in(2)) == (["ours"], ["elsewhere"])


@pytest.mark.parametrize("entries", [["a"], ["a", "a"], ["a", "b c"]])
def test_a_phones_file_needs_an_id_for_each_round(phone, entries):
    page = phone.upload(file_of(game(conceded(0), conceded(1), phone={"changes": [], "entries": entries}), version=5))
    assert (page.status, "phone.entries" in page.text) == (422, True)
