"""Changes to who sits where. Each starts from the draw as it is, and keeps the organiser's swaps and wishes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from scorekeeper.scoring.refusal import Refusal
from scorekeeper.scoring.text import name_key

from .draw import Series, Sketch, draw, table_sizes
from .facts import Tournament, check_among, check_players, check_series, check_wishes, renamed_tables
from .namesakes import Likeness, namesakes

BESIDE_A_SWAP, SWAPPED, STAYS = 1, 2, 3
"""How firmly someone is held at a table. Where a table has too many, the least firmly held must move."""


def redrawn(tournament: Tournament, seed: str, series: int | None = None) -> Tournament:
    """Fit the series that have not begun to the players and their wishes. `series` changes the number of series."""
    series, begun = len(tournament.draw) if series is None else series, tournament.begun
    played = tournament.draw[:begun]
    check_players(tournament.players)
    check_series(series)
    if series < begun:
        raise Refusal("Series %(number)s has begun, so there cannot be fewer.", number=begun)
    sketches = [_sketch(tournament, number) for number in range(begun + 1, series + 1)]
    drawn = draw(tournament.players, sketches, tournament.table_size, seed, played, tournament.apart)
    swaps = {name: tuple(each for each in some if each <= series) for name, some in tournament.swaps.items()}
    return replace(tournament, draw=played + drawn, swaps={name: some for name, some in swaps.items() if some})


def _sketch(tournament: Tournament, series: int) -> Sketch:
    """Return a series as it was drawn, with everyone who stays at one table moved there."""
    count = len(table_sizes(len(tournament.players), tournament.table_size))
    old = tournament.draw[series - 1] if series <= len(tournament.draw) else ()
    swapped = {name for name, some in tournament.swaps.items() if series in some}
    stays = {name: table for name, table in tournament.stays.items() if table <= count and name not in swapped}
    parted = {name for pair in tournament.apart for table in old if set(pair) <= set(table) for name in pair}
    held = {name: BESIDE_A_SWAP for table in old if swapped & set(table) for name in table if name not in parted}
    held |= dict.fromkeys(swapped, SWAPPED) | dict.fromkeys(stays, STAYS)
    tables = tuple([*old, *[()] * count][:count])
    for name, number in stays.items():
        if name not in (table := tables[number - 1]):
            # Changing places with someone leaves each table its size.
            free = [each for each in table if each not in stays] if len(table) >= 3 else []
            other = min(free, key=lambda each: held.get(each, 0), default=None)
            if other is None:
                rest = (tuple(each for each in some if each != name) for some in tables)
                tables = tuple((*some, name) if at == number else some for at, some in enumerate(rest, 1))
            else:
                tables = renamed_tables(tables, {name: other, other: name})
                held.pop(other, None)
    return Sketch(tables, held)


def with_settings(tournament: Tournament, seed: str, series: int, **settings: Any) -> Tournament:
    """Change the settings. The draw stays, unless it no longer has the right series or tables."""
    changed = replace(tournament, **settings)
    sizes = table_sizes(len(changed.players), changed.table_size)
    fits = all(sorted(map(len, tables)) == sorted(sizes) for tables in changed.draw[changed.begun :])
    return changed if fits and series == len(changed.draw) else redrawn(changed, seed, series)


def with_arrival(tournament: Tournament, seed: str, name: str) -> Tournament:
    """Add a player to the later series. A player who comes back keeps the earlier spelling."""
    name = next((each for each in tournament.everyone if name_key(each) == name_key(name)), name)
    if tournament.begun == len(tournament.draw):
        raise Refusal("Every series has begun. Add one in the settings first.")
    alike = namesakes([name], tournament.players).get(name)
    if alike and alike.likeness is Likeness.SAME_WORDS:
        raise Refusal("Two players are called %(name)s. Add an initial to one.", name=alike.name)
    return redrawn(replace(tournament, players=(*tournament.players, name)), seed)


def without(tournament: Tournament, seed: str, name: str) -> Tournament:
    check_among(tournament.players, name)
    staying = tuple(each for each in tournament.players if each != name)
    left = replace(_without_wishes(tournament, name), players=staying)
    return redrawn(replace(left, swaps={each: some for each, some in left.swaps.items() if each != name}), seed)


def _without_wishes(tournament: Tournament, name: str) -> Tournament:
    stays = {each: table for each, table in tournament.stays.items() if each != name}
    return replace(tournament, stays=stays, apart=tuple(pair for pair in tournament.apart if name not in pair))


def with_wishes(tournament: Tournament, seed: str, name: str, table: int | None, apart: Collection[str]) -> Tournament:
    """Keep a player at a table, and apart from these others. That overrules any earlier swap that goes against it."""
    check_among(tournament.players, name)
    plain = _without_wishes(tournament, name)
    pairs = tuple((name, other) for other in dict.fromkeys(apart))
    wished = replace(plain, apart=plain.apart + pairs, stays={**plain.stays, **({name: table} if table else {})})
    check_wishes(wished)
    overruled = {(each, wish.series) for wish in unmet(wished) if name in wish.names for each in wish.names}
    swaps = {each: tuple(at for at in some if (each, at) not in overruled) for each, some in wished.swaps.items()}
    return redrawn(replace(wished, swaps=swaps), seed)


def swapped(tournament: Tournament, series: int, one: str, other: str) -> Tournament:
    """Swap two people's seats in a series, which counts from 1."""
    seated = [each for tables in tournament.draw[series - 1 : series] for table in tables for each in table]
    for name in (one, other):
        check_among(seated, name)
    if one == other:
        raise Refusal("Choose two different players.")
    seats = renamed_tables(tournament.draw[series - 1], {one: other, other: one})
    playing = (name for name in (one, other) if name in tournament.players)
    swaps = {name: tuple(sorted({*tournament.swaps.get(name, ()), series})) for name in playing}
    drawn = (*tournament.draw[: series - 1], seats, *tournament.draw[series:])
    return replace(tournament, draw=drawn, swaps={**tournament.swaps, **swaps})


class Unmet(NamedTuple):
    """A wish that a series goes against: two who were to be kept apart, or one who was to stay at `table`."""

    series: int
    names: tuple[str, ...]
    table: int | None = None


def unmet(tournament: Tournament) -> list[Unmet]:
    """Return the wishes that are not met in the series that have not begun."""
    later = enumerate(tournament.draw[tournament.begun :], tournament.begun + 1)
    return [wish for series, tables in later for wish in _unmet_in(tournament, series, tables)]


def _unmet_in(tournament: Tournament, series: int, tables: Series) -> Iterator[Unmet]:
    table_of = {name: number for number, table in enumerate(tables, 1) for name in table}
    for one, other in tournament.apart:
        if one in table_of and table_of[one] == table_of.get(other):
            yield Unmet(series, (one, other))
    for name, table in tournament.stays.items():
        if table_of.get(name, table) != table:
            yield Unmet(series, (name,), table)
