"""Migration 0011 takes back the wins that an empty game gave every player."""

import json
import shutil
import sqlite3
from contextlib import closing

from ..support.database import sql
from .test_format_5 import FIXTURE


def test_a_stored_win_of_an_empty_game_goes(make_app, tmp_path):
    folder = shutil.copytree(FIXTURE / "data", tmp_path / "old")
    with closing(sqlite3.connect(folder / "scorekeeper.sqlite")) as database, database:
        (game_id,) = database.execute("SELECT game_id FROM results").fetchone()
        empty = json.dumps({"rules": {}, "rounds": [], "highest_wins": True})
        database.execute("UPDATE games SET facts = ?, is_result = FALSE WHERE id = ?", [empty, game_id])
        database.execute("UPDATE results SET rounds = 0, from_paper = FALSE, won = 1 WHERE game_id = ?", [game_id])
    app = make_app(DATA_DIR=folder)
    assert sql(app, f"SELECT state FROM games WHERE id = {game_id}") == "ended"
    assert sql(app, f"SELECT count(*) FROM results WHERE game_id = {game_id}") == 0
