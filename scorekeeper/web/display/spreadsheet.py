"""Games as CSV, with a line for each player in each round."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from ...scoring import Row, Rules, Sheet
from ...scoring.rounds import MARRIAGES, contract, marriages_of
from ...storage.models import StoredGame
from . import reasons, rows
from .i18n import _, language, start_text


def csv_chunks(games: Iterable[StoredGame]) -> Iterator[str]:
    # Excel reads UTF-8 only after a byte-order mark, and splits on semicolons where the comma is the decimal sign.
    buffer = StringIO()
    writer = csv.writer(buffer, delimiter="," if language() == "en" else ";", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [
            *(_("Game"), _("Title"), _("Started"), _("Round"), _("Kind"), _("Player"), _("Bid")),
            *(_("Card points"), _("Marriages"), _("Change in total"), _("Total"), _("Note")),
        ]
    )
    yield "\ufeff" + buffer.getvalue()
    for number, stored in enumerate(games, 1):
        buffer.seek(0)
        buffer.truncate()
        about = [number, as_text(stored.title), start_text(stored, " %H:%M")]
        sheet, names = stored.replay(), [as_text(name) for name in stored.names]
        for seat, name in enumerate(names):
            writer.writerow([*about, *_opening(sheet, seat, name, stored.note)])
        for row in sheet.rows:
            entry = [*about, row.number or "", rows.kind_name(row.round)]
            for seat, name in enumerate(names):
                writer.writerow([*entry, name, *_figures(row, seat), _note(row, seat, sheet.game.rules)])
        yield buffer.getvalue()


def as_text(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet might start a formula or a number, whichever separator it splits on."""
    return re.sub(r"""(^(?=[-+=@＝＋－＠\d])|[,;](?=[ "]*[-+=@]))""", r"\1'", text)


def _opening(sheet: Sheet, seat: int, name: str, note: str) -> list[int | str]:
    """A seat's start, or its result. The game's note goes on its first line."""
    result = sheet.game.is_result
    total = sheet.totals[seat] if result else sheet.start[seat].total
    words = [_("wins") if result and seat in sheet.winners else "", "" if seat else " ".join(note.split())]
    entry: list[int | str] = ["", _("Result")] if result else [sheet.game.rounds_before, _("Start")]
    return [*entry, name, "", "", "", "", "" if total is None else total, as_text(", ".join(filter(None, words)))]


def _figures(row: Row, seat: int) -> list[int | str]:
    bid, cell = contract(row.round), row.cells[seat]
    cards = dict(enumerate(rows.card_points(row.round))).get(seat)
    return [
        bid.bid if bid and bid.bidder == seat else "",
        "" if cards is None else cards,
        sum(MARRIAGES[name] for name in marriages_of(row.round, seat)) or "",
        cell.change,
        cell.standing.total,
    ]


def _note(row: Row, seat: int, rules: Rules) -> str:
    words = reasons.tags(row.cells[seat], rules) if row.counted else [_("not counted")]
    return as_text(", ".join(filter(None, [rows.note(row.round, seat), *words])))
