"""Finds which of a file's games a group has already. It only reads."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, tzinfo
from itertools import combinations, groupby
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper import gamefile
from scorekeeper.formats.bgstats import ID_PREFIX
from scorekeeper.gamefile import Record
from scorekeeper.scoring import Rules
from scorekeeper.scoring.seating import PAIRS, seated_in_pairs
from scorekeeper.scoring.text import name_key

from ..db.connection import db
from ..games.games import real_games, uid_in_file
from ..models import Group, Player, Result, StoredGame, moment
from ..players import Roster
from ..reports import evenings
from .spellings import Nicknames

Totals = list[tuple[str, int | None]]
"""Each name's key, with its total."""


class Match(NamedTuple):
    record: Record
    uid: str
    game_id: int | None
    """The matching game's, or None for a new game."""
    by_id: bool = True
    """They were matched by id and not by content, and so may differ."""


def _ids(group: Group) -> dict[str, int]:
    rows = db.session.execute(select(StoredGame.uid, StoredGame.id).filter_by(group_id=group.id))
    return {row.uid: row.id for row in rows}


def of_game_file(group: Group, records: Iterable[Record]) -> Iterator[Match]:
    ids, seen = _ids(group), Counter[str]()
    for record in records:
        uid = uid_in_file(record) or _numbered(_digest(record), seen)
        yield Match(record, uid, ids.get(uid))


def _numbered(digest: str, seen: Counter[str]) -> str:
    """Return a uid for a game with no id: its digest, and how many equal games came before it in the file."""
    seen[digest] += 1
    return f"{digest}.{seen[digest] - 1}"


def _digest(record: Record) -> str:
    """Hash a game's content. It is stored as an id, so it must never change.

    Leaving defaults out lets later releases add settings and counts.
    """
    facts, classic = gamefile.record_facts(record), Rules().as_dict()
    facts["rules"] = {name: value for name, value in facts.get("rules", {}).items() if value != classic[name]}
    facts["start"] = [{name: count for name, count in each.items() if count} for each in facts.get("start", ())]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def of_results(group: Group, records: Sequence[Record], zone: tzinfo, nicknames: Nicknames) -> list[Match]:
    """Match results by id, or else to any game with the same day, players and totals."""
    ids, seen, roster = _ids(group), Counter[str](), Roster(group)
    uids = [
        record.id or _numbered(_summary(_day(record), _totals(record.game.players, record)), seen) for record in records
    ]
    won, claimed, found = _won_games(group, zone), {ids.get(uid) for uid in uids}, []
    for record, uid in zip(records, uids, strict=True):
        if uid in ids:
            found.append(Match(record, uid, ids[uid], by_id=record.id is not None))
        else:
            alike = won[_summary(_day(record), _of_people(_totals(people(record, roster, nicknames), record)))]
            while alike and alike[-1] in claimed:
                alike.pop()
            found.append(Match(record, uid, alike.pop() if alike else None, by_id=False))
            claimed.add(found[-1].game_id)
    return found


def count_possible_corrections(group: Group, matches: Sequence[Match], nicknames: Nicknames) -> int:
    """Count the new results that resemble one that is here and not in the file."""
    query = select(Result.game_id, Result.started_at, Player.name_key, Result.total).join_from(Result, Player)
    query = query.join_from(Result, StoredGame).where(Result.group_id == group.id, StoredGame.is_result)
    claimed, roster = {match.game_id for match in matches}, Roster(group)
    here = {
        trait
        for (game_id, began), seats in groupby(db.session.execute(query.order_by(Result.game_id)), lambda row: row[:2])
        if game_id not in claimed
        for trait in _traits(moment(began).date(), {seat.name_key: seat.total for seat in seats})
    }
    new = (match.record for match in matches if match.game_id is None and here)
    seated = ((each, _totals(people(each, roster, nicknames), each)) for each in new)
    return sum(not here.isdisjoint(_traits(_day(record), dict(seats))) for record, seats in seated)


def _traits(day: date | None, totals: dict[str, int | None]) -> list[object]:
    """Return what a corrected result would share with this one: its day, and its players or two of their totals."""
    return [(day, frozenset(each)) for each in (totals, *combinations(totals.items(), 2))]


def absent(group: Group, matched: Collection[int], in_file: int, only_results: bool) -> list[str]:
    """Return the codes of the group's games that a newer export lacks, oldest first.

    `matched` are the ids of those that it has. A file is a newer export if it has a known game and is no single one,
    or if that one came here with others.
    """
    if not matched:
        return []
    query = select(StoredGame.id, StoredGame.code, StoredGame.import_id, StoredGame.uid).where(real_games(group))
    query = query.where(StoredGame.is_result if only_results else StoredGame.listed_at.is_not(None))
    games = db.session.execute(query.order_by(StoredGame.started_at, StoredGame.id)).all()
    if only_results:  # A sheet does not lack the plays from BG Stats, nor the reverse.
        kinds = {game.uid.startswith(ID_PREFIX) for game in games if game.id in matched}
        games = [game for game in games if game.uid.startswith(ID_PREFIX) in kinds]
    imports = {game.import_id for game in games if game.id in matched} - {None}
    return [game.code for game in games if game.id not in matched and (in_file > 1 or game.import_id in imports)]


def people(record: Record, roster: Roster, nicknames: Nicknames) -> tuple[str, ...]:
    """Return a file's names as this group would show them."""
    return roster.people(roster.respelt([nicknames.get(name_key(name), name) for name in record.game.players]))


def _day(record: Record) -> date | None:
    return record.started_at.date() if record.started_at else None


def _totals(names: Iterable[str], record: Record) -> Totals:
    return list(zip(map(name_key, names), record.game.seating.by_seat(record.game.totals or ()), strict=True))


def _of_people(totals: Totals) -> Totals:
    """A game between "Ola + Piet" and another such name is the same game as the one in pairs."""
    keys = seated_in_pairs([key for key, _ in totals]) if len(totals) == PAIRS.sides else None
    return list(zip(keys, PAIRS.by_seat([total for _, total in totals]), strict=True)) if keys else totals


def _summary(day: date | None, totals: Totals) -> str:
    """Hash a result, whatever the order of its players. It is stored as an id, so it must never change."""
    return hashlib.sha256(json.dumps([str(day), sorted(totals, key=lambda each: each[0])]).encode()).hexdigest()[:32]


def _won_games(group: Group, zone: tzinfo) -> defaultdict[str, list[int]]:
    """Return the ids by summary. A sheet may date a game after midnight by its evening or by the calendar.

    It may date one that changed players by its start, or by that of its last part.
    """
    starts = Result.started_at, StoredGame.started_at
    query = select(Result.game_id, StoredGame.day_only, *starts, Player.name_key, Result.total)
    query = query.join_from(Result, Player).join_from(Result, StoredGame).where(Result.group_id == group.id)
    found = defaultdict(list)
    for (game_id, day_only, *times), seats in groupby(
        db.session.execute(query.order_by(Result.game_id)), lambda row: row[:4]
    ):
        totals = _of_people([(seat.name_key, seat.total) for seat in seats])
        days = {moment(began).astimezone(UTC if day_only else zone).date() for began in times}
        for day in days if day_only else days | {evenings.at(began, zone) for began in times}:
            found[_summary(day, totals)].append(game_id)
    return found
