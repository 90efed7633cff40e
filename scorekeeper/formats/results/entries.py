"""Sorts a table's lines into games, by their dates and numbers. A game is whole, or has a fault."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import groupby

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text, quoted
from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.worksheets import Line, SheetPlace
from ..reading import NO_TOTALS, NOT_A_DATE, Doubt, Findings, Question
from . import days
from .layout import ROUND_BY_ROUND, Layout, Role, Rows
from .tables import Table

_ROW_OF_SUMS = N_("It is a row of sums.")
_OTHER_SUMS = N_("The rounds do not add up to the totals in row %(row)s.")
_NO_DATE = N_("It has no date.")
_NAME_TWICE = N_("A name comes twice in this game. Give each game its own number, in a column headed Game.")


@dataclass
class Entry:
    """The lines of one game."""

    day: date | None
    number: tuple[str, ...] = ()
    """The cells that tell this game from the day's other games."""
    lines: list[Line] = field(default_factory=list)
    fault: Refusal | None = None
    doubts: tuple[Doubt, ...] = ()


def of_table(table: Table, layout: Layout, found: Findings) -> list[Entry]:
    """Group the lines into games. Add the skipped lines and any questions to `found`."""
    entries, names = _sorted(table, layout, found), layout.having(Role.NAME)
    if layout.rows in ROUND_BY_ROUND and not names:
        return [game for entry in entries for game in _split_rounds(entry, layout)]
    if names and (layout.rows is Rows.PLAYERS or len(layout.having(Role.SCORE)) > len(names)):
        _place_strays(entries, names[0])
        return [game for entry in entries if entry.lines for game in _split_players(entry, names[0])]
    return entries


def _sorted(table: Table, layout: Layout, found: Findings) -> list[Entry]:
    """Where a game takes several lines, it may give its number and date only on the first."""
    titles = [at for at in layout.having(Role.GAME) if checks.are_titles({line.at(at) for line in table.lines})]
    numbers = [at for at in layout.having(Role.GAME) if at not in titles]
    several, lines = layout.rows in (Rows.PLAYERS, *ROUND_BY_ROUND), days.of_lines(table, layout, found)
    reasons, is_dated = dict(_not_games(lines, layout, titles, several)), any(cell and day for _, cell, day in lines)
    entries: dict[object, Entry] = {}
    last, written, above = Entry(None), "", None
    for line, cell, day in lines:
        if day and layout.rows in ROUND_BY_ROUND and dates.is_after_midnight(cell):
            day -= timedelta(days=1)
        if line.number in reasons:
            written, above = (cell, day) if cell and day else (written, above)
            if reason := reasons[line.number]:
                found.skipped.append(reason.within(SheetPlace(line)))
            if reason and reason.cause.message == _OTHER_SUMS:
                last.doubts = (Doubt(reason.cause, odd=True),)
            continue
        written, above = (cell, day) if cell or not written else (written, above)
        number = _number(line, numbers, last if not cell or day == last.day else Entry(None), layout)
        goes_on = several and last.lines and (number, above) == (last.number, last.day)
        if not cell and written and above and not goes_on and not _takes_date(line, above, found):
            last = Entry(None, number, [line])
            continue
        last = entries.setdefault((number, above or written) if several else line.number, Entry(above, number))
        last.lines.append(line)
        if above is None and (written or is_dated) and not last.fault:
            fault = Refusal(NOT_A_DATE, value=quoted(cell)) if cell else Refusal(_NO_DATE)
            last.fault = fault.within(SheetPlace(line, layout.having(Role.DATE)[0]))
    return list(entries.values())


def _not_games(
    lines: Sequence[tuple[Line, str, date | None]], layout: Layout, titles: list[int], several: bool
) -> Iterator[tuple[int, Refusal | None]]:
    """Yield the number of each line that is no part of a game, and the reason, unless all its cells are left out."""
    names, title = layout.having(Role.NAME), ""
    players = {line.at(column) for line, _, _ in lines if len(line.cells) > 1 for column in names}
    # An undated row may repeat its evening's only game. One or two rounds may add up to the next by chance.
    least = checks.FEWEST_ROUNDS if layout.rows is Rows.ROUNDS else 1 if names or layout.having(Role.DATE) else 2
    whole, run, count = 0, 0, 0
    for line, cell, day in lines:
        filled = [(layout.role(at), at, text) for at, text in line.cells.items() if not values.absent(text)]
        totals = [(at, text) for role, at, text in filled if role in (Role.PLAYER, Role.SCORE)]
        # One number stands for the line's totals, such that a line of sums has the sum of its lines' numbers.
        value = sum((values.number(text) or 0) * hash((at,)) for at, text in totals)
        named = [text for role, _, text in filled if role is Role.NAME]
        adds_up = value and value in (run, whole) and count >= least * (value == run) and layout.rows is not Rows.TOTALS
        title = next(filter(None, map(line.at, titles)), title if several else "")
        if not (cell and day) and ((adds_up and not named) or headings.labels_sums(line)):
            wins = any(checks.is_a_win(values.number(text)) for _, text in totals)
            differs = layout.rows is Rows.ROUNDS and wins and count and value not in (run, whole) and not names
            yield line.number, Refusal(_OTHER_SUMS if differs else _ROW_OF_SUMS, row=line.number)
            run, count = 0, 0
        elif not (
            any(re.search(r"\d|^\?$", text) for _, text in totals) or (named and (filled[1:] or named[0] in players))
        ):
            yield line.number, Refusal(NO_TOTALS) if any(role is not Role.LEFT_OUT for role, _, _ in filled) else None
        elif title and not checks.is_our_game(title):
            yield line.number, Refusal("It is a game of %(title)s.", title=quoted(title))
        else:
            whole, run, count = whole + value, run + value, count + 1


def _number(line: Line, columns: list[int], last: Entry, layout: Layout) -> tuple[str, ...]:
    """Return the line's game number. A blank means the previous game's, unless that game numbered every line."""
    own = tuple(values.tidy(line.at(column)) for column in columns)
    if any(own):
        return tuple(mine or theirs for mine, theirs in zip(own, last.number or own, strict=True))
    return () if layout.rows is Rows.PLAYERS and last.lines[1:] and any(map(last.lines[1].at, columns)) else last.number


def _takes_date(line: Line, above: date, found: Findings) -> bool:
    choices = {"above": Text("Yes, on the date above it"), "skip": Text("No, leave such rows out")}
    question = Question("undated", Text("This game has no date. Was it played on %(date)s?", date=above), choices)
    takes = found.ask(question.within(SheetPlace(line)), "above") == "above"
    found.skipped += [] if takes else [Refusal(_NO_DATE).within(SheetPlace(line))]
    return takes


def _place_strays(entries: list[Entry], name: int) -> None:
    """A line with no number joins the one game beside it that has room. A wrong one gives a fault to each such game."""
    numbered = any(entry.number for entry in entries)
    for at, stray in enumerate(entries):
        beside = [*entries[max(0, at - 1) : at], *entries[at + 1 : at + 2]]
        seats = [
            (each, [name_key(line.at(name)) for line in each.lines + stray.lines]) for each in beside if each.lines
        ]
        is_stray = len(stray.lines) == 1 or (numbered and not stray.number)
        homes = [each for each, names in seats if is_stray and len(set(names)) == len(names) <= 4]
        if [each.day for each in homes] == [stray.day] and not (stray.number or stray.fault):
            homes[0].lines, stray.lines = sorted(homes[0].lines + stray.lines, key=lambda line: line.number), []
        elif homes:
            for each in (stray, *homes):
                unsure = Refusal("It is not clear to which game row %(row)s belongs.", row=stray.lines[0].number)
                each.fault = each.fault or unsure.within(SheetPlace(each.lines[0]))


def _split_players(entry: Entry, name: int) -> list[Entry]:
    """Split an evening that has no numbers at its blank rows, or else into games that all have the same players."""
    names = [name_key(line.at(name)) for line in entry.lines]
    size = len(set(names))
    runs = [[line for _, line in run] for _, run in groupby(enumerate(entry.lines), lambda at: at[1].number - at[0])]
    turns = [entry.lines[at : at + size] for at in range(0, len(names), size)]
    if not (entry.number or entry.fault) and runs[1:] and all(2 <= len(run) <= 4 for run in runs):
        return [replace(entry, lines=run) for run in runs]
    if turns[1:] and (entry.number or any(len({name_key(line.at(name)) for line in each}) < size for each in turns)):
        return [replace(entry, fault=entry.fault or Refusal(_NAME_TWICE).within(SheetPlace(entry.lines[0])))]
    return [replace(entry, lines=each) for each in turns]


def _split_rounds(entry: Entry, layout: Layout) -> Iterator[Entry]:
    """Split an evening's rounds that have no game's number where someone has won, or the rounds count from 1 again."""
    lines, start, totals = entry.lines, 0, dict[int, int]()
    players, counters = set(layout.having(Role.PLAYER)), layout.having(Role.LEFT_OUT)[:10]
    for at, line in enumerate([] if entry.number else lines):
        again = any(values.number(line.at(c)) == 1 and (values.number(lines[at - 1].at(c)) or 0) > 4 for c in counters)
        won = max(totals.values(), default=0) >= checks.TARGET
        if (again or won) and start + checks.FEWEST_ROUNDS <= at <= len(lines) - checks.FEWEST_ROUNDS:
            yield replace(entry, lines=lines[start:at])
            start, totals = at, {}
        for column in players.intersection(line.cells):
            before = totals.get(column, 0) if layout.rows is Rows.ROUNDS else 0
            totals[column] = before + (values.number(line.at(column)) or 0)
    yield replace(entry, lines=lines[start:])
