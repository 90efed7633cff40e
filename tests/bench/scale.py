"""A group with 10,000 games beside one with 1,000."""

import random
import secrets
from datetime import UTC, datetime, timedelta

from ..support.games import EXAMPLE, endless_rounds, file_of, game
from ..support.phone import Phone
from ..support.players import address
from ..support.process import Server
from .timing import Wire, medians, report

REGULARS = ["Bartek", "Celina", "Darek", "Ewa", "Filip", "Małgosia", "Henryk"]


def history(size):
    """Games of 20 entries. Anna is in every one, which makes her page the heaviest possible."""
    chance = random.Random(size)
    for number in range(size):
        names = chance.sample(["Anna", *chance.sample(REGULARS, 2)], 3)
        when = datetime(2000, 1, 1, tzinfo=UTC) + timedelta(hours=20 * number)
        note = {0: "At the lake", 50: "A long night"}.get(number % 100, "")
        yield EXAMPLE | {"id": f"g{number}", "players": names, "started_at": when.isoformat(), "note": note}


class Group:
    def __init__(self, server, size):
        phone = Phone(server.url)
        assert phone.upload(file_of(*history(size))).status == 303
        self.game, self.won = phone.load(game(*endless_rounds(30)))[:2]
        self.player = address(phone, "Anna")
        self.tokens, self.wire = phone.tokens(), Wire(server, phone)

    def after_a_change(self, path):
        """Time a page after a won game is deleted and restored, so that the ratings are worked out anew."""
        for action in ("delete", "restore"):
            self.wire.ask(f"{self.won}/{action}", 303, self.tokens | {"token": secrets.token_hex(8)})
        return self.wire.ask(path)

    def probes(self, size):
        filtered = f"/games?player={self.player.split('/')[-1]}&state=won"
        return {
            f"home {size}": lambda: self.wire.ask("/"),
            f"search {size}": lambda: self.wire.ask("/games?q=lake"),
            f"history {size}": lambda: self.wire.ask("/games"),
            f"filtered {size}": lambda: self.wire.ask(filtered),
            f"game {size}": lambda: self.wire.ask(self.game),
            f"won {size}": lambda: self.wire.ask(self.won),
            f"year {size}": lambda: self.wire.ask("/years/2001"),
            f"leaders {size}": lambda: self.wire.ask("/players"),
            f"player {size}": lambda: self.wire.ask(self.player),
        }


def measure(folder):
    print("Scale")
    with Server(folder / "small") as first, Server(folder / "large") as second:
        small, large = Group(first, 1000), Group(second, 10_000)
        times = medians(small.probes("small") | large.probes("large"), 200, burst=10)
        fresh = {
            "fresh history": lambda: large.after_a_change("/games"),
            "fresh small history": lambda: small.after_a_change("/games"),
            "fresh home": lambda: large.after_a_change("/"),
            "fresh won": lambda: large.after_a_change(large.won),
            "fresh leaders": lambda: large.after_a_change("/players"),
            "fresh player": lambda: large.after_a_change(large.player),
        }
        times |= medians(fresh, 50)
    report(times, "history, 10,000 games / 1,000", "history large", "history small", 1.5)
    report(times, "  their first views after a change", "fresh history", "fresh small history", 1.5)
    report(times, "a search for a note, 10,000 / 1,000", "search large", "search small", 1.5)
    report(times, "history by player and state, 10,000 / 1,000", "filtered large", "filtered small", 1.5)
    report(times, "game page, 10,000 games / 1,000", "game large", "game small", 1.5)
    report(times, "home / game page, 10,000 games", "home large", "game large", 1.5)
    report(times, "  its first view after a change", "fresh home", "game large", 1.5)
    report(times, "a result / game page, 10,000 games", "won large", "game large", 1.5)
    report(times, "  its first view after a change", "fresh won", "game large", 1.5)
    report(times, "a year of 438 games / game page, 10,000 games", "year large", "game large", 40)
    report(times, "leaderboard / game page, 10,000 games", "leaders large", "game large", 40)
    report(times, "  its first view after a change", "fresh leaders", "game large", 20)
    report(times, "player's page / game page, 10,000 games", "player large", "game large", 40)
    report(times, "  its first view after a change", "fresh player", "game large", 20)
