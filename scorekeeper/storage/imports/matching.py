"""Finds which of a file's games a group has already. It only reads."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper import gamefile
from scorekeeper.formats.bgstats import ID_PREFIX
from scorekeeper.gamefile import Record
from scorekeeper.scoring import Rules

from ..db.connection import db
from ..games.games import real_games, uid_in_file
from ..models import Group, StoredGame


class Match(NamedTuple):
    record: Record
    uid: str
    game_id: int | None
    """The matching game's, or None for a new game."""
    by_id: bool = True
    """They were matched by id and not by content, and so may differ."""
    corrects: int | None = None
    """For a new result, the one from an earlier sheet that it may be a correction of."""


def ids_in(group: Group) -> dict[str, int]:
    rows = db.session.execute(select(StoredGame.uid, StoredGame.id).filter_by(group_id=group.id))
    return {row.uid: row.id for row in rows}


def of_game_file(group: Group, records: Iterable[Record]) -> Iterator[Match]:
    ids, seen = ids_in(group), Counter[str]()
    for record in records:
        uid = uid_in_file(record) or numbered(_digest(record), seen)
        yield Match(record, uid, ids.get(uid))


def numbered(digest: str, seen: Counter[str]) -> str:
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
