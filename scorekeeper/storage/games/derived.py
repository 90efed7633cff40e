"""What is stored although it follows from the facts: a game's state, outcome, results and place in lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import select, update

from scorekeeper.chronicle import story
from scorekeeper.chronicle.game_figures import PEAKS, tally
from scorekeeper.chronicle.whole_game import Part, WholeGame
from scorekeeper.scoring import Sheet
from scorekeeper.scoring.text import name_key

from .. import turns
from ..db.connection import WHOLE_SERVER, Damaged, db, until_written, writing
from ..db.game_text import GameText
from ..db.types import GARBLED, Outcome
from ..models import CONTINUED, ENDED, PLAYING, WON, Player, Result, Server, StoredGame, new_stamp
from . import continuations, places


def state_of(sheet: Sheet) -> str:
    return WON if sheet.winners else ENDED if sheet.stopped else PLAYING


def outcome_of(sheet: Sheet) -> Outcome:
    return Outcome(sheet.totals, list(sheet.winners), sheet.rounds_counted, sheet.game.pairs, list(sheet.game.places))


def results_of(game: WholeGame) -> list[dict[str, Any]]:
    """Return the values for the model `Result` of each seat at the end. Only a game with a winner has any."""
    if not game.winners:
        return []
    rules = [part.sheet.game.rules for part in game.parts if part.sheet.rows]
    deficit, margin, verdict = story.deepest_deficit(game), story.margin(game), story.verdict(game)
    stated = game.sheet.game.seating.by_seat(game.sheet.game.places)
    results = [
        {
            "seat": seat,
            "side": game.sheet.game.seating.side(seat),
            "won": int(player in game.winners),
            "total": total,
            "place": stated[seat] if stated else None,
            "margin": margin if player in game.winners else 0,
            "comeback": deficit.points if deficit and player in game.winners else 0,
            "players": len(game.finishers),
            "from_paper": game.started_elsewhere,
            "played_out": game.played_out,
            "verdict": verdict.kind if verdict else None,
            "verdict_figure": verdict.figure if verdict else 0,
            "with_barrel": int(any(each.barrel for each in rules)),
            "with_zeros": int(any(each.zeros != "off" for each in rules)),
            **(own := tally(game, player)),
            "own_best_bid": own["best_bid"],
            "leavers": None,
        }
        for seat, (player, total) in enumerate(zip(game.finishers, game.sheet.totals, strict=True))
    ]
    _add_leavers(game, results)
    return results


def _add_leavers(game: WholeGame, results: Sequence[dict[str, Any]]) -> None:
    """Give the first result each peak in which someone who left the game beat all those who finished it."""
    seated = {
        player: [at, seat]
        for at, part in enumerate(game.parts, -len(game.parts))
        for seat, player in enumerate(part.players)
    }
    for player in (each for each in seated if each not in game.finishers):
        own, first = tally(game, player), results[0]
        for peak in (peak for peak in PEAKS if own[peak] > max(each[peak] for each in results)):
            first[peak], first["leavers"] = own[peak], (first["leavers"] or {}) | {peak: seated[player]}


class PartText(NamedTuple):
    """What a game's results need of one of its parts."""

    text: GameText
    names: tuple[str, ...]
    carried: tuple[int | None, ...] | None

    @classmethod
    def of(cls, part: StoredGame) -> "PartText":
        return cls(part.text, part.names, part.carried_seats)


class _Scored(NamedTuple):
    parts: Sequence[StoredGame]
    """Held here, since the session would let them go, and their scored texts with them."""
    source: object = None
    results: Sequence[dict[str, Any]] = ()


def _results(parts: Sequence[StoredGame], texts: Sequence[PartText]) -> Sequence[dict[str, Any]]:
    """Return a game's results, and keep them until the end of the next turn."""
    numbers: dict[str, int] = {}
    seated = [tuple(numbers.setdefault(name_key(name), len(numbers)) for name in each.names) for each in texts]
    source = [(each.text.text, players, each.carried) for each, players in zip(texts, seated, strict=True)]
    scored: _Scored = until_written().get(parts[0], _Scored(parts))
    if scored.source != source:
        whole = [
            Part(each.text.sheet(each.names), players, each.carried or ())
            for each, players in zip(texts, seated, strict=True)
        ]
        scored = until_written()[parts[0]] = _Scored(parts, source, results_of(WholeGame(whole)))
    return scored.results


def score_ahead(
    parts: Sequence[StoredGame], changed: Mapping[StoredGame, PartText] | None = None, added: PartText | None = None
) -> None:
    """Score a game's parts as they are about to be, so that a refresh under the write lock finds that work done."""
    until_written().setdefault(parts[0], _Scored(parts))
    texts = [(changed or {}).get(part) or PartText.of(part) for part in parts] + ([added] if added else [])
    sheets = [each.text.sheet(each.names) for each in texts if each.text.game]
    if len(sheets) == len(texts) and sheets[-1].winners:
        _results(parts, texts)


def refresh(parts: Sequence[StoredGame], changed: Sequence[StoredGame]) -> None:
    """Bring what is derived in line with a game's `changed` parts, inside the transaction that changed their sheets."""
    last, was = parts[-1], parts[-1].state
    for part in changed:
        _score(part)
    if WON in (was, last.state):
        _replace_results(last)
    if last.state == CONTINUED != was:
        _list(continuations.parts(last))
    last.stamp = new_stamp()  # Its page sums up the whole game.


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


def link(some: Sequence[StoredGame]) -> None:
    """Refresh games that have just arrived beside their other parts. Every way in keeps the limit on parts by this."""
    done: set[StoredGame] = set()
    for stored in some:
        if stored not in done and (stored.continues or continuations.successor(stored)):
            continuations.split(parts := continuations.parts(stored))
            refresh_parts(*parts)
            done.update(parts)


def make_one_game(parts: Sequence[StoredGame]) -> None:
    """As `refresh_parts` but quicker, for all the parts of a new game, which were each scored alone."""
    for part in parts[:-1]:
        part.state = CONTINUED
    _score(parts[-1])
    _replace_results(parts[-1], parts)
    _list(parts)


def _score(stored: StoredGame) -> None:
    sheet = stored.replay()
    stored.state, stored.outcome, stored.is_result = state_of(sheet), outcome_of(sheet), sheet.game.is_result
    if continuations.later(stored):
        stored.state = CONTINUED


def _replace_results(stored: StoredGame, parts: Sequence[StoredGame] = ()) -> None:
    had, stored.results = bool(stored.results), []
    won = stored.state == WON and not stored.deleted and not stored.example
    parts = (parts or continuations.readable_parts(stored)) if won else ()
    if parts and not places.is_aside(parts[0].uid):  # A tournament's stray may be the double of another game.
        place = {"group_id": stored.group_id, "started_at": parts[0].started_at}
        stored.results = [
            Result(player_id=stored.seats[each["seat"]].player.id, **place, **each)
            for each in _results(parts, [*map(PartText.of, parts)])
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
    report, done = Rebuilt(), set[str]()
    for code in db.session.scalars(select(StoredGame.code)).all():
        try:
            if code in done:
                report.games += 1
            elif stored := db.session.scalar(select(StoredGame).filter_by(code=code)):
                score_ahead(parts := continuations.parts(stored))
                readable = {part.code: part for part in parts if not part.damaged}
                with turns.changing(stored):
                    refresh_parts(stored, *readable.values())
                done.update(readable)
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
