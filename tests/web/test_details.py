"""A game's title, date, note, names, seats and deletion are changes like the rest."""

import pytest

from ..support.games import conceded, game, result, seated
from ..support.players import address
from ..support.sync import copy_of, send
from ..support.tournament import Cup

CHANGES = [
    ("details", {"title": "Easter"}, "Title changed"),
    ("details", {"date": "2020-04-12", "note": "By the lake"}, "Date or note changed"),
    ("players", seated(0, "Zosia", "sat"), "Name corrected in this game"),
    ("players", seated(0, "Ania", "spelling"), "Spelling fixed"),
    ("delete", {}, "Game deleted"),
]


def everything(phone):
    return [{key: value for key, value in each.items() if key != "changed_at"} for each in phone.export()]


@pytest.mark.parametrize(("action", "fields", "name"), CHANGES)
def test_it_is_listed_undone_and_redone_in_every_part_and_game(phone, action, fields, name):
    link = {"continues": {"id": "first", "seats": [0, 1, 2]}}
    url = phone.load(game(id="other"), game(conceded(0), id="first", ended=True), game(id="later", **link))[0]
    before = everything(phone)
    assert phone.act(url, action, **fields).status == 303
    after = everything(phone)
    assert (after != before, phone.get(f"{url}/changes").all(".meta b")) == (True, [name])
    assert (phone.follow(phone.act(url, "undo")).all(".done")[-1], everything(phone)) == (f"Undone: {name}", before)
    phone.act(url, "redo")
    assert everything(phone) == after


@pytest.mark.parametrize(("action", "fields", "name"), [each for each in CHANGES if each[0] != "players"])
def test_a_round_recorded_meanwhile_is_no_conflict_and_a_double_tap_makes_one_change(phone, action, fields, name):
    url = phone.new_game()
    form = phone.filled_in(f"{url}/details") | fields
    phone.record(url, conceded(0))
    assert [phone.post(f"{url}/{action}", form).status for _ in range(2)] == [303, 303]
    assert phone.get(f"{url}/changes").all(".meta b") == [name, "Recorded"]


def test_a_round_recorded_meanwhile_has_moved_the_deal_so_players_is_shown_again_as_typed(phone):
    url = phone.new_game()
    form = phone.filled_in(f"{url}/players") | seated(0, "Ania", "spelling")
    phone.record(url, conceded(0))
    page = phone.post(f"{url}/players", form)
    assert (page.status, phone.get(url).all(".tiles .name")[0]) == (409, "Anna")
    again = page.fields("main form") | {"first_dealer": 1}
    assert [phone.post(f"{url}/players", again).status for _ in range(2)] == [303, 303]
    assert phone.get(f"{url}/changes").all(".meta b") == ["Spelling fixed", "Recorded"]


def test_the_list_of_changes_says_what_gave_way_to_what(phone):
    (url,) = phone.load(game(title="Wigilia", started_at="2020-03-14T12:00:00Z"))
    for action, fields, _ in CHANGES[:4]:
        phone.act(url, action, **fields)
    phone.act(url, "undo")
    ends = ["Ania → Zosia", "Zosia → Ania", "Anna → Zosia", " By the lake · 14 Mar 2020 → 12 Apr 2020"]
    lines = phone.get(f"{url}/changes").all(".lines li")
    assert [line[-len(end) :] for line, end in zip(lines, ends, strict=False)] == ends
    assert lines[4].endswith("Wigilia → Easter")


def test_after_a_restoring_undo_goes_on_with_the_rounds(phone):
    url = phone.new_game()
    phone.record(url, conceded(0))
    for action in ("delete", "restore", "undo"):
        phone.act(url, action)
    assert (copy_of(phone, url)["deleted"], phone.get(url).totals) == (False, [0, 0, 0])


def test_a_corrected_result_can_be_undone(phone):
    (url,) = phone.load(result(1000, 5, started_at="2020-03-14"))
    before, form = everything(phone), phone.get(f"{url}/details").fields("form")
    phone.follow(phone.post(f"{url}/details", form | {"players-2": "Ola", "totals-2": 50, "date": "2020-03-15"}))
    assert phone.export()[0]["players"] == ["Anna", "Bartek", "Ola"]
    phone.follow(phone.act(url, "undo"))
    assert everything(phone) == before


def test_a_tournaments_new_title_does_not_come_between_a_table_and_its_undo(phone):
    cup = Cup.new(phone)
    url, scorer = cup.start(1)[0], cup.scorer(1)
    scorer.record(url, conceded(1))
    settings = phone.get(f"{cup.url}/settings").fields("form")
    phone.follow(phone.post(f"{cup.url}/settings", settings | {"title": "Winter cup"}))
    assert set(scorer.follow(scorer.act(url, "undo")).totals) == {0}
    assert (copy_of(phone, url)["metadata"]["title"], copy_of(phone, url)["revision"]) == ("Winter cup", 3)


def test_undoing_a_spelling_does_not_rename_whom_that_player_was_merged_into(phone):
    phone.load(game(conceded(0), players=["Bartosz", "Ewa"], highest_wins=True))
    url = phone.new_game(["Anna", "Bratek", "Celina"])
    send(phone, url, {"id": "spelt", "kind": "spelling", "seat": 1, "name": "Bartek"})
    phone.send(f"{address(phone, 'Bartek')}/merge", into=address(phone, "Bartosz").split("/")[-1])
    phone.act(url, "undo")
    assert phone.export(url)[0]["players"] == ["Anna", "Bartosz", "Celina"]
