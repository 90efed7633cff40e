"""Reads a file's sheets: guesses each table's layout, lays the reader's answers over it, and gathers the games."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_, Text, quoted

from ..cells import headings
from ..cells.worksheets import Worksheet, column_place, row_place
from ..reading import Answers, Findings, Question
from . import across_tables, guess, guess_rows, table_games, tables, years
from .across_tables import TableRead
from .answers import Said, column_field, field_name
from .layout import ABSENT, ROWS_LABELS, SKIP, WRITTEN, Layout, Role, Rows
from .tables import Table

OUR_ROUNDS = N_("This is the export of rounds, which cannot be imported. Export a game file, and choose that.")
HIDDEN = N_("It is hidden. To import it, show it in the workbook first.")
AS_ASKED = N_("You chose to leave it out.")


@dataclass
class SetRead:
    """Tables with the same headings, which share their roles and what a row is."""

    tables: list[TableRead]
    found: Findings
    """The columns that are left out, and the questions about the whole set."""
    settable: bool = True
    """Whether the reader can change the layout. A hidden sheet or an export of rounds has none."""
    reasons: dict[int, Text] = field(default_factory=dict)
    """The reason for each column that is left out."""


def read(sheets: Sequence[Worksheet], found: Findings) -> list[SetRead]:
    """Put the sheets' games into `found`, and return how each table was read."""
    in_order = _tables(sheets, found.answers)
    sets = [_read_set(alike, found.answers) for alike in tables.alike(in_order)]
    reads = {each.table: each for alike in sets for each in alike.tables}
    across_tables.check([reads[table] for table in in_order], found.answers)
    for alike in sets:
        if any(not each.left_out for each in alike.tables):
            first = alike.tables[0].table
            shared = any(each.table.sheet is not first.sheet for each in alike.tables)
            several = Text("sheet %(name)s and those like it", name=quoted(first.sheet.name))
            found.take(alike.found, [several] if shared else _places(first, sheets))
    for table in in_order:
        if reason := reads[table].left_out:
            whole = Refusal(reason.cause.message, **reason.cause.values)
            whole.places = [*_places(table, sheets), *([] if table.is_first else [row_place(table.header)])]
            found.skipped.append(whole)
        else:
            found.take(reads[table].found, _places(table, sheets))
    return sets


def _places(table: Table, sheets: Sequence[Worksheet]) -> list[Text]:
    return [Text("sheet %(name)s", name=quoted(table.sheet.name))] if len(sheets) > 1 else []


def _tables(sheets: Sequence[Worksheet], answers: Answers) -> list[Table]:
    """Return the tables of all sheets. A heading row given for one sheet also applies to sheets with equal headings."""
    guessed = {str(at): tables.of_sheet(sheet, at) for at, sheet in enumerate(sheets, 1) if sheet.lines or sheet.hidden}
    for alike in tables.alike([each[0] for each in guessed.values()]):
        if (row := Said(answers, alike).heading_row) is not None:
            guessed |= {table.key: tables.of_sheet(table.sheet, int(table.key), row) for table in alike}
    return [table for each in guessed.values() for table in each]


def _read_set(alike: list[Table], answers: Answers) -> SetRead:
    first, said, shared = alike[0], Said(answers, alike), Findings(answers)
    if first.sheet.hidden or headings.Hint.CHANGE in map(headings.hint_of, first.header.cells.values()):
        reason = Refusal(HIDDEN if first.sheet.hidden else OUR_ROUNDS)
        return SetRead(
            [TableRead(table, Layout({}), Findings(answers), left_out=reason) for table in alike], shared, False
        )
    roles, reasons = _roles(alike, said, shared)
    layout = Layout(roles, date_order=said.date_order)
    layout = replace(layout, rows=said.rows or _rows(alike, layout, shared))
    if layout.rows in (Rows.ROUNDS, Rows.TOTALS):  # There a bare "No." counts the rounds.
        counters = (each for each in layout.having(Role.GAME) if not headings.names_games(first.header.at(each)))
        roles |= {column: Role.LEFT_OUT for column in counters if not said.role(column)}
    if layout.rows is Rows.COLUMNS and not layout.having(Role.NAME):
        label = guess_rows.label_column([line for line in first.lines if len(line.cells) > 1], layout)
        roles |= {} if label is None or said.role(label) else {label: Role.NAME}
    layout, given = _absences(alike, layout, said, shared), bool(said.rows or "rows" in answers)
    reasons = {column: reasons[column] for column in layout.having(Role.LEFT_OUT) if column in reasons}
    shared.skipped += [Refusal(why.message, **why.values).within(column_place(each)) for each, why in reasons.items()]
    return SetRead([_read_table(table, layout, answers, given) for table in alike], shared, reasons=reasons)


def _roles(alike: list[Table], said: Said, found: Findings) -> tuple[dict[int, Role], dict[int, Text]]:
    """Return each column's role, and why some are left out. The questions go into `found`."""
    guessed = guess.roles(alike)
    roles = {column: said.role(column) or role for column, role in guessed.roles.items()}
    reasons = {column: Text(AS_ASKED) for column in roles if said.role(column) is Role.LEFT_OUT} | guessed.reasons
    for column, (text, role) in guessed.unsure.items():
        if not said.role(column):
            choices = {role.value: Text("Yes"), Role.LEFT_OUT.value: Text("No, leave it out")}
            question = Question(field_name(alike[0], column_field(column)), text, choices)
            question.within(column_place(column))
            found.ask(question, Role.LEFT_OUT)
    return roles, reasons


def _rows(alike: list[Table], layout: Layout, found: Findings) -> Rows:
    lines = [line for table in alike for line in table.lines]
    possible = guess_rows.possible(lines, alike[0].header, layout)
    if len(possible) == 1:
        return possible[0]
    if found.answers.get("rows") in possible:
        return Rows(found.answers["rows"])
    shown = {line.number: [line.at(column) for column in layout.having(Role.PLAYER)] for line in lines[:20]}
    line = next((line for line in lines[:20] if any(shown[line.number])), lines[0])
    text = Text("What is a row such as %(value)s?", value=quoted(", ".join(filter(None, shown[line.number]))))
    question = Question("rows", text, {each.value: Text(ROWS_LABELS[each]) for each in possible})
    question.within(row_place(line))
    return Rows(found.ask(question, possible[0]))


def _absences(alike: list[Table], layout: Layout, said: Said, found: Findings) -> Layout:
    """Settle whether a word, or a 0, in a player's column means that they did not play."""
    lines = [line for table in alike for line in table.lines]
    choices = {ABSENT: Text("Yes"), WRITTEN: Text("No")}
    # A script that leaves out bad rows has said what to do with the words.
    if not said.words and "bad-rows" not in found.answers and (word := guess_rows.word_for_a_total(lines, layout)):
        text = Text(
            "Does a word in place of a total, such as %(value)s, mean that the player did not play?", value=quoted(word)
        )
        found.ask(Question(field_name(alike[0], "words"), text, choices), WRITTEN)
    if not said.zeros and guess_rows.zeros_could_be_absences(lines, layout):
        found.ask(
            Question(field_name(alike[0], "zeros"), Text("Does 0 mean that the player did not play?"), choices), WRITTEN
        )
    return replace(layout, words=said.words or WRITTEN, zeros=said.zeros or WRITTEN)


def _read_table(table: Table, layout: Layout, answers: Answers, rows_were_given: bool) -> TableRead:
    said, found = Said(answers, [table]), Findings(answers)
    layout = years.settled(table, layout, said.year, found)
    try:
        layout.check()
    except Refusal as refusal:
        return TableRead(table, layout, found, left_out=refusal)
    above = (line for line in table.above if len(line.cells) > 1)
    found.skipped += [Refusal("It is above the headings.").within(row_place(line)) for line in above]
    found.take(table_games.read(table, layout, answers), [])
    return TableRead(table, layout, found, rows_were_given, Refusal(AS_ASKED) if said.sheet == SKIP else None)
