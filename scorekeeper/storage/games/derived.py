"""What is stored although it follows from the facts: a game's state, outcome, results and place in lists."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from sqlalchemy import select, update

from ...scoring import Sheet, story
from ...scoring.statistics import tally
from ...scoring.whole_game import WholeGame
from .. import turns
from ..db.connection import WHOLE_SERVER, Damaged, db, writing
from ..db.types import GARBLED, Outcome
from ..models import CONTINUED, ENDED, PLAYING, WON, Player, Result, Server, StoredGame, new_stamp
from . import continuations, places


def state_of(sheet: Sheet) -> str:
    return WON if sheet.winners else ENDED if sheet.game.ended else PLAYING


def outcome_of(sheet: Sheet) -> Outcome:
    return Outcome(sheet.totals, list(sheet.winners), sheet.rounds_counted, sheet.game.pairs)


def results_of(game: WholeGame) -> list[dict[str, Any]]:
    """Return the values for the model `Result` of each seat at the end. Only a game with a winner has any."""
    if not game.winners:
        return []
    rules = [part.sheet.game.rules for part in game.parts if part.sheet.rows]
    deficit, margin = story.deepest_deficit(game), story.margin(game)
    return [
        {
            "seat": seat,
            "side": game.sheet.game.seating.side(seat),
            "won": int(player in game.winners),
            "total": total,
            "margin": margin if player in game.winners else 0,
            "comeback": deficit.points if deficit and player in game.winners else 0,
            "players": len(game.finishers),
            "from_paper": game.started_elsewhere,
            "with_barrel": int(any(each.barrel for each in rules)),
            "with_zeros": int(any(each.zeros != "off" for each in rules)),
            **tally(game, player),
        }
        for seat, (player, total) in enumerate(zip(game.finishers, game.sheet.totals, strict=True))
    ]


def refresh(stored: StoredGame) -> None:
    """Bring what is derived in line with the game, inside the transaction that changed it."""
    was = stored.state
    _score(stored)
    if WON in (was, stored.state):
        _replace_results(stored)
    if (was == CONTINUED) != (stored.state == CONTINUED):
        _list(continuations.parts(stored))


def refresh_parts(*some: StoredGame) -> None:
    """Derive everything again for these games, and for the other parts that depend on them, or did."""
    touched = dict.fromkeys(filter(None, [*some, *map(continuations.named_by, some)]))
    for stored in some:
        later = continuations.walk(stored, continuations.successor)
        touched |= dict.fromkeys(takewhile(lambda part: part not in some, later))
    touched = {part: None for part in touched if part in some or not part.damaged}
    for part in touched:
        _score(part)
        part.stamp = new_stamp()
    listed: set[StoredGame] = set()
    for part in touched:
        _replace_results(part)
        if part not in listed:
            parts = continuations.parts(part)
            _list(parts)
            listed.update(parts)


def _score(stored: StoredGame) -> None:
    sheet = stored.replay()
    stored.state, stored.outcome, stored.is_result = state_of(sheet), outcome_of(sheet), sheet.game.is_result
    if continuations.later(stored):
        stored.state = CONTINUED


def _replace_results(stored: StoredGame) -> None:
    had, stored.results = bool(stored.results), []
    if stored.state == WON and not stored.deleted and not stored.example:
        parts = continuations.readable_parts(stored)
        place = {"group_id": stored.group_id, "started_at": parts[0].started_at}
        stored.results = [
            Result(player_id=stored.seats[each["seat"]].player.id, **place, **each)
            for each in results_of(continuations.whole_game(parts))
        ]
    if had or stored.results:
        stored.group.touch()


def _list(parts: Sequence[StoredGame]) -> None:
    """Give a game its one place in the history, and in that of each of its players. Its parts share a tournament."""
    first, last = parts[0], parts[-1]
    seen: set[Player] = set()
    for part in reversed(parts):
        part.listed_at = first.started_at if part is last and not part.taken_back else None
        part.first_id = first.id if part is last and part is not first else None
        part.tournament = places.tournament_in(first.uid)
        for seat in part.seats:
            seat.started_at, seat.listed_id = first.started_at, None if seat.player in seen else last.id
            seen.add(seat.player)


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
                    refresh_parts(stored)
                report.games += 1
        except turns.REMOVALS:
            continue
        except (Damaged, *GARBLED):
            db.session.rollback()
            report.unreadable.append(code)
    return report


def rebuild_if_due() -> None:
    """Fill in what a migration has added. If this is cut short, the next start does it again."""
    if db.session.scalar(select(Server.rebuild_due)):
        rebuild()
        with writing(WHOLE_SERVER):
            db.session.execute(update(Server).values(rebuild_due=False))
