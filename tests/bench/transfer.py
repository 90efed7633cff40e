"""Importing and exporting a group of 10,000 games beside one of 1,000, while another group goes on saving."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..support.games import conceded, file_of, game
from ..support.phone import Phone
from ..support.process import Server
from .scale import history
from .timing import Wire, report, verdict

SIZES = (1000, 10_000, 1000)
JOBS = ("import", "json", "csv", "xlsx")


class Neighbour:
    """Another group, which saves a round five times a second."""

    def __init__(self, server):
        phone = Phone(server.url)
        self.url = phone.new_game()
        self.tokens, self.wire, self.saves = phone.tokens(), Wire(server, phone), 0
        self.save()

    def save(self):
        fields = self.tokens | {"revision": self.saves}
        self.saves += 1
        if self.saves % 2:
            return self.wire.ask(f"{self.url}/rounds", 303, fields | conceded(0))
        return self.wire.ask(f"{self.url}/undo", 303, fields)

    def beside(self, job):
        """The job's seconds, and the slowest save's."""

        def timed():
            started = time.perf_counter()
            job()
            return time.perf_counter() - started

        with ThreadPoolExecutor(1) as pool:
            running, slowest = pool.submit(timed), 0
            while not running.done():
                slowest = max(slowest, self.save())
                time.sleep(0.2)
        return running.result(), slowest


def run(server, phone, job, data):
    """In a new process, so that the peak of memory is this job's."""

    def work():
        path = "/import" if job == "import" else f"/export.{job}"
        options = {"data": tokens, "files": {"file": ("games.json", data)}} if job == "import" else {}
        reply = phone.client.request("POST" if options else "GET", server.url + path, allow_redirects=False, **options)
        assert reply.status_code in (200, 303), reply.text

    with server:
        tokens = phone.tokens()
        seconds, slowest = Neighbour(server).beside(work)
        return seconds, slowest, peak_of(server)


def peak_of(server):
    """The most memory that the process has had, in MB."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


def show(label, seconds, slowest, peak):
    allowed = max(0.5, seconds / 10)
    print(f"  {label:<24}{seconds:6.1f} s, peak {peak:4.0f} MB ({verdict(250, peak < 250)}), ", end="")
    print(f"slowest save beside it {slowest:.2f} s ({verdict(f'{allowed:.1f}', slowest <= allowed)})")


def measure(folder):
    print("Transfer")
    # The machine's speed drifts, so the small job runs just before the large one and just after it.
    files = {size: file_of(*history(size)) for size in set(SIZES)}
    servers = [Server(folder / f"{turn}-{size}") for turn, size in enumerate(SIZES)]
    phones = [Phone(server.url) for server in servers]
    for job in JOBS:
        seconds = []
        for size, server, phone in zip(SIZES, servers, phones, strict=True):
            found = run(server, phone, job, files[size])
            seconds.append(found[0])
            show(f"{job}, {size} games", *found)
        before, large, after = seconds
        times = {"large": 1000 * large, "small": 1000 * (before + after) / 2}
        report(times, f"{job}, 10,000 games / 1,000", "large", "small", 15)
    server = Server(folder / "empty")
    show("import, 20000 empty", *run(server, Phone(server.url), "import", file_of(*[game()] * 20_000)))
