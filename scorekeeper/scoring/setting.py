"""What a house rule consists of. `rules.py` declares them."""

from collections.abc import Mapping
from dataclasses import dataclass
from json import dumps
from typing import Any

from .refusal import Refusal, Text, quoted

Value = bool | int | str

PENALTY = 120
STRIKES = 3
"""Which fall, concession or redeal brings its penalty."""


@dataclass(frozen=True)
class Choice:
    sentence: str
    label: str | None = None
    """A word or two for its key. A number or a switch needs none."""
    off: bool = False
    """The rule is not played, so a summary or the quick reference has nothing to say."""
    since: int = 1
    """The first version of the game file that has this value."""


@dataclass(frozen=True)
class Setting:
    section: str
    title: str
    choices: Mapping[Any, Choice]
    """The first is classic."""
    presets: Mapping[str, Value]
    needs: tuple[tuple[str, Value], ...]
    """Other settings, each with the value of it that leaves this one without effect."""
    players: int | None
    since: int

    @property
    def is_switch(self) -> bool:
        return all(isinstance(value, bool) for value in self.choices)

    @property
    def is_number(self) -> bool:
        """Too many values to offer one by one."""
        return len(self.choices) > 10

    def sentence(self, value: Value) -> Text:
        return _filled(self.choices[value].sentence, value)

    def label(self, value: Value) -> Text:
        return _filled(self.choices[value].label or str(value), value)

    def check(self, name: str, value: object) -> None:
        # To Python True is 1 and 5.0 is 5; to a game file they are not.
        if not any(value == choice and type(value) is type(choice) for choice in self.choices):
            words = [dumps(choice) for choice in self.choices]
            raise Refusal(
                "The setting %(name)s cannot be %(value)s. It can be: %(choices)s.",
                name=quoted(name),
                value=quoted(value),
                choices="–".join([words[0], words[-1]]) if self.is_number else ", ".join(words),
            )


def _filled(message: str, value: Value) -> Text:
    return Text(message, value=value, penalty=PENALTY, strikes=STRIKES)
