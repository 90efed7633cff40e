"""Importing spreadsheets under a cap on memory: the upload, the preview and the confirmation together."""

import resource
import time
from datetime import date, timedelta
from random import Random

from scorekeeper.formats.cells.worksheets import MOST_CELLS

from ..formats.samples import bg_stats, play, xlsx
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


def run(folder, data, games, cap):
    """In a new process, so that the peak of memory is this file's. Return the seconds and that peak."""
    with Server(folder) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (cap, cap))
        phone, started = Phone(server.url), time.perf_counter()
        phone.timeout = 600
        link = phone.upload(data).location + "?game=Tysiąc"
        assert phone.get(link).one(".lead h2").startswith(f"{games} games")
        page = phone.follow(phone.send(link))
        assert page.one(".done").startswith(f"Added {games} games")
        return time.perf_counter() - started, peak_of(server)


def measure(folder):
    print("Spreadsheets")
    folders = (folder / str(number) for number in range(100))

    def show(label, data, games, most_mb=None, cap=CAP):
        seconds, peak = run(next(folders), data, games, cap)
        met = verdict(most_mb, peak <= most_mb) if most_mb else ""
        print(f"  {label:<46}{len(data) / 1e6:5.1f} MB{seconds:7.1f} s, peak {peak:4.0f} MB  {met}")
        return 1000 * seconds

    for kind, write in (("CSV", text), ("xlsx", lambda lines: xlsx(Games=list(lines)))):
        # The machine's speed drifts, so the small file goes just before the large one and just after it.
        before, large, after = (show(f"{kind}, {n} games", write(rows(n)), n) for n in (2000, 20_000, 2000))
        report({"large": large, "small": (before + after) / 2}, f"{kind}, 20,000 games / 2,000", "large", "small", 15)
    show("20,000 games in rows of 2,350 cells", text(rows(20_000), 2350), 20_000, 300)
    show("300 games above 94,000 blank rows of 500 cells", text([*rows(300), *[[]] * 94_000], 499), 300, 300)
    show("the most cells that hold something, no cap", text(crowded()), 20_000, cap=resource.RLIM_INFINITY)
    show("BG Stats, 2,000 among 210,000 plays, no cap", plays(), 2000, cap=resource.RLIM_INFINITY)
    with Server(next(folders)) as server:
        assert Phone(server.url).upload(b"[" + b"[]," * 22_000_000 + b"[]]").status == 422
        print(f"  66 MB of empty lists in JSON, refused, no cap: peak {peak_of(server):.0f} MB")


def crowded():
    """20,000 games at a row for each player, beside columns of text that is never the same, up to the limit."""
    width = MOST_CELLS // 60_001 - 4
    yield ["Game", "Date", "Player", "Score", *(f"Extra {column}" for column in range(width))]
    heading, *games = rows(20_000)
    for number, (day, *totals) in enumerate(games):
        for name, total in zip(heading[1:], totals, strict=True):
            yield [number, day, name, total, *(f"ż{number}x{column}" for column in range(width))]


def plays():
    """A BG Stats export near the limit on size, nearly all of it of another game."""
    return bg_stats(*(play("1000", str(at % 900), "5", game=1 if at < 2000 else 2) for at in range(210_000)))
