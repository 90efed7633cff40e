"""Seasons in every shape and in several languages. A sheet is read as it was written, or else it is asked about."""

from contextlib import suppress
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from scorekeeper.formats.reading import Question

from .samples import results

NAMES = ["Ola", "Piet", "Łucja", "Борис", "Jan K.", "Mama", "Tata", "Gra"]
KEYS = ("no", "date", "game", "round", "player", "score", "total", "winner", "rival", "where", "dealer")
LANGUAGES = {
    "en": "No.,Date,Game,Round,Player,Points,Total,Winner,Opponent,Where,Who dealt?",
    "pl": "Lp.,Data,Partia,Rozdanie,Gracz,Punkty,Razem,Zwycięzca,Rywal,Gdzie,Rozdaje",
    "ru": "№,Дата,Игра,Кон,Игрок,Очки,Итого,Победитель,Соперник,Где,Сдаёт",
    "de": "Lfd.,Datum,Spiel,Durchgang,Spieler,Punkte,Gesamt,Sieger,Gegner,Ort,Geber",
    "lt": "Eil.,Diena,Žaidimas,Dalijimas,Žaidėjas,Taškai,Viso,Laimėtojas,Varžovas,Vieta,Dalytojas",
    "fi": "Järj.,Päivä,Peli,Kierros,Pelaaja,Pisteet,Yhteensä,Voittaja,Vastustaja,Paikka,Jakaja",
}


def played(random, names):
    """Return a game's rounds, each a score for every player, up to the first total of 1000."""
    rounds = []
    while max((sum(each[name] for each in rounds) for name in names), default=0) < 1000:
        bid = random.choice([100, 120, 140, 160, 200]) * random.choice([1, 1, 1, 1, -1])
        rounds.append({name: 5 * random.randint(0, 16) for name in names} | {random.choice(names): bid})
    return rounds


def season(random, size=None):
    people, day, games = random.sample(NAMES, size or random.randint(2, 7)), date(2020, 1, 1), []
    for _ in range(random.choice([3, 5, 12, 40])):
        day += timedelta(days=random.choice([0, 1, 7]))
        names = random.sample(people, size or random.randint(2, min(4, len(people))))
        rounds = played(random, names)
        totals = {name: sum(each[name] for each in rounds) for name in names}
        games.append(SimpleNamespace(day=str(day), totals=totals, rounds=rounds, winner=max(totals, key=totals.get)))
    return people, games


def wide(w, people, games):
    yield [w.no, w.date, *people, w.winner, w.where]
    for number, g in enumerate(games, 1):
        yield [number, g.day, *(g.totals.get(name, "") for name in people), g.winner, ["dom", "park"][number % 2]]


def wide_with_a_sum_that_slips(w, people, games):
    yield [w.date, *people, w.total]
    for number, g in enumerate(games):
        yield [g.day, *(g.totals.get(name, "") for name in people), sum(g.totals.values()) + 10 * (number % 4 == 1)]


def seats(w, _, games):
    yield [w.date, *(f"{word} {seat}" for seat in "1234" for word in (w.player, w.score, f"{w.player} Elo")), w.dealer]
    for number, g in enumerate(games):
        cells = [cell for seat in g.totals.items() for cell in (*seat, "")]
        yield [g.day, *cells, *[""] * (12 - len(cells)), [*g.totals][number % len(g.totals)]]


def names_then_totals(w, _, games):
    yield [w.date, *(f"{word} {seat}" for word in (w.player, w.score) for seat in "ABCD")]
    for g in games:
        empty = [""] * (4 - len(g.totals))
        yield [g.day, *g.totals, *empty, *g.totals.values(), *empty]


def one_cell(_w, _, games):
    yield from ([f"{g.day}: " + ", ".join(f"{name} {total}" for name, total in g.totals.items())] for g in games)


def a_cell_each(w, _, games):
    yield [w.date, *(f"{w.player} {seat}" for seat in "1234")]
    yield from ([g.day, *(f"{name} ({total})" for name, total in g.totals.items())] for g in games)


def long(w, _, games):
    yield [w.game, w.date, w.player, w.score, w.winner]
    for number, g in enumerate(games, 1):
        yield from ([number, g.day, name, total, int(name == g.winner)] for name, total in g.totals.items())


def long_with_gaps(w, people, games):
    last = None
    for row in long(w, people, games):
        yield ["", "", *row[2:]] if row[0] == last else row
        last = row[0]


def rounds(w, people, games):
    yield [w.date, w.game, w.round, *people]
    for number, g in enumerate(games, 1):
        yield from ([g.day, number, at, *(r.get(n, "") for n in people)] for at, r in enumerate(g.rounds, 1))


def rounds_with_no_games_number(w, people, games):
    yield from ([row[0], *row[2:]] for row in rounds(w, people, games))


def so_far(game, name, at):
    return sum(each[name] for each in game.rounds[:at]) if name in game.totals else ""


def running(w, people, games):
    yield [w.date, w.game, *people]
    for number, g in enumerate(games, 1):
        yield from ([g.day, number, *(so_far(g, n, at + 1) for n in people)] for at in range(len(g.rounds)))


def running_by_player(w, _, games):
    yield [w.date, w.game, w.round, w.player, w.total]
    for number, g in enumerate(games, 1):
        for at in range(1, len(g.rounds) + 1):
            yield from ([g.day, number, at, name, so_far(g, name, at)] for name in g.totals)


def rounds_across(w, _, games):
    most = max(len(g.rounds) for g in games)
    yield [w.date, w.game, w.player, *range(1, most + 1)]
    for number, g in enumerate(games, 1):
        yield from ([g.day, number, name, *(each[name] for each in g.rounds)] for name in g.totals)


def rounds_across_with_a_total(w, people, games):
    heading, *rows = rounds_across(w, people, games)
    yield [*heading[:3], *(f"{w.round} {at}" for at in heading[3:]), w.total]
    yield from ([*row, *[""] * (len(heading) - len(row)), sum(row[3:])] for row in rows)


def opponents(w, _, games):
    yield [w.date, w.player, w.score, w.rival, f"{w.score} ({w.rival})"]
    for g in games:
        one, other = g.totals.items()
        yield from ([g.day, *one, *other], [g.day, *other, *one])


SHAPES = [wide, wide_with_a_sum_that_slips, seats, names_then_totals, one_cell, a_cell_each, long, long_with_gaps]
SHAPES += [rounds, rounds_with_no_games_number, running, running_by_player, rounds_across, rounds_across_with_a_total]


def check(shape, seeds):
    read = 0
    for seed in seeds:
        words = SimpleNamespace(**dict(zip(KEYS, [*LANGUAGES.values()][seed % 6].split(","), strict=True)))
        people, games = season(Random(seed), 2 if shape is opponents else None)
        text = "\n".join(";".join(map(str, row)) for row in shape(words, people, games))
        with suppress(Question):
            assert results(text) == [(game.day, game.totals) for game in games], (seed, text[:600])
            read += 1
    assert read >= 0.9 * len(seeds)


@pytest.mark.parametrize("shape", [*SHAPES, opponents])
def test_a_season_is_never_misread_and_seldom_asked_about(shape):
    check(shape, range(24))


@pytest.mark.release
@pytest.mark.parametrize("shape", [*SHAPES, opponents])
def test_more_seasons(shape):
    check(shape, range(24, 300))
