"""A PostgreSQL that restarts, freezes, or has the wrong encoding."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from ..conftest import POSTGRESQL, new_postgresql_database
from ..support.games import ROOT, conceded
from ..support.phone import Phone
from ..support.process import Server, run
from ..support.relay import Relay

pytestmark = pytest.mark.slow


def backends(url, expression):
    with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
        query = f"SELECT {expression} FROM pg_stat_activity WHERE datname = %s"
        return [value for (value,) in admin.execute(query, [url.rpartition("/")[2]])]


def test_restore_sees_an_idle_server_whose_connections_were_cut(tmp_path, postgresql_url):
    with Server(tmp_path, DATABASE_URL=postgresql_url) as server:
        phone = Phone(server.url)
        url = phone.new_game()
        assert all(backends(postgresql_url, "pg_terminate_backend(pid, 5000)"))
        arguments = ("restore", ROOT / "tests/fixtures/schema-0001.sqlite", "--data-dir", tmp_path / "elsewhere")
        assert "Stop it first" in run(*arguments, DATABASE_URL=postgresql_url).stderr
        assert phone.get(url).status == 200


def test_frozen_it_gets_a_503_however_many_wait_and_then_recovers(tmp_path, postgresql_url):
    with (
        Relay(postgresql_url) as relay,
        Server(tmp_path, DATABASE_URL=relay.url) as server,
        ThreadPoolExecutor(24) as pool,
    ):
        phone = Phone(server.url)
        url = phone.new_game()
        fields = phone.tokens(url) | conceded(0)
        relay.flowing.clear()
        asked = [pool.submit(Phone(server.url).get, "/healthz") for _ in range(24)]
        assert [each.result().status for each in asked] == [503] * 24
        assert phone.post(f"{url}/rounds", fields).status == 503
        relay.flowing.set()
        deadline = time.monotonic() + 30
        while phone.get("/healthz").status != 200:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert phone.follow(phone.post(f"{url}/rounds", fields)).totals == [0, 60, 60]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN2"])
def test_another_encoding_is_refused_in_one_line(tmp_path, postgresql_url, encoding):
    with new_postgresql_database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0") as url:
        assert f"encoding is {encoding}, and names need UTF8" in Server(tmp_path, DATABASE_URL=url).refusal()
