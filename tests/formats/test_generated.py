"""Ordinary sheets of every shape are read rightly, and the checks of the guess ask nothing about them."""

from datetime import date, timedelta
from random import Random

import pytest

from .samples import results

NAMES = ["Ola", "Piet", "Łucja", "Борис", "Jan K.", "Mama", "Tata"]


def season(random):
    people, day, games = random.sample(NAMES, random.randint(2, 7)), date(2020, 1, 1), []
    for _ in range(random.choice([3, 5, 12, 40])):
        day += timedelta(days=random.choice([0, 1, 7]))
        totals = {
            name: 5 * random.randint(-40, 176) for name in random.sample(people, random.randint(2, min(4, len(people))))
        }
        games.append((str(day), totals | {random.choice(list(totals)): random.choice([1000, 1000, 1015, 1120])}))
    return people, games


def winner(totals):
    return max(totals, key=totals.get)


def wide(people, games):
    yield ["Lp.", "Data", *people, "Zwycięzca"]
    for number, (day, totals) in enumerate(games, 1):
        yield [number, day, *(totals.get(name, "") for name in people), winner(totals)]


def seats(_, games):
    yield ["Date", *(f"{word} {seat}" for seat in "1234" for word in ("Player", "Score"))]
    for day, totals in games:
        yield [day, *(cell for seat in totals.items() for cell in seat)]


def long(_, games):
    yield ["Игра", "Дата", "Игрок", "Очки", "Победа"]
    for number, (day, totals) in enumerate(games, 1):
        yield from ([number, day, name, total, int(name == winner(totals))] for name, total in totals.items())


def long_with_gaps(people, games):
    last = None
    for row in long(people, games):
        yield ["", "", *row[2:]] if row[0] == last else row
        last = row[0]


@pytest.mark.parametrize("shape", [wide, seats, long, long_with_gaps])
def test_a_season_is_read_as_it_was_written(shape):
    for seed in range(100):
        people, games = season(Random(seed))
        assert results("\n".join(";".join(map(str, row)) for row in shape(people, games))) == games, seed
