"""Games as CSV and xlsx. The rounds have a line for each player in each."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from io import BytesIO, TextIOWrapper
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from scorekeeper.chronicle.whole_game import Stage, WholeGame
from scorekeeper.scoring import Game, Row, Sheet
from scorekeeper.scoring.points import marriage_value
from scorekeeper.scoring.rounds import contract, dealer_of, marriages_of
from scorekeeper.storage.games import continuations
from scorekeeper.storage.models import StoredGame

from ..common.i18n import _, language, start_clock, start_day
from ..play.sheet import reasons, rows

Line = list[int | str | date]

EXCEL_ROWS = 1_048_576
_MISREAD = re.compile(
    r"""
    ^(?=[-+=@＝＋－＠])               # A formula.
    | ^(?=\d[\d\s.,:/%-]*(?:[eE][-+]?\d+|[aApP][mM])?$)  # A number, a date or a time, and nothing else.
    | [,;](?=[ "]*[-+=@])           # A formula, for a program that splits on the other separator.
    """,
    re.VERBOSE,
)


def as_text(text: str) -> str:
    """Put an apostrophe where a spreadsheet would misread CSV."""
    return _MISREAD.sub(r"\g<0>'", text)


def write_csv(games: Iterable[StoredGame], file: BytesIO) -> None:
    # Excel reads UTF-8 only after a byte-order mark, and splits on semicolons where the comma is the decimal sign.
    text = TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter="," if language() == "en" else ";", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_round_headings())
    for number, parts, game in _wholes(games):
        of_game = [number, as_text(parts[-1].title), start_day(parts[0]).isoformat()]
        writer.writerows([*of_game, *line] for line in _with_clock(parts, game, as_text))
    text.detach()


def write_xlsx(games: Iterable[StoredGame], file: BytesIO) -> None:
    """Write a sheet of rounds, and a sheet of the won games' results in a shape that can be imported."""
    with _workbook(file) as book:
        seats = [f"{word} {seat}" for seat in range(1, 5) for word in (_("Player"), _("Total"))]
        headings = [_("Game"), _("Date"), *seats, _("Winner"), _("Title"), _("Note")]
        results = _Sheet(book, _("Results"), headings, [8, 12, *[16, 10] * 4, 16, 24, 30])
        rounds = _Sheet(book, _("Rounds"), _round_headings(), [8, 20, 12, 10, 14, 16, *[14] * 5, 30, 22, 10])
        for number, parts, game in _wholes(games):
            day, title = start_day(parts[0]), parts[-1].title
            if game.winners:
                results.add([number, day, *_result(game.sheet), title, continuations.note_of(parts)])
            for line in _with_clock(parts, game, str):
                rounds.add([number, title, day, *line])


@contextmanager
def _workbook(file: BytesIO) -> Iterator[Any]:
    """Open a workbook whose rows wait in temporary files, or a large one would take a gigabyte. Raises `OSError`."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder})
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise OSError from error


class _Sheet:
    """A sheet that writes each value as its type, so that no text becomes a formula. When full, it starts another."""

    def __init__(self, book: Any, name: str, headings: list[str], widths: list[int]) -> None:
        self._book, self._name, self._headings, self._widths, self._count = book, name, headings, widths, 0
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._begin()

    def _begin(self) -> None:
        self._count += 1
        self._sheet, self._row = self._book.add_worksheet(f"{self._name} {self._count}".removesuffix(" 1")), 1
        for column, width in enumerate(self._widths):
            self._sheet.set_column(column, column, width)
        self._sheet.write_row(0, 0, self._headings, self._book.add_format({"bold": True}))
        self._sheet.freeze_panes(1, 0)

    def add(self, line: Line) -> None:
        if self._row == EXCEL_ROWS:
            self._begin()
        for column, value in enumerate(line):
            if isinstance(value, date):
                self._sheet.write_datetime(self._row, column, value, self._day)
            elif isinstance(value, int):
                self._sheet.write_number(self._row, column, value)
            elif value:
                # XlsxWriter takes <r>…</r> for its own markup of rich text.
                self._sheet.write_string(self._row, column, value + " " * value.endswith("</r>"))
        self._row += 1


def _result(sheet: Sheet) -> Line:
    seats: Line = []
    names = sheet.game.side_names
    for name, total in zip(names, sheet.totals, strict=False):
        seats += [name, "" if total is None else total]
    return [
        *seats,
        *[""] * (8 - len(seats)),
        ", ".join(name for side, name in enumerate(names) if side in sheet.winners),
    ]


def _round_headings() -> list[str]:
    return [
        *(_("Game"), _("Title"), _("Date"), _("Round"), _("Kind"), _("Player"), _("Bid")),
        *(_("Card points"), _("Marriages"), _("Change in total"), _("Total"), _("Note"), _("Points in the standings")),
        _("Started"),
    ]


def _wholes(games: Iterable[StoredGame]) -> Iterator[tuple[int, list[StoredGame], WholeGame]]:
    """Yield each game once, with its number and its parts."""
    listed = (stored for stored in games if stored.listed_at is not None)
    for number, stored in enumerate(listed, 1):
        parts = continuations.readable_parts(stored) if stored.first_id else [stored]
        yield number, parts, continuations.whole_game(parts)


def _with_clock(parts: list[StoredGame], game: WholeGame, guard: Callable[[str], str]) -> Iterator[Line]:
    """Yield a game's lines. The first ends with the time of day at which the game began."""
    for number, line in enumerate(_lines(game, continuations.note_of(parts), guard)):
        yield [*line, "" if number else start_clock(parts[0])]


def _lines(game: WholeGame, note: str, guard: Callable[[str], str]) -> Iterator[Line]:
    """Yield a game's lines for the sheet of rounds. `guard` escapes the text that users wrote."""
    totals: dict[int, int] = {}
    for stage in game.stages:
        (sheet, players, _carried), row = game.parts[stage.part], stage.row
        for seat, player in enumerate(players):
            if row:
                yield _entry(sheet, row, seat, guard, _points(game, stage, seat))
            else:
                change = stage.standing[player].total - totals.get(player, 0)
                yield _opening(sheet, seat, change, note, guard, _points(game, stage, seat))
                note = ""
            totals[player] = stage.standing[player].total
    for row in (row for row in game.sheet.rows if not row.counted):
        yield from (_entry(game.sheet, row, seat, guard, "") for seat in range(len(row.cells)))


def _points(game: WholeGame, stage: Stage, seat: int) -> int | str:
    """Return the points that the game adds to a player's standing, or "" on any but the player's last line."""
    total = game.sheet.totals[seat] if game.winners and stage is game.stages[-1] else None
    return "" if total is None else total


def _opening(sheet: Sheet, seat: int, change: int, note: str, guard: Callable[[str], str], points: int | str) -> Line:
    """Return the line for a seat's starting total, or for its total in a game that has only a result."""
    result = sheet.game.is_result
    total = sheet.totals[seat] if result else sheet.start[seat].total
    pair = sheet.game.side_names[sheet.game.seating.side(seat)] if sheet.game.pairs else ""
    words = [pair, _("wins") if result and seat in sheet.winners else "", " ".join(note.split())]
    entry: Line = ["", _("Result")] if result else [sheet.game.rounds_before, _("Start")]
    figures: Line = ["", ""] if total is None else [change, total]
    return [
        *entry,
        guard(sheet.game.players[seat]),
        "",
        "",
        "",
        *figures,
        guard(", ".join(filter(None, words))),
        points,
    ]


def _entry(sheet: Sheet, row: Row, seat: int, guard: Callable[[str], str], points: int | str) -> Line:
    name, note = guard(sheet.game.players[seat]), guard(_note(row, seat, sheet.game))
    return [row.number or "", rows.kind_name(row.round), name, *_figures(row, seat, sheet.game), note, points]


def _figures(row: Row, seat: int, game: Game) -> list[int | str]:
    bid, cell = contract(row.round), row.cells[seat]
    cards = dict(enumerate(rows.card_points(row.round))).get(game.seating.side(seat))
    return [
        bid.bid if bid and bid.bidder == seat else "",
        "" if cards is None else cards,
        sum(marriage_value(name, game.rules) for name in marriages_of(row.round, seat)) or "",
        cell.change,
        cell.standing.total,
    ]


def _note(row: Row, seat: int, game: Game) -> str:
    words = reasons.tags(row.cells[seat], game.rules) if row.counted else [_("not counted")]
    owner = bid.bidder if (bid := contract(row.round)) else dealer_of(row.round)
    note = row.round.note if seat == owner else rows.note(row.round, [seat])
    return ", ".join(filter(None, [note, *words]))
