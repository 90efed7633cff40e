"""Reads a file's sheets: guesses each table's layout, lays the reader's answers over it, and gathers the games."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from ..scoring import Refusal
from ..scoring.refusal import N_, Text, quoted
from . import checks, dates, guess, headings, results, tables
from .answers import Said, column_field, field_name
from .layout import READ, ROWS_LABELS, SHEET_LABELS, SKIP, Layout, Role, Rows
from .reading import NO_TOTALS, Answers, Findings, Question
from .sheets import Sheet, column_place, row_place
from .tables import Table

OUR_ROUNDS = N_("This is the export of rounds, which cannot be imported. Export a game file, and choose that.")
HIDDEN = N_("It is hidden. To import it, show it in the workbook first.")
_AS_ASKED = N_("You chose to leave it out.")


@dataclass
class TableRead:
    table: Table
    layout: Layout
    found: Findings
    left_out: Refusal | None = None
    """Why none of it is imported."""


@dataclass
class SetRead:
    """Tables with the same headings, which share their roles and what a row is."""

    tables: list[TableRead]
    found: Findings
    """The columns that are left out, and the questions about the whole set."""
    settable: bool = True
    """Another layout could give other games."""
    reasons: dict[int, Text] = field(default_factory=dict)
    """Why each left-out column is."""


def read(sheets: Sequence[Sheet], found: Findings) -> list[SetRead]:
    """Put the sheets' games into `found`, and return how each table was read."""
    in_order = _tables(sheets, found.answers)
    sets = [_read_set(alike, found.answers) for alike in tables.alike(in_order)]
    reads = {each.table: each for alike in sets for each in alike.tables}
    _leave_out_summaries(sets, found.answers)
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


def _places(table: Table, sheets: Sequence[Sheet]) -> list[Text]:
    return [Text("sheet %(name)s", name=quoted(table.sheet.name))] if len(sheets) > 1 else []


def _tables(sheets: Sequence[Sheet], answers: Answers) -> list[Table]:
    """Return every table. A heading row that is given for one sheet holds for those that were guessed to be like it."""
    guessed = {str(at): tables.of_sheet(sheet, at) for at, sheet in enumerate(sheets, 1) if sheet.lines or sheet.hidden}
    for alike in tables.alike([each[0] for each in guessed.values()]):
        if (row := Said(answers, alike).heading_row) is not None:
            guessed |= {table.key: tables.of_sheet(table.sheet, int(table.key), row) for table in alike}
    return [table for each in guessed.values() for table in each]


def _read_set(alike: list[Table], answers: Answers) -> SetRead:
    first, said, shared = alike[0], Said(answers, alike), Findings(answers)
    if first.sheet.hidden or headings.Hint.CHANGE in map(headings.hint_of, first.header.cells.values()):
        reason = Refusal(HIDDEN if first.sheet.hidden else OUR_ROUNDS)
        return SetRead([TableRead(table, Layout({}), Findings(answers), reason) for table in alike], shared, False)
    roles, reasons = _roles(alike, said, shared)
    layout = Layout(roles, date_order=said.date_order)
    layout = replace(layout, rows=said.rows or _rows(alike, layout, shared))
    if layout.rows in (Rows.ROUNDS, Rows.TOTALS):  # There a bare "No." counts the rounds.
        counters = (each for each in layout.having(Role.GAME) if not headings.names_games(first.header.at(each)))
        roles |= {column: Role.LEFT_OUT for column in counters if not said.role(column)}
    return SetRead([_read_table(table, layout, answers) for table in alike], shared, reasons=reasons)


def _roles(alike: list[Table], said: Said, found: Findings) -> tuple[dict[int, Role], dict[int, Text]]:
    """Return each column's role, and why some are left out. Those go into `found` too, as do the questions."""
    guessed = guess.roles(alike)
    roles = {column: said.role(column) or role for column, role in guessed.roles.items()}
    reasons = {column: reason for column, reason in guessed.reasons.items() if roles[column] is Role.LEFT_OUT}
    reasons |= {each: Text(_AS_ASKED) for each in roles if said.role(each) is Role.LEFT_OUT and each not in reasons}
    for column, (text, role) in guessed.unsure.items():
        if not said.role(column):
            choices = {role.value: Text("Yes"), Role.LEFT_OUT.value: Text("No, leave it out")}
            question = Question(field_name(alike[0], column_field(column)), text, choices)
            question.within(column_place(column))
            found.ask(question, Role.LEFT_OUT)
    reasons = dict(sorted(reasons.items()))
    found.skipped += [Refusal(why.message, **why.values).within(column_place(each)) for each, why in reasons.items()]
    return roles, reasons


def _rows(alike: list[Table], layout: Layout, found: Findings) -> Rows:
    lines = [line for table in alike for line in table.lines]
    possible = guess.rows(lines, alike[0].header, layout)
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


def _read_table(table: Table, layout: Layout, answers: Answers) -> TableRead:
    said = Said(answers, [table])
    layout = replace(layout, year=said.year or table.year)
    try:
        layout.check()
    except Refusal as refusal:
        return TableRead(table, layout, Findings(answers), refusal)
    this_year = datetime.now(UTC).year
    yearless = None if layout.year else _date_without_a_year(table, layout)
    found = results.read(table, replace(layout, year=this_year - 1) if yearless else layout, answers)
    if yearless:
        years = {str(year): Text("%(year)s", year=year) for year in range(this_year, this_year - 3, -1)}
        found.ask(
            Question(field_name(table, "year"), Text("In which year was %(value)s?", value=quoted(yearless)), years), ""
        )
    found.skipped[:0] = [
        Refusal("It is above the headings.").within(row_place(line)) for line in table.above if len(line.cells) > 1
    ]
    return TableRead(table, layout, found, Refusal(_AS_ASKED) if said.sheet == SKIP else None)


def _date_without_a_year(table: Table, layout: Layout) -> str | None:
    """Return the first date, if most have no year and no line above them gives one."""
    columns = layout.having(Role.DATE)
    if len(columns) != 1 or any(
        len(line.cells) == 1 and dates.year_in(*line.cells.values()) for line in table.lines[:1]
    ):
        return None
    written = [cell for line in table.lines[:50] if (cell := line.at(columns[0]))]
    bare = [cell for cell in written if dates.with_year(cell, dates.LEAP_YEAR) != cell]
    return bare[0] if 2 * len(bare) > len(written) else None


def _leave_out_summaries(sets: Sequence[SetRead], answers: Answers) -> None:
    """Beside tables of games, leave out one whose totals are not a game's, and ask about one that has no dates."""
    reads = [each for alike in sets for each in alike.tables if not each.left_out]
    faults = {each.table: _why_no_games(each) for each in reads}
    good = [each for each in reads if each.found.games and not faults[each.table]]
    any_dated = any(map(_is_dated, good))
    for alike in sets if good else ():
        rows_given = Said(answers, [each.table for each in alike.tables]).rows or "rows" in answers
        for each in alike.tables:
            if each.left_out or Said(answers, [each.table]).sheet == READ:
                continue
            each.left_out = faults[each.table]
            if any_dated and each.found.games and not (each.left_out or _is_dated(each) or rows_given):
                choices = {value: Text(label) for value, label in SHEET_LABELS.items()}
                text = Text("It has no dates, unlike the others. Are its rows games?")
                each.found.ask(Question(field_name(each.table, "sheet"), text, choices), READ)


def _is_dated(read: TableRead) -> bool:
    return any(game.record.started_at for game in read.found.games)


def _why_no_games(read: TableRead) -> Refusal | None:
    games = read.found.games
    if not games and not (read.layout.having(Role.DATE) and read.found.faults):
        return next(iter(read.found.faults + read.found.skipped), Refusal(NO_TOTALS))
    sizes = [
        each.text for game in games for each in game.doubts if each.text.message in (checks.TOO_LARGE, checks.TOO_SMALL)
    ]
    return Refusal(sizes[0].message, **sizes[0].values) if 2 * len(sizes) > len(games) else None
