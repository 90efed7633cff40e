"""Turns a table and its layout into games. Nothing here guesses what a column is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.game import check_total
from scorekeeper.scoring.refusal import N_, Text, quoted
from scorekeeper.scoring.seating import partners_in, seated_in_pairs
from scorekeeper.scoring.text import MAX_TITLE, clean_name, name_key

from .. import checks
from ..cells import headings, values
from ..cells.worksheets import Line, SheetPlace, column_place
from ..reading import KEEP, NOT_A_GAME, SPLIT, Answers, Doubt, Findings, Found, Side, result
from . import days, entries, our_workbook
from .entries import Entry
from .layout import ABSENT, ROUND_BY_ROUND, Layout, Role, Rows
from .tables import Table

_BETWEEN_NAMES = r"(?: *[,;&/+] *| (?:and|i|и|і|та) )"
_IN_FEW_ROUNDS = N_("%(name)s is in few of the rounds. The name may be mistyped.")
_FROM_THE_OTHER_SIDE = Text("It is an earlier row's game, from the other side.")
Seat = tuple[str, Side]


def read(table: Table, layout: Layout, answers: Answers) -> Findings:
    """Return the table's games, what is left out of it, and what must be asked."""
    if layout.rows is Rows.COLUMNS:
        return _read_columns(table, layout, answers)
    found = Findings(answers)
    reader = _Reader(table.header, layout, found)
    for entry in entries.of_table(replace(table, lines=_without_absences(table.lines, layout)), layout, found):
        reader.add(entry, SheetPlace(entry.lines[0]))
    if len(layout.having(Role.NAME)) > 1 and not layout.ours:
        _count_mirrored_once(found)
    return found


def _count_mirrored_once(found: Findings) -> None:
    """A list of opponents has each game from each player's side. If many games are there so, keep the first side's."""
    known = {each: each.day_and_totals for each in found.games if None not in (each.record.game.totals or ())}
    firsts = {key: each for each, key in reversed(known.items())}
    again = {each for each, key in known.items() if each.record.game.players != firsts[key].record.game.players}
    mirrored = {known[each] for each in again}
    if 3 * len(mirrored) >= len(firsts):
        found.skipped += [each.remark(_FROM_THE_OTHER_SIDE) for each in known if each in again]
        found.games = [each for each in found.games if each not in again]
        for alone in firsts.keys() - mirrored:
            firsts[alone].doubts.append(Doubt(Text("No row has this result from the other side."), odd=True))


def _without_absences(lines: list[Line], layout: Layout) -> list[Line]:
    """Empty the cells that say, in this table's own way, that a player did not play."""
    if ABSENT not in (layout.words, layout.zeros):
        return lines

    def is_absence(column: int, cell: str) -> bool:
        meaning = layout.zeros if values.number(cell) == 0 else layout.words if values.is_word(cell) else None
        return meaning == ABSENT and layout.role(column) is Role.PLAYER

    kept = (line._replace(cells={at: c for at, c in line.cells.items() if not is_absence(at, c)}) for line in lines)
    return [line for line in kept if line.cells]


def _read_columns(table: Table, layout: Layout, answers: Answers) -> Findings:
    """Read each column of totals as a table of its own, with a row for each player, and its heading for a date."""
    (name,), found = layout.having(Role.NAME), Findings(answers)
    lines = [line for line in _without_absences(table.lines, layout) if not headings.is_summary(line.at(name))]
    titles = [Line(at, {0: table.header.at(at)}) for at in layout.having(Role.PLAYER)]
    dated = days.of_lines(replace(table, lines=titles), replace(layout, roles={0: Role.DATE}), found)
    for (column, *_), heading, day in dated:
        own = [line._replace(cells={name: line.at(name), column: line.at(column)}) for line in lines if line.at(column)]
        own = [line for line in own if not values.absent(line.at(column))]
        reader = _Reader(table.header, Layout({name: Role.NAME, column: Role.SCORE}, Rows.PLAYERS), found)
        note = "" if day else " ".join(filter(str.isprintable, heading[:MAX_TITLE].split()))
        for entry in [Entry(day, lines=own)] if own else []:
            reader.add(entry, column_place(column), note)
    return found


class _Reader:
    def __init__(self, header: Line, layout: Layout, found: Findings) -> None:
        self.header, self.layout, self.found = header, layout, found
        self.slots = {column: slot for role in Role for slot, column in enumerate(layout.having(role))}
        """Each column's position among those with its role. Columns in one slot are about one player."""
        self.player_in = cache(partial(_name, header))
        self.headings = set(map(name_key, header.cells.values()))
        self.names, self.notes, self.winners = (layout.having(role) for role in (Role.NAME, Role.NOTE, Role.WINNER))
        self.has_marks = len(self.winners) == len(layout.having(Role.NAME, Role.PLAYER))
        """Each player has a winner's column of their own, which may say yes or no."""

    def add(self, entry: Entry, place: Text, note: str = "") -> None:
        try:
            if entry.fault:
                raise entry.fault
            seats = [seat for line in entry.lines for seat in self._seats_in(line)]
            rounds = _by_player(seats) if self.layout.rows in ROUND_BY_ROUND else []
            seats = self._at_the_end(rounds) if rounds else seats
            if 2 <= len(seats) <= 4:
                self.found.games.append(self._game(entry, seats, rounds, place, note))
            else:
                self.found.skipped.append(Refusal(NOT_A_GAME, count=len(seats)).within(place))
        except Refusal as refusal:
            self.found.faults.append((refusal if refusal.places else refusal.within(place)).with_traceback(None))

    def _at_the_end(self, rounds: list[list[Seat]]) -> list[Seat]:
        """Return each player's seat after all their rounds."""
        ends = []
        for own in rounds:
            totals = [side.total for _, side in (own if self.layout.rows is Rows.ROUNDS else own[-1:])]
            ends.append((own[-1][0], own[-1][1]._replace(total=None if None in totals else sum(filter(None, totals)))))
        order = {name_key(self.header.at(column)): column for column in self.layout.having(Role.PLAYER)}
        return sorted(ends, key=lambda seat: order.get(name_key(seat[0]), 0))

    def _seats_in(self, line: Line) -> Iterator[Seat]:
        slots: defaultdict[int, dict[Role, int]] = defaultdict(dict)
        for column, cell in line.cells.items():
            role = self.layout.role(column)
            if role is not Role.LEFT_OUT and (role is Role.WINNER or self.layout.ours or not values.absent(cell)):
                slots[self.slots[column]][role] = column
        for slot, columns in sorted(slots.items()):
            figure = columns.get(Role.PLAYER, columns.get(Role.SCORE))
            total = None if figure is None else _total(line, figure)
            place = values.number(line.at(columns.get(Role.PLACE)))
            won = self.has_marks and values.says_yes(line.at(columns.get(Role.WINNER)))
            by_place = self.layout.rows is Rows.PLACES
            if Role.PLAYER in columns:
                name = self.player_in(columns[Role.PLAYER])
                yield name, Side(None, won, total) if by_place else Side(total, won, place)
            # A formula may give 0 for a seat that nobody took.
            elif Role.NAME in columns or total or (total == 0 and len(self.names) == 1):
                column = self.names[min(slot, len(self.names) - 1)]
                place = headings.place_in(self.header.at(column)) or slot + 1 if by_place else place
                yield _name(line, column), Side(total, won, place)

    def _game(self, entry: Entry, seats: list[Seat], rounds: list[list[Seat]], place: Text, note: str) -> Found:
        names, sides, doubts = [name for name, _ in seats], [side for _, side in seats], []
        last = entry.lines[-1:] if self.layout.rows in ROUND_BY_ROUND else entry.lines
        for line, column in ((line, column) for line in last for column in self.winners):
            cell = line.at(column)
            is_mark = values.absent(cell) or (self.has_marks and values.is_yes_or_no(cell))
            if named := _named_in(cell, names) or (None if is_mark else self._shortened(cell, names)):
                sides = [side._replace(won=side.won or at in named) for at, side in enumerate(sides)]
            elif not is_mark:
                doubts = [self._unknown_winner(line, column, [side.total for side in sides])]
        notes = [line.at(column) for line in entry.lines for column in self.notes]
        title = notes.pop(0) if self.layout.ours and notes else ""
        note += "\n".join(dict.fromkeys(each for each in notes if self.layout.ours or not values.absent(each)))
        record = result(self._players(names, entry.lines[0]), sides, entry.day, title, note)
        game = checks.checked(record, sides, place)
        game.rounds = max(map(len, rounds), default=0)
        rare = [own[0][0] for own in rounds if self.names and 3 * len(own) <= game.rounds]
        mistyped = [Doubt(Text(_IN_FEW_ROUNDS, name=name), odd=True) for name in rare]
        game.doubts = [*entry.doubts, *mistyped, *doubts, *game.doubts]
        return game

    def _players(self, names: list[str], line: Line) -> Sequence[str]:
        """Return the players by seat. Two names such as "Ola + Piet" are four, if the reader or our file says so."""
        usual = SPLIT if self.layout.ours and our_workbook.is_in_pairs(self.header, line) else KEEP
        return (self.found.answers.get("pairs", usual) == SPLIT and seated_in_pairs(names)) or names

    def _shortened(self, cell: str, names: Sequence[str]) -> set[int]:
        """Return the one seat whose name begins with the cell, as with an initial, or none."""
        start = name_key(cell).rstrip(".")
        seats = {seat for seat, name in enumerate(names) if name_key(name).startswith(start)}
        return seats if len(seats) == 1 and start not in self.headings else set()

    def _unknown_winner(self, line: Line, column: int, totals: Sequence[int | None]) -> Doubt:
        """Return a doubt about a winner's name that is no player's. Refuse it unless exactly one total reached 1000."""
        value, reached = quoted(line.at(column)), sum((total or 0) >= checks.TARGET for total in totals)
        if None in totals or reached != 1 or name_key(line.at(column)) in self.headings:
            raise Refusal("The winner, %(value)s, is not in this game.", value=value).within(SheetPlace(line, column))
        return Doubt(Text("The winner, %(value)s, is not in this game. The highest total wins.", value=value))


def _by_player(seats: list[Seat]) -> list[list[Seat]]:
    """Return each player's seats, which are one for each of their rounds."""
    rounds: dict[str, list[Seat]] = defaultdict(list)
    for seat in seats:
        rounds[name_key(seat[0])].append(seat)
    return list(rounds.values())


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
        raise refusal.within(SheetPlace(line, column)) from None


def _total(line: Line, column: int) -> int | None:
    cell, total = line.at(column), values.number(line.at(column))
    try:
        if total is None and cell != "?":
            raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(cell))
        check_total(total)
    except Refusal as refusal:
        raise refusal.within(SheetPlace(line, column)) from None
    return total
