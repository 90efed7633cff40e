"""The game page, the poll and the save, beside the baseline."""

import sys
from itertools import count
from pathlib import Path

from ..support.games import endless_rounds, form_fields, game, played
from ..support.phone import Phone
from ..support.process import Server
from .timing import Wire, medians, report


def measure(folder):
    # Without -P, limits.py in this folder would hide the library of that name.
    bare = Server(folder / "bare", [sys.executable, "-P", str(Path(__file__).with_name("baseline.py"))])
    with bare, Server(folder / "speed", RATE_LIMITS="off") as server:
        phone = Phone(server.url)
        games = phone.load(*(game(*endless_rounds(rounds)) for rounds in (30, 300, 29, 299)))
        long_saved, short_saved, long, short = games
        tokens, wire, base = phone.tokens(), Wire(server, phone), Wire(bare, phone)
        poll = phone.shared(short, "watch") + "/poll"
        revisions = {short_saved: count(), long_saved: count()}
        round = form_fields(played(2, 250, [31, 23, 66], hearts=2))

        def save(url):
            """Save a round as a plain form does, and undo it to keep the game's length."""
            taken = wire.ask(f"{url}/rounds", 303, tokens | round | {"revision": next(revisions[url])})
            wire.ask(f"{url}/undo", 303, tokens | {"revision": next(revisions[url])})
            return taken

        probes = {
            "read": lambda: base.ask("/"),
            "page": lambda: wire.ask(short),
            "long page": lambda: wire.ask(long),
            "poll": lambda: wire.ask(poll),
            "own poll": lambda: wire.ask(f"{short}/poll"),
            "insert": lambda: base.ask("/", 303, {"text": "a"}),
            "save": lambda: save(short_saved),
            "long save": lambda: save(long_saved),
        }
        times = medians(probes, 400, burst=20)
    print("Speed")
    report(times, "30-round game page / baseline", "page", "read", 60)
    report(times, "watcher's unchanged poll / baseline", "poll", "read", 5)
    report(times, "scorer's unchanged poll / baseline", "own poll", "read", 5)
    report(times, "saving round 30 / bare committed insert", "save", "insert", 20)
    report(times, "300-round page / 30-round page", "long page", "page", 10)
    report(times, "saving round 300 / saving round 30", "long save", "save", 10)
