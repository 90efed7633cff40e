"""A game's facts as the database holds them."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from scorekeeper.scoring import Game, Sheet
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.plain_data import game_facts, round_from, setup_facts, setup_from

from .types import GARBLED, to_json


class GameText:
    """The JSON of a game without its players, whose names are in its seats. It is parsed and scored at most once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._sheet: Sheet | None = None

    @classmethod
    def of(cls, game: Game) -> "GameText":
        return cls(to_json(game_facts(game)))

    @classmethod
    def sharing_entries(cls, game: Game) -> "GameText":
        """As `of`, for a game whose entries were read from a text. They are not parsed and held a second time."""
        found = cls.of(game)
        found.game = setup_from(setup_facts(game), (), game.rounds)
        return found

    @cached_property
    def game(self) -> Game | None:
        """None if the text is damaged."""
        try:
            facts = json.loads(self.text)
            return setup_from(facts, (), [round_from(each) for each in facts["rounds"]])
        except GARBLED:
            return None

    def sheet(self, names: Sequence[str]) -> Sheet:
        assert self.game, "A damaged game cannot be scored."
        game = replace(self.game, players=tuple(names))
        if self._sheet is None or len(self._sheet.start) != len(names):
            self._sheet = replay_valid(game)
        return replace(self._sheet, game=game)
