"""A tournament's draw, beside the best of 1,000 shuffles for each series in turn."""

import time
from collections import Counter
from itertools import accumulate, combinations
from random import Random

from scorekeeper.tournament.draw import Sketch, draw, table_sizes

from .timing import report, verdict

SHUFFLES = 1000


def meetings(tables):
    return (pair for table in tables for pair in combinations(sorted(table), 2))


def best_of_shuffles(players, series, preferred, seed):
    random, met, plan, sizes = Random(seed), set(), [], table_sizes(len(players), preferred)

    def shuffled():
        order = random.sample(players, len(players))
        return [order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]

    for _ in range(series):
        tries = (shuffled() for _ in range(SHUFFLES))
        plan.append(min(tries, key=lambda tables: sum(pair in met for pair in meetings(tables))))
        met.update(meetings(plan[-1]))
    return plan


def ours(players, series, preferred, seed):
    return draw(players, [Sketch()] * series, preferred, seed)


def measure(_folder):
    print("The draw")
    for people, series in [(14, 3), (12, 4), (20, 5), (31, 5), (200, 12)]:
        times, repeats = {}, {}
        for name, method in (("ours", ours), ("shuffles", best_of_shuffles)):
            started = time.perf_counter()
            plan = method([str(number) for number in range(people)], series, 3, seed=1)
            times[name] = 1000 * (time.perf_counter() - started)
            met = Counter(pair for tables in plan for pair in meetings(tables))
            repeats[name] = met.total() - len(met)
        report(times, f"{people} people, {series} series / shuffles", "ours", "shuffles", 5 if people == 200 else None)
        met = verdict("no more", repeats["ours"] <= repeats["shuffles"])
        print(f"    repeated meetings: {repeats['ours']}, and {repeats['shuffles']} by shuffles  {met}")
