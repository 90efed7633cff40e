"""Importing spreadsheets under a cap on memory: the upload, the preview and the confirmation together."""

import resource
import time
from datetime import date, timedelta
from random import Random

from ..formats.samples import xlsx
from ..support.phone import Phone
from ..support.process import Server
from .timing import report, verdict
from .transfer import peak_of

CAP = 1536 * 2**20
"""Of address space, which is several times what a process with threads really uses."""


def rows(games):
    random = Random(games)
    yield ["Date", "Łucja", "Piet", "Борис"]
    for number in range(games):
        totals = [1000, *(5 * random.randint(-40, 176) for _ in range(2))]
        yield [date(1990, 1, 1) + timedelta(days=number // 2), *random.sample(totals, 3)]


def text(lines, width=0):
    return "".join(",".join(map(str, line)).ljust(width, ",") + "\n" for line in lines).encode()


def imported(phone, data):
    """Upload a file, look at its preview if it has one, import it, and return the report's page."""
    link = phone.upload(data).location
    if "/imports/" not in link:
        return phone.get(link)
    phone.get(link := f"{link}?game=Tysiąc")
    page = phone.follow(phone.send(link))
    assert page.one(".done").startswith("Added")
    return page


def run(folder, data, games, command=None):
    """In a new process, so that the peak of memory is this file's. Return the seconds and that peak."""
    with Server(folder, command) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (CAP, CAP))
        phone, started = Phone(server.url), time.perf_counter()
        phone.timeout = 600
        assert imported(phone, data).one(".done").startswith(f"Added {games} games")
        return time.perf_counter() - started, peak_of(server)


def measure(folder):
    print("Spreadsheets")
    folders = (folder / str(number) for number in range(100))

    def show(label, data, games, most_mb=None):
        seconds, peak = run(next(folders), data, games)
        met = verdict(most_mb, peak <= most_mb) if most_mb else ""
        print(f"  {label:<46}{len(data) / 1e6:5.1f} MB{seconds:7.1f} s, peak {peak:4.0f} MB  {met}")
        return 1000 * seconds

    for kind, write in (("CSV", text), ("xlsx", lambda lines: xlsx(Games=list(lines)))):
        # The machine's speed drifts, so the small file goes just before the large one and just after it.
        before, large, after = (show(f"{kind}, {n} games", write(rows(n)), n) for n in (2000, 20_000, 2000))
        report({"large": large, "small": (before + after) / 2}, f"{kind}, 20,000 games / 2,000", "large", "small", 15)
    show("20,000 games in rows of 2,350 cells", text(rows(20_000), 2350), 20_000, 300)
    show("300 games above 94,000 blank rows of 500 cells", text([*rows(300), *[[]] * 94_000], 499), 300, 300)
