"""Results from a sheet, whether it has a column for each player, a pair for each seat, or a row for each player."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from ..gamefile import Record
from ..scoring import Refusal
from ..scoring.game import check_total
from ..scoring.refusal import N_, Text, quoted
from ..scoring.text import clean_name, name_key
from . import cells, dates, headings
from .columns import Columns, Line, blocks, cell_place, row_place
from .grids import Grid
from .headings import Role
from .reading import NOT_A_GAME, Answers, Question, Reading, answer, result, skip_or_ask

_OUR_ROUNDS = N_("This is the export of rounds, which cannot be imported. Export a game file, and choose that.")
_YES = {"1", "x", "х", "+", "*", "★", "✓", "y", "yes", "true", "w", "won", "win", "t", "tak", "prawda", "да", "так"}
_NO = {"0", "n", "no", "false", "l", "lost", "nie", "fałsz", "нет", "ні"}


def read(grids: Sequence[Grid], answers: Answers) -> Reading:
    reading, faults = Reading([]), []
    found = [(grid, block) for grid in grids for block in blocks(grid)]
    for grid, (header, lines) in found:
        places = [Text("sheet %(name)s", name=quoted(grid.name))] if len(grids) > 1 else []
        try:
            sheet = _Sheet(Columns(header, lines), answers)
            reading.records += sheet.records()
        except Refusal as refusal:
            refusal.places[:0] = places
            if isinstance(refusal, Question) or len(found) == 1:
                raise
            refusal.places += [row_place(header)] if header.number and not refusal.places else []
            reading.skipped += [refusal] if any(map(any, grid.rows)) else []
            continue
        for each in (*sheet.skipped, *sheet.faults):
            each.places[:0] = places
        reading.skipped += sheet.skipped
        faults += sheet.faults
    if not reading.records:
        crowded = [each for each in reading.skipped if each.cause.message == NOT_A_GAME]
        raise next(iter(faults + crowded), Refusal(headings.NO_RESULTS))
    skip_or_ask(faults, answers)
    reading.skipped += faults
    return reading


def in_order(records: list[Record]) -> list[Record]:
    """Return the games oldest first. A list with the newest on top is reversed, so each evening keeps its order."""
    days = [each.started_at for each in records if each.started_at]
    return records[::-1] if days and days[0] > days[-1] and days == sorted(days, reverse=True) else records


@dataclass
class _Entry:
    """The lines of one game."""

    day: date | None
    lines: list[Line] = field(default_factory=list)


class _Sheet:
    def __init__(self, columns: Columns, answers: Answers) -> None:
        self.columns, self.answers = columns, answers
        self.skipped: list[Refusal] = []
        self.faults: list[Refusal] = []
        if Role.CHANGE in columns.roles:
            raise Refusal(_OUR_ROUNDS)
        self.names, self.scores = columns.having(Role.PLAYER), columns.having(Role.SCORE)
        self.date, self.game = columns.date, columns.first(Role.GAME)
        self.long = len(self.names) == 1 and bool(self.scores)
        self.wide = not self.long and not (len(self.names) > 1 and (self.scores or Role.WINNER in columns.roles))
        if self.wide:
            self._find_players()
        elif len(self.scores) > len(self.names):
            self._choose_scores()
        self.lines = [line for line in columns.lines if not self._is_summary(line)]
        self.each_row = self._what_rows_are()
        self._drop_bare_sums()

    def _find_players(self) -> None:
        columns = self.columns
        for column in columns.having(Role.GAME):
            numbers = columns.numbers(column)
            if headings.may_be_a_name(columns.header.at(column)) and all(each % 5 == 0 for each in numbers):
                columns.roles[column] = None
            elif numbers not in (sorted(numbers), sorted(numbers, reverse=True)):
                self.skipped.append(columns.unused(column))
        self.game = columns.first(Role.GAME)
        self.skipped += map(columns.unused, [*self.scores, *columns.having(Role.OTHER)])
        # Player 1 and Player 2 may stand over totals.
        reasons = {column: columns.why_no_player(column) for column in sorted([*columns.having(None), *self.names])}
        self.scores = [column for column, reason in reasons.items() if not reason and columns.header.at(column)]
        self.skipped += filter(None, reasons.values())
        if len(self.scores) < 2:
            raise Refusal(headings.NO_RESULTS)

    def _choose_scores(self) -> None:
        """Pick the columns of totals. Beside them there may be a sum, or places under a heading such as Result."""
        free = [column for column in self.scores if any(abs(each) > 4 for each in self.columns.numbers(column))]
        chosen = free
        if len(free) > len(self.names):
            chosen = []
            for name in self.names:
                chosen.append(_next_to(name, [column for column in free if column not in chosen]))
        if chosen:
            self.skipped += [self.columns.unused(column) for column in self.scores if column not in chosen]
            self.scores = chosen

    def _is_summary(self, line: Line) -> bool:
        label = next(cell for cell in line.cells if cell)
        if not headings.is_summary(label) or dates.readings(line.at(self.date)):
            return False
        self.skipped.append(Refusal("It is a row of sums.").within(row_place(line)))
        return True

    def _numbers(self, line: Line) -> list[int]:
        return [cells.whole(line.at(column)) or 0 for column in self.scores]

    def _what_rows_are(self) -> str:
        of_games = Role.ROUND not in self.columns.roles and (self.date is not None or self._games_are_numbered())
        if not self.wide or of_games or len(self.lines) < 2:
            return "games"
        if all(max(self._numbers(line)) >= 1000 for line in self.lines):
            return "games"
        shown = ", ".join(filter(None, (self.lines[0].at(column) for column in self.scores)))
        choices = {
            "games": Text("Each row is a game"),
            "rounds": Text("Each row has a round's scores"),
            "totals": Text("The rows are running totals"),
        }
        question = Question("rows", Text("What is a row such as %(value)s?", value=quoted(shown)), choices)
        question.within(row_place(self.lines[0]))
        return answer(self.answers, question)

    def _games_are_numbered(self) -> bool:
        """Return whether a column numbers the games. A bare # or No. could count rounds as well."""
        return self.game is not None and headings.names_games(self.columns.header.at(self.game))

    def _drop_bare_sums(self) -> None:
        *above, last = self.lines or [self.columns.header]
        unlabelled = not dates.readings(last.at(self.date)) and not (self.long and last.at(self.names[0]))
        if self.each_row == "totals" or not unlabelled or len(above) < (2 if self.date is None else 1):
            return
        if self._numbers(last) == [sum(each) for each in zip(*map(self._numbers, above), strict=True)]:
            self.skipped.append(Refusal("It is a row of sums.").within(row_place(self.lines.pop())))

    def records(self) -> list[Record]:
        found = []
        for entry in self._entries():
            try:
                found += [each for lines in self._games(entry.lines) if (each := self._record(lines, entry.day))]
            except Refusal as refusal:
                self.faults.append(refusal if refusal.places else refusal.within(row_place(entry.lines[0])))
        return found

    def _entries(self) -> list[_Entry]:
        """Sort the lines into games. One of several lines may give its number and date only on the first."""
        several, days = self.long or self.each_row != "games", self._days()
        by_game = self.game if self.long or self._games_are_numbered() else None
        entries: dict[object, _Entry] = {}
        number, day, broken = "", None, set()
        for line in self.lines:
            if not any(re.search(r"\d|^\?$", line.at(column)) for column in self.scores) and not self._named(line):
                self.skipped.append(Refusal("It has no totals.").within(row_place(line)))
                continue
            cell, own = line.at(self.date), cells.tidy(line.at(by_game))
            number, goes_on = own or number, several and own in ("", number)
            if self.date is not None and not cells.absent(cell):
                day = days.get(cell)
                if day is None and (number, cell) not in broken:
                    message = Refusal("%(value)s is not a date such as 2026-03-14.", value=quoted(cell))
                    self.faults.append(message.within(cell_place(line, self.date)))
                    broken |= {(number, cell)} if several else set()
            elif days and not (goes_on and day) and not self._takes_date_above(line, day):
                continue
            if day or (not days and cells.absent(cell)):
                entries.setdefault((number, day) if several else line.number, _Entry(day)).lines.append(line)
        return list(entries.values())

    def _named(self, line: Line) -> bool:
        return not self.wide and any(line.at(column) for column in self.names) and sum(map(bool, line.cells)) > 1

    def _days(self) -> dict[str, date]:
        if self.date is None:
            return {}
        return dates.read_column(
            ((cell_place(line, self.date), line.at(self.date)) for line in self.lines), self.answers
        )

    def _takes_date_above(self, line: Line, above: date | None) -> bool:
        fault = Refusal("It has no date.").within(row_place(line))
        if above is None:
            self.faults.append(fault)
            return False
        choices = {"above": Text("Yes, on the date above it"), "skip": Text("No, leave such rows out")}
        question = Question("undated", Text("This game has no date. Was it played on %(date)s?", date=above), choices)
        question.within(row_place(line))
        if answer(self.answers, question) == "skip":
            self.skipped.append(fault)
            return False
        return True

    def _games(self, lines: list[Line]) -> list[list[Line]]:
        """Split an evening's lines into games. With no numbers, that works only if the same players play them all."""
        names = [name_key(line.at(self.names[0])) for line in lines] if self.long else []
        size = len(set(names))
        if size == len(names):
            return [lines]
        if self.game is not None or any(set(names[at : at + size]) != set(names) for at in range(0, len(names), size)):
            raise Refusal("A name comes twice in this game. Give each game its own number, in a column headed Game.")
        return [lines[at : at + size] for at in range(0, len(lines), size)]

    def _record(self, lines: list[Line], day: date | None) -> Record | None:
        seats = list(self._seats(lines))
        if not 2 <= len(seats) <= 4:
            self.skipped.append(Refusal(NOT_A_GAME, count=len(seats)).within(row_place(lines[0])))
            return None
        names, totals = [name for name, _ in seats], [total for _, total in seats]
        notes = (line.at(column) for line in lines for column in self.columns.having(Role.NOTE))
        note = "\n".join(dict.fromkeys(each for each in notes if not cells.absent(each)))
        return result(names, totals, self._winners(lines, names), day, note)

    def _seats(self, lines: list[Line]) -> Iterator[tuple[str, int | None]]:
        if self.wide:
            for column in self.scores:
                if totals := [_total(line, column) for line in lines if not cells.absent(line.at(column))]:
                    added = None if None in totals else sum(filter(None, totals))
                    yield _name(self.columns.header, column), added if self.each_row == "rounds" else totals[-1]
            return
        for line in lines:
            for seat, column in enumerate(self.names):
                score = self.scores[seat] if seat < len(self.scores) else None
                total = None if score is None or cells.absent(line.at(score)) else _total(line, score)
                if total is not None or not cells.absent(line.at(column)):
                    yield _name(line, column), total

    def _winners(self, lines: list[Line], names: list[str]) -> list[int]:
        column, keys, winners = self.columns.first(Role.WINNER), list(map(name_key, names)), set()
        for line in lines:
            cell = name_key(line.at(column))
            if self.long and cell in _YES and cell not in keys and name_key(line.at(self.names[0])) in keys:
                winners.add(keys.index(name_key(line.at(self.names[0]))))
            elif column is not None and (cell in keys or not (cells.absent(cell) or (self.long and cell in _NO))):
                named = [cell] if cell in keys else re.split(r" *[,;&/+] *| (?:and|i|и|і|та) ", cell)
                if not set(named) <= set(keys):
                    message = Refusal("The winner, %(value)s, is not in this game.", value=quoted(line.at(column)))
                    raise message.within(cell_place(line, column))
                winners |= set(map(keys.index, named))
        return sorted(winners)


def _next_to(column: int, others: Sequence[int]) -> int:
    """Return the nearest of `others` to the right of the column, or else to its left."""
    return min(others, key=lambda other: (other < column, abs(other - column)))


def _name(line: Line, column: int) -> str:
    try:
        return clean_name(" ".join(line.at(column).split()))
    except Refusal as refusal:
        raise refusal.within(cell_place(line, column)) from None


def _total(line: Line, column: int) -> int | None:
    cell, total = line.at(column), cells.whole(line.at(column))
    try:
        if total is None and cell != "?":
            raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(cell))
        check_total(total)
    except Refusal as refusal:
        raise refusal.within(cell_place(line, column)) from None
    return total
