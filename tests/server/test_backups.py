import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scorekeeper.storage.backup.temporary_files import temporary_file

from ..support.games import ROOT, conceded, endless_rounds, result
from ..support.phone import Phone
from ..support.process import COMMAND, Server, run


def rounds_in(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rounds, revisions = connection.execute(
            "SELECT sum(json_array_length(facts, '$.rounds')), (SELECT count(*) FROM revisions) FROM games"
        ).fetchone()
    assert (rounds or 0) == revisions
    return revisions


@pytest.mark.postgresql
@pytest.mark.slow
def test_a_backup_taken_while_serving_restores_games_and_links(tmp_path, database_url):
    copy = tmp_path / "copy.sqlite"
    command = None if database_url else COMMAND  # Once, each command has to import what it needs.
    with Server(tmp_path, command, DATABASE_URL=database_url) as server, ThreadPoolExecutor() as pool:
        phone = Phone(server.url)
        url, busy = phone.new_game(), phone.new_game()
        phone.record(url, conceded(0))
        watch, invite, owner = phone.shared(url, "watch"), phone.shared(url, "invite"), server.run("link").stdout
        backup, recorded = pool.submit(server.run, "backup", copy), 1
        for round in endless_rounds(999):
            if not backup.done():
                recorded += (
                    phone.act(busy, "rounds", **conceded(0) | {"kind": "redeal", "bid": round["bid"]}).status == 303
                )
        assert backup.result().returncode == 0
        assert 1 <= rounds_in(copy) <= recorded
        phone.record(url, conceded(1))
        refused = server.run("restore", copy)
        assert (refused.returncode, refused.stderr.count("\n"), "Stop it first" in refused.stderr) == (1, 1, True)
        server.stop(kill=True)
        restored = server.run("restore", copy)
        assert rounds_in(restored.stdout.split(" is in ")[1].strip()) == recorded + 1
        server.start()
        guest = Phone(server.url)
        assert guest.get(watch).totals == guest.follow(guest.get(invite)).totals == [0, 60, 60]
        assert server.run("link").stdout == owner
        assert guest.record(guest.new_game(["New", "Player"]), conceded(0)).totals == [0, 60]


def test_a_sqlite_backup_moves_to_postgresql_unless_a_server_elsewhere_uses_it(tmp_path, postgresql_url):
    arguments = ("restore", ROOT / "tests/fixtures/schema-0001.sqlite", "--data-dir", tmp_path / "elsewhere")
    assert run(*arguments, DATABASE_URL=postgresql_url).returncode == 0
    with Server(tmp_path, DATABASE_URL=postgresql_url) as server:
        assert Phone(server.url).get("/watch/fixture-watch").totals == [110, 100, 30, -20]
        assert "Stop it first" in run(*arguments, DATABASE_URL=postgresql_url).stderr


@pytest.mark.slow
@pytest.mark.parametrize("content", [b"", b"not a database" * 100, None], ids=["empty", "garbage", "cut short"])
def test_a_bad_backup_changes_nothing(server, tmp_path, content):
    server.stop()
    before = server.database.read_bytes()
    (tmp_path / "bad").write_bytes(before[: len(before) // 2] if content is None else content)
    done = server.run("restore", tmp_path / "bad")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert server.database.read_bytes() == before


@pytest.mark.slow
def test_a_damaged_database_can_be_restored_over(server):
    server.stop()
    server.database.write_bytes(b"damaged" * 1000)
    done = server.run("serve", "--host", "127.0.0.1", "--port", server.port)
    assert done.stderr == "Cannot open the database: file is not a database\n"
    assert server.run("restore", ROOT / "tests/fixtures/schema-0001.sqlite").returncode == 0
    assert Phone(server.start().url).get("/watch/fixture-watch").status == 200


@pytest.mark.slow
def test_backup_refuses_a_mistyped_folder_and_the_database_itself(server, tmp_path):
    assert "There is no database" in run("backup", tmp_path / "copy", "--data-dir", tmp_path / "typo").stderr
    assert "the database itself" in server.run("backup", server.database).stderr
    assert "Cannot write the backup" in server.run("backup", tmp_path / "no/such/folder").stderr


def test_a_day_with_a_change_gets_a_copy_and_few_are_kept(tmp_path):
    folder = tmp_path / "copies"
    folder.mkdir()
    for name in ("daily-2020-01-01.sqlite", "daily-2020-01-02.sqlite", "mine.sqlite"):
        (folder / name).touch()
    with Server(tmp_path, BACKUP_DIR=folder, BACKUPS_KEPT=2) as server:
        phone = Phone(server.url)
        phone.get("/")
        assert len(list(folder.iterdir())) == 3
        url = phone.new_game()
        deadline = time.monotonic() + 30
        while (folder / "daily-2020-01-01.sqlite").exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        phone.record(url, conceded(0), conceded(1))
    older, today, mine = sorted(folder.iterdir())
    assert (older.name, mine.name, rounds_in(today)) == ("daily-2020-01-02.sqlite", "mine.sqlite", 2)


@pytest.mark.slow
def test_a_damaged_database_never_replaces_a_good_copy(server, tmp_path):
    phone, copy = Phone(server.url), tmp_path / "copy.sqlite"
    phone.record(phone.new_game(), conceded(0))
    server.stop()
    server.run("backup", copy)
    with closing(sqlite3.connect(server.database)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ix_tables_origin'").fetchone()
    with server.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    done = server.run("backup", copy)
    assert (done.returncode, "is damaged" in done.stderr, rounds_in(copy)) == (1, True, 1)


@pytest.mark.slow
def test_backup_replaces_only_a_copy_that_it_supersedes(server, tmp_path):
    phone, first, copy = Phone(server.url), tmp_path / "first.sqlite", tmp_path / "copy.sqlite"
    url = phone.new_game()
    phone.load(result(1000, 5))
    assert [server.run("backup", each).returncode for each in (first, copy)] == [0, 0]
    phone.send(phone.get("/import").link("a[href^='/imports/']") + "/undo")
    phone.record(url, conceded(0))
    assert (server.run("backup", copy).returncode, rounds_in(copy)) == (0, 1)
    server.stop()
    server.run("restore", first)
    server.start()
    phone.record(url, conceded(1), conceded(2))  # More rounds than the copy has, but not its own.
    (tmp_path / "letter.txt").write_text("Dear Anna")
    data = server.database.parent
    for target, cause in [
        (copy, "lacks 1 of its games"),
        (tmp_path / "letter.txt", "not a whole scorekeeper backup"),
        (data / "secret", "the server's own files"),
        (data / "in-use.lock", "the server's own files"),
    ]:
        before, done = target.read_bytes(), server.run("backup", target)
        assert (done.returncode, cause in done.stderr, target.read_bytes()) == (1, True, before)


@pytest.mark.parametrize("signals", [[signal.SIGHUP], [signal.SIGTERM, signal.SIGINT] * 200], ids=["SIGHUP", "many"])
@pytest.mark.slow
def test_the_last_backup_is_made_however_the_server_is_told_to_stop(server, signals):
    phone = Phone(server.url)
    phone.record(phone.new_game(), conceded(0), conceded(1))
    for each in signals:
        server.process.send_signal(each)
        time.sleep(0.001)
    server.process.wait(30)
    (copy,) = server.database.with_name("backups").iterdir()
    assert (rounds_in(copy), "Traceback" in server.output) == (2, False)


@pytest.mark.slow
def test_with_the_clock_behind_the_oldest_copy_goes_and_not_the_new_one(tmp_path):
    folder = tmp_path / "copies"
    folder.mkdir()
    for day in (1, 2):
        (folder / f"daily-2999-01-0{day}.sqlite").touch()
    with Server(tmp_path, BACKUP_DIR=folder, BACKUPS_KEPT=2) as server:
        phone = Phone(server.url)
        phone.record(phone.new_game(), conceded(0))
    new, old = sorted(folder.iterdir())
    assert (rounds_in(new), old.name) == (1, "daily-2999-01-02.sqlite")


def test_a_killed_backups_file_is_cleared_away_and_a_running_ones_is_not(tmp_path, make_app):
    folder = tmp_path / "data/backups"
    folder.mkdir(parents=True)
    killed = """if 1:
        import os, pathlib, sys
        from scorekeeper.storage.backup.temporary_files import temporary_file
        with temporary_file(pathlib.Path(sys.argv[1]), ""):
            os._exit(0)"""
    with temporary_file(folder, "") as running:
        subprocess.run([sys.executable, "-c", killed, folder], check=True)
        for name in (".unfinished-k2x_9abc", ".unfinished-k2x_9abc-journal"):
            (folder / name).write_text("from an earlier release")
        assert len(list(folder.iterdir())) == 6
        make_app()
        assert sorted(each.name for each in folder.iterdir()) == [running.name, f"{running.name}.lock"]
