"""Running a tournament: starting a series, taking one back, and the finish."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from scorekeeper.scoring import Refusal

from .. import turns
from ..db.connection import db
from ..games.change_kinds import End, Undo
from ..games.changes import Prepared
from ..games.conflicts import ticket_for
from ..models import Revision, StoredGame, StoredTournament, new_key
from . import strays, table_places
from .overview import Overview, SeriesTable
from .tournaments import Outdated, TournamentTicket, is_due, revise

FINISH = "finish"


class Unfinished(Exception):
    """Some tables have not finished, and the organiser is yet to say what becomes of them."""


def start(stored: StoredTournament, ticket: TournamentTicket, series: int, end_unfinished: bool | None) -> bool:
    """Give each table of this series its game. Return False if another organiser has done so."""
    with turns.changing(stored):
        if series <= stored.begun or not is_due(stored, ticket):
            return stored.version == ticket.token
        overview = Overview(stored)
        if series != stored.begun + 1 or not overview.upcoming:
            raise Outdated
        _settle(overview.playing, end_unfinished, series)
        for table in overview.upcoming:
            table_places.clear(stored.group_id, overview.place(table))  # A file may have put a game there.
        table_places.add_games(overview, overview.upcoming)
        revise(stored, replace(stored.facts, begun=series), ticket.token)
        if overview.strays:
            strays.place_those_that_fit(stored)
        return True


def fill_in(stored: StoredTournament, series: int) -> None:
    """Give a game to each table of a series that has begun and lacks one, as after importing part of an export."""
    with turns.changing(stored):
        overview = Overview(stored)
        table_places.add_games(overview, [table for table in overview.tables if table.series == series <= stored.begun])


def _mark(stage: int | str) -> str:
    """Return what stands first in the token of each ending that a series' start, or the finish, has made."""
    return f"stage-{stage}-"


def _settle(unfinished: Sequence[SeriesTable], end: bool | None, stage: int | str) -> None:
    """Leave the tables open, or end them as they stand. One that has no rounds gives no result."""
    if unfinished and end is None:
        raise Unfinished
    for stored in (table.game for table in unfinished if table.game and end):
        ticket = replace(ticket_for(stored), token=_mark(stage) + new_key())
        Prepared(stored, End(ticket, highest_wins=bool(stored.outcome.rounds))).write()


def _unsettle(stored: StoredTournament, stage: int | str) -> int:
    """Reopen the games that a stage ended, unless they have been changed since. Return how many."""
    undone = (Revision.game_id == StoredGame.id) & (Revision.number == StoredGame.undo)
    query = select(StoredGame).join(Revision, undone).where(stored.has_game, Revision.token.startswith(_mark(stage)))
    ended = db.session.scalars(query).all()
    for game in ended:
        Prepared(game, Undo(ticket_for(game))).write()
    return len(ended)


def why_not_taken_back(overview: Overview) -> Refusal | None:
    if overview.tournament.finished:
        return Refusal("The tournament is over.")
    if not overview.begun:
        return Refusal("Series %(number)s has not begun.", number=1)
    if used := [str(table.number) for table in overview.current if not table_places.is_empty(table.game)]:
        return Refusal(
            "The start of series %(number)s cannot be taken back, since these tables have begun to score: %(tables)s.",
            number=overview.begun,
            tables=", ".join(used),
        )
    return None


def take_back(stored: StoredTournament, ticket: TournamentTicket) -> int:
    """Delete the empty games of the series that began last. Reopen those that its start ended, and return how many."""
    with turns.changing(stored):
        if not is_due(stored, ticket):
            return 0
        overview = Overview(stored)
        if refusal := why_not_taken_back(overview):
            raise refusal
        for table in overview.current:
            table_places.clear(stored.group_id, overview.place(table))
        revise(stored, replace(stored.facts, begun=overview.begun - 1), ticket.token)
        return _unsettle(stored, overview.begun)


def finish(stored: StoredTournament, ticket: TournamentTicket, end_unfinished: bool | None) -> None:
    with turns.changing(stored):
        if not stored.finished and is_due(stored, ticket):
            _settle(Overview(stored).unfinished, end_unfinished, FINISH)
            revise(stored, replace(stored.facts, finished=True), ticket.token)


def reopen(stored: StoredTournament, ticket: TournamentTicket) -> int:
    """Take back the finish. Reopen the games that it ended, and return how many."""
    with turns.changing(stored):
        if not (stored.finished and is_due(stored, ticket)):
            return 0
        revise(stored, replace(stored.facts, finished=False), ticket.token)
        return _unsettle(stored, FINISH)
