import json
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from scorekeeper.settings import SetupError
from scorekeeper.storage.db import migrate
from scorekeeper.storage.db.connection import db
from scorekeeper.web.app import close

from ..support.database import engine_of, owner_link
from ..support.games import ROOT, conceded
from ..support.phone import Phone

FIXTURES = ROOT / "tests/fixtures"


def test_the_migrations_build_the_declared_schema(app):
    with engine_of(app).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


def test_a_database_from_a_newer_version_is_refused_untouched(make_app, tmp_path):
    path = tmp_path / "data/scorekeeper.sqlite"
    path.parent.mkdir()
    shutil.copy(FIXTURES / "schema-0001.sqlite", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer version"):
        make_app()
    assert path.read_bytes() == before


@pytest.mark.parametrize("fails", [False, True])
def test_an_upgrade_is_backed_up_first_keeps_child_rows_and_is_all_or_nothing(make_app, tmp_path, monkeypatch, fails):
    app = make_app()
    phone = Phone(app)
    url = phone.new_game()
    phone.record(url, conceded(0))
    close(app)
    later = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    (later / "versions/later.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = 'later', '0015'\n"
        "def upgrade():\n"
        "    with op.batch_alter_table('games', recreate='always') as games:\n"
        "        games.add_column(sa.Column('extra', sa.Text))\n"
        f"    assert {not fails}\n"
    )
    with monkeypatch.context() as patch:
        patch.setattr(migrate, "MIGRATIONS", later)
        if fails:
            with pytest.raises(AssertionError):
                make_app()
            patch.undo()
        app = make_app()
    owner = Phone(app)
    owner.get(owner_link(app))
    assert owner.follow(owner.act(url, "undo")).totals == [0, 0, 0]
    with engine_of(app).connect() as connection:
        assert ("extra" in connection.exec_driver_sql("SELECT * FROM games").mappings().one()) != fails
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    (copy,) = (tmp_path / "data/backups").glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0015",)]


def check_first_release(phone):
    """The fixtures hold the example's rounds under a title, a polish game of four and an ended russian game of two."""
    cards = phone.get("/games").all(".scores")
    assert "Łucja 1010 Борис 880 Celina 720" in cards
    assert "Łucja 110 Борис 100 Celina 30 Darek −20" in cards
    assert "Łucja 65 Борис −125" in cards
    expected = json.loads((FIXTURES / "export-1.json").read_text("utf-8"))["games"]
    for found, old in zip(phone.export(), expected, strict=True):
        assert found["rules"].items() >= old.pop("rules").items()
        assert found.items() >= old.items()


def test_the_first_releases_export_opens_whole(phone):
    phone.upload((FIXTURES / "export-1.json").read_bytes())
    check_first_release(phone)


def test_the_first_releases_database_opens_whole(make_app, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / "schema-0001.sqlite", tmp_path / "data/scorekeeper.sqlite")
    app = make_app()
    phone = Phone(app)
    phone.get("/join/fixture-invite")
    check_first_release(phone)
    assert phone.get("/watch/fixture-watch").hand == ["Celina plays 130", "hearts are trumps", "♥ Celina"]
    assert phone.get("/players").all(".leaders .name") == ["Łucja", "Celina", "Борис"]
    assert "Merged with: Lucja" in phone.get("/players/1").text
    assert "It was: Adjustment: Darek − 120" in phone.get(phone.entry("/games/f1", 2)).text
    assert phone.follow(phone.act("/games/f1", "undo")).totals == [110, 100, 30, -90]
    assert owner_link(app) == "/owner/fixture-owner"


def test_the_secret_and_the_database_are_private_and_the_secret_lasts(make_app, tmp_path):
    assert make_app().secret_key == make_app().secret_key != make_app(DATA_DIR=tmp_path / "other").secret_key
    for name in ("secret", "scorekeeper.sqlite"):
        assert stat.S_IMODE((tmp_path / "data" / name).stat().st_mode) == 0o600
