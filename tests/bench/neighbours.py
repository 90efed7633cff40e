"""What a group's other big jobs cost the rest of the server, and the pages of a group with 5,000 players."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ..support.games import EXAMPLE, file_of, game, played
from ..support.phone import Phone
from ..support.process import Server
from .scale import history
from .timing import Wire, medians, report
from .transfer import Neighbour, peak_of, show

GAMES = 3000


def done(page):
    assert page.status == 303, page.text


def two_groups(server, prefix):
    """A phone that holds a group of 3,000 games and a newer one, and the address that joins them.

    With no `prefix` to its ids, the newer group's games are copies of the older one's.
    """
    phone, ids = Phone(server.url), []
    for mark in ("", prefix):
        done(phone.send("/tables/new"))
        ids.append(phone.get("/games/new").fields("form")["table"])
        done(phone.upload(file_of(*(each | {"id": mark + each["id"]} for each in history(GAMES)))))
    return phone, "/tables/{}/join/{}".format(*ids)


def chains(count):
    """Games of 50 parts each."""
    for number in range(50 * count):
        link = {"continues": {"id": f"p{number - 1}", "seats": [0, 1, 2]}} if number % 50 else {}
        yield game(played(0, 100, [100, 10, 10]), id=f"p{number}", ended=True, **link)


def settled_neighbour(server):
    """A process backs up at its first change, which is the neighbour's. That must not count as the job's cost."""
    backups = server.database.parent / "backups"
    before, neighbour = {each: each.stat().st_mtime for each in backups.glob("daily-*")}, Neighbour(server)
    while all(before.get(each) == each.stat().st_mtime for each in backups.glob("daily-*")):
        time.sleep(0.1)
    return neighbour


def measure(folder):
    print("Neighbours")
    with Server(folder / "jobs") as server:
        copies, others = two_groups(server, ""), two_groups(server, "other-")
        phone, statuses = others[0], Counter()
        report_url = phone.get("/import").link("a[href^='/imports/']")
        pictured = Phone(server.url)
        picture = pictured.load(EXAMPLE)[0] + "/picture.png"

    def export_eight():
        with ThreadPoolExecutor(8) as pool:
            statuses.update(pool.map(lambda _: copies[0].get("/export.json").status, range(8)))

    def draw():
        assert {pictured.get(picture).status for _ in range(24)} == {200}

    jobs = {
        "join, 3000 games": lambda: done(phone.send(others[1])),
        "join, 3000 copies": lambda: done(copies[0].send(copies[1])),
        "8 exports at once": export_eight,
        "new invite, 6000 games": lambda: done(phone.send(others[1].partition("/join")[0] + "/key")),
        "undo, 3000 games": lambda: done(phone.send(f"{report_url}/undo")),
        "import, 4 x 50 parts": lambda: done(pictured.upload(file_of(*chains(4)))),
        "24 pictures": draw,
    }
    for label, job in jobs.items():
        with server:  # A new process, so that the peak of memory is this job's.
            show(label, *settled_neighbour(server).beside(job), peak_of(server))
    print(f"  Of the 8 exports, {statuses[200]} were made and {statuses[429]} were told to try again.")
    many_players(folder)


def many_players(folder):
    with Server(folder / "players") as server:
        phone = Phone(server.url)
        results = ({"players": [f"Anna {each}", f"Bartek {each}"], "totals": [1000, 0]} for each in range(2500))
        done(phone.upload(file_of(*results)))
        url, wire = phone.load(EXAMPLE)[0], Wire(server, phone)
        player = phone.get("/players").link(".leaders a")
        paths = {"game": url, "leaders": "/players", "player": player}
        times = medians({name: partial(wire.ask, path) for name, path in paths.items()}, 20)
        size = len(phone.get("/players").body) // 1000
    report(times, f"leaderboard ({size} KB) / game page, 5,000 players", "leaders", "game", 40)
    report(times, "player's page / game page, 5,000 players", "player", "game", 40)
