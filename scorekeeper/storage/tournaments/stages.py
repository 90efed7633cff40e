"""Running a tournament: starting a series, taking one back, and the finish."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Refusal

from .. import turns
from ..games import continuations, games
from ..games.change_kinds import Delete, End
from ..games.changes import Prepared
from ..games.conflicts import ticket_for
from ..games.games import NewGame
from ..games.places import Place
from ..models import StoredGame, StoredTournament
from ..players import Roster
from .overview import Overview, SeriesTable
from .tournaments import Outdated, TournamentTicket, is_due, revise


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
        _settle(overview.playing, end_unfinished)
        _add_games(overview, overview.upcoming)
        revise(stored, replace(stored.facts, begun=series), ticket.token)
        return True


def fill_in(stored: StoredTournament, series: int) -> None:
    """Give a game to each table of a series that has begun and lacks one, as after importing part of an export."""
    with turns.changing(stored):
        overview = Overview(stored)
        _add_games(overview, [table for table in overview.tables if table.series == series <= stored.begun])


def _add_games(overview: Overview, tables: Sequence[SeriesTable]) -> None:
    """Start a game at each of these tables, unless it has one."""
    stored, tournament, roster = overview.stored, overview.tournament, Roster(overview.stored.group)
    uids = {Place(stored.uid, table.series, table.number).uid: table for table in tables}
    lacking = {uid: table for uid, table in uids.items() if not games.by_uid(stored.group_id, uid)}
    roster.check_apart([name for table in lacking.values() for name in table.names])
    batch = []
    for uid, table in lacking.items():
        new = NewGame(Record(game=tournament.game_for(table.names), title=tournament.title), uid)
        batch.append((new, roster.seat(table.names, new.started_at)))
    games.add(stored.group, batch)


def _settle(unfinished: Sequence[SeriesTable], end: bool | None) -> None:
    """Leave the tables open, or end them as they stand. One that has no rounds gives no result."""
    if unfinished and end is None:
        raise Unfinished
    for stored in (table.game for table in unfinished if table.game and end):
        Prepared(stored, End(ticket_for(stored), highest_wins=bool(stored.outcome.rounds))).write()


def take_back(stored: StoredTournament, ticket: TournamentTicket) -> None:
    """Delete the empty games of the series that began last. Their cards still open them, to learn of that."""
    with turns.changing(stored):
        if not is_due(stored, ticket):
            return
        overview = Overview(stored)
        if not overview.can_take_back:
            raise Refusal("A table has begun to score, so this series cannot be taken back.")
        for table in overview.current:
            if parts := table.game and continuations.parts(table.game):
                _give_up_place(parts)
        revise(stored, replace(stored.facts, begun=stored.begun - 1), ticket.token)


def _give_up_place(parts: Sequence[StoredGame]) -> None:
    Prepared(parts[0], Delete(ticket_for(parts[0]))).write()
    parts[0].uid = f"{parts[0].uid}:{parts[0].code}"
    for later in parts[1:2]:
        later.continues = parts[0].uid


def set_finished(
    stored: StoredTournament, ticket: TournamentTicket, finished: bool, end_unfinished: bool | None = None
) -> None:
    with turns.changing(stored):
        if stored.finished != finished and is_due(stored, ticket):
            _settle(Overview(stored).unfinished if finished else [], end_unfinished)
            revise(stored, replace(stored.facts, finished=finished), ticket.token)
