"""What is stored although it follows from the facts: a game's state, its outcome and its results."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from sqlalchemy import select

from ...scoring import Sheet
from ...scoring.statistics import joined, tally
from .. import turns
from ..db.connection import Damaged, db
from ..db.types import GARBLED, Outcome
from ..models import CONTINUED, ENDED, PLAYING, WON, Result, StoredGame, new_stamp
from . import continuations


def state_of(sheet: Sheet) -> str:
    return WON if sheet.winners else ENDED if sheet.game.ended else PLAYING


def outcome_of(sheet: Sheet) -> Outcome:
    return Outcome(sheet.totals, list(sheet.winners), sheet.rounds_counted)


def results_of(sheet: Sheet) -> list[dict[str, Any]]:
    """Return each seat's values for the model `Result`. Only a game with a winner has any."""
    return [
        {
            "seat": seat,
            "won": int(seat in sheet.winners),
            "total": total,
            "margin": _margin(sheet, seat),
            "from_paper": _started_elsewhere(sheet),
            "with_barrel": int(bool(sheet.rows and sheet.game.rules.barrel)),
            "with_zeros": int(bool(sheet.rows and sheet.game.rules.zeros != "off")),
            **tally(sheet, seat),
        }
        for seat, total in enumerate(sheet.totals)
        if sheet.winners
    ]


def _started_elsewhere(sheet: Sheet) -> bool:
    return sheet.game.from_paper or sheet.game.rounds_before > 0


def _margin(sheet: Sheet, seat: int) -> int:
    known = [total for total in sheet.totals if total is not None]
    if seat not in sheet.winners or len(known) < len(sheet.totals):
        return 0
    return known[seat] - max(known[:seat] + known[seat + 1 :])


def refresh(stored: StoredGame) -> None:
    """Bring what is derived in line with the game, inside the transaction that changed it."""
    was_won = stored.state == WON
    sheet = _score(stored)
    if was_won or sheet.winners:
        _replace_results(stored, sheet)


def refresh_parts(*some: StoredGame) -> None:
    """Refresh games, and the other parts whose state, results or pages depend on them."""
    parts = dict.fromkeys([*map(continuations.named_by, some), *some])
    for stored in some:
        later = continuations.walk(stored, continuations.successor)
        parts |= dict.fromkeys(takewhile(lambda part: part not in some, later))
    for part in filter(None, parts):
        refresh(part)
        part.stamp = new_stamp()


def _score(stored: StoredGame) -> Sheet:
    sheet = stored.replay()
    stored.state, stored.outcome, stored.is_result = state_of(sheet), outcome_of(sheet), sheet.game.is_result
    if continuations.later(stored):
        stored.state = CONTINUED
    return sheet


def _replace_results(stored: StoredGame, sheet: Sheet) -> None:
    figures = [] if stored.deleted or stored.example else results_of(sheet)
    for part in continuations.walk(stored, continuations.earlier) if figures else ():
        _add_earlier_part(figures, stored, part)
    place = {"group_id": stored.group_id, "started_at": stored.started_at}
    stored.results = [Result(player_id=stored.seats[each["seat"]].player.id, **place, **each) for each in figures]
    stored.group.touch()


def _add_earlier_part(figures: list[dict[str, Any]], stored: StoredGame, part: StoredGame) -> None:
    """Add to each player's `figures` their rounds in an earlier part, since the parts count as one game."""
    sheet, seats = part.replay(), {seat.player_id: seat.seat for seat in part.seats}
    for own, seat in zip(figures, stored.seats, strict=True):
        own["from_paper"] = _started_elsewhere(sheet)
        if seat.player_id in seats:
            own.update(joined(own, tally(sheet, seats[seat.player_id])))


def rescore(stored: StoredGame) -> None:
    """Derive everything again. Unlike `refresh`, it trusts nothing that was derived before."""
    _replace_results(stored, _score(stored))
    for seat in stored.seats:
        seat.started_at = stored.started_at


@dataclass
class Rebuilt:
    games: int = 0
    unreadable: list[str] = field(default_factory=list)
    """The codes of the games that were left as they were."""


def rebuild() -> Rebuilt:
    """Score every game again, each in a transaction of its own, so that a running server goes on saving."""
    report = Rebuilt()
    for code in db.session.scalars(select(StoredGame.code)).all():
        try:
            if stored := db.session.scalar(select(StoredGame).filter_by(code=code)):
                with turns.changing(stored):
                    rescore(stored)
                report.games += 1
        except turns.REMOVALS:
            continue
        except (Damaged, *GARBLED):
            db.session.rollback()
            report.unreadable.append(code)
    return report
