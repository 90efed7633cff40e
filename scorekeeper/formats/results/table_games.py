"""Turns a table and its layout into games. Nothing here guesses what a column is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.game import check_total
from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.seating import partners_in, seated_in_pairs
from scorekeeper.scoring.text import MAX_GAME_NOTE, MAX_TITLE, clean_name, clean_note, clean_text, name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.worksheets import Line, cell_place, column_place, row_place
from ..reading import NOT_A_GAME, SPLIT, Answers, Doubt, Findings, Found, result
from . import entries, sums
from .entries import Entry
from .layout import ABSENT, Layout, Role, Rows
from .tables import Table

_BETWEEN_NAMES = r"(?: *[,;&/+] *| (?:and|i|и|і|та) )"


def read(table: Table, layout: Layout, answers: Answers) -> Findings:
    """Return the table's games, what is left out of it, and what must be asked."""
    if layout.rows is Rows.COLUMNS:
        return _read_columns(table, layout, answers)
    found, reader = Findings(answers), _Reader(table.header, layout)
    for entry in entries.of_lines(_without_absences(table.lines, layout), layout, found):
        place = row_place(entry.lines[0])
        try:
            if entry.fault:
                raise entry.fault
            seats = reader.seats(entry.lines)
            if 2 <= len(seats) <= 4:
                found.games.append(reader.game(entry, seats, _players(seats, found)))
            else:
                found.skipped.append(Refusal(NOT_A_GAME, count=len(seats)).within(place))
        except Refusal as refusal:
            found.faults.append(refusal.with_traceback(None) if refusal.places else refusal.within(place))
    return found


def _players(seats: Sequence["_Seat"], found: Findings) -> Sequence[str]:
    """Return the players by seat. Two names such as "Ola + Piet" are four people, if the reader says so."""
    names = [seat.name for seat in seats]
    partners = seated_in_pairs(names)
    found.pair_names += names if partners else ()
    return partners if partners and found.answers.get("pairs") == SPLIT else names


def _without_absences(lines: Sequence[Line], layout: Layout) -> Sequence[Line]:
    """Empty the cells that say, in this table's own way, that a player did not play."""
    if ABSENT not in (layout.words, layout.zeros):
        return lines

    def is_absence(column: int, cell: str) -> bool:
        meaning = layout.words if values.is_word(cell) else layout.zeros if values.whole(cell) == 0 else None
        return layout.roles[column] is Role.PLAYER and meaning == ABSENT

    kept = (Line(number, {at: cell for at, cell in row.items() if not is_absence(at, cell)}) for number, row in lines)
    return [line for line in kept if line.cells]


def _read_columns(table: Table, layout: Layout, answers: Answers) -> Findings:
    """Read each column of totals as a table of its own, with a row for each player, and its heading for a date."""
    (name,), found = layout.having(Role.NAME), Findings(answers)
    games: defaultdict[int, list[Line]] = defaultdict(list)
    for line in _without_absences(table.lines, layout):
        if headings.is_summary(line.at(name)):
            found.skipped.append(Refusal(sums.ROW_OF_SUMS).within(row_place(line)))
            continue
        for column, cell in line.cells.items():
            if layout.roles[column] is Role.PLAYER and not values.absent(cell):
                games[column].append(Line(line.number, {name: line.at(name), column: cell}))
    written = {column: dates.with_year(table.header.at(column), layout.year or 0) for column in games}
    days = dates.read_column(((column_place(at), cell) for at, cell in written.items()), layout.date_order, found)
    for column, lines in sorted(games.items()):
        day = days.get(written[column])
        roles = {name: Role.NAME, column: Role.SCORE}
        whole = Layout(roles, Rows.ROUNDS, year=day.year if day else layout.year, day=day or layout.day)
        one = read(replace(table, lines=lines), whole, answers)
        for game in one.games:
            game.places, game.rows = [column_place(column)], ()
            game.record = replace(
                game.record,
                note="" if day else " ".join(filter(str.isprintable, table.header.at(column)[:MAX_TITLE].split())),
            )
        found.take(one, [])
    return found


@dataclass
class _Seat:
    name: str
    total: int | None
    won: bool


class _Reader:
    def __init__(self, header: Line, layout: Layout) -> None:
        self.header, self.layout = header, layout
        self.slots = {column: slot for role in Role for slot, column in enumerate(layout.having(role))}
        """Each column's position among those with its role. Columns in one slot are about one player."""
        self.headings = set(map(name_key, header.cells.values()))
        self.names = layout.having(Role.NAME)
        self.has_marks = len(layout.having(Role.WINNER)) == len(layout.having(Role.NAME, Role.PLAYER))
        """Each player has a winner's column of their own, which may say yes or no."""

    def _cells(self, lines: Sequence[Line], role: Role) -> Iterator[tuple[Line, int]]:
        for line in lines:
            yield from ((line, column) for column in line.cells if self.layout.roles[column] is role)

    def seats(self, lines: Sequence[Line]) -> list[_Seat]:
        if self.layout.rows not in (Rows.ROUNDS, Rows.TOTALS):
            return [seat for line in lines for seat in self._seats_in(line).values()]
        seats: dict[object, tuple[int, _Seat]] = {}
        for line in lines:
            for slot, seat in self._seats_in(line).items():
                key = name_key(seat.name) if self.names else slot
                if key in seats and self.layout.rows is Rows.ROUNDS:
                    before = seats[key][1].total
                    seat.total = None if before is None or seat.total is None else before + seat.total
                seats[key] = slot, seat
        return [seat for _, seat in sorted(seats.values(), key=lambda each: each[0])]

    def _seats_in(self, line: Line) -> dict[int, _Seat]:
        slots: defaultdict[int, dict[Role, int]] = defaultdict(dict)
        for column, cell in line.cells.items():
            role = self.layout.roles[column]
            if role is Role.WINNER or not values.absent(cell):
                slots[self.slots[column]][role] = column
        return {slot: seat for slot in sorted(slots) if (seat := self._seat(line, slot, slots[slot]))}

    def _seat(self, line: Line, slot: int, columns: dict[Role, int]) -> _Seat | None:
        column = columns.get(Role.PLAYER, columns.get(Role.SCORE))
        total = None if column is None else _total(line, column)
        won = values.whole(line.at(columns.get(Role.PLACE))) == 1
        won |= self.has_marks and values.says_yes(line.at(columns.get(Role.WINNER)))
        by_place = self.layout.rows is Rows.PLACES
        if Role.PLAYER in columns:
            name = _name(self.header if self.header.at(column) else Line(line.number, {}), columns[Role.PLAYER])
            return _Seat(name, None, total == 1) if by_place else _Seat(name, total, won)
        # A formula may give 0 for a seat that nobody took.
        if Role.NAME in columns or total or (total == 0 and len(self.names) == 1):
            return _Seat(_name(line, self.names[slot]), total, won or (by_place and slot == 0))
        return None

    def game(self, entry: Entry, seats: list[_Seat], players: Sequence[str]) -> Found:
        names, totals = [seat.name for seat in seats], [seat.total for seat in seats]
        winners, doubts = {at for at, seat in enumerate(seats) if seat.won}, []
        for line, column in self._cells(entry.lines, Role.WINNER):
            cell = line.at(column)
            is_mark = values.absent(cell) or (self.has_marks and values.is_yes_or_no(cell))
            if named := _named_in(cell, names) or (None if is_mark else self._shortened(cell, names)):
                winners |= named
            elif not is_mark:
                doubts = [self._unknown_winner(line, column, totals)]
        record = self._with_notes(entry, result(players, totals, sorted(winners), entry.day, ""))
        marked = bool(winners)
        doubts += [*checks.of_size(totals), *checks.of_any_result(record, marked), *checks.of_winners(record)]
        return Found(record, [row_place(entry.lines[0])], doubts, marked, [line.number for line in entry.lines])

    def _shortened(self, cell: str, names: Sequence[str]) -> set[int]:
        """Return the one seat whose name begins with the cell, as with an initial, or none."""
        start = name_key(cell).rstrip(".")
        seats = {seat for seat, name in enumerate(names) if name_key(name).startswith(start)}
        return seats if len(seats) == 1 and start not in self.headings else set()

    def _unknown_winner(self, line: Line, column: int, totals: Sequence[int | None]) -> Doubt:
        """Return a doubt about a winner's name that is no player's. Refuse it unless exactly one total reached 1000."""
        value, reached = quoted(line.at(column)), sum((total or 0) >= checks.TARGET for total in totals)
        if None in totals or reached != 1 or name_key(line.at(column)) in self.headings:
            raise Refusal("The winner, %(value)s, is not in this game.", value=value).within(cell_place(line, column))
        return Doubt(Text("The winner, %(value)s, is not in this game. The highest total wins.", value=value))

    def _with_notes(self, entry: Entry, record: Record) -> Record:
        """Join the game's notes. If they are too long for one, the first may be its title, as in our own workbook."""
        written = (line.at(column) for line, column in self._cells(entry.lines, Role.NOTE))
        notes = list(dict.fromkeys(note for note in written if not values.absent(note)))
        if len("\n".join(notes)) > MAX_GAME_NOTE:
            record = replace(record, title=clean_text(notes.pop(0), MAX_TITLE if notes else MAX_GAME_NOTE))
        return replace(record, note=clean_note("\n".join(notes))) if notes else record


def _named_in(cell: str, names: Sequence[str]) -> set[int]:
    """Return the seats that a winner's cell names, or none if it holds anything else."""
    text, keys = name_key(cell), list(map(name_key, names))
    if text in keys:
        return {keys.index(text)}
    name = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    found = re.fullmatch(f"({name})" + f"(?:{_BETWEEN_NAMES}({name}))?" * 3, text)
    return {keys.index(each) for each in found.groups() if each} if found else set()


def _name(line: Line, column: int) -> str:
    name = " ".join(line.at(column).split())
    try:
        for each in partners_in(name) or [name]:  # Two names together may be longer than one may.
            clean_name(each)
        return name
    except Refusal as refusal:
        raise refusal.within(cell_place(line, column)) from None


def _total(line: Line, column: int) -> int | None:
    cell, total = line.at(column), values.whole(line.at(column))
    try:
        if total is None and cell != "?":
            raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(cell))
        check_total(total)
    except Refusal as refusal:
        raise refusal.within(cell_place(line, column)) from None
    return total
