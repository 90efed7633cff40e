"""Finds which of a sheet's results a group has already, and which they correct. It only reads."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, tzinfo
from itertools import groupby, zip_longest
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper import gamefile
from scorekeeper.gamefile import Record
from scorekeeper.scoring.seating import PAIRS, seated_in_pairs
from scorekeeper.scoring.sheet import highest
from scorekeeper.scoring.text import name_key

from ..db.connection import db
from ..games.patch import Action
from ..models import Group, Player, Result, Revision, StoredGame, moment
from ..players import Roster
from ..reports import evenings
from .matching import Match, ids_in, numbered
from .spellings import Nicknames

MOST_IN_A_DAY = 50
"""Results with the same day and players among which a corrected one is looked for."""
_NUMBERED = r"[0-9a-f]{32}\.[0-9]+"


class Scored(NamedTuple):
    name_key: str
    won: int
    total: int | None
    place: int | None


Seats = list[Scored]


def of_results(
    group: Group, records: Sequence[Record], zone: tzinfo, nicknames: Nicknames, undated: date | None
) -> list[Match]:
    """Match a sheet's or BG Stats' results to the group's games. Those with no date are taken to be from `undated`.

    In turn, a result is the game with its id; one with its day, players, totals and places; and the game that it made
    before, whatever was changed here since. The rest are paired by their day and players with an earlier sheet's.
    """
    here, seen = _Here(group, zone), Counter[str]()
    dated = [_dated(record, undated) for record in records]
    # An id ignores the reader's date, so that the same file needs none again. Without totals, though, only the date
    # tells one sheet's finishing orders from another's.
    days = [_day(record if any(record.game.totals or ()) else own) for record, own in zip(records, dated, strict=True)]
    uids = [
        each.id or numbered(_summary(day, _totals(each.game.players, each)), seen)
        for each, day in zip(records, days, strict=True)
    ]
    if not here.ids:
        return [Match(record, uid, None, by_id=False) for record, uid in zip(dated, uids, strict=True)]
    roster = Roster(group)
    roster.load({name for record in records for name in record.game.players})
    seated = {names: people(names, roster, nicknames) for names in {record.game.players for record in records}}
    seats = [_seats(seated[record.game.players], record) for record in records]
    ids = [here.claim([here.ids.get(each.id or "")]) for each in records]
    for at, record in enumerate(dated):
        ids[at] = ids[at] or here.claim(here.equal_to(_day(record), seats[at], here.ids.get(uids[at])))
    for at, uid in enumerate(uids):
        known = here.ids.get(uid)
        ids[at] = ids[at] or here.claim([known] if _day(dated[at]) is None or known not in here.from_sheets else [])
    pairs = here.pair_off(
        {at: (_day(dated[at]), seats[at]) for at, each in enumerate(records) if not (ids[at] or each.id)}
    )
    ids = [known or here.claim([] if at in pairs else [here.ids.get(uids[at])]) for at, known in enumerate(ids)]
    return [
        Match(
            record, uid if game_id else here.unused(uid), game_id, uid == record.id and uid in here.ids, pairs.get(at)
        )
        for at, (record, uid, game_id) in enumerate(zip(dated, uids, ids, strict=True))
    ]


class _Here:
    """The group's won games, by their day and players. Each can be claimed by one of a file's results."""

    def __init__(self, group: Group, zone: tzinfo) -> None:
        self.ids, self._claimed, self._seats = ids_in(group), set[int](), dict[int, Seats]()
        self._uids = set(self.ids)
        self.from_sheets: set[int] = set()
        """The results that came from a sheet, and were not corrected by hand. Only these can be replaced."""
        self._games: defaultdict[object, list[int]] = defaultdict(list)
        by_hand = select(Revision.game_id).where(Revision.game_id == StoredGame.id, Revision.action == Action.RESULT)
        game = Result.game_id, StoredGame.uid, StoredGame.is_result & ~by_hand.exists(), StoredGame.day_only
        query = select(
            *game, Result.started_at, StoredGame.started_at, Player.name_key, Result.won, Result.total, Result.place
        )
        query = query.join_from(Result, Player).join_from(Result, StoredGame).where(Result.group_id == group.id)
        rows = db.session.connection().execute(query.order_by(Result.game_id, Result.seat))
        for (game_id, uid, untouched, day_only, *times), seats in groupby(rows, lambda row: row[:6]):
            self._seats[game_id] = own = _of_people([Scored._make(seat[6:]) for seat in seats])
            self.from_sheets.update([game_id] if untouched and re.fullmatch(_NUMBERED, uid) else [])
            # A sheet may date a game by its evening or by the calendar, and by its first part or its last.
            days = {moment(began).astimezone(UTC if day_only else zone).date() for began in times}
            for day in days if day_only else days | {evenings.at(began, zone) for began in times}:
                self._games[day, frozenset(own)].append(game_id)
                self._games[day, _key(own)].append(game_id)
                self._games[day, _names(own)].append(game_id)

    def claim(self, game_ids: Iterable[int | None]) -> int | None:
        found = next((each for each in game_ids if each and each not in self._claimed), None)
        self._claimed.update([found] if found else [])
        return found

    def equal_to(self, day: date | None, seats: Seats, own: int | None) -> Iterator[int]:
        """Yield the games with these totals. A sheet's result must also have these winners and places."""
        if own and self._seats.get(own) == seats:
            yield own
        for key in (frozenset(seats), _key(seats)):
            games = self._games.get((day, key), [])
            while games:
                if (game_id := games.pop()) not in self.from_sheets or key == frozenset(seats):
                    yield game_id

    def pair_off(self, rest: Mapping[int, tuple[date | None, Seats]]) -> dict[int, int]:
        """Pair results with those from a sheet that are left. The ones that share the most totals go together."""
        pairs: dict[int, int] = {}
        for least in (3, 2, 1, 0) if self.from_sheets - self._claimed else ():
            for at, (day, seats) in rest.items():
                games = self._games.get((day, _names(seats)), [])[:MOST_IN_A_DAY] if at not in pairs else []
                left = (each for each in games if each in self.from_sheets and each not in self._claimed)
                if game_id := self.claim(each for each in left if len(_key(self._seats[each]) & _key(seats)) >= least):
                    pairs[at] = game_id
        return pairs

    def unused(self, uid: str) -> str:
        """Return an id for a new result. Its own may be that of one which a corrected sheet has replaced since."""
        while uid in self._uids:
            uid = f"{uid[:32]}.{int(uid[33:]) + gamefile.MOST_GAMES}"
        self._uids.add(uid)
        return uid


def people(names: Sequence[str], roster: Roster, nicknames: Nicknames) -> tuple[str, ...]:
    """Return a file's names as this group would show them."""
    return roster.people(roster.respelt([nicknames.get(name_key(name), name) for name in names]))


def _day(record: Record) -> date | None:
    return record.started_at.date() if record.started_at else None


def _dated(record: Record, day: date | None) -> Record:
    if record.started_at or day is None:
        return record
    return replace(record, started_at=datetime(day.year, day.month, day.day, tzinfo=UTC), day_only=True)


def _totals(names: Iterable[str], record: Record) -> list[tuple[str, int | None]]:
    return list(zip(map(name_key, names), record.game.seating.by_seat(record.game.totals or ()), strict=True))


def _seats(names: Sequence[str], record: Record) -> Seats:
    game = record.game
    totals, places = (game.seating.by_seat(each) for each in (game.totals or (), game.places))
    winners = game.winners or highest([total or 0 for total in totals])
    each = enumerate(zip_longest(names, totals, places))
    return _of_people([Scored(name_key(name), seat in winners, total, place) for seat, (name, total, place) in each])


def _of_people(seats: Seats) -> Seats:
    """A game between "Ola + Piet" and another such name is the same game as the one in pairs."""
    keys = seated_in_pairs([seat.name_key for seat in seats]) if len(seats) == PAIRS.sides else None
    return (
        [seat._replace(name_key=key) for key, seat in zip(keys, PAIRS.by_seat(seats), strict=True)] if keys else seats
    )


def _key(seats: Seats) -> frozenset[tuple[str, int | None]]:
    return frozenset((seat.name_key, seat.total) for seat in seats)


def _names(seats: Seats) -> frozenset[str]:
    return frozenset(seat.name_key for seat in seats)


def _summary(day: date | None, totals: list[tuple[str, int | None]]) -> str:
    """Hash a result, whatever the order of its players. It is stored as an id, so it must never change."""
    return hashlib.sha256(json.dumps([str(day), sorted(totals, key=lambda each: each[0])]).encode()).hexdigest()[:32]
