"""What the sheet shows of each kind of entry."""

from collections.abc import Container
from typing import NamedTuple, assert_never

from scorekeeper.scoring import Adjustment, Called, Cell, Conceded, Game, Played, Redeal, Round, Row, Why
from scorekeeper.scoring.rounds import side_marriages

from ...common.i18n import _
from .reasons import TAGS, number, signed, tags, tone


def kind_name(round: Round) -> str:
    match round:
        case Played():
            return _("Played")
        case Called():
            return _("As called")
        case Conceded():
            return _("Conceded")
        case Redeal():
            return _("Redeal")
        case Adjustment():
            return _("Adjustment")
        case _:
            assert_never(round)


def name(row: Row) -> str:
    return _("Round %(number)s", number=row.number) if row.number else kind_name(row.round)


def sign(row: Row) -> str:
    """Return the row's label in the margin: its number, or a symbol for a redeal or an adjustment."""
    match row.round:
        case Played() | Called() | Conceded():
            return str(row.number)
        case Redeal():
            return "↻"
        case Adjustment():
            return "±"
        case _:
            assert_never(row.round)


def changes_nothing(row: Row) -> bool:
    """Return whether the row affects nobody, and so is shown as one line with no totals."""
    return not any(cell.reasons for cell in row.cells)


def card_points(round: Round) -> tuple[int | None, ...]:
    """Return each side's card points, or nothing if the entry counted no cards."""
    match round:
        case Played():
            return round.cards
        case Called() | Conceded() | Redeal() | Adjustment():
            return ()
        case _:
            assert_never(round)


def note(round: Round, seats: Container[int]) -> str | None:
    """Return the note, perhaps empty, of an adjustment to one of these seats. Return None for any other entry."""
    match round:
        case Adjustment():
            return round.note if round.seat in seats else None
        case Played() | Called() | Conceded() | Redeal():
            return None
        case _:
            assert_never(round)


def score_label(cell: Cell) -> str:
    """Return the score that stands beside a side's total. A score of 0 is left out where a tag explains it."""
    if added := cell.reason(Why.ADDED):
        return signed(added.after - added.before)
    return "0" if len(cell.reasons) == 1 and cell.reasons[0].why not in TAGS else ""


class CellText(NamedTuple):
    total: str
    on_barrel: bool
    tone: str
    label: str
    marriages: list[str]
    tags: list[str]
    note: str | None


def cells(row: Row, game: Game) -> list[CellText]:
    """Return what the row shows for each side."""
    return [
        CellText(
            total=number(cell.standing.total),
            on_barrel=cell.standing.barrel_rounds is not None,
            tone=tone(cell),
            label=score_label(cell),
            marriages=side_marriages(row.round, side),
            tags=tags(cell, game.rules),
            note=note(row.round, game.seating.seats(side)),
        )
        for side, cell in enumerate(row.cells[: game.seating.sides])
    ]
