"""A file's names for players who have another one here: nicknames that the reader matched, renames and merges.

An import merges each into its player, as a spelling. So a later file is read the same way, and it can be separated.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import exists, select

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.text import name_key

from .. import players, turns
from ..db.connection import db
from ..models import Group, Import, Player, Seat, StoredGame
from ..players import Roster

Nicknames = Mapping[str, str]
"""The player whom each of a file's names stands for, by that name's key."""

LEAST_GAMES = 2
"""Another name in only one game is that game's difference, and no rename."""


class RenameFinder:
    """Finds the players whom a file calls otherwise in the games that it shares with the group."""

    def __init__(self) -> None:
        self._called: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._unedited: Counter[str] = Counter()

    def note(self, stored: StoredGame, theirs: Sequence[str], changed_at: datetime | None) -> None:
        """Note one game's names here and in the file. A merge, unlike a correction, leaves a game's time as it was."""
        weight = 1 if changed_at is None else LEAST_GAMES * (changed_at.timestamp() == stored.changed_at)
        for here, there in zip(stored.names, theirs, strict=True) if len(stored.names) == len(theirs) else ():
            self._called[here][there] += 1
            self._unedited[there] += weight

    def renamed(self, known: Collection[str], in_new_games: Collection[str]) -> dict[str, str]:
        """Return our name by the file's only one. The file's must not be `known` here, nor ours be in its new games."""
        return {
            there: here
            for there, here in self._others(known).items()
            if self._called[here].total() == self._called[here][there] >= LEAST_GAMES and here not in in_new_games
        }

    def merged(self, known: Collection[str]) -> dict[str, str]:
        """Return our name by each of the file's several for one player, who has been merged since it was written."""
        others = self._others(known).items()
        return {
            there: here
            for there, here in others
            if self._called[here].keys() - {there} and self._unedited[there] >= LEAST_GAMES
        }

    def _others(self, known: Collection[str]) -> dict[str, str]:
        owners = Counter(there for names in self._called.values() for there in names)
        pairs = ((there, here) for here, names in self._called.items() for there in names)
        return {
            there: here
            for there, here in pairs
            if owners[there] == 1 and there not in known and name_key(here) != name_key(there)
        }


def merge(group: Group, names: Mapping[str, str]) -> dict[str, tuple[Player, Player]]:
    """Merge each name into its player, and return the two by that name. The caller commits."""
    roster, merged = Roster(group), {}
    for name, other in names.items():
        spelling, player = roster.enter(name).person, roster.enter(other).person
        if spelling is not player:
            players.make_one(spelling, player)
            merged[name] = spelling, player
    return merged


class Rename(NamedTuple):
    job: Import
    spelling: Player
    """The file's name, which is merged into the player until someone chooses."""


def _player(job: Import, player_id: int) -> Player | None:
    """Return a player in the import's report, unless a join has put another in their place."""
    player = db.session.get(Player, player_id)
    return player if player and player.group_id == job.group_id else None


def waiting(jobs: Sequence[Import]) -> list[Rename]:
    """Return these imports' renames that nobody has chosen about, here or on the player's page."""
    found = ((job, _player(job, each)) for job in jobs for each in job.report.renames)
    return [Rename(job, spelling) for job, spelling in found if spelling and spelling.merged_into]


def settle(rename: Rename, choice: str) -> None:
    """Take the file's name (`replace`), make it another player (`apart`), or keep ours."""
    job, spelling = rename
    if choice == "replace":
        players.rename(spelling, spelling.name)
    elif choice == "apart":
        players.unmerge(spelling)
    with turns.changing(job):
        job.report = replace(job.report, renames=[each for each in job.report.renames if each != spelling.id])


def put_names_back(job: Import) -> int:
    """Give each player who took the file's name their own again, and return how many."""
    count = 0
    for spelling_id, player_id in job.report.spellings:
        player = _player(job, player_id)
        if player and player.merged_into_id == spelling_id:
            with suppress(Refusal):
                players.rename(player, player.name)
                count += 1
    return count


def forget(job: Import) -> None:
    """Separate the import's spellings that none of the group's games uses. The caller commits."""
    for spelling_id, player_id in job.report.spellings:
        used = exists().where(
            Seat.entered_as_id == spelling_id, StoredGame.id == Seat.game_id, StoredGame.group_id == job.group_id
        )
        spelling = _player(job, spelling_id)
        if spelling and spelling.merged_into_id == player_id and not db.session.scalar(select(used)):
            spelling.merged_into = None
