"""Sorts a table's lines into games, by their dates and numbers. A game is whole, or has a fault."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, values
from ..cells.worksheets import Line, cell_place, row_place
from ..reading import NO_TOTALS, NOT_A_DATE, Findings, Question
from . import sums
from .layout import Layout, Role, Rows


@dataclass
class Entry:
    """The lines of one game."""

    day: date | None
    number: tuple[str, ...] = ()
    """The cells that tell this game from the day's other games."""
    lines: list[Line] = field(default_factory=list)
    fault: Refusal | None = None


def of_lines(lines: Sequence[Line], layout: Layout, found: Findings) -> list[Entry]:
    """Group the lines into games. Add the skipped lines and any questions to `found`."""
    titles = [column for column in layout.having(Role.GAME) if holds_titles([line.at(column) for line in lines])]
    numbers = [column for column in layout.having(Role.GAME) if column not in titles]
    lines = sums.without_sums(lines, layout, found)
    entries = _Sorter(layout, found, numbers, titles).sort(lines)
    if layout.rows is not Rows.PLAYERS:
        return entries
    columns = layout.having(Role.NAME)

    def names(entry: Entry) -> list[str]:
        return [name_key(line.at(column)) for line in entry.lines for column in columns]

    parts = (part for entry in _with_strays_placed(entries, names) for part in _split_at_blank_rows(entry))
    return [game for entry in parts for game in _split(entry, names(entry))]


def holds_titles(column: Sequence[str]) -> bool:
    """Return whether a column names the game played: 1000 in some rows, and perhaps other games' titles."""
    written = set(filter(None, column))
    others = [value for value in written if not checks.is_our_game(value)]
    return len(others) < len(written) and 2 * sum(not re.search(r"[^\W\d]{3}", each) for each in others) <= len(others)


class _Sorter:
    def __init__(self, layout: Layout, found: Findings, numbers: list[int], titles: list[int]) -> None:
        self.layout, self.found, self.numbers, self.titles = layout, found, numbers, titles
        self.dates = layout.having(Role.DATE)
        self.several = layout.rows in (Rows.PLAYERS, Rows.ROUNDS, Rows.TOTALS)
        """A game takes several lines, and may give its number, date and title only on the first."""

    def sort(self, lines: Sequence[Line]) -> list[Entry]:
        written = list(self._written_dates(lines))
        places = ((cell_place(line, self.dates[0]), cell) for line, cell, _ in written if cell)
        days = self._in_their_years(dates.read_column(places, self.layout.date_order, self.found), written)
        written_out = (each for line in lines if len(line.cells) > 1 for each in line.cells.items())
        players = {cell for column, cell in written_out if self.layout.roles[column] is Role.NAME}
        entries: dict[object, Entry] = {}
        last, above, title = Entry(None), "", ""
        for line, own, year in written:
            if not self._is_in_a_game(line, players):
                above = own if own in days else above
                continue
            title = self._title(line) or (title if self.several else "")
            if title and not checks.is_our_game(title):
                self._skip(line, Refusal("It is a game of %(title)s.", title=quoted(title)))
                continue
            number = self._number(line, last, same_day=own in ("", above) or days.get(own, "") == last.day)
            goes_on = self.several and bool(last.lines) and number == last.number
            cell = above = own or above
            if not own and above in days and not (goes_on and last.day) and not self._takes_date(line, days[above]):
                last = Entry(None, number, [line])
                continue
            day = days.get(cell) or (self.layout.day or date(year, 1, 1) if year and not cell and not days else None)
            last = entries.setdefault((number, day or cell) if self.several else line.number, Entry(day, number))
            last.lines.append(line)
            if day is None and (cell or days) and not last.fault:
                last.fault = self._bad_date(line, own)
        return list(entries.values())

    def _written_dates(self, lines: Sequence[Line]) -> Iterator[tuple[Line, str, int | None]]:
        """Yield each line with its date as text, and its year. A line with only a year in it dates those below."""
        year = self.layout.year
        for line in lines:
            parts = [line.at(column) for column in self.dates if not values.absent(line.at(column))]
            cell = " ".join(sorted(parts, key=dates.is_year))
            if len(line.cells) == 1 and not dates.readings(cell) and (title := dates.year_in(*line.cells.values())):
                year = title
            else:
                cell = f"{cell}-01-01" if dates.is_year(cell) else cell
                yield line, dates.with_year(cell, year) if year else cell, year

    def _in_their_years(
        self, days: dict[str, date], written: Sequence[tuple[Line, str, int | None]]
    ) -> dict[str, date]:
        """Move the dates to the layout's year, where that applies. A season's dates may cross into the next year."""
        year = self.layout.year
        had_none = all(cell != line.at(self.dates[0]) for line, cell, _ in written if cell in days)
        if not year or not (self.layout.overrides_year or (had_none and {day.year for day in days.values()} == {year})):
            return days
        run = [(day.month, day.day) for day in days.values()]
        falls = [at for at, (one, other) in enumerate(pairwise(run), 1) if other < one]
        turns = len(falls) == 1 and len(run) > 2 and run[-1] < run[0] and run[falls[0] - 1][0] - run[falls[0]][0] > 6
        moved = {}
        for at, (cell, day) in enumerate(days.items()):
            with suppress(ValueError):  # 29 February, which is then named as a bad date.
                moved[cell] = day.replace(year=year + (turns and at >= falls[0]))
        return moved

    def _is_in_a_game(self, line: Line, players: set[str]) -> bool:
        """Return whether the line has a total or a player. Report any other line as skipped, unless all is left out."""
        filled = [(self.layout.roles[column], cell) for column, cell in line.cells.items() if not values.absent(cell)]
        if any(
            (role is Role.NAME and (len(filled) > 1 or cell in players))
            or (role in (Role.PLAYER, Role.SCORE) and re.search(r"\d|^\?$", cell))
            for role, cell in filled
        ):
            return True
        if any(role is not Role.LEFT_OUT for role, _ in filled):
            self._skip(line, Refusal(NO_TOTALS))
        return False

    def _title(self, line: Line) -> str:
        return next(filter(None, map(line.at, self.titles)), "")

    def _own_number(self, line: Line) -> tuple[str, ...]:
        own = tuple(values.tidy(line.at(column)) for column in self.numbers)
        return own if any(own) else ()

    def _number(self, line: Line, last: Entry, same_day: bool) -> tuple[str, ...]:
        """Return the line's game number. A blank means the previous game's, unless that game numbered every line."""
        own = self._own_number(line)
        if own:
            return tuple(mine or theirs for mine, theirs in zip(own, last.number or own, strict=True))
        repeated = self.layout.rows is Rows.PLAYERS and len(last.lines) > 1 and self._own_number(last.lines[1])
        return last.number if same_day and not repeated else ()

    def _takes_date(self, line: Line, above: date) -> bool:
        choices = {"above": Text("Yes, on the date above it"), "skip": Text("No, leave such rows out")}
        question = Question("undated", Text("This game has no date. Was it played on %(date)s?", date=above), choices)
        question.within(row_place(line))
        if self.found.ask(question, "above") == "skip":
            self._skip(line, Refusal("It has no date."))
            return False
        return True

    def _bad_date(self, line: Line, cell: str) -> Refusal:
        if cell:
            return Refusal(NOT_A_DATE, value=quoted(cell)).within(cell_place(line, self.dates[0]))
        return Refusal("It has no date.").within(row_place(line))

    def _skip(self, line: Line, reason: Refusal) -> None:
        self.found.skipped.append(reason.within(row_place(line)))


def _with_strays_placed(entries: list[Entry], names: Callable[[Entry], list[str]]) -> list[Entry]:
    """Attach each line with a missing or wrong number or date to its game, so that no game loses a player.

    Such a line joins a neighbouring game if only one fits. Otherwise the line and each game that might fit get a fault.
    """
    numbered = any(entry.number for entry in entries)
    kept: list[Entry] = []
    for at, entry in enumerate(entries):
        stray = len(entry.lines) == 1 or entry.fault or (numbered and not entry.number)
        beside = [*kept[-1:], *entries[at + 1 : at + 2]] if stray else []
        # A lone line may have a wrong number or date. Several lines that agree are trusted on both.
        least = 1 if len(entry.lines) == 1 else 2
        homes = [other for other in beside if _agreements(entry, other) >= least and _have_room(entry, other, names)]
        if len(homes) == 1 and _agreements(entry, homes[0]) == 2 and not entry.fault:
            homes[0].lines = sorted([*homes[0].lines, *entry.lines], key=lambda line: line.number)
            continue
        for each in [entry, *homes] if homes else []:
            unsure = Refusal("It is not clear whether row %(row)s belongs to this game.", row=entry.lines[0].number)
            alone = Refusal("Its number or date fits no game beside it, or more than one.")
            each.fault = each.fault or (alone if each is entry else unsure).within(row_place(each.lines[0]))
        kept.append(entry)
    return kept


def _agreements(one: Entry, other: Entry) -> int:
    """Count how many of the number and the date are compatible between two entries. A missing one is compatible."""
    pairs = (one.number, other.number), (one.day, other.day)
    return sum(not mine or not theirs or mine == theirs for mine, theirs in pairs)


def _have_room(one: Entry, other: Entry, names: Callable[[Entry], list[str]]) -> bool:
    return len(one.lines) + len(other.lines) <= 4 and set(names(one)).isdisjoint(names(other))


def _split_at_blank_rows(entry: Entry) -> list[Entry]:
    """Split an evening that has no numbers at its blank rows, if each part is then the size of a game."""
    runs = groupby(enumerate(entry.lines), lambda each: each[1].number - each[0])
    parts = [Entry(entry.day, lines=[line for _, line in run]) for _, run in runs]
    return parts if not (entry.number or entry.fault) and all(2 <= len(part.lines) <= 4 for part in parts) else [entry]


def _split(entry: Entry, names: list[str]) -> list[Entry]:
    """Split an evening's lines into games. Without game numbers, that works only if every game has the same players."""
    named = set(names) - {""}
    if entry.fault or len(named) == len(names) - names.count(""):
        return [entry]
    starts = range(0, len(names), len(named))
    if (
        entry.number
        or len(names) != len(entry.lines)
        or any(set(names[at : at + len(named)]) != named for at in starts)
    ):
        entry.fault = Refusal(
            "A name comes twice in this game. Give each game its own number, in a column headed Game."
        )
        entry.fault.within(row_place(entry.lines[0]))
        return [entry]
    return [Entry(entry.day, lines=entry.lines[at : at + len(named)]) for at in starts]
