"""Nothing is lost: kills, races and failing disks, against the real process."""

import os
import random
import resource
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import psycopg
import pytest
import requests

from ..support.games import adjustment, conceded, endless_rounds, form_fields, played
from ..support.phone import Phone
from ..support.process import COMMAND, Server

KILLS = 20
ROUND = form_fields(played(0, 140, [None, 31, 23], hearts=0))


def test_games_and_open_forms_outlive_a_restart(server):
    phone = Phone(server.url)
    url = phone.new_game()
    fields = phone.record(url, conceded(0)).fields("#entry") | ROUND
    server.stop()
    assert server.process.returncode == 0
    server.start()
    assert phone.follow(phone.post(f"{url}/rounds", fields)).totals == [140, 90, 85]


@pytest.mark.slow
def test_every_acknowledged_round_is_there_once_after_sigkill(server):
    chance, rounds = random.Random(6), endless_rounds(1000)
    clients = [(phone, phone.new_game(), phone.tokens()) for phone in [Phone(server.url) for _ in range(4)]]
    acknowledged = [0] * len(clients)

    def record_until_killed(number):
        """The first post repeats the one that the kill cut off, as a phone's retry does."""
        phone, url, tokens = clients[number]
        try:
            while (done := acknowledged[number]) < len(rounds):
                assert (
                    phone.post(f"{url}/rounds", tokens | form_fields(rounds[done]) | {"revision": done}).status == 303
                )
                acknowledged[number] += 1
        except requests.RequestException:
            return

    for _ in range(KILLS):
        with ThreadPoolExecutor(len(clients)) as pool:
            running = [pool.submit(record_until_killed, number) for number in range(len(clients))]
            time.sleep(chance.uniform(0.05, 0.5))
            server.stop(kill=True)
        assert [each.result() for each in running] == [None] * len(clients)
        server.start()
        with closing(sqlite3.connect(server.database)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for (phone, url, _), done in zip(clients, acknowledged, strict=True):
            stored = [(round["bidder"], round["bid"]) for round in phone.export(url)[0]["rounds"]]
            assert len(stored) in (done, done + 1)
            assert stored == [(round["bidder"], round["bid"]) for round in rounds[: len(stored)]]
    assert min(acknowledged) > 0


def race(phones, url, tries=25):
    """Each phone records, edits and undoes, sending every form twice. The accepted forms must explain the result."""
    accepted, notes, start = [], count(), threading.Barrier(len(phones))

    def play(number):
        chance, phone = random.Random(number), phones[number]
        start.wait()
        for _ in range(tries):
            action, note = chance.choice(["rounds"] * 3 + [edit, "undo"]), f"n{next(notes)}"
            fields = phone.tokens(f"{url}/adjustment") | adjustment(0, -5, note=note)
            status = phone.post(f"{url}/{action}", fields).status
            assert status in (303, 409)
            assert phone.post(f"{url}/{action}", fields).status == status
            if status == 303:
                accepted.append((int(fields["revision"]), action, note))

    first = [f"first{number}" for number in range(40)]  # More than the undos can take away.
    for note in first:
        phones[0].act(url, "rounds", **adjustment(0, -5, note=note))
    edit = phones[0].entry(url, 1).removeprefix(f"{url}/") + "/edit"
    with ThreadPoolExecutor(len(phones)) as pool:
        list(pool.map(play, range(len(phones))))
    states = [first[:length] for length in range(len(first) + 1)]
    assert [revision for revision, *_ in sorted(accepted)] == list(range(40, 40 + len(accepted)))
    for _, action, note in sorted(accepted):
        if action == "undo":
            states.pop()
        else:
            states.append([*states[-1], note] if action == "rounds" else [note, *states[-1][1:]])
    assert [round["note"] for round in phones[0].export(url)[0]["rounds"]] == states[-1]
    assert tries <= len(accepted) < tries * len(phones)


@pytest.mark.postgresql
@pytest.mark.slow
def test_eight_clients_racing_never_lose_or_double_a_round(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        phone = Phone(server.url)
        url = phone.new_game()
        race([phone.invite(url, Phone(server.url)) for _ in range(8)], url)


@pytest.mark.postgresql
@pytest.mark.slow
def test_processes_started_together_migrate_once_and_serve_the_same_games(tmp_path, database_url):
    shared = {"DATABASE_URL": database_url, "SECRET_KEY": "shared"} if database_url else {"DATA_DIR": tmp_path / "data"}
    servers = [Server(tmp_path / name, **shared).launch() for name in "ab"]
    try:
        one, two = (Phone(server.ready().url) for server in servers)
        two.client = one.client
        url = one.new_game()
        assert one.get(url).totals == [0, 0, 0]
        assert two.post(f"{url}/rounds", one.tokens(url) | ROUND).status == 303
        assert one.get(url).totals == [140, 30, 25]
        url = one.new_game()
        race([one.invite(url, Phone(server.url)) for server in servers * 4], url)
    finally:
        for server in servers:
            server.stop()


def check_outage(phone, url, repair):
    page = phone.post(f"{url}/rounds", phone.get(url).fields("#entry") | ROUND)
    assert (page.status, "full or read-only" in page.one(".strip")) == (503, True)
    assert [page.fields("#entry")[name] for name in ("bid", "cards-1", "hearts")] == ["140", "31", "0"]
    other = phone.send("/games/new", **{"players-0": "Zosia", "players-1": "Darek"})
    assert (other.status, "Zosia · Darek" in other.text) == (503, True)
    repair()
    assert phone.follow(phone.post(f"{url}/rounds", page.fields("#entry"))).totals == [140, 30, 25]
    assert phone.follow(phone.post("/games/new", other.fields("form"))).all(".tiles .name") == ["Zosia", "Darek"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_takes_no_more_keeps_what_was_typed_and_recovers(server):
    """A file size limit makes the process's writes fail, as a full disk does, and needs no privilege."""
    phone = Phone(server.url)
    url = phone.new_game()
    phone.get(url)
    limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (32 * 1024, limit[1]))
    check_outage(phone, url, lambda: resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit))


@pytest.mark.slow
def test_a_read_only_database_keeps_what_was_typed_and_recovers(tmp_path):
    # File modes do not bind root, unless the process gives that power up.
    humble = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Server(tmp_path, [*humble, *COMMAND]) as server:
        phone = Phone(server.url)
        url = phone.new_game()
        server.stop()
        server.database.chmod(0o400)
        server.start()
        with ThreadPoolExecutor(8) as pool:  # Leaves several idle connections that were opened read-only.
            assert set(pool.map(lambda _: Phone(server.url).get("/healthz").status, range(40))) == {200}
        check_outage(phone, url, lambda: [path.chmod(0o600) for path in server.database.parent.glob("*.sqlite*")])


def test_a_read_only_postgresql_keeps_what_was_typed_and_recovers(tmp_path, postgresql_url):
    address, _, name = postgresql_url.rpartition("/")

    def read_only(on):
        with psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {on}")
            admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])

    with Server(tmp_path, DATABASE_URL=postgresql_url) as server:
        phone = Phone(server.url)
        url = phone.new_game()
        read_only("on")
        check_outage(phone, url, lambda: read_only("off"))
