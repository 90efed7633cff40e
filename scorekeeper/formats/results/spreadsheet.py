"""Reads a file's sheets: finds their tables, has each one's reading chosen, and gathers the games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.gamefile import MOST_GAMES
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text, quoted

from ..cells import headings, values
from ..cells.worksheets import TOO_MANY_CELLS, SheetPlace, Worksheet, column_place
from ..reading import Answers, Findings, Question
from . import across_tables, columns, our_workbook, table_games, tables
from .across_tables import TableRead
from .answers import Said, column_field, field_name
from .choice import Chooser
from .columns import Column
from .layout import ABSENT, SKIP, WRITTEN, Layout, Role, Rows
from .player_columns import IS_IT_A_PLAYER, NO_PLAYER
from .readings import Reading
from .tables import Table

OUR_ROUNDS = N_("This is the export of rounds, which cannot be imported. Export a game file, and choose that.")
HIDDEN = N_("It is hidden. To import it, show it in the workbook first.")
AS_ASKED = N_("You chose to leave it out.")
MOST_TABLES, MOST_SETS = 2000, 200
MOST_TRIED = 60_000
"""Lines that the trials of a file's readings may read in all."""


@dataclass
class SetRead:
    """Tables with the same headings, which share their roles and what a row is."""

    tables: list[TableRead]
    found: Findings
    """The columns that are left out, and the questions about the whole set."""
    settable: bool = True
    """Whether the reader can change the layout. A sheet that is not read, or an export of rounds, has none."""


def read(sheets: Sequence[Worksheet], found: Findings) -> list[SetRead]:
    """Put the sheets' games into `found`, and return how each table was read."""
    in_order = _tables(sheets, found.answers)
    groups, ours = tables.alike(in_order), any(our_workbook.layout_of(table.header) for table in in_order)
    if len(in_order) > MOST_TABLES or len(groups) > MOST_SETS:
        raise Refusal(
            "A file may hold %(most)s tables, of %(kinds)s kinds. Split it.", most=MOST_TABLES, kinds=MOST_SETS
        )
    sets = [_unread(alike, ours, found.answers) or _read_set(alike, found.answers, len(groups)) for alike in groups]
    reads = {each.table: each for alike in sets for each in alike.tables}
    across_tables.check([reads[table] for table in in_order], found)
    places = {table: [table.sheet.place] if sheets[1:] else [] for table in in_order}
    for alike in (alike for alike in sets if any(not each.left_out for each in alike.tables)):
        first = alike.tables[0].table
        shared = any(each.table.sheet is not first.sheet for each in alike.tables)
        several = Text("sheet %(name)s and those like it", name=quoted(first.sheet.name))
        found.take(alike.found, [several] if shared else places[first])
    for table in in_order:
        if reason := reads[table].left_out:
            corner = [] if table.is_first else [SheetPlace(table.header, min(table.header.cells, default=None))]
            found.skipped.append(reason.cause.at(*places[table], *corner))
        else:
            found.take(reads[table].found, places[table])
    return sets


def _tables(sheets: Sequence[Worksheet], answers: Answers) -> list[Table]:
    """Return the tables of all sheets. A heading row given for one sheet also applies to sheets with equal headings."""
    some = {str(at): sheet for at, sheet in enumerate(sheets, 1) if sheet.lines or sheet.hidden or sheet.too_large}
    guessed = {key: tables.of_sheet(sheet, int(key)) for key, sheet in some.items()}
    for alike in tables.alike([each[0] for each in guessed.values()]):
        if (row := Said(answers, alike).heading_row) is not None:
            guessed |= {table.key: tables.of_sheet(table.sheet, int(table.key), row) for table in alike}
    return [table for each in guessed.values() for table in each]


def _unread(alike: list[Table], beside_our_results: bool, answers: Answers) -> SetRead | None:
    sheet, hints = alike[0].sheet, map(headings.hint_of, alike[0].header.cells.values())
    is_our_rounds = headings.Hint.CHANGE in hints or (sheet.too_large and beside_our_results)
    message = OUR_ROUNDS if is_our_rounds else HIDDEN if sheet.hidden else TOO_MANY_CELLS if sheet.too_large else None
    if message is None:
        return None
    reads = [TableRead(table, Layout({}), Findings(answers), Refusal(message, most=MOST_GAMES)) for table in alike]
    return SetRead(reads, Findings(answers), settable=False)


def _read_set(alike: list[Table], answers: Answers, sets: int) -> SetRead:
    first, said, shared = alike[0], Said(answers, alike), Findings(answers)
    every = columns.of_lines(first.header, [line for table in alike for line in table.lines])
    if ours := our_workbook.layout_of(first.header):
        roles = {each.index: said.role(each.index) or ours.role(each.index) for each in every}
        reading = Reading(roles, said.rows or Rows.GAMES)
    else:
        reading = Chooser(alike, every, shared, MOST_TRIED // sets).choose("rows" if sets == 1 else f"{first.key}.rows")
    layout = Layout(reading.roles, reading.rows, date_order=said.date_order, ours=bool(ours))
    left_out = [each for each in every if layout.role(each.index) is Role.LEFT_OUT and each.filled and not ours]
    for column in (c for c in left_out if reading.doubts.get(c.index) == IS_IT_A_PLAYER and not said.role(c.index)):
        text = Text(IS_IT_A_PLAYER, heading=quoted(column.heading))
        choices = {Role.PLAYER.value: Text("Yes"), Role.LEFT_OUT.value: Text("No, leave it out")}
        question = Question(field_name(first, column_field(column.index)), text, choices)
        shared.ask(question.within(column_place(column.index)), Role.LEFT_OUT)
    shared.skipped += [_why_left_out(each, reading, said).within(column_place(each.index)) for each in left_out]
    players = [each for each in every if layout.role(each.index) is Role.PLAYER]
    layout = _with_absences(layout, players, said, first, shared)
    return SetRead([_read_table(table, layout, answers) for table in alike], shared)


def _why_left_out(column: Column, reading: Reading, said: Said) -> Refusal:
    if said.role(column.index) or not column.heading:
        return Refusal(AS_ASKED) if said.role(column.index) else Refusal("It has no heading.")
    usual = NO_PLAYER if column.holds_numbers else N_("%(heading)s holds no totals.")
    message = reading.doubts.get(column.index, usual)
    return Refusal(NO_PLAYER if message == IS_IT_A_PLAYER else message, heading=quoted(column.heading))


def _with_absences(layout: Layout, players: list[Column], said: Said, table: Table, found: Findings) -> Layout:
    """Settle whether a word, or a 0, in a player's column means that they did not play."""
    games: dict[int, list[int]] = {}
    for row, total in (each for column in players for each in column.numbers.items()):
        games.setdefault(row, []).append(total)
    choices = {ABSENT: Text("Yes"), WRITTEN: Text("No")}
    cells = (cell for each in players for row, cell in each.filled.items() if row in games and row not in each.numbers)
    # A script that leaves out bad rows has said what to do with the words.
    if not said.words and "bad-rows" not in found.answers and (word := next(filter(values.is_word, cells), None)):
        message = N_("Does a word in place of a total, such as %(value)s, mean that the player did not play?")
        found.ask(Question(field_name(table, "words"), Text(message, value=quoted(word)), choices), WRITTEN)
    # A total of exactly 0 is far more common than play makes it, or makes a table too large.
    with_zeros = [each for each in games.values() if 0 in each and 2 <= len(each) - each.count(0) <= 4]
    crowded = len(games) > 1 and any(len(each) > 4 for each in with_zeros)
    if not said.zeros and layout.rows is Rows.GAMES and (crowded or 2 * len(with_zeros) > max(len(games), 4)):
        text = Text("Does 0 mean that the player did not play?")
        found.ask(Question(field_name(table, "zeros"), text, choices), WRITTEN)
    return replace(layout, words=said.words or WRITTEN, zeros=said.zeros or WRITTEN)


def _read_table(table: Table, layout: Layout, answers: Answers) -> TableRead:
    said, found = Said(answers, [table]), Findings(answers)
    layout = replace(layout, year=said.year)
    if layout.fault:
        return TableRead(table, layout, found, Refusal(layout.fault))
    above = (line for line in table.above if len(line.cells) > 1)
    found.skipped += [Refusal("It is above the headings.").within(SheetPlace(line)) for line in above]
    found.take(table_games.read(table, layout, answers), [])
    return TableRead(table, layout, found, Refusal(AS_ASKED) if said.sheet == SKIP else None)
