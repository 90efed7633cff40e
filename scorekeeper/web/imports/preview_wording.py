"""An import's preview in words: its counts and dates, and each set of sheets with its first rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from string import digits
from typing import NamedTuple

from flask_babel import format_date

from scorekeeper.formats.cells import dates
from scorekeeper.formats.cells.worksheets import Line, SheetPlace, letter
from scorekeeper.formats.reading import Found, Question
from scorekeeper.formats.results import layout
from scorekeeper.formats.results.across_tables import TableRead
from scorekeeper.formats.results.answers import column_field, field_name
from scorekeeper.formats.results.layout import ABSENT, READ, SKIP, WRITTEN, Role
from scorekeeper.formats.results.spreadsheet import SetRead
from scorekeeper.scoring import Game, Refusal
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.refusal import N_, Text
from scorekeeper.scoring.seating import seated_in_pairs
from scorekeeper.scoring.text import name_key

from ..common.i18n import _, day_text, ngettext, say
from ..play.sheet.reasons import number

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
    "words": {WRITTEN: N_("A mistake"), ABSENT: N_("Did not play")},
    "zeros": {WRITTEN: N_("A total of 0"), ABSENT: N_("Did not play")},
    "dates": ORDER_LABELS,
    "charset": {
        "utf-8": N_("Unicode (UTF-8)"),
        "windows-1250": N_("Central European (Windows-1250)"),
        "windows-1251": N_("Cyrillic (Windows-1251)"),
        "windows-1252": N_("Western European (Windows-1252)"),
        "windows-1257": N_("Baltic (Windows-1257)"),
    },
}


def worded(message: Text | Refusal) -> str:
    """Say a message with its dates in words, so that 3 April cannot be taken for 4 March."""
    cause = message.cause if isinstance(message, Refusal) else message
    values = {key: day_text(value) if isinstance(value, date) else value for key, value in cause.values.items()}
    places = message.places if isinstance(message, Refusal) else []
    return say(Text(cause.message, **values).at(*places))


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


def sides(game: Game) -> list[tuple[str, str, bool]]:
    """Return each side's name, its total and whether it won. A place that the file states goes before the name."""
    sheet, places = replay_valid(game), [f"{place}.\u00a0" for place in game.places] or [""] * game.seating.sides
    totals = ["" if total is None and game.places else number(total) for total in sheet.totals]
    return [(places[at] + name, totals[at], at in sheet.winners) for at, name in enumerate(game.side_names)]


def changes(old: Game, new: Game) -> list[tuple[str, str, str]]:
    """Return the name and both totals of each side whose total differs."""
    before = {name_key(name): total for name, total in zip(old.side_names, old.totals or (), strict=True)}
    sides = zip(new.side_names, new.totals or (), strict=True)
    pairs = ((name, before.get(name_key(name), total), total) for name, total in sides)
    return [(name, number(was), number(total)) for name, was, total in pairs if was != total]


def place_of(remark: Refusal | Found) -> SheetPlace | None:
    """Return the row or the cell that a remark or a game is at, if it is in a sheet."""
    return next((place for place in remark.places if isinstance(place, SheetPlace)), None)


def corner(line: Line) -> str:
    return f"{line.sheet}.{line.number}"


def cell(line: Line, column: int) -> tuple[str, str, str]:
    """Return the name of the field that corrects a cell, the cell's own name, and its text."""
    name = f"{letter(column)}{line.number}"
    return f"{line.sheet}.cell-{name}", name, " ".join(line.at(column).splitlines())


def first_lines(question: Question, sets: Sequence[SetRead]) -> list[Line]:
    """Return the headings and the first rows of the table whose rows or columns a question is about."""
    key, _dot, field = question.name.rpartition(".")
    tables = (each.table for alike in sets for each in alike.tables if key in ("", each.table.key))
    table = next(tables, None) if field.partition("-")[0] in ("rows", "column", "sheet") else None
    return [table.header, *table.lines[:ROWS_SHOWN]] if table else []


def pair_names(games: Sequence[Found], split: bool) -> list[str]:
    """Return the names such as "Ola + Piet" in games between two of them, or if they are `split`, the pairs."""
    sides = (game.record.game.side_names for game in games if split == game.record.game.pairs)
    return list(dict.fromkeys(name for names in sides if seated_in_pairs(names) for name in names))


def columns_of(lines: Sequence[Line]) -> list[int]:
    return sorted({column for line in lines for column in line.cells})[:MOST_COLUMNS]


def names(written: Iterable[str], players: Mapping[str, str]) -> str:
    """List a file's names, each with the player whom it stands for, if that is another name."""
    pairs = ((name, players.get(name, name)) for name in written)
    return ", ".join(player if name_key(name) == name_key(player) else f"{name} → {player}" for name, player in pairs)


class PreviewColumn(NamedTuple):
    field: str
    letter: str
    heading: str
    role: Role
    cells: list[str]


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
                each.table.year,
            )
            for each in self.read.tables[:MOST_SHEETS]
        ]

    @property
    def columns(self) -> list[PreviewColumn]:
        table, roles = self.first.table, self.first.layout.roles
        return [
            PreviewColumn(
                self.field(column_field(column)),
                letter(column),
                table.header.at(column),
                role,
                [line.at(column) for line in table.lines[:ROWS_SHOWN]],
            )
            for column, role in islice(roles.items(), MOST_COLUMNS)
        ]

    @property
    def has_only_years(self) -> bool:
        days = [game.record.started_at for game in self.first.found.games]
        return bool(days) and all(day and (day.month, day.day) == (1, 1) for day in days) and not self.first.table.day


def _name(read: TableRead) -> str:
    sheet, row = read.table.sheet.name, read.table.header.number
    if read.table.is_first:
        return _("Sheet “%(name)s”", name=sheet) if sheet else _("The table")
    if not read.table.key.partition("@")[2].isdigit():
        return " · ".join(
            filter(None, [sheet, _("From column %(column)s", column=read.table.key.partition("@")[2].rstrip(digits))])
        )
    return _("Sheet “%(name)s”, from row %(row)s", name=sheet, row=row) if sheet else _("From row %(row)s", row=row)
