"""Column types that hold typed values. A game's facts are in `game_text`."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Dialect, Text, TypeDecorator

from scorekeeper.scoring.draft import Draft
from scorekeeper.scoring.plain_data import round_from
from scorekeeper.scoring.seating import Seating
from scorekeeper.tournament.facts import tournament_facts, tournament_from

from ..games.patch import Action, Patch
from .connection import Damaged

GARBLED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What reading or checking damaged data may raise."""


@dataclass(frozen=True)
class Outcome:
    """What a list of games shows of one, without replaying it."""

    totals: list[int | None]
    winners: list[int]
    rounds: int
    pairs: bool = False
    places: list[int] = field(default_factory=list)
    """As in `Game`."""

    @property
    def seating(self) -> Seating:
        return Seating(len(self.totals), self.pairs)


@dataclass
class Report:
    """What an import has done with a file's games so far."""

    games: int = 0
    added: int = 0
    new_players: int = 0
    known: int = 0
    known_deleted: int = 0
    differing: int = 0
    extended: int = 0
    """Games to which the file only added rounds, and which took them."""
    corrected: int = 0
    """Results that a corrected sheet replaced."""
    split: int = 0
    """Games that had too many parts, and became several."""
    tournaments: int = 0
    """Tournaments that it added, or brought up to date."""
    evenings: int = 0
    """Evenings that it gave a name."""
    removed: int = 0
    """Games that its undo removed."""
    back: int = 0
    """Replaced games that its undo put back."""
    not_back: int = 0
    """Replaced games that its undo had to leave."""
    names_back: int = 0
    """Players whose earlier name its undo put back."""
    finishing: bool = False
    """Its new games have arrived, and it is still at work on their results or on the games that were here."""
    answers: str = ""
    """A hash of the choices in its preview, to tell a second tap from another tab."""
    spellings: list[list[int]] = field(default_factory=list)
    """For each of the file's names that it merged into a player, the ids of the two."""
    merged: int = 0
    """The file's names that have been merged into a player since it was written."""
    renamed: int = 0
    """Players who have another name in the file."""
    renames: list[int] = field(default_factory=list)
    """The ids of those names that may be a player's new one, until someone has chosen."""
    absent: list[str] = field(default_factory=list)
    """The codes of the games that were here and not in the file, if it is a newer export."""

    @property
    def read(self) -> int:
        return self.added + self.known + self.differing + self.extended + self.corrected


class _TextColumn(TypeDecorator[Any]):
    """A value stored as text on both databases. SQLAlchemy's JSON type would need another column on PostgreSQL."""

    impl = Text
    cache_ok = True

    def __init__(self, name: str, write: Callable[[Any], str], read: Callable[[str], Any]) -> None:
        super().__init__()
        self.name, self.write, self.read = name, write, read

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self.write(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        try:
            return None if value is None else self.read(value)
        except GARBLED as error:
            raise Damaged(f"A stored {self.name} cannot be read.") from error


def to_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _dataclass_json(value: Any) -> str:
    return to_json(asdict(value))


def _read_patch(text: str) -> Patch:
    data = json.loads(text)
    old, new = (tuple(round_from(each) for each in data[side]) for side in ("old", "new"))
    return Patch(data["position"], old, new, data["setup"])


def _read_draft(text: str) -> Draft | None:
    """Return None for a garbled draft, which must not make its game unreadable."""
    with suppress(*GARBLED):
        return Draft(**json.loads(text))
    return None


ACTION = _TextColumn("action", str, Action)
DRAFT = _TextColumn("draft", _dataclass_json, _read_draft)
LEAVERS = _TextColumn("list of those who left", to_json, json.loads)
OUTCOME = _TextColumn("outcome", lambda outcome: to_json(vars(outcome)), lambda text: Outcome(**json.loads(text)))
PATCH = _TextColumn("patch", lambda patch: to_json(patch.facts), _read_patch)
REPORT = _TextColumn("report", _dataclass_json, lambda text: Report(**json.loads(text)))
TOURNAMENT = _TextColumn(
    "tournament", lambda facts: to_json(tournament_facts(facts)), lambda text: tournament_from(json.loads(text))
)
TUPLE = _TextColumn("list", to_json, lambda text: tuple(json.loads(text)))
