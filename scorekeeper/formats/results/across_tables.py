"""Compares a file's tables with each other, to find summaries, other games and copies."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.text import name_key

from .. import checks
from ..reading import NO_TOTALS, Answers, Doubt, Findings, Question
from .answers import Said, field_name
from .layout import READ, SHEET_LABELS, Layout, Role
from .tables import Table


@dataclass
class TableRead:
    table: Table
    layout: Layout
    found: Findings
    rows_were_given: bool = False
    """Whether the reader has said what the table's rows are, which shows that the table is wanted."""
    left_out: Refusal | None = None
    """Why the whole table is left out, if it is."""


def check(reads: Sequence[TableRead], answers: Answers) -> None:
    """If some table holds games, leave out each table that holds none, and ask about each that looks different."""
    reasons = {each.table: _why_no_games(each) for each in reads if not each.left_out}
    good = [each for each in reads if each.found.games and not (each.left_out or reasons[each.table])]
    any_dated, any_won = any(map(_is_dated, good)), any(map(_has_a_win, good))
    for each in reads if good else ():
        if each.left_out or Said(answers, [each.table]).sheet == READ:
            continue
        each.left_out = reasons[each.table]
        if each.left_out or each.rows_were_given or not each.found.games:
            continue
        if any_dated and not _is_dated(each):
            _ask(each, Text("It has no dates, unlike the others. Are its rows games?"))
        elif any_won and len(each.found.games) > 1 and not _has_a_win(each):
            _ask(each, Text("Nobody in it reaches 1000, unlike in the others. Are these games of 1000?"))
    _doubt_copies([each for each in reads if not each.left_out])


def _ask(read: TableRead, text: Text) -> None:
    choices = {value: Text(label) for value, label in SHEET_LABELS.items()}
    read.found.ask(Question(field_name(read.table, "sheet"), text, choices), READ)


def _is_dated(read: TableRead) -> bool:
    """Return whether the table's games have dates. Bare years do not count, since a summary has those too."""
    days = [day for game in read.found.games if (day := game.record.started_at)]
    return bool(days and read.layout.year) or any((day.month, day.day) != (1, 1) for day in days)


def _has_a_win(read: TableRead) -> bool:
    totals = (total for game in read.found.games for total in game.record.game.totals or ())
    return any(game.marked for game in read.found.games) or any((total or 0) >= checks.TARGET for total in totals)


def _why_no_games(read: TableRead) -> Refusal | None:
    found = read.found
    if not found.games:
        # Dated rows that cannot be read are faults to ask about, and no reason to pass over the table.
        dated = found.faults and read.layout.having(Role.DATE) and not _only_too_large(found.faults)
        return (
            None
            if dated or found.questions.keys() - {"rows"}
            else next(iter(found.faults + found.skipped), Refusal(NO_TOTALS))
        )
    sizes = (checks.TOO_LARGE, checks.TOO_SMALL)
    odd = [doubt.text for game in found.games for doubt in game.doubts if doubt.text.message in sizes]
    return Refusal(odd[0].message, **odd[0].values) if 2 * len(odd) > len(found.games) else None


def _only_too_large(faults: Sequence[Refusal]) -> bool:
    return all("total" in fault.cause.values for fault in faults)


def _doubt_copies(reads: Sequence[TableRead]) -> None:
    """Mark a game as odd if an earlier sheet has one with its day, players and totals, as a copied tab does."""
    first_in: dict[object, str] = {}
    for each in reads:
        for game in (game for game in each.found.games if game.record.started_at):
            seats = frozenset(
                zip(map(name_key, game.record.game.side_names), game.record.game.totals or (), strict=True)
            )
            sheet = first_in.setdefault((game.record.started_at, seats), each.table.sheet.name)
            if sheet != each.table.sheet.name:
                game.doubts.append(Doubt(Text("Sheet %(name)s has the same game.", name=quoted(sheet)), odd=True))
