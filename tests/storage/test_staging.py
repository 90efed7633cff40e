"""An import's staged games belong to nobody until it ends."""

import shutil
import sqlite3
from contextlib import closing

from scorekeeper.storage.backup import verify
from scorekeeper.storage.imports import run

from ..support.database import owner_link, sql
from ..support.games import file_of, game
from ..support.phone import Phone
from .test_format_3 import FIXTURE


def test_no_page_and_no_backup_counts_staged_games(make_app, tmp_path, monkeypatch):
    app, database, seen = make_app(), tmp_path / "data/scorekeeper.sqlite", []
    phone, owner, finish = Phone(app), Phone(app), run._Run.finish
    phone.new_game()
    owner.get(owner_link(app))
    assert phone.get("/games").all(".scores") == ["Anna 0 Bartek 0 Celina 0"]
    before = tmp_path / "before.sqlite"
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(before)) as target:
        source.backup(target)

    def look_then_finish(running):
        staged = sql(app, "SELECT id FROM tables WHERE staging_for IS NOT NULL")
        with app.app_context():  # Or these requests would share the import's session.
            assert len(owner.get("/tables").all("section.card")) == 1
            assert owner.send(f"/tables/{staged}/use").status == 404
        seen.append((sql(app, "SELECT count(*) FROM games"), verify.count_games(database)))
        assert verify.count_missing(database, before) == 0
        finish(running)

    monkeypatch.setattr(run._Run, "finish", look_then_finish)
    assert phone.upload(file_of(game(id="a"), game(id="b"))).status == 303
    assert seen == [(3, 1)]
    assert (verify.count_games(database), verify.count_missing(database, before)) == (3, 2)
    assert sql(app, "SELECT count(*) FROM tables") == 1


def test_an_import_that_was_killed_in_format_3_is_cleared_away(make_app, tmp_path):
    """Format 3 staged games in a group whose id was the import's, negated. The fixture's import 1 added one game."""
    database = shutil.copytree(FIXTURE / "data", tmp_path / "data") / "scorekeeper.sqlite"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("""
            INSERT INTO tables (id, key, board_key, name, origin, stamp, created_at, joined_to)
                VALUES (-1, 'k', 'b', '', '', '', 0, 1);
            UPDATE imports SET state = 'running' WHERE id = 1;
            UPDATE results SET table_id = -1 WHERE game_id IN (SELECT id FROM games WHERE import_id = 1);
            UPDATE games SET table_id = -1 WHERE import_id = 1;
        """)
    assert verify.count_games(database) == 1
    app = make_app()
    assert [sql(app, f"SELECT count(*) FROM {table}") for table in ("tables", "games", "results")] == [1, 1, 0]
