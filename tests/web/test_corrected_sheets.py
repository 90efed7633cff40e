"""A corrected sheet replaces the results of an earlier one, and the places that a file states count."""

import pytest

from ..support.games import adjustment, file_of, game, result
from ..support.players import address
from .test_preview import shown, submit

HEADINGS = "Date,Ola,Piet,Runa\n"
SHEET = HEADINGS + "2026-03-14,1000,640,300\n2026-03-14,555,1010,880\n2026-03-14,5,10,1000\n"
FIXED = SHEET.replace("555", "565").replace("640", "460")


def totals(phone):
    return sorted(each["totals"] for each in phone.export())


def take(phone, text, answer=None):
    page = shown(phone, text)
    return submit(phone, submit(phone, page, answer=f"corrected={answer}") if answer else page)


@pytest.mark.postgresql
def test_corrected_results_are_shown_in_pairs_and_replace_once_and_the_undo_puts_them_back(phone):
    take(phone, SHEET)
    before, codes = totals(phone), phone.get("/games").soup.select(".games a[href]")
    heading, *rows = FIXED.splitlines()
    page = shown(phone, "\n".join([heading, *reversed(rows), "2026-03-21,1000,5,5"]))
    assert page.all(".question .results li") == [
        "14 Mar 2026 · Ola, Piet, Runa Ola: 555 → 565",
        "14 Mar 2026 · Ola, Piet, Runa Piet: 640 → 460",
    ]
    page = submit(phone, page, answer="corrected=replace")
    reports = [submit(phone, page) for _ in range(2)]
    said = "Added 1 game. Already here: 1. Results replaced with corrected ones: 2."
    assert [each.one(".done") for each in reports] == [said] * 2
    assert totals(phone) == [[5, 10, 1000], [565, 1010, 880], [1000, 5, 5], [1000, 460, 300]]
    assert {each["href"] for each in codes} < {
        each["href"] for each in phone.get("/games").soup.select(".games a[href]")
    }
    assert "0 new games. Already here: 3." in shown(phone, FIXED).text
    phone.send(reports[0].link("a.danger"))
    assert totals(phone) == before


def test_nothing_is_imported_before_the_answer_and_they_may_be_other_games(phone):
    take(phone, SHEET)
    page = shown(phone, FIXED)
    phone.post(page.soup.select_one("#reading")["action"], page.fields("#reading"))
    assert len(totals(phone)) == 3
    assert take(phone, FIXED, "add").one(".done") == "Added 2 games. Already here: 1."


def test_a_correction_can_be_corrected_back_or_be_joined_by_the_game_that_it_replaced(phone):
    take(phone, SHEET)
    before = totals(phone)
    take(phone, FIXED, "replace")
    take(phone, SHEET, "replace")
    assert totals(phone) == before
    take(phone, FIXED, "replace")
    assert take(phone, FIXED + "2026-03-14,1000,640,300").one(".done") == "Added 1 game. Already here: 3."


def test_a_corrected_winner_replaces_too(phone):
    text = "Date,Ola,Piet,Winner,Note\n2026-03-14,1000,1020,Piet,snow"
    take(phone, text)
    take(phone, "Date,Ola,Piet,Winner\n2026-03-14,1000,1020,Ola", "replace")
    assert [(each["winners"], each["note"]) for each in phone.export()] == [([0], "snow")]


def test_only_a_result_from_a_sheet_is_replaced(phone):
    names = ["Ola", "Piet", "Runa"]
    phone.load(game(adjustment(0, 1000), players=names, started_at="2026-03-14T12:00:00Z"))
    phone.load(result(1000, 5, 5, players=names, started_at="2026-03-14", id="by-hand"))
    assert take(phone, SHEET).one(".done") == "Added 3 games."


def test_a_result_that_was_corrected_here_outlasts_its_sheet(phone):
    text = HEADINGS + "2026-03-14,1000,640,300"
    take(phone, text)
    url = phone.get("/games").link(".games a[href^='/games/']") + "/details"
    phone.post(url, phone.get(url).fields("main form") | {"totals-1": "645"})
    assert (totals(phone), "Already here: 1." in shown(phone, text).text) == ([[1000, 645, 300]], True)


@pytest.mark.postgresql
def test_stated_places_decide_the_ratings_the_lists_and_the_export(phone):
    take(phone, "Date,1st,2nd,3rd\n2026-03-14,Runa,Piet,Ola")
    # Each of two duels at 1500 is worth 16 × ½: the first wins both, the second one, and the third none.
    ratings = [phone.get(address(phone, name)).text for name in ("Runa", "Piet", "Ola")]
    assert [rating in page for rating, page in zip(("1516", "1500", "1484"), ratings, strict=True)] == [True] * 3
    (url,) = phone.load(result(1000, 640, 300, players=["A", "B", "C"], winners=[0], places=[1, 3, 2]))[:1]
    assert phone.get("/games").all(".games .scores")[0] == "A 1000 C 300 B 640"
    assert phone.get(url).one("#places") == "Places: 1. A · 2. C · 3. B"
    assert [each["places"] for each in phone.export()] == [[1, 2, 3], [1, 3, 2]]


@pytest.mark.parametrize(("change", "places"), [({"note": "snow"}, [1, 3, 2]), ({"totals-2": "310"}, None)])
def test_places_outlast_a_correction_that_leaves_the_totals(phone, change, places):
    (url,) = phone.load(result(1000, 640, 300, winners=[0], places=[1, 3, 2]))
    form = phone.get(f"{url}/details")
    assert phone.post(f"{url}/details", form.fields("main form") | change).status == 303
    assert phone.export()[0].get("places") == places


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"places": [1, 2]}, "one entry for each seat"),
        ({"places": [1, 2, 4]}, "from 1 to 3"),
        ({"places": [2, 1, 3]}, "those who have place 1"),
    ],
)
def test_places_that_cannot_be_are_refused(phone, facts, words):
    assert words in phone.upload(file_of(result(1000, 640, 300, winners=[0], **facts))).text


@pytest.mark.parametrize(("year", "games"), [("2019", 2), ("2020", 4)])
def test_only_their_date_tells_two_sheets_of_finishing_orders_apart(phone, year, games):
    for when in ("2019", year):
        page = shown(phone, "1st,2nd,3rd\nAnna,Bartek,Celina\nBartek,Anna,Celina\n")
        dated = submit(phone, page, apply="", when=when)
        if "Already here" not in dated.text:
            submit(phone, dated)
    assert len(phone.export()) == games
