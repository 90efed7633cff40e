"""A file as people really save it reads like a clean one."""

from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from xlsxwriter import Workbook

from scorekeeper.formats.reading import Question
from scorekeeper.scoring import Refusal

from .samples import BOTH, FIRST, WIDE, question, reading, results, xlsx

SHAPES = {
    "wide": WIDE,
    **{repr(each): WIDE.replace(",", each) for each in (";", "\t", "|")},
    "line ends": WIDE.replace("\n", "\r\n\r\n"),
    "Excel's hint": "sep=;\n" + WIDE.replace(",", ";"),
    "title and sums": f"Our games,,,,\n,,,,\n{WIDE}Total,1000,1650,470,880\n",
    "bare sums": f"{WIDE},1000,1650,470,880\n",
    "newest first": "Date,Ola,Piet,Runa,Sven\n2026-03-21,,1010,555,880\n2026-03-14,1000,640,-85,",
    "any order": "Lp.;Ola;ZWYCIĘZCA;Piet;uwagi;Runa;DATA;Sven\n1;1 000;Ola;640.0;sto lat;−85;14 marca 2026;–\n"
    "2;-;Piet;1.010;;555,0;21 III 2026 r.;880",
    "pairs": 'Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n"March 14, 2026",Ola,1000,Piet,640,Runa,-85\n'
    '21st Mar 2026,Piet,"1,010",Runa,555,Sven,880',
    "long": "Гра;Дата;Гравець;Бали\n1;14 березня 2026;Ola;1000\n;;Piet;640\n;;Runa;-85\n"
    "2;21.03.26;Piet;1010\n2;21.03.26;Runa;555\n2;21.03.26;Sven;880",
    "full-width digits": "Game,Date,Name,Points\n1,2026-03-14,Ola,1000\n１,2026-03-14,Piet,640\n1,2026-03-14,Runa,-85\n"
    "2,2026-03-21,Piet,1010\n2,2026-03-21,Runa,555\n2,2026-03-21,Sven,880",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_holds_the_same_two_games(shape):
    assert results(SHAPES[shape]) == BOTH


@pytest.mark.parametrize(
    ("encoding", "heading", "names"),
    [
        *((each, "Data", ["Łucja", "Борис 🎉"]) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *(
            ("cp1250", "Data", names)
            for names in (["Łucja", "Paweł"], ["Staś", "Ola"], ["Maćko", "Ćwik"], ["Żaneta", "Józef"])
        ),
        *(("cp1251", "Дата", names) for names in (["Оля", "Пётр"], ["Їжак", "Євген"])),
        ("cp1250", "Dzień", ["Gośka", "Michał"]),
    ],
)
def test_even_a_short_file_is_read_in_its_encoding(encoding, heading, names):
    text = f"{heading};{';'.join(names)}\r\n14.03.2026;1000;640\r\n"
    assert results(text.encode(encoding)) == [("2026-03-14", dict(zip(names, (1000, 640), strict=True)))]


@pytest.mark.parametrize("headings", ["Дата;Ян;Ия", "Date;Аня;Bob"])
def test_a_few_cyrillic_letters_are_enough(headings):
    assert list(results(f"{headings}\r\n14.03.2026;1000;640\r\n".encode("cp1251"))[0][1]) == headings.split(";")[1:]


@pytest.mark.parametrize("names", [["Ola 👩‍🍳", "Michał"], ["Ã©", "ÐÑ"], ["☃☃☃", "¤¤"]])
def test_valid_utf_8_is_never_read_as_anything_else(names):
    text = f"Data;{';'.join(names)}\n14.03.2026;1000;640"
    assert [list(results(text, **said)[0][1]) for said in ({}, {"charset": "windows-1250"})] == [names] * 2


@pytest.mark.parametrize(
    ("charset", "names"),
    [
        ("windows-1252", ["Søren", "Zoë"]),
        ("windows-1252", ["Iñigo", "Ana"]),
        ("windows-1257", ["Eglė", "Jānis"]),
        ("windows-1257", ["Kęstas", "Jonas"]),
        ("windows-1252", ["Kjær", "Ole"]),
    ],
)
def test_a_character_set_that_cannot_be_told_is_asked_about_with_the_names(charset, names):
    data = f"Date;{';'.join(names)}\r\n14.03.2026;1000;640\r\n".encode(charset)
    assert question(data).choices[charset].word() == ", ".join(name for name in names if not name.isascii())
    assert list(results(data, charset=charset)[0][1]) == names


def test_a_foreign_word_in_a_polish_file_needs_no_question():
    text = "Dzień;Michał;Żaneta;Uwagi\n14.03.2026;1000;640;„Café” – święta…"
    assert reading(text.encode("cp1250")).records[0].note == "„Café” – święta…"


def test_a_spreadsheets_formats_of_numbers():
    assert results("Date;Ola;Piet;Runa\n2026-03-14;1.000E+03;6,400E+02;85-") == [FIRST]


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_older_workbooks(kind):
    assert results(Path(__file__).with_name(f"results.{kind}").read_bytes()) == BOTH


def test_every_sheet_of_a_workbook_is_read_and_its_dates_need_no_question():
    heading = ["Date", "Ola", "Piet"]
    data = xlsx(A=[heading, [date(2025, 4, 3), 1000, 640.0]], Notes=[["Buy cards"]], B=[heading, [46095, 5, 1000]])
    assert results(data) == [("2025-04-03", {"Ola": 1000, "Piet": 640}), ("2026-03-14", {"Ola": 5, "Piet": 1000})]


def test_a_winner_need_not_have_the_highest_total_and_a_note_is_kept():
    (record,) = reading("Date,Ola,Piet,Winner,Notes\n2026-03-14,1000,1020,ola,birthday").records
    assert (record.game.winners, record.note) == ((0,), "birthday")


def test_what_is_left_out_is_named():
    text = "Date,Ola,Piet,Weather\n2026-03-14,1000,640,rain\n2026-03-15,,,\n2026-03-16,1000,,sun\nSum,2000,640,"
    assert sorted(map(str, reading(text).skipped)) == [
        "Column D: 'Weather' holds no totals.",
        "Row 3: It has no totals.",
        "Row 4: A game needs two, three or four players, and this has 1.",
        "Row 5: It is a row of sums.",
    ]


def test_a_date_is_asked_about_unless_another_settles_it():
    text = "Date,Ola,Piet\n03/04/2026,1000,640\n"
    with pytest.raises(Question, match=r"Row 2, column A: Which date is .03/04/2026"):
        reading(text)
    assert [results(text, dates=order)[0][0] for order in ("day-first", "month-first")] == ["2026-04-03", "2026-03-04"]
    assert [results(f"{text}{later},1000,0")[0][0] for later in ("21/04/2026", "04/21/2026")] == [
        "2026-04-03",
        "2026-03-04",
    ]


@pytest.mark.parametrize(
    ("rows", "totals"), [("games", [[140, 30], [165, -70]]), ("rounds", [[305, -40]]), ("totals", [[165, -70]])]
)
def test_bare_rows_of_numbers_are_asked_about(rows, totals):
    text = "Ola,Piet\n140,30\n165,-70"
    with pytest.raises(Question):
        reading(text)
    assert [list(each.values()) for _, each in results(text, rows=rows)] == totals


@pytest.mark.parametrize("cell", ["about 555", "55.5", "#DIV/0!", "5e2", "1.01E+03", "5O5"])
def test_a_bad_cell_is_named_and_its_game_left_out_only_on_request(cell):
    text = WIDE.replace("880", cell)
    asked = question(text)
    assert str(asked.details[0]).startswith("Row 3, column E: ")
    assert results(text, bad_rows="skip") == [FIRST]


def test_a_row_with_no_date_is_asked_about():
    text = WIDE.replace("2026-03-21", "")
    with pytest.raises(Question, match="Was it played on 2026-03-14"):
        reading(text)
    assert [day for day, _ in results(text, undated="above")] == ["2026-03-14"] * 2
    assert results(text, undated="skip") == [FIRST]


def test_a_far_flung_cell_is_refused():
    with pytest.raises(Refusal, match="too many cells"):
        reading(xlsx(A={0: ["Date", "Ola", "Piet"], 1_000_000: [None] * 16_000 + [1]}))


@pytest.mark.parametrize("heading", ["Date,Piet,Runa,Sven", ",Piet,Runa,Sven"])
def test_a_sheet_may_go_on_under_other_names(heading):
    assert results(f"Date,Ola,Piet,Runa\n2026-03-14,1000,640,-85\n\n{heading}\n2026-03-21,1010,555,880") == BOTH


def test_a_narrower_block_above_is_no_title_and_a_remark_is_no_heading():
    text = "Date,Ola,Piet\n2026-03-14,1000,640\nDate,Ola,Piet,Runa\n,summer,break\n2026-09-21,1,2,1000"
    assert [each for _, each in results(text)] == [{"Ola": 1000, "Piet": 640}, {"Ola": 1, "Piet": 2, "Runa": 1000}]


def test_too_many_players_are_the_reason_given():
    with pytest.raises(Refusal, match=r"Row 2: A game needs two, three or four players, and this has 5"):
        reading("Date,Ola,Piet,Runa,Sven,Tom\n2026-03-14,1000,640,5,0,0")


@pytest.mark.parametrize("value", ["#REF!", ""])
def test_a_formula_that_failed_or_has_no_value_is_a_bad_cell_and_no_absent_player(value):
    file = BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Date", "Ola", "Piet", "Runa"])
        sheet.write_row(1, 0, ["2026-03-14", 1000, 640, -85])
        sheet.write_row(2, 0, ["2026-03-15", None, 10, 5])
        sheet.write_formula(2, 1, "=Z9", None, value)
    asked = question(file.getvalue())
    assert str(asked.details[0]).startswith("Row 3, column B: ")


def test_a_formula_that_failed_in_xls_is_a_bad_cell():
    asked = question(Path(__file__).with_name("failed_formula.xls").read_bytes())
    assert str(asked.details[0]).startswith("Row 3, column B: ")


def test_a_formula_that_failed_in_ods_is_a_bad_cell():
    number = b'office:value-type="float" office:value="640"><text:p>640'
    error = b'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#N/A'
    file = BytesIO()
    with ZipFile(Path(__file__).with_name("results.ods")) as clean, ZipFile(file, "w") as failed:
        for name in clean.namelist():
            failed.writestr(name, clean.read(name).replace(number, error))
    asked = question(file.getvalue())
    assert str(asked.details[0]).startswith("Row 4, column C: ")


def test_a_date_merged_over_two_rows_stands_for_both():
    file = BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.merge_range(1, 0, 2, 0, "2026-03-14")
        for row, cells in enumerate([["Ola", "Piet"], [1000, 5], [10, 1000]]):
            sheet.write_row(row, 1, cells)
        sheet.write(0, 0, "Date")
    assert [day for day, _ in results(file.getvalue())] == ["2026-03-14"] * 2


@pytest.mark.parametrize(
    ("text", "totals", "skipped"),
    [
        ("Date,A,N,K\n2026-03-14,640,1010,300", {"A": 640, "N": 1010, "K": 300}, []),
        ("Date,N,A,K\n2026-03-14,17,640,1000", {"A": 640, "K": 1000}, []),
        ("Date,Total,Player 1,Score 1,Player 2,Score 2\n2026-03-14,1200,A,1000,B,200", {"A": 1000, "B": 200}, ["B"]),
        ("Date,Player,Result,Points\n2026-03-14,A,1,1000\n2026-03-14,B,2,200", {"A": 1000, "B": 200}, []),
    ],
)
def test_a_heading_with_two_meanings_goes_by_its_numbers(text, totals, skipped):
    assert results(text) == [("2026-03-14", totals)]
    assert [str(each).partition(":")[0] for each in reading(text).skipped] == [f"Column {each}" for each in skipped]
