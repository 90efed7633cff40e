"""Migration 0007, on games that are turned back into what schema 0006 stored."""

import sqlite3
from contextlib import closing

import pytest

from scorekeeper.web.app import close

from ..support.database import BACK_TO_0006, sql
from ..support.games import adjustment, conceded, game
from ..support.phone import Phone
from ..support.sync import record_at

STARTED, CHANGED = 1_700_000_000, 1_700_003_600
DATES = {"started_at": "2023-11-14T22:13:20Z", "changed_at": "2023-11-14T23:13:20Z"}


def test_a_game_was_played_at_its_last_round_whatever_was_corrected_since(make_app, tmp_path):
    app = make_app()
    phone, round_time = Phone(app), STARTED + 7200
    url = phone.load(game(id="waiting", **DATES), game(id="ended", ended=True, **DATES), game(id="played", **DATES))[0]
    record_at(phone, url, round_time, conceded(0))
    for action, fields in [("undo", {}), ("rounds", conceded(1)), ("rounds", adjustment(0, 5))]:
        phone.follow(phone.act(url, action, **fields))
    close(app)
    with closing(sqlite3.connect(tmp_path / "data/scorekeeper.sqlite")) as database:
        database.executescript(BACK_TO_0006)
    app = make_app()
    times = [sql(app, f"SELECT played_at FROM games WHERE uid = '{uid}'") for uid in ("waiting", "ended", "played")]
    assert times == [CHANGED, STARTED, pytest.approx(round_time, abs=60)]
