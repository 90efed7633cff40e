"""What the largest game that the limits allow costs another group's saves: 50 parts of 999 rounds."""

import json
import sqlite3
from contextlib import closing
from functools import partial

from scorekeeper.scoring.edits import VERSIONS_KEPT

from ..support.games import adjustment, endless_rounds, file_of, game, seated
from ..support.phone import Phone
from ..support.players import address
from ..support.process import Server
from ..support.sync import copy_of, send
from .neighbours import done, settled_neighbour
from .timing import verdict
from .transfer import peak_of

PARTS, ROUNDS, TARGET = 50, 999, 0.5


def parts():
    """Every 6 rounds cancel out, so only the last part's last entry wins."""
    for number in range(PARTS):
        link = {"continues": {"id": f"p{number - 1}", "seats": [0, 1, 2]}} if number else {}
        last = number == PARTS - 1
        rounds = [
            *endless_rounds(996),
            *[{"kind": "redeal"}] * (ROUNDS - 997),
            adjustment(0, 1000) if last else {"kind": "redeal"},
        ]
        yield game(*rounds, id=f"p{number}", ended=not last, rules={"barrel": 0, "zeros": "off"}, **link)


def add_trails(database):
    """Give every entry the most earlier versions that it keeps. As corrections, that would be half a million."""
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        for game_id, text in connection.execute("SELECT id, facts FROM games WHERE uid LIKE 'p%'").fetchall():
            facts = json.loads(text)
            rounds = [each | {"was": [facts["rounds"][1]] * VERSIONS_KEPT} for each in facts["rounds"]]
            connection.execute(
                "UPDATE games SET facts = ? WHERE id = ?", [json.dumps(facts | {"rounds": rounds}), game_id]
            )


def undo_and_redo(phone, url):
    facts = copy_of(phone, url)["game"]
    copy = facts | {"rounds": [each | {"id": f"other-{each['id']}"} for each in facts["rounds"]]}
    assert "refused" not in send(phone, url, {"id": "copy", "kind": "copy", "game": copy})
    steps = [{"id": f"step-{number}", "kind": ("undo", "redo")[number % 2]} for number in range(100)]
    for half in (steps[:50], steps[50:]):
        assert "refused" not in send(phone, url, *half)


def measure(folder):
    print("The largest game")
    with Server(folder) as server:
        phone = Phone(server.url)
        phone.timeout = 300
        neighbour, file = settled_neighbour(server), file_of(*parts())

        def show(label, job):
            seconds, slowest = neighbour.beside(job)
            met = verdict(f"{TARGET} s", slowest <= TARGET)
            print(
                f"  {label:<44}{seconds:6.2f} s, slowest save {slowest:5.2f} s, peak {peak_of(server):4.0f} MB  {met}"
            )

        def page(path):
            assert phone.get(path).status == 200

        def act(url, action, **fields):
            done(phone.act(url, action, **fields))

        show(f"import, {len(file) / 1e6:.1f} MB", lambda: done(phone.upload(file)))
        urls = [phone.get("/games").link(".games a")]
        show("its result", partial(page, urls[0]))
        while earlier := copy_of(phone, urls[0])["earlier"]:
            urls.insert(0, earlier["url"])
        first, last = urls[0], urls[-1]
        show("a correction of its first part", partial(act, first, "rounds/1/insert", **adjustment(0, 5)))
        show("a correction of its last part", partial(act, last, "rounds/1/insert", **adjustment(0, 5)))
        show("its title", partial(act, last, "details", title="Long"))
        show("its date", partial(act, last, "details", date="2020-01-01"))
        show("another player in a seat", partial(act, first, "players", **seated(0, "Zosia", "sat")))
        show("deleting it", partial(act, last, "delete"))
        show("restoring it", partial(act, last, "restore"))
        phone.new_game(["Ola", "Piet"])
        into = address(phone, "Ola").split("/")[-1]
        show("merging a player", lambda: done(phone.send(f"{address(phone, 'Bartek')}/merge", into=into)))
        (single,) = phone.load(game(*endless_rounds(1000), id="single"))[:1]
        show("a copy of 1,000, undone and redone 50 times", partial(undo_and_redo, phone, single))
        show("that game's page", partial(page, single))
        add_trails(server.database)
        show("a correction, with 10 versions of each entry", partial(act, first, "rounds/1/edit", **adjustment(0, 10)))
