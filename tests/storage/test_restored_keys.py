"""A restore brings back no key that was replaced."""

import sqlite3
from contextlib import closing

import pytest

from scorekeeper.cli import main
from scorekeeper.web.app import close

from ..support.database import owner_link, sql
from ..support.phone import Phone
from ..support.sync import begin, copy_of
from ..support.tournament import PEOPLE, Cup


class Installation:
    """An app with a game, a tournament and a backup of them, and the phone that keeps its cookies through a restore."""

    def __init__(self, make_app, folder):
        self.make_app, self.folder, self.backup = make_app, folder, folder.with_suffix(".sqlite")
        self.phone = Phone(make_app(DATA_DIR=folder))
        self.url, self.cup = self.phone.new_game(), Cup.new(self.phone, PEOPLE[:6], series=1)
        self.run("backup", self.backup)

    @property
    def app(self):
        return self.phone.client.application

    def run(self, *arguments):
        assert main([*map(str, arguments), "--data-dir", str(self.folder)]) == 0

    def links(self):
        shared = {kind: self.phone.shared(self.url, kind) for kind in ("invite", "board", "watch")}
        return shared | {"hall": self.cup.hall, "card": self.cup.card(1), "owner": owner_link(self.app)}

    def replace(self, kind):
        if kind == "owner":
            return self.run("link", "--replace")
        paths = {"invite": "/tables/1/key", "board": "/tables/1/board-key", "watch": f"{self.url}/watch-key"}
        path = (paths | {"hall": f"{self.cup.url}/hall-key", "card": f"{self.cup.url}/cards-key"})[kind]
        return self.phone.follow(self.phone.post(path, self.phone.get(path).fields("form")))

    def restore(self, backup=None, meanwhile=lambda database: None):
        close(self.app)
        meanwhile(self.folder / "scorekeeper.sqlite")
        self.run("restore", backup or self.backup)
        self.phone.client.application = self.make_app(DATA_DIR=self.folder)

    def opened_by(self, links):
        return {kind for kind, link in links.items() if Phone(self.app).get(link).status != 404}


@pytest.fixture
def home(make_app, tmp_path):
    return Installation(make_app, tmp_path / "home")


@pytest.mark.parametrize("kind", ["invite", "board", "watch", "hall", "card", "owner"])
def test_the_latest_key_works_and_no_earlier_one(home, kind):
    first = home.links()
    home.replace(kind)
    second = home.links()
    home.replace(kind)
    latest = home.links()
    replaced = first.keys() - {"owner"} if kind == "invite" else {kind}
    for _ in range(2):
        home.restore()
        assert home.links() == latest
        assert home.opened_by(first) == home.opened_by(second) == first.keys() - replaced


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"garbled" * 999)])
def test_if_the_database_is_lost_the_days_backup_knows_of_the_replacement(home, lose):
    first = home.links()
    home.replace("invite")
    (daily,) = (home.folder / "backups").glob("daily-*")
    with closing(sqlite3.connect(daily)) as backup:  # The server has not stopped yet.
        assert backup.execute("SELECT key FROM tables").fetchone() == (sql(home.app, "SELECT key FROM tables"),)
    home.restore(meanwhile=lose)
    assert (home.opened_by(first), home.phone.get(home.url).status) == ({"owner"}, 200)


def test_another_installations_group_of_the_same_number_keeps_its_keys(home, make_app, tmp_path):
    other = Installation(make_app, tmp_path / "other")
    home.replace("invite")
    ours, theirs = home.links(), other.links()
    home.restore(other.backup)
    assert (home.opened_by(theirs), home.opened_by(ours)) == (theirs.keys(), set())


def test_no_new_group_gets_the_id_of_one_that_a_restore_lost(home):
    """The owner's phone would send a game of the lost group to the strangers who have its id."""
    lost = copy_of(phone := Phone(home.app), phone.new_game())["group"]
    home.restore()
    Phone(home.app).new_game()
    home.phone.get(owner_link(home.app))
    assert begin(home.phone, table=lost) == 404
