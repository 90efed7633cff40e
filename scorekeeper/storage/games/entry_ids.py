"""Gives entries the ids by which changes and phones know them. Migration 0006 numbered the older ones the same way."""

import hashlib
from dataclasses import replace
from difflib import SequenceMatcher

from scorekeeper.gamefile import PhoneIds
from scorekeeper.scoring import Game, Round
from scorekeeper.scoring.rounds import bare

from ..models import new_key


def for_change(token: str, index: int = 0) -> str:
    """Return the id of an entry that the change with this token adds."""
    return hashlib.sha256(f"{token} {index}".encode()).hexdigest()[:12]


def numbered(game: Game, phone: PhoneIds | None) -> Game:
    """Return a new game with ids for the entries that it starts with."""
    ids = phone.entries if phone else [f"e{at}" for at in range(len(game.rounds))]
    return replace(game, rounds=tuple(replace(round, id=each) for round, each in zip(game.rounds, ids, strict=True)))


def matched(game: Game, ours: Game, phone: PhoneIds | None) -> Game:
    """Return a file's version of our game, with our entries where they are equal, and the phone's or new ids."""
    blocks = SequenceMatcher(None, [*map(bare, ours.rounds)], game.rounds, autojunk=False).get_matching_blocks()
    kept = {new + at: ours.rounds[old + at] for old, new, size in blocks for at in range(size)}
    taken, token = {round.id for round in kept.values()}, new_key()

    def named(at: int, round: Round) -> Round:
        return replace(
            round, id=phone.entries[at] if phone and phone.entries[at] not in taken else for_change(token, at)
        )

    return replace(game, rounds=tuple(kept.get(at) or named(at, round) for at, round in enumerate(game.rounds)))
