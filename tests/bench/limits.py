"""Files at and past the default limits: what each costs the server, and another group's saves."""

import json
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta

import psutil

from scorekeeper.formats.cells.worksheets import MOST_CELLS
from scorekeeper.tournament.facts import MOST_PLAYERS, MOST_SERIES

from ..formats.samples import bg_stats, play, xlsx
from ..support.games import endless_rounds, file_of, game, result
from ..support.phone import Phone
from ..support.process import Server
from .neighbours import chains, settled_neighbour
from .scale import history
from .sheets import imported, rows, text
from .timing import verdict
from .transfer import peak_of

CAP = 1536 * 2**20
ROUNDS = 30
"""As many as fit into each of 20,000 games."""


def crowded():
    """20,000 games at a row for each player, beside columns of text that is never the same, up to the limit."""
    width = MOST_CELLS // 60_001 - 4
    yield ["Game", "Date", "Player", "Score", *(f"Extra {column}" for column in range(width))]
    _heading, *games = rows(20_000)
    for number, (day, *totals) in enumerate(games):
        for name, total in zip(["Łucja", "Piet", "Борис"], totals, strict=True):
            yield [number, day, name, total, *(f"ż{number}x{column}" * 3 for column in range(width))]


def tournaments():
    names = [f"Player {number}" for number in range(MOST_PLAYERS)]
    draw = [[names[at : at + 4] for at in range(0, MOST_PLAYERS, 4)]] * MOST_SERIES
    some = [{"id": f"t{at}", "title": "Cup", "players": names, "draw": draw} for at in range(1000)]
    return json.dumps({"format": "scorekeeper", "version": 4, "games": [], "tournaments": some}).encode()


def strangers():
    days = (str(date(1960, 1, 1) + timedelta(days=at)) for at in range(20_000))
    seats = ({"players": [f"{seat} {day}" for seat in "ABCD"], "started_at": day} for day in days)
    return file_of(*(result(1000, 5, 10, 15, **each) for each in seats))


def game_file(*lists):
    return b'{"format": "scorekeeper", "version": 1, "games": [' + b"".join(lists) + b"]}"


REFUSED = {
    "empty lists": lambda: game_file(b"[]," * 21_000_000, b"[]"),
    "empty lists in one game": lambda: game_file(b'{"rounds": [', b"[]," * 21_000_000, b"[]]}"),
    "empty lists in 20 games": lambda: game_file(*[b'{"x": [' + b"[]," * 1_000_000 + b"[]]},"] * 20, b"{}"),
    "3,000,000 redeals": lambda: file_of(*[game(*[{"kind": "redeal"}] * 1000)] * 3000),
    "3,000,000 cells": lambda: text([[1000, 5] * 15] * 100_000),
}
IMPORTED = {
    "the most cells, CSV": lambda: text(crowded()),
    "the most cells, xlsx": lambda: xlsx(Games=list(crowded())),
    "BG Stats, 20,000 among 140,000 plays": lambda: bg_stats(
        *(play("1000", str(at % 900), "5", game=1 if at < 20_000 else 2) for at in range(140_000))
    ),
    "1,000 full tournaments": tournaments,
    "20,000 results of 80,000 players": strangers,
    "400 games of 50 parts": lambda: file_of(*chains(400)),
    "20,000 games of 20 entries": lambda: file_of(*history(20_000)),
    "the most rounds, with an emoji in each game": lambda: file_of(
        *[game(*endless_rounds(ROUNDS), title="🎉")] * 20_000
    ),
}


def peak_with_children(server, ended):
    """The most memory that the server and a workbook's own process had together, in MB."""
    peak, process = 0, psutil.Process(server.process.pid)
    while not ended.wait(0.05):
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
    return peak / 2**20


def show(folder, label, data, refused):
    def work():
        if refused:
            assert phone.upload(data).status == 422
        else:
            imported(phone, data)

    with Server(folder) as server, ThreadPoolExecutor(1) as pool:
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (CAP, CAP))
        phone, neighbour, ended = Phone(server.url), settled_neighbour(server), threading.Event()
        phone.timeout, child = 600, pool.submit(peak_with_children, server, ended)
        try:
            seconds, slowest = neighbour.beside(work)
        finally:
            ended.set()
        peak = max(peak_of(server), child.result())
    print(f"  {label:<42}{len(data) / 1e6:5.1f} MB{seconds:6.1f} s ({verdict(60, seconds <= 60)}), ", end="")
    print(
        f"peak {peak:4.0f} MB ({verdict(600, peak <= 600)}), slowest save {slowest:.2f} s ({verdict(1, slowest <= 1)})"
    )


def measure(folder):
    print("Limits")
    for number, (label, make) in enumerate((REFUSED | IMPORTED).items()):
        show(folder / str(number), f"refused: {label}" if label in REFUSED else label, make(), label in REFUSED)
