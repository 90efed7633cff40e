"""Pairs in spreadsheets, on the way in and on the way out."""

import csv
import json

import pytest

from scorekeeper import cli

from ..formats.samples import xlsx
from ..support.games import NAMES, adjustment, pairs, played
from ..support.phone import Phone
from .test_preview import players, shown, submit

SHEET = "Date,Ola + Piet,Runa & Sam,Winner\n2026-03-14,1000,640,Ola + Piet\n2026-03-21,-85,1010,Runa & Sam\n"
FOUR = ["Ola", "Runa", "Piet", "Sam"]


@pytest.mark.parametrize(
    "sheet", [SHEET, "Date,Team 1,Score 1,Team 2,Score 2\n2026-03-14,Ola + Piet,1000,Runa & Sam,640\n"]
)
def test_the_preview_offers_a_pairs_name_as_two_people(phone, sheet):
    page = shown(phone, sheet)
    assert page.all("#pairs h2, #pairs p")[:2] == ["Are these pairs?", "Ola + Piet, Runa & Sam"]
    page = submit(phone, page, answer="pairs=split")
    assert (page.one("#new-names"), page.all(".results p")[0]) == (", ".join(FOUR), "★ Ola + Piet 1000 Runa + Sam 640")
    submit(phone, page)
    first = phone.export()[0]
    assert (first["players"], first["pairs"], first["totals"]) == (FOUR, True, [1000, 640])


@pytest.mark.parametrize(("first", "second"), [("split", "keep"), ("keep", "split")])
def test_a_sheet_adds_nothing_again_however_its_names_are_read(phone, first, second):
    submit(phone, submit(phone, shown(phone, SHEET), answer=f"pairs={first}"))
    assert players(phone)[0] == (FOUR if first == "split" else ["Ola + Piet", "Runa & Sam"])
    assert "0 new games" in submit(phone, shown(phone, SHEET), answer=f"pairs={second}").text


def test_the_command_splits_names_only_with_its_flag(tmp_path, capsys):
    (tmp_path / "sheet.csv").write_text(SHEET)
    for flags, names, winners in [([], ["Ola + Piet", "Runa & Sam"], [1]), (["--pairs", "split"], FOUR, [1, 3])]:
        assert cli.main(["score", str(tmp_path / "sheet.csv"), "--json", *flags]) == 0
        last = json.loads(capsys.readouterr().out)["games"][-1]
        assert (last["players"], last["winners"]) == (names, winners)


@pytest.mark.parametrize("names", [NAMES, ["Aleksandra Wiśniewska-Nowak", "Bartek", "Maksymilian Kowalczyk", "Darek"]])
def test_our_own_workbook_comes_back_in_pairs(app, phone, names):
    phone.load(pairs(adjustment(3, 1000), players=names))
    workbook, other = phone.get("/export.xlsx").body, Phone(app)

    assert "0 new games" in shown(phone, workbook).text
    submit(other, shown(other, workbook))
    assert [(each["players"], each["pairs"], each["totals"]) for each in other.export()] == [(names, True, [0, 1000])]


def test_a_workbook_from_format_5_comes_back_in_pairs(phone):
    seats = [f"{word} {seat}" for seat in "1234" for word in ("Gracz", "Wynik")]
    row = [1, "2026-03-14", "Ola + Piet", 1000, "Runa + Sam", 640, "", "", "", "", "Ola + Piet", "Święta"]
    submit(phone, shown(phone, xlsx(Wyniki=[["Gra", "Data", *seats, "Zwycięzca", "Nazwa", "Notatka"], row])))
    assert [(each["players"], each["pairs"], each["title"]) for each in phone.export()] == [(FOUR, True, "Święta")]


def test_the_csv_gives_partners_their_pairs_figures_and_each_their_own_bid_and_marriages(phone):
    (url,) = phone.load(pairs(played(2, 140, [66, 54], clubs=0), rules={"marriage_values": "clubs-high"}))
    lines = list(csv.DictReader(phone.get(f"{url}/export.csv").body.decode("utf-8-sig").splitlines()))
    assert [line["Note"] for line in lines[:4]] == ["Anna + Celina", "Bartek + Darek"] * 2
    assert [[line[name] for name in ("Bid", "Card points", "Marriages", "Total")] for line in lines[4:]] == [
        ["", "66", "100", "140"],
        ["", "54", "", "55"],
        ["140", "66", "", "140"],
        ["", "54", "", "55"],
    ]
