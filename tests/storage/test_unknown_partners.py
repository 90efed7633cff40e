"""Migration 0015 takes back the bids that a change to pairs gave to each pair's first name."""

import json
import shutil
import sqlite3
from contextlib import closing

from ..support.database import sql
from ..support.games import played
from .test_format_4 import FIXTURE

CORRECTION = """INSERT INTO revisions (game_id, number, token, action, made_at, patch)
    VALUES (?, ?, 'later', 'edit', 0, ?)"""


def test_only_a_bid_that_was_corrected_since_stays_with_one_partner(make_app, tmp_path):
    folder = shutil.copytree(FIXTURE / "data", tmp_path / "old")
    rounds = [played(0, 100 + bid, [110, 10]) | {"dealer": 1, "id": f"bid-{bid}"} for bid in (5, 0)]
    facts = {"rules": {}, "pairs": True, "rounds": rounds, "highest_wins": True}
    patch = {"position": 1, "old": rounds[1:], "new": rounds[1:], "setup": {}}
    with closing(sqlite3.connect(folder / "scorekeeper.sqlite")) as database, database:
        game, number = database.execute("SELECT game_id, number FROM revisions WHERE action = 'pairs'").fetchone()
        database.execute("UPDATE games SET facts = ?, is_result = FALSE WHERE id = ?", [json.dumps(facts), game])
        database.execute(CORRECTION, [game, number + 1, json.dumps(patch)])
    app = make_app(DATA_DIR=folder)
    assert sql(app, f"SELECT sum(bid_points) FROM results WHERE game_id = {game}") == 100
