"""A preview shows how a file was read, and its form changes that."""

from datetime import date, timedelta

import pytest
from sqlalchemy import update

from scorekeeper.formats import source
from scorekeeper.storage.db.connection import db
from scorekeeper.storage.models import Import

from ..formats.samples import WIDE, xlsx
from ..support.games import result
from ..support.phone import Phone

YEAR = [["Date", "Ola", "Piet", "Runa", "Aggregate"], ["24.01", 1000, 640, -85, 1555], ["07.02", 555, 1010, 880, 2445]]
TEN_YEARS = xlsx(**dict.fromkeys(map(str, range(2016, 2026)), YEAR), All=[["Year", "Ola", "Piet"], [2016, 7580, 6000]])


def shown(phone, data):
    return phone.follow(phone.upload(data.encode() if isinstance(data, str) else data))


def submit(phone, page, **changes):
    """Send the preview's form. With no button among the changes, that is Import."""
    return phone.follow(phone.post(page.soup.select_one("#reading")["action"], page.fields("#reading") | changes))


def roles(page):
    return page.all(".reading > .sample option[selected]")


def players(phone):
    return [each["players"] for each in phone.export()]


def test_ten_years_are_one_card_with_counts_dates_roles_and_reasons(phone):
    page = shown(phone, TEN_YEARS)
    assert page.one(".lead h2") == "20 games, 2016–2025"
    assert page.all(".reading h2") == ["Sheet “2016”, and others like it: 9", "Sheet “All”"]
    assert page.all(".per-sheet li")[9] == "2025 2 games, 24 Jan – 7 Feb 2025"
    assert roles(page) == ["Date", "Player", "Player", "Player", "Leave out"]
    assert "column E: 'Aggregate' is the sum of the others." in page.text
    assert page.one(".summary") == "Left out. Totals such as 7580 are too large for a game."
    assert submit(phone, page).one(".done") == "Added 20 games. New players: 3."


def test_the_form_changes_sheets_alike_together_and_each_ones_year_apart(phone):
    changes = {"1.column-D": "left-out", "2.sheet": "skip", "3.year": "1999"}
    page = submit(phone, shown(phone, TEN_YEARS), apply="sheet-1", **changes)
    assert (page.one(".lead h2"), roles(page)[3]) == ("18 games, 1999–2025", "Leave out")
    submit(phone, page)
    assert players(phone) == [["Ola", "Piet"]] * 18


def test_import_with_a_changed_reading_shows_it_first(phone):
    page = submit(phone, shown(phone, WIDE), **{"1.column-D": "left-out"})
    assert ("nothing is imported yet. Check it" in page.text, phone.export()) == (True, [])
    submit(phone, page)
    assert players(phone) == [["Ola", "Piet"], ["Piet", "Sven"]]


def test_sending_the_form_answers_no_question(phone):
    page = shown(phone, "Date,Ola,Piet,Stake\n2026-03-14,1000,640,20\n2026-03-21,555,1010,20")
    again = phone.post(page.soup.select_one("#reading")["action"], page.fields("#reading"))
    assert ("'Stake' does not look like a player's totals" in again.one(".question h2"), phone.export()) == (True, [])


def test_a_bad_answer_is_named_and_kept_and_imports_nothing(phone):
    page = submit(phone, shown(phone, WIDE), apply="sheet-1", **{"1.year": "last"})
    assert (page.status, page.one("[role=alert]")) == (422, "'last' is not a year such as 2024.")
    assert page.fields("#reading")["1.year"] == "last"
    assert phone.post(page.soup.select_one("#reading")["action"], page.fields("#reading")).status == 422


def test_a_file_in_which_no_game_is_found_can_be_put_right(phone):
    page = phone.upload(b"Kada,Kas,Kiek\n2026-03-14,Ola,7\n2026-03-14,Piet,9")
    assert (page.status, "A total is missing" in page.one("[role=alert]")) == (422, True)
    page = submit(phone, page, apply="sheet-1", **{"1.column-B": "name", "1.column-C": "score"})
    submit(phone, submit(phone, page, answer="odd-games=keep"))
    assert [each["totals"] for each in phone.export()] == [[7, 9]]


def test_the_character_set_is_chosen_there(phone):
    page = shown(phone, "Date;Søren;Eglé\n14.03.2026;1000;640".encode("cp1252"))
    assert page.all(".question button")[::2] == ["Sřren, Eglé", "Søren, Eglé"]
    assert submit(phone, page, answer="charset=windows-1252").one("#new-names") == "Søren, Eglé"


def test_every_game_and_every_row_that_is_left_out_can_be_seen_and_the_doubtful_come_first(phone):
    rows = [f"{date(2020, 1, 1) + timedelta(days=at)},{1000 if at != 150 else 700},{2 * at}" for at in range(230)]
    page = shown(phone, "\n".join(["Date,Ola,Piet", *rows, *["2021-01-01,1000,"] * 120]))
    left_out = phone.get(page.link("#skipped a.button"))
    assert len(left_out.all("#skipped li")) + len(phone.get(left_out.link("[rel=next]")).all("#skipped li")) == 120
    page = submit(phone, page, games="1")
    seen = page.all(".results li")
    while page.all("[rel=next]"):
        page = phone.get(page.link("[rel=next]"))
        seen += page.all(".results li")
    assert len(set(seen)) == 230
    assert seen[0].startswith("30 May 2020 Correct ★ Ola 700 Piet 300 Row 152: Nobody is marked")


@pytest.mark.postgresql
def test_a_nickname_is_matched_remembered_and_forgotten_with_its_import(phone):
    phone.load(result(1000, 5, players=["Ola", "Piet"], started_at="2026-03-14"))
    text = "Date,Olka,Piet,Runa,Runcia\n2026-03-14,1000,5,,\n2026-03-21,300,,1000,\n2026-03-28,1000,,,5\n"
    page = submit(phone, shown(phone, text), apply="names", **{"name:olka": "Ola", "name:runcia": "Runa"})
    assert page.one("#new-names") == "Olka → Ola, Runa, Runcia → Runa"
    report = submit(phone, page)
    assert report.one(".done") == "Added 2 games. New players: 1. Already here: 1."
    assert players(phone) == [["Ola", "Piet"], ["Ola", "Runa"], ["Ola", "Runa"]]
    assert "Olka → Ola" in shown(phone, text + "2026-04-04,1000,5,,").one("#known-names")
    phone.send(report.link("a.danger"))
    assert shown(phone, text).one("#new-names") == "Olka, Runa, Runcia"


def test_two_names_in_one_game_cannot_be_one_player(phone):
    page = shown(phone, WIDE)
    refused = phone.post(page.soup.select_one("#reading")["action"], page.fields("#reading") | {"name:ola": "Piet"})
    assert (refused.status, refused.one("[role=alert]")) == (422, "Ola and Piet are the same player here.")
    assert (refused.fields("#reading")["name:ola"], phone.export()) == ("Piet", [])


@pytest.mark.postgresql
def test_names_that_are_matched_to_each_other_are_one_player(phone):
    text = "Date,Ola,Olka,Piet\n2026-03-14,1000,,5\n2026-03-21,,1000,5"
    submit(phone, shown(phone, text), **{"name:ola": "Olka", "name:olka": "Ola"})
    assert players(phone) == [["Ola", "Piet"]] * 2


def test_a_choice_of_name_outlasts_turning_their_page(phone):
    phone.new_game(["Ola", "Piet"])
    rows = (f"2026-03-14,A{at},1000,B{at},5" for at in range(20))
    page = shown(phone, "\n".join(["Date,Player 1,Score 1,Player 2,Score 2", *rows]))
    submit(phone, submit(phone, page, names="2", **{"name:a0": "Ola"}), **{"name:b19": "Piet"})
    assert (players(phone)[0], players(phone)[19]) == (["Ola", "B0"], ["A19", "Piet"])


def test_a_newer_sheet_says_which_results_it_lacks(phone):
    phone.new_game()
    submit(phone, shown(phone, WIDE))
    page = shown(phone, WIDE.replace("2026-03-14", "2026-03-28"))
    assert page.one("#absent") == "Games that are here and not in the file: 1"
    assert phone.get(page.link("#absent")).all(".games .scores") == ["Ola 1000 Piet 640 Runa −85"]


@pytest.mark.postgresql
def test_every_import_can_be_found_and_undone(phone):
    for day in range(10, 17):
        phone.load(result(1000, 5, started_at=f"2026-03-{day}"))
    links = phone.get(phone.get("/import").link("a[href^='/imports?']")).soup.select(".menu a")
    phone.send(links[6]["href"] + "/undo")
    assert [each["started_at"][-2:] for each in phone.export()] == list(map(str, range(11, 17)))


@pytest.mark.parametrize("data", [WIDE.encode(), TEN_YEARS], ids=["text", "workbook"])
def test_a_file_is_parsed_once(phone, monkeypatch, data):
    parsed, parse = [], source.parse
    monkeypatch.setattr(source, "parse", lambda content: parsed.append(content) or parse(content))
    page = submit(phone, shown(phone, data), apply="sheet-1", charset="windows-1252")
    assert submit(phone, page).one(".done").startswith("Added 2")
    assert parsed == [data]


@pytest.mark.postgresql
def test_a_preview_that_format_3_stored_still_opens_with_its_answers(app, phone):
    link = phone.upload(WIDE.encode()).location
    with app.app_context():
        db.session.execute(update(Import).values(content=b"Date,Ola,Piet\n03/04/2026,1000,640"))
        db.session.commit()
    phone.follow(phone.send(f"{link}?dates=month-first"))
    assert [each["started_at"] for each in phone.export()] == ["2026-03-04"]


def test_our_own_workbook_with_awkward_names_and_the_longest_title_and_note(app, phone):
    names = ["Ola i Jan", "Ewa, Piet", "Ola"]
    phone.load(
        result(1000, 1000, 5, players=names, title="t" * 80, note="n" * 2000, started_at="2026-03-14"),
        result(1000, 1020, 5, players=names, winners=[0], started_at="2026-03-21"),
    )
    other = Phone(app)
    submit(other, shown(other, phone.get("/export.xlsx").body))
    kept = ("players", "totals", "winners", "title", "note")
    theirs, ours = ([[game.get(key) for key in kept] for game in each.export()] for each in (other, phone))
    assert theirs == ours


def test_an_answer_keeps_what_was_chosen_in_the_form(phone):
    page = shown(phone, "Date,Ola,Piet,Runa\n03/04/2026,1000,640,5")
    page = submit(phone, page, answer="dates=day-first", **{"1.column-D": "left-out"})
    assert page.one(".results li") == "3 Apr 2026 Correct ★ Ola 1000 Piet 640"


def test_a_second_tab_is_told_that_its_choices_were_not_used_and_a_second_tap_is_not(phone):
    page = shown(phone, WIDE)
    taps = [submit(phone, page), submit(phone, page), submit(phone, page, **{"1.column-D": "left-out"})]
    assert ["with other choices" in each.text for each in taps] == [False, False, True]


def test_a_question_shows_the_first_rows_and_what_each_answer_gives(phone):
    page = shown(phone, "Date,Ola,Piet\n" + "2026-03-14,140,30\n2026-03-14,25,-100\n2026-03-14,200,5")
    assert (page.one(".question h2"), page.all(".first-rows tr")[1]) == ("What is one row?", "2026-03-14 140 30")
    assert page.all(".question .gives")[:2] == [
        "A game 3 games, and nobody ends near 1000 14 Mar 2026 ★ Ola 140 Piet 30",
        "A round's scores 1 game, and nobody ends near 1000 14 Mar 2026 ★ Ola 365 Piet −65",
    ]


def test_bad_cells_are_corrected_where_they_are_named(phone):
    page = shown(phone, "Data;Ola;Piet\nWigilia 2019;1000;640\n21.03.2026;555;1020!\n28.03.2026;5;1000")
    assert [page.fields("#reading")[name] for name in ("1.cell-A2", "1.cell-C3")] == ["Wigilia 2019", "1020!"]
    page = submit(phone, page, apply="", **{"1.cell-A2": "24.12.2019"})
    submit(phone, submit(phone, page, apply="", **{"1.cell-C3": "1020"}))
    assert [(each["started_at"], each["totals"]) for each in phone.export()][:2] == [
        ("2019-12-24", [1000, 640]),
        ("2026-03-21", [555, 1020]),
    ]


def test_a_files_only_game_is_corrected_too(phone):
    page = phone.upload(b"Date,Ola,Piet\n2026-03-14,1020!,640")
    submit(phone, submit(phone, page, apply="", **{"1.cell-B2": "1020"}))
    assert phone.export()[0]["totals"] == [1020, 640]


def test_a_cell_that_was_read_is_corrected_from_its_game_and_one_that_is_left_alone_stays(phone):
    rows = "".join(f'2026-03-1{day},1000,{9 - day}85,{day + 1}00,"two\nlines"\n' for day in range(8))
    cells = phone.get(shown(phone, "Date,Ola,Piet,Runa,Note\n" + rows).link(".results .correct"))
    later = submit(phone, cells, cells="1.8", **{"1.cell-C2": "645", "1.cell-D2": ""})
    submit(phone, submit(phone, later, apply="", **{"1.cell-B9": "1100"}))
    first, *_, last = phone.export()
    assert (first["totals"], first["note"], last["totals"]) == ([1000, 645], "two\nlines", [1100, 285, 800])


@pytest.mark.parametrize(("typed", "day"), [("2019", "2019-01-01"), ("3.04.2019", "2019-04-03")])
def test_games_with_no_date_are_asked_about_once(phone, typed, day):
    text = "Ola,Piet\n1000,640\n5,1010"
    page = shown(phone, text)
    unanswered = phone.post(page.soup.select_one("#reading")["action"], page.fields("#reading"))
    assert (unanswered.one(".question h2"), phone.export()) == ("When were these games played?", [])
    submit(phone, submit(phone, page, apply="", when=typed))
    assert [each["started_at"] for each in phone.export()] == [day] * 2
    assert (shown(phone, text).all(".question"), "Already here: 2." in shown(phone, text).text) == ([], True)


@pytest.mark.parametrize("typed", ["Easter", "03/04/2019", "2099"])
def test_a_day_that_is_unclear_or_in_the_future_is_named_and_kept(phone, typed):
    page = submit(phone, shown(phone, "Ola,Piet\n1000,640"), apply="", when=typed)
    assert (page.status, page.fields("#reading")["when"]) == (422, typed)
