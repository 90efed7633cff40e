"""A newer game file: a rename is one difference, and the games that it lacks are listed."""

import pytest

from ..support.games import conceded, file_of, game
from ..support.phone import Phone
from ..support.players import address

OURS = [game(conceded(0), id=f"g{at}", started_at=f"2026-03-1{at}T19:00:00Z") for at in range(4)]
RENAMED = {"players": ["Ania", "Bartek", "Celina"]}
NEWER = [each | RENAMED for each in (*OURS, game(conceded(1), id="new", started_at="2026-04-01T19:00:00Z"))]


def first_seats(phone):
    return [each["players"][0] for each in phone.export()]


@pytest.mark.parametrize(
    ("choice", "names"), [("keep", ["Anna"] * 5), ("replace", ["Ania"] * 5), ("apart", ["Anna"] * 4 + ["Ania"])]
)
def test_one_rename_is_one_difference_and_its_import_can_be_undone(phone, choice, names):
    phone.load(*OURS)
    page = phone.follow(phone.upload(file_of(*NEWER)))
    assert page.one(".done") == "Added 1 game. Already here: 4. Different from the version here: 1."
    assert page.all(".versions td") == ["Anna", "Ania"]
    form = page.fields(".rename form") | {"choice": choice}
    after, again = (phone.follow(phone.post("/import/choice", form)) for _ in range(2))
    assert (after.all(".versions"), "made already" in again.text, first_seats(phone)) == ([], True, names)
    undone = phone.follow(phone.send(page.link("a[href^='/imports/']") + "/undo"))
    assert ("earlier name again: 1." in undone.text) == (choice == "replace")
    assert first_seats(phone) == ["Anna"] * 4
    assert phone.get(phone.new_game(["Ania", "Anna"])).all(".tiles .name") == ["Ania", "Anna"]


def test_replacing_all_takes_the_name_too_and_other_differences_stand_apart_from_it(phone):
    phone.load(*OURS)
    longer, titled = {"rounds": [conceded(0), conceded(1)]}, {"title": "Snow"}
    page = phone.follow(phone.upload(file_of(NEWER[0] | longer, NEWER[1] | titled, *NEWER[2:4])))
    assert page.one(".done").endswith("extra rounds: 1. Different from the version here: 2.")
    assert "Players" not in " ".join(page.all(".versions td"))
    phone.replace_all()
    assert (first_seats(phone), phone.export()[1]["title"]) == (["Ania"] * 4, "Snow")


@pytest.mark.parametrize("spelt", [1, 2])
@pytest.mark.parametrize("moved", [False, True], ids=["here", "in a copy of the group"])
def test_an_export_from_before_a_merge_asks_nothing(app, phone, spelt, moved):
    phone.load(*NEWER[:spelt], *OURS[spelt:])
    older = phone.get("/export.json").body
    phone.send(address(phone, "Ania") + "/merge", into=address(phone, "Anna").split("/")[-1])
    if moved:
        merged, phone = phone.get("/export.json").body, Phone(app)
        phone.upload(merged)
    page = phone.follow(phone.upload(older))
    assert ("Already here: 4." in page.one(".done"), phone.get("/import").all(".versions")) == (True, [])
    assert first_seats(phone) == ["Anna"] * 4


LATER = {"changed_at": "2026-05-01T12:00:00Z"}


@pytest.mark.parametrize("newer", [[NEWER[0] | LATER, NEWER[1] | LATER, *OURS[2:]], [*NEWER[:4], game(id="other")]])
def test_it_is_no_rename_or_merge_if_seats_were_corrected_or_a_new_game_has_our_name(phone, newer):
    phone.load(*OURS)
    page = phone.follow(phone.upload(file_of(*newer)))
    assert (page.all(".rename"), len(page.all(".versions")) >= 2) == ([], True)


def test_the_games_that_a_newer_export_lacks_are_listed_and_stay(phone):
    phone.load(*OURS[:3], OURS[3] | {"title": "Dropped"})
    page = phone.follow(phone.upload(file_of(*OURS[:3])))
    assert (page.one("#absent"), page.all(".games .title")) == (
        "Games that are here and not in the file: 1",
        ["Dropped"],
    )
    assert len(phone.export()) == 4


def test_a_single_game_or_a_file_of_other_games_is_no_newer_export(phone):
    url = phone.new_game()
    phone.load(*OURS)
    for data in (phone.get(f"{url}/export.json").body, file_of(game(id="x"), game(id="y"))):
        assert phone.follow(phone.upload(data)).all("#absent") == []
