"""Lists the readings that a table's columns allow. None is preferred here: `choice` judges them by their games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product

from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.headings import Hint
from . import player_columns
from .columns import Column
from .layout import ROUND_BY_ROUND, Layout, Role, Rows

MOST_OF_A_KIND = 4
"""Columns that are tried as the names, as the totals, or as what tells games apart."""


@dataclass(frozen=True)
class Reading:
    roles: dict[int, Role]
    rows: Rows
    doubts: dict[int, str] = field(default_factory=dict)
    """For a column of numbers that is left out, the reason, or the question whether it is a player's."""
    seats_alike: bool = False
    """Its columns of names share names, or have headings that differ only by a number."""

    @property
    def layout(self) -> Layout:
        return Layout(self.roles, self.rows)


def of_columns(columns: Sequence[Column]) -> Iterator[Reading]:
    shared = _roles(Role.NOTE, [each for each in columns if each.hint is Hint.NOTE and not each.may_hold_totals])
    shared |= _roles(Role.GAME, [each for each in columns if _names_the_game(each, columns)])
    shared |= _roles(Role.DATE, _dates(columns))
    free = [each for each in columns if each.index not in shared]
    for reading in (
        *_with_names_in_headings(free, Role.DATE in shared.values()),
        *_with_seats(free),
        *_with_a_row_each(free),
    ):
        rest = [each for each in free if each.index not in reading.roles]
        winners = [each for each in rest if each.hint is Hint.WINNER and (each.holds_places or not each.holds_numbers)]
        places = [each for each in rest if each.hint in (Hint.PLACE, Hint.SCORE) and each.holds_places]
        fit = len(places) == [*reading.roles.values()].count(Role.NAME) and len({each.hint for each in places}) == 1
        marks = _roles(Role.WINNER, winners) | _roles(Role.PLACE, places if fit else [])
        for keys in _keys(rest, reading, max((len(each.filled) for each in columns), default=0)):
            yield replace(reading, roles=marks | _roles(Role.GAME, keys) | reading.roles | shared)


def _roles(role: Role, columns: Sequence[Column]) -> dict[int, Role]:
    return {column.index: role for column in columns}


def _dates(columns: Sequence[Column]) -> list[Column]:
    """Return the column of dates, or one of years, with any days and months that have columns of their own."""
    hinted = [each for each in columns if each.hint is Hint.DATE]
    others = [each for each in columns if each.hint in (None, Hint.OTHER)]
    dated = [each for each in (*hinted, *others) if each.holds_dates][:1]
    chosen = dated or hinted[:1]
    if any(map(dates.readings, chosen[0].filled.values() if chosen else ())):
        return chosen
    years = [each for each in others if each.holds_years and each not in chosen][:1]
    for side in (-1, 1) if years and not dated else ():
        near = [each for each in columns if 0 < side * (each.index - years[0].index) < 3 and each.numbers]
        if len(near) == 2 and all(1 <= number <= 31 for each in near for number in each.numbers.values()):
            return [*near, *years]
    return [*chosen, *years] if dated or not chosen else chosen


def _names_the_game(column: Column, columns: Sequence[Column]) -> bool:
    """Return whether the column says what was played. A lone 1000 is a total, unless another column has the wins."""
    beaten = (each.wins & column.filled.keys() for each in columns if each is not column)
    headed = headings.hint_of(column.heading) is Hint.GAME
    return (column.holds_words or headed) and checks.are_titles(column.values) and (column.holds_words or any(beaten))


def _keys(rest: Sequence[Column], reading: Reading, height: int) -> Iterator[Sequence[Column]]:
    """Yield the sets of columns that may tell one day's games apart, the fullest first."""
    if reading.rows not in (Rows.PLAYERS, *ROUND_BY_ROUND):
        unasked = [each for each in rest if reading.doubts.get(each.index) != player_columns.IS_IT_A_PLAYER]
        yield [each for each in unasked if each.hint is Hint.GAME][:1]
        return
    counters = [each for each in rest if len(set(each.filled.values())) == height]
    keys = [each for each in rest if each.hint in (Hint.GAME, Hint.ROUND, Hint.OTHER, None) and each not in counters]
    keys = [each for each in keys if each.hint is Hint.GAME or (len(each.values) > 1 and not each.holds_scored_totals)]
    keys = sorted(keys, key=lambda each: (each.hint is not Hint.GAME, each.holds_words))[:MOST_OF_A_KIND]
    sure = [each for each in keys if each.hint is Hint.GAME and reading.rows is Rows.PLAYERS and not each.counts]
    others = [each for each in keys if each not in sure]
    yield from ([*sure, *more] for count in range(3) for more in combinations(others, count))


def _with_names_in_headings(free: list[Column], dated: bool) -> Iterator[Reading]:
    """A column for each player, or else for each game."""
    headed = [each for each in free if each.heading and not (each.holds_words or each.holds_dates)]
    plain = [each for each in headed if each.hint in (None, Hint.PLAYER)]
    if any(each.filled for each in plain) and all(each.holds_places or not each.filled for each in plain):
        yield from (Reading(_roles(Role.PLAYER, plain), rows) for rows in (Rows.PLACES, Rows.GAMES))
        return
    headed = [each for each in headed if not each.counts and (each in plain or each.may_hold_totals)]
    figures = player_columns.figures(headed)
    players = [each for each in headed if each.index not in figures]
    named = {value for each in free if each.holds_words for value in each.values}  # Such as the winners.
    for rows in (Rows.GAMES, *ROUND_BY_ROUND):
        doubts = player_columns.doubts(players, named, rows)
        sure = [each for each in players if each.index not in doubts]
        if rows is not Rows.ROUNDS or _could_be_rounds(sure):
            yield Reading(_roles(Role.PLAYER, sure), rows, figures | doubts)
    for label in [each for each in free if len(each.values) == len(each.filled) and each.holds_words][:1]:
        games = [each for each in players if each.index > label.index]
        if not dated and (games[1:] or any(dates.could_be_a_date(each.heading) for each in games)):
            yield Reading({label.index: Role.NAME} | _roles(Role.PLAYER, games), Rows.COLUMNS, figures)


def _could_be_rounds(columns: Sequence[Column]) -> bool:
    numbers = [abs(number) for each in columns for number in each.numbers.values()]
    return 5 * sum(number > checks.HIGHEST_BID for number in numbers) < len(numbers)


def _names_and_totals(free: list[Column]) -> tuple[list[Column], list[Column]]:
    """Return the columns that may hold either. One whose cells are headings, such as the winner's, holds no names."""
    titles = {name_key(each.heading) for each in free}
    names = [each for each in free if each.hint not in (Hint.OTHER, Hint.GAME, Hint.ROUND) and each.holds_text]
    names = [each for each in names if not each.values & titles and not all(map(values.is_yes_or_no, each.values))]
    scores = [each for each in free if each.hint is Hint.SCORE and each.filled and not each.holds_places]
    return names, [each for each in free if each.holds_totals] or scores


def _with_a_row_each(free: list[Column]) -> Iterator[Reading]:
    """One column of names, and one of totals or else a column for each round."""
    names, totals = _names_and_totals(free)
    likely = sorted(totals, key=lambda each: (-len(each.wins), each.hint is not Hint.SCORE))[:MOST_OF_A_KIND]
    for name in sorted(names, key=lambda each: each.hint is not Hint.PLAYER)[:MOST_OF_A_KIND]:
        across = [c for c in free if c.index > name.index and c.holds_numbers and c.hint is not Hint.GAME]
        scores = [*product([[each] for each in likely] or [[]], (Rows.PLAYERS, *ROUND_BY_ROUND))]
        for columns, rows in scores + [(across, rows) for rows in ROUND_BY_ROUND if across[2:]]:
            if rows is not Rows.ROUNDS or _could_be_rounds(columns):
                yield Reading({name.index: Role.NAME} | _roles(Role.SCORE, columns), rows)


def _with_seats(free: list[Column]) -> Iterator[Reading]:
    """A column of names for each seat. The totals are in the seats' order, or each as far from its name as the rest."""
    worded, totals = _names_and_totals(free)
    every = (each for size in (5, 4, 3, 2) for each in combinations(worded[: 2 * MOST_OF_A_KIND], size))
    taken: list[set[Column]] = []
    for names in (each for each in every if not any(set(each) < other for other in taken)):
        alike = all(any(map(one.is_like, names[:at])) for at, one in enumerate(names) if at)
        leads = len(names) == len(totals) and names[-1].index < totals[-1].index
        if not (alike or leads) or any(one.clashes_with(other) for one, other in combinations(names, 2)):
            continue
        taken.append(set(names))
        shifts = ({name.index + each.index - names[0].index for name in names} for each in totals[:12])
        sets = [
            *([each for each in free if each.index in wanted and not each.holds_words] for wanted in shifts),
            totals,
        ]
        ranked = all(headings.place_in(each.heading) for each in names[1:])
        for scores in [each for each in sets if len(each) == len(names)] or [[]]:
            for rows in [Rows.PLACES] if ranked else [Rows.GAMES] if scores else [Rows.GAMES, Rows.PLACES]:
                yield Reading(_roles(Role.NAME, names) | _roles(Role.SCORE, scores), rows, seats_alike=alike)
