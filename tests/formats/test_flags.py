"""`scorekeeper score` prints the reading when it asks, and takes it back through flags."""

import json
import re
import shlex

import pytest

from scorekeeper.cli import main

from .samples import xlsx

YEAR = [["Date", "Ola", "Piet", "Stake"], ["14.03", 1000, 640, 20], ["21.03", 555, 1010, 20]]


@pytest.fixture
def score(tmp_path, capsys):
    def run(data, flags=""):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["score", str(tmp_path / "file"), "--json", *shlex.split(flags)])
        out, error = capsys.readouterr()
        assert (status, len(error.splitlines())) == (1, 1) if not out else status == 0
        return [(game["date"], game["players"]) for game in json.loads(out)["games"]] if out else error

    return run


def test_a_question_comes_with_the_reading_and_its_flags_answer_it_for_sheets_alike(score):
    data = xlsx(**{"Rok 2024": YEAR, "2025": YEAR})
    asked = score(data)
    assert "Sheet 'Rok 2024' (year 2024), 2025 (year 2025): heading row 1, rows games" in asked
    assert "A=date ('Date'), B=player ('Ola'), C=player ('Piet'), D=left-out ('Stake')" in asked
    yes, no = re.findall(r"--column '[^']+'", asked)
    assert [players for _, players in score(data, yes)] == [["Ola", "Piet", "Stake"]] * 4
    assert score(data, f"{no} --sheet 1:skip --year 2025:2019") == [
        (day, ["Ola", "Piet"]) for day in ("2019-03-14", "2019-03-21")
    ]


def test_every_part_of_a_wrong_guess_can_be_put_right(score):
    text = "Our,games,in,the,spring\nWhen,Who,Got,Beat\n14.03,Ola,7,Ola\n14.03,Piet,9,Ola"
    flags = "--heading-row 2 --column a=date --column B=name --column C=left-out --column D=winner --year 2020"
    assert score(text, f"{flags} --rows 1:players") == [("2020-03-14", ["Ola", "Piet"])]


def test_a_later_table_is_named_by_its_row(score):
    text = "Date,Ola,Piet\n2026-03-14,1000,5\nDate,Runa,Sven\n2026-03-21,1000,5"
    assert score(text, "--sheet 1@3:skip") == [("2026-03-14", ["Ola", "Piet"])]


def test_a_released_flag_still_only_answers_its_question(score):
    text = "Date,Ola,Piet\n2026-03-14,1000,5\n2026-03-14,5,1000"
    assert (len(score(text, "--rows rounds")), len(score(text, "--rows 1:rounds"))) == (2, 1)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--column Other:A=date", "no sheet 'Other'"),
        ("--column A=day", "'day' is not one of: date, player"),
        ("--column 3=date", "such as E=left-out"),
        ("--year 24", "not a year"),
        ("--charset koi8", "windows-1257"),
        ("--column B=name", "Names come either"),
    ],
)
def test_a_bad_flag_names_its_cause(score, flags, words):
    assert words in score("Date,Ola,Piet\n2026-03-14,1000,5", flags)
