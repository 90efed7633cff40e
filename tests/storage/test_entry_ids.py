"""Migration 0006, on a game that is turned back into what schema 0005 stored."""

import json
import sqlite3
from contextlib import closing

from scorekeeper.web.app import close

from ..support.database import BACK_TO_0006, owner_link
from ..support.games import conceded, game
from ..support.phone import Phone


def without_ids(text):
    return json.dumps(json.loads(text, object_hook=lambda each: {key: each[key] for key in each if key != "id"}))


def upgraded(make_app, folder, actions):
    """A phone and a game's address, after these actions under the old schema and an upgrade."""
    app = make_app(DATA_DIR=folder)
    phone = Phone(app)
    (url,) = phone.load(game(conceded(0, 100), conceded(0, 110)))
    for action, fields in actions:
        phone.act(url, action, **fields)
    close(app)
    with closing(sqlite3.connect(folder / "scorekeeper.sqlite")) as database, database:
        database.executescript(BACK_TO_0006)
        database.create_function("without_ids", 1, without_ids)
        database.execute("UPDATE games SET facts = without_ids(facts)")
        database.execute("UPDATE revisions SET patch = without_ids(patch)")
        database.execute("UPDATE revisions SET token = 'change-' || number")
        database.execute("UPDATE alembic_version SET version_num = '0005'")
    app = make_app(DATA_DIR=folder)
    owner = Phone(app)
    owner.get(owner_link(app))
    return owner, url


def entries(phone, url):
    return {round["bid"]: round["id"] for round in json.loads(phone.get(f"{url}/sync").body)["copy"]["game"]["rounds"]}


def test_an_entry_gets_one_id_in_the_game_in_its_log_and_in_an_older_backup(make_app, tmp_path):
    actions = [("rounds", conceded(0, 120)), ("rounds/1/insert", conceded(0, 150))]
    actions += [("rounds/2/edit", conceded(0, 105)), ("rounds/3/remove", {})]
    backup = entries(*upgraded(make_app, tmp_path / "backup", actions[:1]))
    phone, url = upgraded(make_app, tmp_path / "live", actions)
    now = entries(phone, url)
    assert (list(now), now[105], now[120]) == ([150, 105, 120], backup[100], backup[120])
    assert len({*now.values(), *backup.values()}) == 4
    for _ in range(3):
        phone.act(url, "undo")
    assert entries(phone, url) == backup
