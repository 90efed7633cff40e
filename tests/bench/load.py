"""A busy evening: 100 groups, each with a scorer and three watchers who ask what their pages ask."""

import gzip
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import psutil

from ..support.games import endless_rounds, game, played
from ..support.phone import Phone
from ..support.process import Server
from .timing import Wire, report, verdict

GROUPS, WATCHERS, SECONDS, ROUND_EVERY, POLL_EVERY = 100, 3, 90, 30, 1.8
HIDDEN_POLL_EVERY = 60
EARLIER = 24
"""Rounds that each game has at the start."""


def follow(wire, url, start, until, every):
    """As watch.js does."""
    time.sleep(max(0, start - time.monotonic()))
    times, stamp = [wire.ask(f"{url}/poll")], wire.content
    while time.monotonic() + every < until:
        time.sleep(every)
        times.append(wire.ask(f"{url}/poll"))
        if wire.content != stamp:
            stamp = wire.content
            times.append(wire.ask(url))
    return times


def posts():
    """As session.js sends them, a third of a round apart: the bid, a marriage, and the round."""
    for number in range(SECONDS // ROUND_EVERY):
        bid = {"draft": "true", "bidder": number % 3, "bid": 250, "revision": number}
        yield bid
        yield bid | {"hearts": number % 3}
        round = played(number % 3, 250, [31, 23, 66], hearts=number % 3, dealer=number % 3) | {"id": f"r{number}"}
        yield {"changes": json.dumps([{"id": f"r{number}", "kind": "record", "round": round}])}


def keep_score(wire, url, csrf, start, until):
    times, due, unsent = [], start, list(posts())
    while unsent or time.monotonic() < until:
        time.sleep(max(0, min(POLL_EVERY, due - time.monotonic())) if unsent else POLL_EVERY)
        times.append(wire.ask(f"{url}/poll"))
        if unsent and time.monotonic() >= due:
            fields = unsent.pop(0) | {"csrf_token": csrf, "stamp": wire.content.decode()}
            times.append(wire.ask(f"{url}/sync", 200, fields))
            assert json.loads(gzip.decompress(wire.content))["copy"]["stamp"] != fields["stamp"]
            due += ROUND_EVERY / 3
    return times


def measure(folder):
    for hidden in (0, 2):
        measure_with(folder / f"load-{hidden}", hidden)


def measure_with(folder, hidden):
    """`hidden` of each group's watchers have their phones in their pockets."""
    chance = random.Random(1000)
    with Server(folder) as server, ThreadPoolExecutor(GROUPS * (WATCHERS + 1)) as pool:
        phones = [Phone(server.url) for _ in range(GROUPS)]
        urls = [phone.load(game(*endless_rounds(EARLIER)))[0] for phone in phones]
        groups = [
            (phone, url, phone.tokens()["csrf_token"], phone.shared(url, "watch"))
            for phone, url in zip(phones, urls, strict=True)
        ]
        alone = Wire(server, phones[0])
        idle = [alone.ask(urls[0]) for _ in range(100)]
        process, start, running = psutil.Process(server.process.pid), time.monotonic() + 1, []
        until = start + SECONDS
        for phone, url, csrf, watch in groups:
            first = start + chance.uniform(0, ROUND_EVERY / 3)
            running.append(pool.submit(keep_score, Wire(server, phone), url, csrf, first, until))
            for every in [HIDDEN_POLL_EVERY] * hidden + [POLL_EVERY] * (WATCHERS - hidden):
                running.append(pool.submit(follow, Wire(server), watch, start + chance.uniform(0, every), until, every))
        peak = process.cpu_percent()
        while not all(each.done() for each in running):
            peak = max(peak, process.memory_info().rss / 1e6)
            time.sleep(0.2)
        cpu = process.cpu_percent()
        alone = Wire(server, phones[0])
        idle += [alone.ask(urls[0]) for _ in range(100)]
        errors = [each.exception() for each in running if each.exception()]
        taken = [seconds for each in running if not each.exception() for seconds in each.result()]
        saved = sum(len(phone.export(url)[0]["rounds"]) - EARLIER for phone, url, *_ in groups)
    times = {"median": median(taken), "99": quantiles(taken, n=100)[98], "idle": median(idle)}
    times = {name: 1000 * seconds for name, seconds in times.items()}
    print(f"Load: {GROUPS} groups with {WATCHERS} watchers each, {hidden} of them hidden, for {SECONDS} s")
    print(f"  {len(taken)} requests, {saved} rounds saved, {cpu:.0f}% of a core  {verdict('50', cpu <= 50)}")
    report(times, "the median reply / an idle game page", "median", "idle")
    report(times, "the 99th percentile / an idle game page", "99", "idle", 5)
    print(f"  {len(errors)} errors", *errors[:3], "", verdict("none", not errors))
    print(f"  peak memory {peak:.0f} MB  {verdict('200', peak < 200)}")
