"""The preview, importing again, and the undo."""

import pytest

from ..formats.samples import WIDE, bg_stats, play
from ..support.games import EXAMPLE, conceded, file_of, game, result
from ..support.phone import Phone
from ..support.players import address


def preview(phone, text):
    return phone.upload(text.encode() if isinstance(text, str) else text).location


def confirm(phone, link):
    return phone.follow(phone.send(link)).one(".done")


def test_nothing_is_stored_before_the_preview_is_confirmed(phone):
    phone.new_game(["OLA", "Zosia"])
    link = preview(phone, WIDE + "Total,1000,1650,470,880")
    page = phone.get(link)
    assert [page.one(each) for each in ("#new-names", "#known-names", "#skipped li")] == [
        "Piet, Runa, Sven",
        "OLA",
        "Row 4: It is a row of sums. Correct",
    ]
    assert page.all(".results li")[0] == "14 Mar 2026 Correct ★ Ola 1000 Piet 640 Runa −85"
    assert (len(phone.export()), phone.get("/games/new").all("[name=add]")) == (1, ["+ OLA", "+ Zosia"])
    assert [confirm(phone, link) for _ in range(2)] == ["Added 2 games. New players: 3."] * 2
    assert [each["totals"] for each in phone.export()[:2]] == [[1000, 640, -85], [1010, 555, 880]]


def test_pasted_rows_are_asked_about_and_kept(phone):
    text = "Date\tŁucja\tPiet\n03/04/2026\t1000\t640"
    page = phone.follow(phone.send("/import", text=text))
    assert page.all(".question button > b") == ["The day comes first: 3 Apr 2026", "The month comes first: 4 Mar 2026"]
    assert page.soup.select_one("textarea").text.strip() == text
    answer = page.soup.select_one(".question button")["value"]
    confirm(phone, phone.send(page.soup.select_one("#reading")["action"], answer=answer).location)
    assert [(each["started_at"], each["players"]) for each in phone.export()] == [("2026-04-03", ["Łucja", "Piet"])]
    refused = phone.send("/import", text="Date,A,B\n2026-03-14,1000,6x0")
    assert (refused.status, "Row 2, column C" in refused.text, "6x0" in refused.one("textarea")) == (422, True, True)


def test_a_file_adds_only_what_is_new_and_equal_games_stay_two(phone):
    row = "2026-03-14,1000,640\n"
    assert confirm(phone, preview(phone, "Date,Ola,Piet\n" + row * 2)).startswith("Added 2 games.")
    phone.send(f"{address(phone, 'Ola')}/name", name="Aleksandra")
    reordered = "Piet;Data;Ola\n" + "640;14.03.2026;1000\n" * 3
    assert confirm(phone, preview(phone, reordered)) == "Added 1 game. Already here: 2."
    assert [sorted(each["players"]) for each in phone.export()] == [["Aleksandra", "Piet"]] * 3


@pytest.mark.postgresql
def test_a_play_that_was_corrected_in_bg_stats_is_offered(phone):
    confirm(phone, preview(phone, bg_stats(play("1000", "640", uuid="A-1"))))
    assert "Different from the version here: 1." in confirm(
        phone, preview(phone, bg_stats(play("1000", "460", uuid="A-1")))
    )


@pytest.mark.parametrize("kind", ["rows", "game file"])
def test_a_whole_import_is_undone_and_can_be_made_again(phone, kind):
    def load():
        if kind == "rows":
            return confirm(phone, preview(phone, WIDE))
        return phone.follow(phone.upload(file_of(EXAMPLE, result(1000, 5)))).one(".done")

    phone.new_game(["X", "Y"])
    before, said = phone.export(), load()
    link = phone.get("/import").link("a[href^='/imports/']")
    for _ in range(2):
        assert phone.follow(phone.send(f"{link}/undo")).one(".done") == "The import is undone. Games removed: 2."
    assert (phone.export(), phone.get("/players").all(".name")) == (before, ["X", "Y"])
    assert load() == said


def test_an_undo_keeps_what_was_played_since_and_puts_back_what_was_replaced(phone):
    phone.load(game(conceded(0), id="old", started_at="2026-01-01T12:00:00Z"))
    resumed = phone.load(game(conceded(1), id="old", title="New"), game(id="idle"), game(id="resumed"))[0]
    phone.replace_all()
    phone.record(resumed, conceded(2))
    page = phone.follow(phone.send(phone.get("/import").link("a[href^='/imports/']") + "/undo"))
    assert page.one(".done").endswith("removed: 1. Replaced games put back: 1. Changed since, and so kept: 1.")
    assert [(each["id"], each.get("title"), each["rounds"][0]["bidder"]) for each in phone.export()] == [
        ("old", None, 0),
        ("resumed", None, 2),
    ]


def test_a_double_tap_reports_what_the_first_did(phone):
    form = phone.tokens()
    said = [phone.follow(phone.open("POST", "/import", form, file=file_of(EXAMPLE))).one(".done") for _ in range(2)]
    assert said == ["Added 1 game. New players: 3."] * 2


def test_our_own_csv_is_told_what_to_choose(app, phone):
    phone.load(EXAMPLE)
    for language in ("en", "pl", "ru", "uk"):
        data = phone.get("/export.csv", Accept_Language=language).body
        assert "Export a game file" in Phone(app).upload(data).text


@pytest.mark.postgresql
def test_the_example_stays_an_example(app, phone):
    data, other = phone.get(phone.send("/example").location + "/export.json").body, Phone(app)
    for each in (phone, other):
        each.upload(data)
        assert (each.get("/games").all(".games .title"), each.export()) == (["Example game"], [])


def test_a_game_from_the_future_does_not_decide_the_rules(phone):
    phone.new_game()
    phone.load(game(rules={"preset": "polish"}, started_at="2999-01-01T00:00:00Z"))
    assert phone.get("/games/new").fields("form")["preset"] == "classic"


def test_a_browser_with_no_group_imports_a_game_file_by_the_pages_own_button(phone):
    page = phone.open("POST", "/import", phone.tokens() | {"progress": "1"}, file=file_of(result(1000, 5)))
    assert "Added 1 game." in phone.follow(page).text


def test_an_undone_import_leaves_no_spelling_behind(phone):
    for name in ("aNNA", "Anna"):
        report = phone.upload(f"Date,{name},Piet\n2026-03-14,1000,640".encode()).location
        confirm(phone, report)
        assert phone.get("/games").all(".scores") == [f"{name} 1000 Piet 640"]
        phone.send(f"{report}/undo")


def test_a_refused_file_gives_a_newcomer_no_group(phone):
    assert phone.upload(file_of(result(1000, 5), game(conceded(7)))).status == 422
    assert phone.get("/export.json").status == 404


def test_a_copy_that_took_its_originals_place_in_a_join_outlives_its_import(phone):
    phone.record(phone.new_game(), conceded(0))
    data = phone.get("/export.json").body
    phone.send("/tables/new")
    phone.upload(data)
    undo = phone.get("/import").link("a[href^='/imports/']") + "/undo"
    phone.follow(phone.send("/tables/2/join/1"))
    phone.follow(phone.send(undo))
    assert len(phone.export()) == 1
