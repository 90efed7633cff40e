"""Running a tournament: starting a series, taking one back, a table's totals from paper, and the finish."""

from collections.abc import Sequence
from dataclasses import replace

from ...gamefile import Record
from ...scoring import Game, Refusal, edits
from ...scoring.game import check_game
from .. import turns
from ..games import continuations, derived, games, revisions
from ..games.conflicts import Ticket as GameTicket
from ..games.conflicts import check_change
from ..games.games import NewGame
from ..games.patch import Action
from ..models import PLAYING, StoredGame, StoredTournament, new_key
from ..players import Roster
from ..reports import evenings
from .overview import Overview, Table
from .places import Place
from .tournaments import Outdated, Ticket, check_not_deleted, is_due, revise


class Unfinished(Exception):
    """Some tables have not finished, and the organiser is yet to say what becomes of them."""


def start(stored: StoredTournament, series: int, token: str, end_unfinished: bool | None) -> bool:
    """Give each table of this series its game. Return False if another request has done so."""
    with turns.changing(stored):
        check_not_deleted(stored)
        overview = Overview(stored)
        if series <= overview.begun:
            return stored.version == token
        if series != overview.begun + 1 or not overview.upcoming:
            raise Outdated
        _settle(overview.unfinished, end_unfinished)
        _add_games(overview)
        revise(stored, overview.tournament, token)
        return True


def _add_games(overview: Overview) -> None:
    stored, tournament, roster = overview.stored, overview.tournament, Roster(overview.stored.group)
    roster.check_apart([name for table in overview.upcoming for name in table.names])
    batch = []
    for table in overview.upcoming:
        record = Record(game=tournament.game_for(table.names), title=tournament.title)
        new = NewGame(record, Place(stored.uid, table.series, table.number).uid)
        batch.append((new, roster.seat(table.names, new.started_at)))
    games.add(stored.group, batch)
    evenings.renew_stamps(stored.group_id, StoredGame.state != PLAYING)  # Their pages now lead to these.


def _settle(unfinished: Sequence[Table], end: bool | None) -> None:
    """Leave the tables open, or end them as they stand. One that has no rounds gives no result."""
    if unfinished and end is None:
        raise Unfinished
    for stored in (table.game for table in unfinished if table.game and end):
        ended = edits.end(stored.game, highest_wins=bool(stored.outcome.rounds))
        revisions.revise(stored, GameTicket(stored.revision, new_key()), Action.END, ended, stored.revision + 1, None)


def take_back(stored: StoredTournament, ticket: Ticket) -> None:
    """Delete the empty games of the series that began last. They give up their places."""
    with turns.changing(stored):
        if not is_due(stored, ticket):
            return
        overview = Overview(stored)
        if not overview.can_take_back:
            raise Refusal("A table has begun to score, so this series cannot be taken back.")
        for game in (part for table in overview.current if table.game for part in continuations.parts(table.game)):
            game.deleted, game.uid = True, f"unplayed-{game.code}"
            derived.refresh_parts(game)
        evenings.renew_stamps(stored.group_id, StoredGame.state != PLAYING)
        revise(stored, overview.tournament, ticket.token)


def set_finished(stored: StoredTournament, ticket: Ticket, finished: bool, end_unfinished: bool | None = None) -> None:
    with turns.changing(stored):
        if stored.finished != finished and is_due(stored, ticket):
            overview = Overview(stored)
            _settle(overview.unfinished if finished else [], end_unfinished)
            revise(stored, replace(overview.tournament, finished=finished), ticket.token)


def hand_in(stored: StoredGame, ticket: GameTicket, totals: Sequence[int]) -> None:
    """Put totals from paper in the place of whatever a table's game holds. Undo, in the game, takes that back."""
    with turns.changing(stored):
        check_change(stored, ticket)
        if stored.continues:
            raise Refusal("This game changed its players, so its totals cannot be replaced. Correct its rounds.")
        old = stored.game
        result = Game(players=old.players, rules=old.rules, totals=tuple(totals), pairs=old.pairs)
        check_game(result)
        if result != old:
            revisions.append(stored, ticket, Action.RESULT, result, undo=stored.revision + 1, redo=None)
