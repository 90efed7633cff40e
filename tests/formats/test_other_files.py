"""BG Stats files, files that hold no results, and the command."""

import json
import zipfile
from io import BytesIO

import pytest

from scorekeeper.cli import main
from scorekeeper.scoring import Refusal

from ..support.games import ROOT
from .samples import FIRST, WIDE, bg_stats, play, question, reading, results, xlsx


def zipped(name, content=b""):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_one_play_needs_no_question():
    assert results(bg_stats(play("880+120", "640.0", "-85"))) == [FIRST]


def test_the_reader_picks_which_game_is_1000():
    data = bg_stats(play("7.5", "3", game=2), play("", None, winner=1), play("1", "2", ignored=True))
    asked = question(data)
    assert list(asked.choices) == ["Tysiąc", "Catan"]
    found = reading(data, game="Tysiąc")
    assert [(each.game.totals, each.game.winners) for each in found.records] == [((None, None), (1,))]
    assert "ignored" in str(found.skipped[0])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        ((ROOT / "tests/fixtures/schema-0001.sqlite").read_bytes, "backup"),
        ((ROOT / "scorekeeper/static/icons/180.png").read_bytes, "picture"),
        (lambda: b"%PDF-1.7", "document"),
        (lambda: zipped("word/document.xml"), "document"),
        (lambda: zipped("results.csv"), "archive"),
        (lambda: b"<html><table>", "web page"),
        (lambda: xlsx(A=[["Date"]])[:200], "damaged"),
        (lambda: zipped("xl/sharedStrings.xml", bytes(101 * 2**20)), "more than 100 MB"),
        (lambda: b"", "No results were found"),
        (lambda: b"Dear diary,\nwe played cards.", "No results were found"),
        (lambda: bytes(range(256)), "cannot be read as text or as a spreadsheet"),
    ],
)
def test_any_other_file_is_told_what_it_is(make, words):
    with pytest.raises(Refusal, match=words):
        reading(make())


def test_the_command_asks_what_the_page_would_and_a_flag_answers(tmp_path, capsys):
    path = tmp_path / "results"
    path.write_text(WIDE.replace("2026-03-14", "03/04/2026").replace("2026-03-21", "04/04/2026"))
    assert main(["score", str(path)]) == 1
    asked = capsys.readouterr()
    assert (asked.out, "03/04/2026" in asked.err, "--dates day-first" in asked.err) == ("", True, True)
    assert main(["score", str(path), "--dates", "month-first", "--json"]) == 0
    games = json.loads(capsys.readouterr().out)["games"]
    assert [(each["date"], each["players"][each["winners"][0]]) for each in games] == [
        ("2026-03-04", "Ola"),
        ("2026-04-04", "Piet"),
    ]
