"""A lost database never looks like a first run, and one damaged game costs only that game."""

import json
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ..support.database import sql
from ..support.games import EXAMPLE, ROOT, conceded, game
from ..support.phone import Phone
from ..support.process import Server, environment
from .test_backups import rounds_in

KILLED_RESTORE = """
import os, pathlib, sys
from scorekeeper.cli import main
rename = pathlib.Path.replace
pathlib.Path.replace = lambda *names: (rename(*names), os._exit(9))
main(["restore", sys.argv[1]])
"""
LOSSES = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "garbled": lambda path: path.write_bytes(b"damaged" * 1000),
}


def play(server):
    """Two concessions, so the totals are 60, 60 and 120."""
    phone = Phone(server.url)
    url = phone.new_game()
    phone.record(url, conceded(0), conceded(1))
    return phone, url


def follow_advice(line):
    subprocess.run(shlex.split(line.partition("run: ")[2]), env=environment(), check=True, capture_output=True)


@pytest.mark.parametrize(
    "loss", ["deleted", *(pytest.param(each, marks=pytest.mark.slow) for each in list(LOSSES)[1:])]
)
def test_the_start_is_refused_with_the_command_that_restores_the_newest_good_copy(server, loss):
    phone, url = play(server)
    server.stop()
    (good,) = server.database.with_name("backups").iterdir()
    good.with_name("daily-2999-01-01.sqlite").write_text("Newer, and damaged.")
    LOSSES[loss](server.database)
    line = server.refusal()
    assert str(good) in line
    follow_advice(line)
    server.start()
    assert phone.get(url).totals == [60, 60, 120]


@pytest.mark.slow
def test_no_other_command_hides_the_loss_and_starting_afresh_keeps_the_copies(server, tmp_path):
    play(server)
    server.stop()
    server.run("backup", tmp_path / "copy")
    LOSSES["emptied"](server.database)
    for command in (["backup", tmp_path / "copy"], ["link"], ["rebuild"]):
        done = server.run(*command)
        assert (done.returncode, "--start-afresh" in done.stderr) == (1, True)
    Phone(server.start("--start-afresh").url).new_game()
    server.stop()
    kept = {path.name.partition("-2")[0]: rounds_in(path) for path in server.database.with_name("backups").iterdir()}
    assert kept == {"before-afresh": 2, "before-restart": 2, "daily": 0}
    assert (server.run("backup", tmp_path / "copy").returncode, rounds_in(tmp_path / "copy")) == (1, 2)


@pytest.mark.slow
def test_a_restore_killed_between_its_renames_loses_nothing(server):
    phone, url = play(server)
    server.stop(kill=True)
    shutil.rmtree(server.database.with_name("backups"))
    command = [sys.executable, "-c", KILLED_RESTORE, ROOT / "tests/fixtures/schema-0001.sqlite"]
    assert subprocess.run(command, env=environment(**server.settings)).returncode == 9
    follow_advice(server.refusal())
    server.start()
    assert phone.get(url).totals == [60, 60, 120]


@pytest.mark.parametrize("loss", ["deleted", pytest.param("emptied", marks=pytest.mark.slow)])
def test_a_file_that_goes_while_serving_fails_saves_and_the_health_check(server, loss):
    phone, url = play(server)
    fields = phone.tokens(url) | conceded(2)
    LOSSES[loss](server.database)
    page = phone.post(f"{url}/rounds", fields)
    assert (page.status, phone.get("/healthz").status) == (503, 503)
    server.stop()
    line = server.refusal()
    if loss == "deleted":  # The server could still read it, and its last backup has every round.
        assert "database file is gone" in page.text
        follow_advice(line)
        server.start()
        assert phone.follow(phone.post(f"{url}/rounds", fields)).totals == [120, 120, 120]


@pytest.mark.parametrize("content", [b"\n", b"  \r\n", bytes(range(255, -1, -1)) * 9])
def test_a_garbled_secret_or_lock_file_is_mended_once(make_app, tmp_path, content):
    (tmp_path / "data").mkdir()
    for name in ("secret", "in-use.lock"):
        (tmp_path / "data" / name).write_bytes(content)
    first, second = make_app(), make_app()
    assert (len(first.secret_key), second.secret_key) == (64, first.secret_key)
    phone = Phone(first)
    assert phone.get(phone.new_game()).totals == [0, 0, 0]


DAMAGE = {
    "cut short": "substr(facts, 1, 40)",
    "no game": "'[]'",
    "no such seat": """replace(facts, '"bidder":1', '"bidder":7')""",
}


@pytest.mark.postgresql
@pytest.mark.parametrize("damage", DAMAGE)
def test_an_export_has_the_other_games_and_names_the_damaged_one(app, damage):
    phone = Phone(app)
    bad, _ = phone.load(EXAMPLE | {"id": "good"}, game(conceded(1), id="bad", players=["Ola", "Piet"]))
    sql(app, f"UPDATE games SET facts = {DAMAGE[damage]} WHERE uid = 'bad'")
    exports = {kind: phone.get(f"/export.{kind}") for kind in ("json", "csv", "xlsx")}
    assert [each["id"] for each in json.loads(exports["json"].body)["games"]] == ["good"]
    for page in exports.values():
        assert page.headers["Scorekeeper-Left-Out"] == bad.removeprefix("/games/")
        assert "-without-1-damaged." in page.headers["Content-Disposition"]
    assert "left out damaged games (1): Ola, Piet · " in phone.get("/import").one(".notice")


@pytest.mark.postgresql
def test_a_damaged_game_fails_only_its_own_pages(app, phone):
    url = phone.new_game()
    board, tokens = phone.shared(url, "board"), phone.tokens(url)
    sql(app, "UPDATE games SET facts = '{', draft = '{'")
    assert [phone.get(path).status for path in ("/", "/games", "/games/new", "/phone", "/players", board)] == [200] * 6
    for page in (phone.get(url), phone.post(f"{url}/rounds", tokens | conceded(0))):
        assert (page.status, "is damaged" in page.text) == (503, True)
    assert phone.record(phone.new_game(), conceded(0)).totals == [0, 60, 60]


@pytest.mark.slow
def test_a_damaged_page_of_the_file_costs_the_export_only_its_games(server):
    phone = Phone(server.url)
    phone.load(*(EXAMPLE | {"id": f"game-{number:02}"} for number in range(30)))
    server.stop()
    data = bytearray(server.database.read_bytes())
    page = [at for at in range(0, len(data), 4096) if b'"rounds":[' in data[at : at + 4096]][10]
    data[page : page + 4096] = bytes(4096)
    server.database.write_bytes(data)
    server.start()
    assert phone.get("/import").status == 200
    export = phone.get("/export.json")
    left_out = export.headers["Scorekeeper-Left-Out"].split(", ")
    assert (len(left_out) <= 2, len(json.loads(export.body)["games"]) + len(left_out)) == (True, 30)


@pytest.mark.slow
def test_a_backup_names_a_damaged_game_and_displaces_no_good_copy(tmp_path):
    with Server(tmp_path, BACKUPS_KEPT=1) as server:
        phone, url = play(server)
        server.run("backup", tmp_path / "good")
        server.stop()
        with closing(sqlite3.connect(server.database)) as connection, connection:
            connection.execute("UPDATE games SET facts = 'garbled'")
        for name in ("good", "new"):
            done = server.run("backup", tmp_path / name)
            assert (done.returncode, url.removeprefix("/games/") in done.stderr) == (1, True)
        server.start()
        phone.new_game()
    daily, damaged = sorted(server.database.with_name("backups").iterdir())
    assert (rounds_in(tmp_path / "good"), rounds_in(daily), damaged.name[:8]) == (2, 2, "damaged-")
    assert (tmp_path / "new").exists()


def test_someone_elses_file_among_the_backups_is_no_sign_of_a_loss(make_app, tmp_path):
    (tmp_path / "photos.sqlite").write_text("Not ours.")
    assert Phone(make_app(BACKUP_DIR=tmp_path)).get("/healthz").status == 200
