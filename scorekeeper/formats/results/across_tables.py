"""Compares a file's tables with each other, to find summaries, other games and copies."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import Text, quoted

from .. import checks
from ..cells.worksheets import SheetPlace
from ..reading import NO_TOTALS, Doubt, Findings, Question
from .answers import Said, field_name
from .layout import READ, SHEET_LABELS, Layout, Role
from .tables import Table


@dataclass
class TableRead:
    table: Table
    layout: Layout
    found: Findings
    left_out: Refusal | None = None
    """Why the whole table is left out, if it is."""

    @property
    def looks(self) -> tuple[bool, bool]:
        """Whether its games look like 1000, and whether they have dates. A summary has bare years too."""
        days = [day for game in self.found.games if (day := game.record.started_at)]
        dated = bool(days and (self.layout.year or self.table.year)) or any((d.month, d.day) != (1, 1) for d in days)
        return checks.likeness(self.found.games) > 0, dated


def check(reads: Sequence[TableRead], found: Findings) -> None:
    """Beside a table of games, leave out each table that holds none, and ask about each that looks less like them."""
    reads = [each for each in reads if not each.left_out]
    best = max((each.looks for each in reads if not _why_no_games(each)), default=None)
    for each in reads if best else ():
        table, said = each.table, Said(found.answers, [each.table])
        each.left_out = None if said.sheet == READ else _why_no_games(each)
        has_rows = said.rows or "rows" in found.answers  # Whoever says what its rows are wants it read.
        if best and each.looks < best and each.found.games and not (each.left_out or said.sheet or has_rows):
            text = Text("It looks unlike the other games in the file. Are its rows games of 1000?")
            choices = {value: Text(label) for value, label in SHEET_LABELS.items()}
            question = Question(field_name(table, "sheet"), text, choices)
            found.ask(question.within(table.sheet.place if table.sheet.name else SheetPlace(table.header)), READ)
    _doubt_copies([each for each in reads if not each.left_out])


def _why_no_games(read: TableRead) -> Refusal | None:
    found = read.found
    if not found.games:  # Dated rows that cannot be read are faults to ask about, unless their totals are too large.
        faults = [each for each in found.faults if "total" not in each.cause.values and read.layout.having(Role.DATE)]
        return None if faults else next(iter(found.faults + found.skipped), Refusal(NO_TOTALS))
    sizes = (checks.TOO_LARGE, checks.TOO_SMALL)
    odd = [doubt.text for game in found.games for doubt in game.doubts if doubt.text.message in sizes]
    return odd[0].at() if 2 * len(odd) > len(found.games) else None


def _doubt_copies(reads: Sequence[TableRead]) -> None:
    """Mark a game as odd if an earlier sheet has one with its day, players and totals, as a copied tab does."""
    first_in: dict[object, str] = {}
    for each in reads if reads[1:] else ():
        for game in (game for game in each.found.games if game.record.started_at):
            sheet = first_in.setdefault(game.day_and_totals, each.table.sheet.name)
            if sheet != each.table.sheet.name:
                game.doubts.append(Doubt(Text("Sheet %(name)s has the same game.", name=quoted(sheet)), odd=True))
