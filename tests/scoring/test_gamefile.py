import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from scorekeeper import gamefile
from scorekeeper.scoring import Refusal

from ..support.games import ROOT, adjustment, conceded, file_of, game, played
from ..support.process import run

GOOD = game(played(0, 140, [66, 31, 23], hearts=0), players=["Łucja", "Борис", "Celina"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_from_a_windows_editor_reads_the_same(encoding):
    text = json.dumps(json.loads(file_of(GOOD)), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert gamefile.loads(text.encode(encoding)) == gamefile.loads(file_of(GOOD))


def test_an_export_writes_every_setting_and_each_dealer():
    entry = game(conceded(0), {"kind": "redeal"}, adjustment(0, 5), conceded(0), first_dealer=2)
    (written,) = json.loads(gamefile.dumps(gamefile.loads(file_of(entry))))["games"]
    assert len(written["rules"]) == 20
    assert [round.get("dealer") for round in written["rounds"]] == [2, 0, None, 0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not valid JSON: see line 1"),
        (b"[]", "not a game file"),
        ('{"format": "ł"}'.encode("cp1250"), "not UTF-8"),
        (b'{"format": "scorekeeper", "version": 6, "whatever": 1}', "format version 6"),
        (b'{"format": "scorekeeper", "version": true, "games": []}', "'version' must be a whole number"),
        (b'{"format": "scorekeeper", "version": 1}', "'games' is missing"),
        (b"[" * 500_000, "nested far too deeply"),
        (b'{"format": ' + b"9" * 5000 + b"}", "far too long"),
        (file_of(GOOD, game(conceded(0), conceded(0) | {"bidd": 1})), "Game 2, round 2: The key 'bidd' is unknown"),
        (file_of(game({"kind": "conceded", "bidder": 0})), "Game 1, round 1: The key 'bid' is missing"),
        (file_of(game(conceded(True))), "round 1: 'bidder' must be a whole number"),
        (file_of(game(conceded(0, "100"))), "round 1: 'bid' must be a whole number"),
        (
            file_of(game({"kind": "bomb"})),
            "round 1: 'kind' is played, called, conceded, redeal or adjustment, not 'bomb'",
        ),
        (file_of(game(None)), "round 1: An object in braces"),
        (file_of(game(adjustment(0, 5, dealer=1))), "'dealer' is unknown"),
        (file_of(game(adjustment(0, 5, note="\x1b[2J"))), r"round 1: '\x1b[2J' contains a control character"),
        (file_of(game(start=[{"totl": 5}, {}, {}])), "'start.0.totl' is unknown"),
        (file_of(game(start=[{}])), "one entry for each seat"),
        (file_of(game(id="a"), game(id="a")), "Game 2: An earlier game in this file has the same id"),
        (file_of(game(id="../x y")), "An id is"),
        (file_of(game(started_at="yesterday")), "'yesterday' is not a time"),
        (file_of(game(started_at="1900-01-01T00:00:00+01:00")), "+01:00' is not a time"),
        (file_of(game(started_at="0001-01-01T00:00:00+01:00")), "00:00+01:00' is not a time"),
        (file_of(game(*[{"kind": "redeal"}] * 1001)), "at most 1000 rounds"),
        (
            file_of(game(conceded(0))).replace(b'"bid": 100', b'"bid": 100, "bid": 120'),
            "round 1: The key 'bid' appears",
        ),
        (file_of(GOOD).replace(b"Celina", rb"\ud800"), "Game 1: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        gamefile.loads(data)


def test_score_prints_json(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(file_of(game(played(0, 100, [100, 20, 0]), totals=[850, 0, 0])))
    (sheet,) = json.loads(run("score", path, "--json", DATA_DIR=tmp_path / "data").stdout)["games"]
    assert [row["totals"] for row in sheet["rows"]] == [[880, 20, 0]]
    standing = [(each["total"], each["zeros"], each["barrel_rounds"]) for each in sheet["standing"]]
    assert standing == [(880, 0, 0), (20, 0, None), (0, 1, None)]
    assert sheet["winners"] == []
    assert not (tmp_path / "data").exists()


def test_score_prints_the_example_game():
    lines = run("score", ROOT / "scorekeeper/example.json").stdout.splitlines()
    assert lines[1].split()[:4] == ["1", "140", "30", "25"]
    assert lines[-1] == "Anna wins."


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        (game(played(0, 100, [66, 31, 20])), "Game 1, round 1: These add up to 117; 3 are missing.\n"),
        (game() | {"\x1b[2J\n": 1}, "Game 1: The key '\\x1b[2J\\n' is unknown. Is it misspelt?\n"),
    ],
)
def test_score_refuses_a_bad_file_in_one_harmless_line(tmp_path, entry, line):
    (tmp_path / "bad.json").write_bytes(file_of(entry))
    result = run("score", tmp_path / "bad.json")
    assert (result.returncode, result.stdout, result.stderr) == (1, "", line)


def test_the_engine_needs_only_the_standard_library():
    code = "import scorekeeper.scoring, scorekeeper.chronicle.game_figures, scorekeeper.scoring.hints"
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT).returncode == 0


def test_a_record_says_that_its_game_was_ended_and_can_reopen_it():
    (record,) = gamefile.loads(file_of(game(ended=True)))
    assert record.ended
    assert json.loads(gamefile.dumps([record]))["games"][0]["ended"] is True
    assert "ended" not in json.loads(gamefile.dumps([replace(record, ended=False)]))["games"][0]
