"""An import's preview in words: its counts and dates, and each set of sheets with its first rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

from flask_babel import format_date

from scorekeeper.formats.cells import dates, separated
from scorekeeper.formats.cells.worksheets import Line, letter
from scorekeeper.formats.reading import Found
from scorekeeper.formats.results import layout
from scorekeeper.formats.results.across_tables import TableRead
from scorekeeper.formats.results.answers import column_field, field_name
from scorekeeper.formats.results.layout import READ, SKIP, Role, Rows
from scorekeeper.formats.results.spreadsheet import AS_ASKED, SetRead
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.refusal import N_, Text
from scorekeeper.scoring.seating import partners_in
from scorekeeper.scoring.text import name_key

from ..common.i18n import _, day_text, ngettext, say

ROWS_SHOWN = 3
MOST_COLUMNS = 100
MOST_SHEETS = 100

ORDER_LABELS = {
    dates.DAY_FIRST: N_("Day, month, year"),
    dates.MONTH_FIRST: N_("Month, day, year"),
    dates.YEAR_FIRST: N_("Year, month, day"),
}
CHOICES = {
    "column": layout.ROLE_LABELS,
    "rows": layout.ROWS_LABELS,
    "sheet": layout.SHEET_LABELS,
    "words": layout.WORD_LABELS,
    "zeros": layout.ZERO_LABELS,
    "dates": ORDER_LABELS,
    "charset": separated.CHARSETS,
}


def worded(message: Text | Refusal) -> str:
    """Say a message with its dates in words, so that 3 April cannot be taken for 4 March."""
    cause = message.cause if isinstance(message, Refusal) else message
    values = {key: day_text(value) if isinstance(value, date) else value for key, value in cause.values.items()}
    shown = Refusal(cause.message, **values)
    shown.places = message.places if isinstance(message, Refusal) else []
    return say(shown)


def count_and_dates(games: Sequence[Found], years_suffice: bool = False) -> str:
    count = ngettext("%(num)s game", "%(num)s games", len(games))
    days = [game.record.started_at.date() for game in games if game.record.started_at]
    if not days:
        return count
    first, last = min(days), max(days)
    if years_suffice and first.year != last.year:
        return f"{count}, {first.year}–{last.year}"
    start = format_date(first, "d MMM") if first.year == last.year else day_text(first)
    return f"{count}, {day_text(last)}" if first == last else f"{count}, {start} – {day_text(last)}"


def winners(game: Found) -> tuple[int, ...]:
    return replay_valid(game.record.game).winners


def names(written: Iterable[str], players: Mapping[str, str]) -> str:
    """List a file's names, each with the player whom it stands for, if that is another name."""
    pairs = ((name, players.get(name, name)) for name in written)
    return ", ".join(player if name_key(name) == name_key(player) else f"{name} → {player}" for name, player in pairs)


class PreviewCell(NamedTuple):
    text: str
    won: bool
    year: int | None
    """The year that is added to this cell's date, if it has none."""


class PreviewColumn(NamedTuple):
    field: str
    letter: str
    heading: str
    role: Role
    cells: list[PreviewCell]


class SheetLine(NamedTuple):
    name: str
    short_name: str
    summary: str
    """Its games and their dates, or why it is left out."""
    field: str
    choice: str
    year_field: str
    year: int | None


@dataclass
class SetPreview:
    """A set of sheets with the same headings."""

    read: SetRead
    games: Sequence[Found]
    """All the games that will be imported, from any sheet."""

    def __post_init__(self) -> None:
        self.first = next((each for each in self.read.tables if not each.left_out), self.read.tables[0])
        self.key, self.left_out = self.read.tables[0].table.key, self.first.left_out is not None
        self.more_columns = max(0, len(self.first.layout.roles) - MOST_COLUMNS)
        self.more_sheets = max(0, len(self.read.tables) - MOST_SHEETS)

    def field(self, name: str) -> str:
        return field_name(self.read.tables[0].table, name)

    @property
    def title(self) -> str:
        name, others = _name(self.read.tables[0]), len(self.read.tables) - 1
        return _("%(name)s, and others like it: %(count)s", name=name, count=others) if others else name

    @property
    def sheets(self) -> list[SheetLine]:
        imported = set(map(id, self.games))
        return [
            SheetLine(
                _name(each),
                (each.table.is_first and each.table.sheet.name) or _name(each),
                worded(each.left_out)
                if each.left_out
                else count_and_dates([game for game in each.found.games if id(game) in imported]),
                field_name(each.table, "sheet"),
                SKIP if each.left_out else READ,
                field_name(each.table, "year"),
                each.layout.year,
            )
            for each in self.read.tables[:MOST_SHEETS]
        ]

    @property
    def columns(self) -> list[PreviewColumn]:
        table, roles = self.first.table, self.first.layout.roles
        lines = table.lines[:ROWS_SHOWN]
        won = {
            row: {name_key(game.record.game.players[seat]) for seat in winners(game)}
            for game in self.first.found.games[:ROWS_SHOWN]
            for row in (game.rows if self.first.layout.rows is Rows.PLAYERS else game.rows[-1:])
        }
        return [
            PreviewColumn(
                self.field(column_field(column)),
                letter(column),
                table.header.at(column),
                role,
                [self._cell(line, column, won.get(line.number, set())) for line in lines],
            )
            for column, role in islice(roles.items(), MOST_COLUMNS)
        ]

    def _cell(self, line: Line, column: int, winning: set[str]) -> PreviewCell:
        cell, role, year = line.at(column), self.first.layout.roles[column], self.first.layout.year
        name = {Role.PLAYER: self.first.table.header.at(column), Role.NAME: cell}.get(role, "")
        given = year and role is Role.DATE and dates.with_year(cell, year) != cell
        return PreviewCell(
            cell, not winning.isdisjoint(map(name_key, [name, *(partners_in(name) or ())])), year if given else None
        )

    @property
    def remarks(self) -> list[str]:
        """Return sentences on why each column is left out, and on the date given to games that have only a year."""
        remarks = [
            _("Column %(column)s is left out.", column=letter(at)) + " " + say(why)
            for at, why in self.read.reasons.items()
            if why.message != AS_ASKED
        ]
        days = [game.record.started_at for game in self.first.found.games]
        if days and all(day and (day.month, day.day) == (1, 1) for day in days) and not self.first.table.day:
            remarks.append(_("Games that have only a year get its 1 January."))
        return remarks


def _name(read: TableRead) -> str:
    sheet, row = read.table.sheet.name, read.table.header.number
    if read.table.is_first:
        return _("Sheet “%(name)s”", name=sheet) if sheet else _("The table")
    return _("Sheet “%(name)s”, from row %(row)s", name=sheet, row=row) if sheet else _("From row %(row)s", row=row)
