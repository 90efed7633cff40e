"""What version 2 of the game file adds, and that games without it are written as before."""

import json

import pytest

from scorekeeper import cli, gamefile
from scorekeeper.scoring import Refusal

from ..support.games import ADDITIONS, CASES, ROOT, called, file_of, game, played, result, sheet_of


def written(*games, version=2):
    return json.loads(gamefile.dumps(gamefile.loads(file_of(*games, version=version))))


@pytest.mark.parametrize("name", ["export-1.json", "export-2.json", "export-3.json"])
def test_a_released_export_is_written_again_byte_for_byte(name):
    text = (ROOT / "tests/fixtures" / name).read_text("utf-8")
    assert gamefile.dumps(gamefile.loads(text)) == text


def test_released_games_stay_version_1_with_its_twenty_settings():
    released = json.loads((ROOT / "tests/fixtures/export-1.json").read_text("utf-8"))["games"][0]["rules"]
    export = written(*(case["game"] for case in CASES["scored"]), game(rules={"zeros_limit": 3}))
    assert export["version"] == 1
    assert {tuple(each["rules"]) for each in export["games"]} == {tuple(released)}


@pytest.mark.parametrize(
    "entry",
    [
        *(case["game"] for case in ADDITIONS["scored"]),
        game(note="Two\nlines"),
        game(started_at="2026-03-14"),
        game(rounds_before=4),
        game(continues={"id": "a", "seats": [2, None, 0]}),
        result(5, 10, rules={"preset": "polish"}),
    ],
)
def test_any_addition_makes_version_2_and_comes_back_whole(entry):
    records = gamefile.loads(file_of(game(), entry))
    text = gamefile.dumps(records)
    assert (json.loads(text)["version"], gamefile.loads(text)) == (2, records)


def test_a_bare_date_is_that_day_in_version_1_too():
    assert written(game(started_at="2026-03-14"), version=1)["games"][0]["started_at"] == "2026-03-14"


def test_a_result_is_printed_with_no_rows_and_its_unknown_totals(tmp_path, capsys):
    (tmp_path / "file").write_bytes(file_of(result(950, None, -85, winners=[1], note="From a notebook")))
    assert cli.main(["score", str(tmp_path / "file"), "--json"]) == 0
    (printed,) = json.loads(capsys.readouterr().out)["games"]
    assert (printed["rows"], printed["winners"]) == ([], [1])
    assert [each["total"] for each in printed["standing"]] == [950, None, -85]
    cli.main(["score", str(tmp_path / "file")])
    assert capsys.readouterr().out.split()[-6:] == ["950", "?", "-85", "Result", "Bartek", "wins."]


@pytest.mark.parametrize("ending", [{"highest_wins": True}, {"rules": {"round_limit": 1}}])
def test_a_winner_by_the_highest_total_is_off_the_barrel(ending):
    sheet = sheet_of(game(played(1, 100, [10, 100, 10]), totals=[880, 0, 0], **ending))
    assert (sheet.winners, sheet.standing[0].barrel_rounds) == ((0,), None)


def test_the_round_limit_comes_before_a_golden_restart():
    rules = {"golden_rounds": True, "golden_restart": True, "round_limit": 2}
    sheet = sheet_of(game(*[played(0, 100, [60, 60])] * 2, players=2, rules=rules))
    assert (sheet.totals, sheet.winners) == ([-400, 240], (1,))


def test_golden_rounds_and_the_limit_count_the_rounds_before_the_start():
    rules = {"golden_rounds": True, "golden_restart": True, "round_limit": 4}
    sheet = sheet_of(game(*[played(0, 100, [60, 30, 30])] * 3, rounds_before=2, rules=rules))
    assert [(row.number, row.totals[1], row.counted) for row in sheet.rows] == [(3, 60, 1), (4, 90, 1), (5, 90, 0)]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (result(1, 2, rounds=[]), "only its totals"),
        (result(1, 2, start=[]), "only its totals"),
        (result(1, 2, ended=True), "only its totals"),
        (result(1, 10001), "from −10000 to 10000"),
        (result(1, 2.5), "whole number"),
        (result(1, 2) | {"totals": []}, "one entry for each seat"),
        (result(1, 2, winners=[]), "cannot be empty"),
        (result(1, 2, winners=[2]), "no seat 2"),
        (result(1, 2, winners=[1, 1]), "named twice"),
        (game(winners=[0]), "Only a result"),
        (game(note="x" * 2001), "2000"),
        (game(note="a\x00b"), "control character"),
        (game(rounds_before=-1), "from 0 to"),
        (game(id="a", continues={"id": "a", "seats": [0, 1, 2]}), "continues another"),
        (game(continues={"id": "a", "seats": [0]}), "each seat"),
        (game(start=[{"zeros": 5}, {}, {}], rules={"zeros_limit": 5}), "from 0 to 4"),
        (game(called(0, 100, 1, [None, 0, 0])), "true or false"),
        (game(called(0, 100, True, [None, 0])), "each seat"),
        (game(called(0, 100, True, [None, -5, 0])), "from 0 to 400"),
        (game(called(0, 100, True, [None, 605, 0]), rules={"ace_marriage": True}), "from 0 to 600"),
        (game(called(1, 100, True, [None, None, 0, 0], hearts=0), players=4), "dealer sits out"),
    ],
)
def test_a_wrong_addition_is_refused_with_its_cause(entry, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_of(entry)
