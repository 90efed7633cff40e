"""Gives entries the ids by which changes and phones know them. Migration 0006 numbered the older ones the same way."""

import hashlib
from dataclasses import replace
from difflib import SequenceMatcher

from ...scoring import Game
from ...scoring.rounds import bare


def for_change(token: str, index: int = 0) -> str:
    """Return the id of an entry that the change with this token adds."""
    return hashlib.sha256(f"{token} {index}".encode()).hexdigest()[:12]


def numbered(game: Game) -> Game:
    """Return a new game with ids for the entries that it starts with."""
    return replace(game, rounds=tuple(replace(round, id=f"e{at}") for at, round in enumerate(game.rounds)))


def matched(game: Game, ours: Game, token: str) -> Game:
    """Return a file's version of our game, with our entries where they are equal, and new ids for the rest."""
    rounds = [replace(round, id=for_change(token, at)) for at, round in enumerate(game.rounds)]
    matcher = SequenceMatcher(None, [*map(bare, ours.rounds)], game.rounds, autojunk=False)
    for old, new, size in matcher.get_matching_blocks():
        rounds[new : new + size] = ours.rounds[old : old + size]
    return replace(game, rounds=tuple(rounds))
