"""A busy evening: 100 tables, each with a scorer and three watchers who poll as the pages do."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

import psutil

from ..support.games import endless_rounds, form_fields, game
from ..support.phone import Phone
from ..support.process import Server
from .timing import Wire

TABLES, WATCHERS, SECONDS, ROUND_EVERY, POLL_EVERY = 100, 3, 60, 10, 1.8


def follow(wire, url, until, delay, between=lambda: []):
    time.sleep(delay)
    times, stamp = [], None
    while time.monotonic() < until:
        times += between()
        times.append(wire.ask(f"{url}/poll"))
        if wire.content != stamp:
            stamp = wire.content
            times.append(wire.ask(url))
        time.sleep(POLL_EVERY)
    return times


def keep_score(wire, url, tokens, until, delay):
    rounds = list(enumerate(endless_rounds(SECONDS // ROUND_EVERY)))
    first = time.monotonic() + delay * (ROUND_EVERY - POLL_EVERY) / POLL_EVERY - POLL_EVERY

    def save_if_due():
        if not rounds or time.monotonic() < first + ROUND_EVERY * rounds[0][0]:
            return []
        revision, round = rounds.pop(0)
        return [wire.ask(f"{url}/rounds", 303, tokens | form_fields(round) | {"revision": revision})]

    return follow(wire, url, until, delay, save_if_due)


def measure(folder):
    chance = random.Random(1000)
    with Server(folder / "load") as server, ThreadPoolExecutor(TABLES * (WATCHERS + 1)) as pool:
        phones = [Phone(server.url) for _ in range(TABLES)]
        urls = [phone.load(game(*endless_rounds(24)))[0] for phone in phones]
        tables = [
            (phone, url, phone.tokens(), phone.shared(url, "watch")) for phone, url in zip(phones, urls, strict=True)
        ]
        process, until, running = psutil.Process(server.process.pid), time.monotonic() + SECONDS, []
        for phone, url, tokens, watch in tables:
            running.append(
                pool.submit(keep_score, Wire(server, phone), url, tokens, until, chance.uniform(0, POLL_EVERY))
            )
            for _ in range(WATCHERS):
                running.append(pool.submit(follow, Wire(server), watch, until, chance.uniform(0, POLL_EVERY)))
        peak = process.cpu_percent()
        while time.monotonic() < until:
            peak = max(peak, process.memory_info().rss / 1e6)
            time.sleep(0.2)
        cpu = process.cpu_percent()
        errors = [each.exception() for each in running if each.exception()]
        times = [taken for each in running if not each.exception() for taken in each.result()]
        saved = sum(len(phone.export(url)[0]["rounds"]) - 24 for phone, url, *_ in tables)
    cuts = quantiles(times, n=100)
    print(f"Load: {TABLES} tables with {WATCHERS} watchers each, for {SECONDS} s")
    print(
        f"  {len(times)} requests, {saved} rounds saved, median {1000 * cuts[49]:.1f} ms, 99% {1000 * cuts[98]:.1f} ms"
    )
    print(f"  {len(errors)} errors, peak memory {peak:.0f} MB, {cpu:.0f}% of a core", *errors[:3], end="  ")
    print(f"target no error, under 150 MB: {'met' if not errors and peak < 150 else 'MISSED'}")
