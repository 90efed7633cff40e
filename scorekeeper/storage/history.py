"""Lists of games. No query here replays a game, or grows with the number of them."""

import json
from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, select

from .schema import games, players, seats

DELETED = "deleted"


@dataclass(frozen=True)
class Period:
    """From `start` up to, but not including, `end`."""

    start: int | None = None
    end: int | None = None

    def holds(self, time: ColumnElement[int]) -> list[ColumnElement[bool]]:
        lower = [] if self.start is None else [time >= self.start]
        return lower if self.end is None else [*lower, time < self.end]


ALL_TIME = Period()


@dataclass(frozen=True)
class Summary:
    code: str
    title: str
    started_at: int
    state: str
    example: bool
    deleted: bool
    names: list[str]
    totals: list[int]
    winners: list[int]
    rounds: int


def find(
    connection: Connection,
    table_id: int,
    most: int,
    skip: int = 0,
    state: str | None = None,
    player_id: int | None = None,
    period: Period = ALL_TIME,
    last_changed: bool = False,
) -> list[Summary]:
    """Newest first, or the `last_changed` first. `state` is a game's state, or `DELETED`."""
    columns = ("code", "title", "started_at", "state", "example", "deleted")
    query = select(games.c.id, games.c.outcome, *(games.c[name] for name in columns))
    query = query.where(games.c.table_id == table_id, games.c.deleted == (state == DELETED))
    if state not in (None, DELETED):
        query = query.where(games.c.state == state)
    started_at, game_id = games.c.started_at, games.c.id
    if player_id is not None:
        query = query.join(seats).where(seats.c.player_id == player_id)
        started_at, game_id = seats.c.started_at, seats.c.game_id
    if last_changed:
        query = query.order_by(games.c.changed_at.desc())
    query = query.where(*period.holds(started_at)).order_by(started_at.desc(), game_id.desc())
    rows = connection.execute(query.limit(most).offset(skip)).all()
    names = defaultdict(list)
    seated = select(seats.c.game_id, players.c.name).join(players, players.c.id == seats.c.player_id)
    seated = seated.where(seats.c.game_id.in_([row.id for row in rows])).order_by(seats.c.game_id, seats.c.seat)
    for each, name in connection.execute(seated):
        names[each].append(name)
    return [
        Summary(**dict(zip(columns, row[2:], strict=True)), names=names[row.id], **json.loads(row.outcome))
        for row in rows
    ]
