import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ..support.games import ROOT, conceded, endless_rounds
from ..support.phone import Phone
from ..support.process import Server, run


def rounds_in(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rounds, revisions = connection.execute(
            "SELECT sum(json_array_length(facts, '$.rounds')), (SELECT count(*) FROM revisions) FROM games"
        ).fetchone()
    assert (rounds or 0) == revisions
    return revisions


@pytest.mark.slow
def test_a_backup_taken_while_serving_restores_games_and_links(tmp_path, database_url):
    copy = tmp_path / "copy.sqlite"
    with Server(tmp_path, DATABASE_URL=database_url) as server, ThreadPoolExecutor() as pool:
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
        phone.act(url, "watch-key")
        server.run("link", "--replace")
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
    result = server.run("restore", tmp_path / "bad")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert server.database.read_bytes() == before


@pytest.mark.slow
def test_a_damaged_database_can_be_restored_over(server):
    server.stop()
    server.database.write_bytes(b"damaged" * 1000)
    result = server.run("serve", "--host", "127.0.0.1", "--port", server.port)
    assert result.stderr == "Cannot open the database: file is not a database\n"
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


def test_the_days_copy_outlives_a_lost_database(server):
    phone = Phone(server.url)
    phone.record(phone.new_game(), conceded(0), conceded(1))
    server.stop()
    server.database.unlink()
    Phone(server.start().url).new_game()
    server.stop()
    assert [rounds_in(path) for path in sorted(server.database.with_name("backups").iterdir())] == [2, 0]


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
    result = server.run("backup", copy)
    assert (result.returncode, "is damaged" in result.stderr, rounds_in(copy)) == (1, True, 1)
