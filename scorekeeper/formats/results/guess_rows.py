"""Guesses what a table's rows are, once its columns have their roles."""

from collections.abc import Iterator, Sequence

from .. import checks
from ..cells import dates, headings, values
from ..cells.worksheets import Line
from .layout import Layout, Role, Rows


def possible(lines: Sequence[Line], header: Line, layout: Layout) -> list[Rows]:
    """Return what a row can be, the likeliest first. If there are several, the reader is asked."""
    names, players = layout.having(Role.NAME), layout.having(Role.PLAYER)
    if names:
        ranked = all(headings.is_ordinal(header.at(column)) for column in names[1:])
        return [Rows.PLAYERS if len(names) == 1 else Rows.PLACES if ranked else Rows.GAMES]
    unlabelled = [line for line in lines if not headings.labels_sums(line)]
    totals = [numbers for line in unlabelled if (numbers := _totals_in(line, layout))]
    if players and all(dates.could_be_a_date(header.at(column)) for column in players):
        return [Rows.COLUMNS]
    if _columns_could_be_games(unlabelled, layout):
        return [Rows.COLUMNS, Rows.GAMES]
    if totals and all(min(each) == 1 and max(each) <= len(each) for each in totals):
        return [Rows.PLACES, Rows.GAMES]
    if len(totals) < 2 or all(max(each) >= checks.TARGET for each in totals):
        return [Rows.GAMES]
    numbered = any(headings.names_games(header.at(column)) for column in layout.having(Role.GAME))
    of_rounds = headings.Hint.ROUND in map(headings.hint_of, header.cells.values())
    if of_rounds or not (numbered or (layout.having(Role.DATE) and not _many_low_rows(unlabelled, totals, layout))):
        return [Rows.GAMES, Rows.ROUNDS, Rows.TOTALS]
    return [Rows.GAMES]


def _many_low_rows(lines: Sequence[Line], totals: list[list[int]], layout: Layout) -> bool:
    """Return whether the rows look like rounds: each day has several, and most have no total near a win."""
    days = {line.at(column) for line in lines for column in layout.having(Role.DATE)} - {""}
    return any(
        a_day * len(days) <= len(totals) < 2 * sum(max(each) < below for each in totals)
        for a_day, below in ((2, checks.TARGET / 2), (4, checks.TARGET))
    )


def label_column(lines: Sequence[Line], layout: Layout) -> int | None:
    """Return the column that would hold the names if the players ran down the side: a different word in each row."""
    first = min(layout.having(Role.PLAYER), default=0)
    for column in (each for each in layout.having(Role.LEFT_OUT) if each < first):
        labels = [line.at(column) for line in lines]
        if all(map(values.is_word, labels)) and len(set(labels)) == len(labels):
            return column
    return None


def _columns_could_be_games(lines: Sequence[Line], layout: Layout) -> bool:
    if layout.having(Role.DATE) or label_column(lines, layout) is None:
        return False
    games: dict[int, list[int]] = {}
    for line in lines:
        for column, cell in _player_cells(line, layout):
            games.setdefault(column, []).append(values.whole(cell) or 0)
    won = sum(2 <= len(each) <= 4 and checks.TARGET <= max(each) <= checks.LARGEST for each in games.values())
    return 4 * won > 3 * len(games)


def _player_cells(line: Line, layout: Layout) -> Iterator[tuple[int, str]]:
    return (each for each in line.cells.items() if layout.roles[each[0]] is Role.PLAYER and not values.absent(each[1]))


def _totals_in(line: Line, layout: Layout) -> list[int]:
    return [number for _, cell in _player_cells(line, layout) if (number := values.whole(cell)) is not None]


def word_for_a_total(lines: Sequence[Line], layout: Layout) -> str | None:
    """Return the first word, such as DNP, that stands in place of a player's total in a game."""
    games = (line for line in lines if _totals_in(line, layout))
    return next((cell for line in games for _, cell in _player_cells(line, layout) if values.is_word(cell)), None)


def zeros_could_be_absences(lines: Sequence[Line], layout: Layout) -> bool:
    """Return whether a total of exactly 0 is far more common than play makes it, or makes a table too large."""
    rows = [totals for line in lines if (totals := _totals_in(line, layout))]
    with_zeros = [each for each in rows if 0 in each and 2 <= len(each) - each.count(0) <= 4]
    crowded = len(rows) > 1 and any(len(each) > 4 for each in with_zeros)
    return layout.rows is Rows.GAMES and (crowded or 2 * len(with_zeros) > max(len(rows), 4))
