"""What is stored although it follows from the facts: a game's state, its outcome and its results."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from ..scoring import Sheet
from ..scoring.statistics import tally
from .columns import Outcome
from .database import db, writing
from .models import ENDED, PLAYING, WON, Result, StoredGame


def state_of(sheet: Sheet) -> str:
    return WON if sheet.winners else ENDED if sheet.game.ended else PLAYING


def outcome_of(sheet: Sheet) -> Outcome:
    return Outcome(sheet.totals, list(sheet.winners), sheet.rounds_counted)


def results_of(sheet: Sheet) -> list[dict[str, Any]]:
    """Each seat's figures, by the names in `Result`. Only a game that was played to a win has any."""
    totals = sheet.totals
    return [
        {
            "seat": seat,
            "won": int(seat in sheet.winners),
            "total": total,
            "margin": total - max(totals[:seat] + totals[seat + 1 :]),
            "from_paper": sheet.game.from_paper,
            **tally(sheet, seat),
        }
        for seat, total in enumerate(totals)
        if sheet.winners
    ]


def refresh(stored: StoredGame) -> None:
    """Bring what is derived in line with the game, inside the transaction that changed it."""
    was_won = stored.state == WON
    sheet = _score(stored)
    if was_won or sheet.winners:
        _replace_results(stored, sheet)


def _score(stored: StoredGame) -> Sheet:
    sheet = stored.replay()
    stored.state, stored.outcome = state_of(sheet), outcome_of(sheet)
    return sheet


def _replace_results(stored: StoredGame, sheet: Sheet) -> None:
    counts = not stored.deleted and not stored.example
    place = {"table_id": stored.table_id, "started_at": stored.started_at}
    stored.results = [
        Result(player_id=stored.seats[each["seat"]].player.id, **place, **each) for each in results_of(sheet) if counts
    ]
    stored.table.touch()


def _rebuild(stored: StoredGame) -> None:
    """Unlike `refresh`, it trusts nothing that was derived before."""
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
    for game in db.session.execute(select(StoredGame.id, StoredGame.table_id, StoredGame.code)).all():
        try:
            with writing(game.table_id):
                _rebuild(db.session.get_one(StoredGame, game.id))
            report.games += 1
        except (ValueError, LookupError, TypeError):
            report.unreadable.append(game.code)
    return report
