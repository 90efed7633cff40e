"""Games as CSV, with a line for each player in each round."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from ..scoring import Adjustment, Conceded, Played, Row
from ..scoring.rounds import MARRIAGES
from ..storage.games import StoredGame
from . import wording
from .i18n import _, language, local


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
        about = [number, as_text(stored.title), f"{local(stored.started_at):%Y-%m-%d %H:%M}"]
        names = [as_text(name) for name in stored.names]
        for name, standing in zip(names, stored.sheet.start, strict=True):
            writer.writerow([*about, 0, _("Start"), name, "", "", "", "", standing.total, ""])
        for row in stored.sheet.rows:
            kind = (
                _("Played") if isinstance(row.round, Played) else _("Conceded") if row.number else wording.row_name(row)
            )
            for seat, name in enumerate(names):
                writer.writerow([*about, row.number or "", kind, name, *_figures(row, seat), _note(stored, row, seat)])
        yield buffer.getvalue()


def as_text(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet might start a formula or a number, whichever separator it splits on."""
    return re.sub(r"""(^(?=[-+=@＝＋－＠\d])|[,;](?=[ "]*[-+=@]))""", r"\1'", text)


def _figures(row: Row, seat: int) -> list[int | str]:
    round, cell = row.round, row.cells[seat]
    cards = round.cards[seat] if isinstance(round, Played) else None
    return [
        round.bid if isinstance(round, Played | Conceded) and round.bidder == seat else "",
        "" if cards is None else cards,
        sum(MARRIAGES[name] for name in wording.marriages_of(round, seat)) or "",
        cell.change,
        cell.standing.total,
    ]


def _note(stored: StoredGame, row: Row, seat: int) -> str:
    words = wording.tags(row.cells[seat], stored.game.rules) if row.counted else [_("not counted")]
    if isinstance(row.round, Adjustment) and row.round.seat == seat and row.round.note:
        words = [row.round.note, *words]
    return as_text(", ".join(words))
