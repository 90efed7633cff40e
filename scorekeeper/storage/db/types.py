"""Column types that hold typed values. A game's facts are in `game_text`."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, TypeVar

from sqlalchemy import Dialect, Text, TypeDecorator

from scorekeeper.scoring.draft import Draft
from scorekeeper.scoring.plain_data import round_from
from scorekeeper.scoring.seating import Seating
from scorekeeper.tournament.facts import Tournament, tournament_facts, tournament_from

from ..games.patch import Action, Patch
from .connection import Damaged

T = TypeVar("T")

GARBLED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What reading or checking damaged data may raise."""


@dataclass(frozen=True)
class Outcome:
    """What a list of games shows of one, without replaying it."""

    totals: list[int | None]
    winners: list[int]
    rounds: int
    pairs: bool = False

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
    split: int = 0
    """Games that had too many parts, and became several."""
    tournaments: int = 0
    """Tournaments that it added, or brought up to date."""
    removed: int = 0
    """Games that its undo removed."""
    back: int = 0
    """Replaced games that its undo put back."""
    not_back: int = 0
    """Replaced games that its undo had to leave."""
    names_back: int = 0
    """Players whose earlier name its undo put back."""
    answers: str = ""
    """A hash of the choices in its preview, to tell a second tap from another tab."""
    spellings: list[list[int]] = field(default_factory=list)
    """For each of the file's names that it merged into a player, the ids of the two."""
    renamed: int = 0
    """Players who have another name in the file."""
    renames: list[int] = field(default_factory=list)
    """The ids of those names that may be a player's new one, until someone has chosen."""
    absent: list[str] = field(default_factory=list)
    """The codes of the games that were here and not in the file, if it is a newer export."""

    @property
    def read(self) -> int:
        return self.added + self.known + self.differing + self.extended


class _TextColumn(TypeDecorator[T], Generic[T]):
    """A value stored as text on both databases. SQLAlchemy's JSON type would need another column on PostgreSQL."""

    impl = Text

    def write(self, value: T) -> str:
        raise NotImplementedError

    def read(self, text: str) -> T:
        raise NotImplementedError

    def process_bind_param(self, value: T | None, dialect: Dialect) -> str | None:
        return None if value is None else self.write(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> T | None:
        try:
            return None if value is None else self.read(value)
        except GARBLED:
            return self.if_garbled()

    def if_garbled(self) -> T | None:
        raise Damaged(f"A value of the type {type(self).__name__} cannot be read.")


def to_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


class TournamentJson(_TextColumn[Tournament]):
    cache_ok = True

    def write(self, value: Tournament) -> str:
        return to_json(tournament_facts(value))

    def read(self, text: str) -> Tournament:
        return tournament_from(json.loads(text))


class PatchJson(_TextColumn[Patch]):
    cache_ok = True

    def write(self, value: Patch) -> str:
        return to_json(value.facts)

    def read(self, text: str) -> Patch:
        data = json.loads(text)
        old, new = (tuple(round_from(each) for each in data[side]) for side in ("old", "new"))
        return Patch(data["position"], old, new, data["setup"])


class DraftJson(_TextColumn[Draft]):
    cache_ok = True

    def write(self, value: Draft) -> str:
        return to_json(asdict(value))

    def read(self, text: str) -> Draft:
        return Draft(**json.loads(text))

    def if_garbled(self) -> None:
        return None


class OutcomeJson(_TextColumn[Outcome]):
    cache_ok = True

    def write(self, value: Outcome) -> str:
        return to_json(asdict(value))

    def read(self, text: str) -> Outcome:
        return Outcome(**json.loads(text))


class TupleJson(_TextColumn[tuple[Any, ...]]):
    cache_ok = True

    def write(self, value: tuple[Any, ...]) -> str:
        return to_json(value)

    def read(self, text: str) -> tuple[Any, ...]:
        return tuple(json.loads(text))


class ReportJson(_TextColumn[Report]):
    cache_ok = True

    def write(self, value: Report) -> str:
        return to_json(asdict(value))

    def read(self, text: str) -> Report:
        return Report(**json.loads(text))


class ActionText(_TextColumn[Action]):
    cache_ok = True

    def write(self, value: Action) -> str:
        return value.value

    def read(self, text: str) -> Action:
        return Action(text)
