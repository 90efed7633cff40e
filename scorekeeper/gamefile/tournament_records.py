"""A game file's tournaments. Their games are among the file's games, and name them by their ids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from scorekeeper.scoring.plain_data import Facts
from scorekeeper.scoring.refusal import Refusal, Text, quoted
from scorekeeper.scoring.text import MAX_TITLE, clean_name, clean_text
from scorekeeper.tournament.facts import (
    WISHES,
    Tournament,
    check_tournament,
    renamed,
    tournament_facts,
    tournament_from,
)

from . import shapes
from .times import time_from, time_text

ID = "[A-Za-z0-9_.-]{1,32}"
MOST_TOURNAMENTS, MOST_NAMES = 1000, 5000


@dataclass(frozen=True, kw_only=True)
class TournamentRecord:
    tournament: Tournament
    id: str
    created_at: datetime | None
    changed_at: datetime | None


def version(record: TournamentRecord) -> int:
    """Return the oldest version of the game file that holds the tournament."""
    return 5 if any(getattr(record.tournament, name) for name in WISHES) else 4


def facts(record: TournamentRecord) -> Facts:
    times = {"created_at": record.created_at, "changed_at": record.changed_at}
    written = {key: time_text(time) for key, time in times.items() if time}
    return {"id": record.id} | written | tournament_facts(record.tournament)


class Tournaments:
    """A file's tournaments. Each is read from its text when it is taken, so that they need not all be in memory."""

    def __init__(self, texts: Sequence[bytes] = ()) -> None:
        self._texts = texts

    def __iter__(self) -> Iterator[TournamentRecord]:
        ids = set()
        for number, text in enumerate(self._texts, 1):
            try:
                record = _record(shapes.entry_from(text))
                if record.id in ids:
                    raise Refusal("An earlier tournament in this file has the same id, %(id)s.", id=quoted(record.id))
            except Refusal as refusal:
                raise refusal.within(Text("tournament %(number)s", number=number)) from None
            ids.add(record.id)
            yield record

    def check(self, limited: bool) -> None:
        """Refuse a tournament that is not valid, and if `limited`, more than an import takes."""
        names: set[str] = set()
        for record in self:
            names.update(record.tournament.everyone)
            if limited and (len(self._texts) > MOST_TOURNAMENTS or len(names) > MOST_NAMES):
                raise Refusal(
                    "A file may hold %(most)s tournaments, with %(names)s different names. Split it.",
                    most=MOST_TOURNAMENTS,
                    names=MOST_NAMES,
                )


def _record(entry: Any) -> TournamentRecord:
    shapes.check_tournament(entry)
    if not re.fullmatch(ID, entry["id"]):
        raise Refusal(
            "A tournament's id is 1 to 32 Latin letters, digits or dashes, so it cannot be %(id)s.",
            id=quoted(entry["id"]),
        )
    if not entry["title"].strip():
        raise Refusal("%(key)s cannot be empty.", key=quoted("title"))
    written = tournament_from(entry)
    tournament = renamed(written, {name: clean_name(name) for name in written.everyone})
    check_tournament(tournament)
    return TournamentRecord(
        tournament=replace(tournament, title=clean_text(tournament.title, MAX_TITLE)),
        id=entry["id"],
        created_at=time_from(entry.get("created_at")),
        changed_at=time_from(entry.get("changed_at")),
    )
