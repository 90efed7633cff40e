"""What a revision does to a game, in a form that can be taken back."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from scorekeeper.scoring import Game, Round
from scorekeeper.scoring.plain_data import Facts, round_facts, setup_facts, setup_from


class Action(StrEnum):
    RECORD = auto()
    EDIT = auto()
    INSERT = auto()
    REMOVE = auto()
    NOTE = auto()
    PLAYERS = auto()
    DEALER = auto()
    RULES = auto()
    START = auto()
    END = auto()
    REOPEN = auto()
    CONTINUE = auto()
    CARRY = auto()
    RESULT = auto()
    IMPORT = auto()
    PAIRS = auto()
    COPY = auto()
    TITLE = auto()
    DETAILS = auto()
    SEAT = auto()
    SPELLING = auto()
    DELETE = auto()
    RESTORE = auto()
    UNDO = auto()
    REDO = auto()


@dataclass(frozen=True)
class Patch:
    """At `position`, `old` entries gave way to `new`; `setup` maps the other facts to their old and new values.

    `setup` may also have old and new metadata, under `metadata.PATCH_KEY` and `details.PATCH_KEY`.
    """

    position: int
    old: tuple[Round, ...]
    new: tuple[Round, ...]
    setup: dict[str, list[Any]]

    @classmethod
    def between(cls, before: Game, after: Game) -> "Patch":
        old, new = before.rounds, after.rounds
        most, head, tail = min(len(old), len(new)), 0, 0
        while head < most and old[head] == new[head]:
            head += 1
        while tail < most - head and old[-1 - tail] == new[-1 - tail]:
            tail += 1
        was, now = setup_facts(before), setup_facts(after)
        setup = {key: [was.get(key), now.get(key)] for key in sorted(was | now) if was.get(key) != now.get(key)}
        return cls(head, old[head : len(old) - tail], new[head : len(new) - tail], setup)

    def __bool__(self) -> bool:
        return bool(self.old or self.new or self.setup)

    @property
    def facts(self) -> Facts:
        old, new = ([round_facts(each) for each in rounds] for rounds in (self.old, self.new))
        return {"position": self.position, "old": old, "new": new, "setup": self.setup}

    def earlier_rounds(self, game: Game) -> tuple[Round, ...]:
        """Return the game's entries as they were before this patch."""
        return game.rounds[: self.position] + self.old + game.rounds[self.position + len(self.new) :]

    def take_back(self, game: Game) -> Game:
        setup = setup_facts(game) | {key: old for key, (old, _) in self.setup.items()}
        return setup_from(setup, game.players, self.earlier_rounds(game))
