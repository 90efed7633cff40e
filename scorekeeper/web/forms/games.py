"""The forms that set a game up: its players, its rules and its start."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

from ...scoring import Game, Refusal, Rules, Start
from ...scoring.game import check_game
from ...scoring.rules import PRESETS, SETTINGS, Value
from ...scoring.text import clean_name
from .fields import Form, one_of, whole

LAST = "last"
"""In place of a preset: the rules that the form was opened with."""
SEATS = range(4)
START_FIELDS = [each.name for each in fields(Start)]


def value_text(value: Value) -> str:
    """A setting's value as the game file writes it, without quotes."""
    return value if isinstance(value, str) else json.dumps(value)


def dependents(name: str) -> list[str]:
    """The settings that this one can switch off."""
    return [other for other, setting in SETTINGS.items() if setting.needs and setting.needs[0] == name]


def _setting_parser(name: str) -> Callable[[str], Value]:
    def parse(text: str) -> Value:
        value: Value = {value_text(choice): choice for choice in SETTINGS[name].choices}.get(text, text)
        Rules(**{"barrel": 0, name: value})  # type: ignore[arg-type]  # Refuses a wrong value by the setting's name.
        return value

    return parse


_RULES = {
    **dict.fromkeys(("preset", "shown"), one_of([*PRESETS, LAST])),
    **{name: _setting_parser(name) for name in SETTINGS},
}
_START = {f"start-{seat}-{name}": whole for seat in SEATS for name in START_FIELDS}
_NEW_GAME = {**{f"players-{seat}": clean_name for seat in SEATS}, "first_dealer": whole, "table": whole, **_START}


class RulesForm(Form):
    """A preset and the settings.

    Without JavaScript, choosing a preset cannot change the settings on the page. So `shown` names the preset that
    they were filled from, and only those that differ from it count as changes.
    """

    def __init__(self, last: Rules, typed: Mapping[str, Any] | None = None, more: Mapping[str, Any] = {}) -> None:
        self.last = last
        self.presets = {name: Rules.from_preset(name) for name in PRESETS} | {LAST: last}
        if typed is None:
            typed = self.filled(last.preset or LAST, last)
        super().__init__({**_RULES, **more}, typed)

    @staticmethod
    def filled(preset: str, rules: Rules) -> dict[str, str]:
        return {"preset": preset, "shown": preset} | {name: value_text(each) for name, each in rules.as_dict().items()}

    @property
    def preset(self) -> str:
        return str(self["preset"].data or "classic")

    def checked(self, name: str) -> Value:
        """The value to show for a setting: a change that was made, else the chosen preset's."""
        value, shown = self[name].data, self.presets[self["shown"].data or self.preset]
        chosen: Value = getattr(self.presets[self.preset], name)
        return chosen if value is None or value == getattr(shown, name) else value

    @property
    def changed(self) -> bool:
        return any(self.checked(name) != getattr(self.presets[self.preset], name) for name in SETTINGS)

    def preset_values(self, preset: str) -> str:
        return json.dumps(self.filled(preset, self.presets[preset]))

    def rules(self) -> Rules:
        self.values()
        return Rules.from_preset("classic", **{name: self.checked(name) for name in SETTINGS})


class NewGameForm(RulesForm):
    def __init__(self, last: Rules, typed: Mapping[str, Any] | None = None) -> None:
        super().__init__(last, typed, _NEW_GAME)

    @property
    def carries_over(self) -> bool:
        return any(self[name].typed for name in _START)

    def game(self) -> Game:
        values = self.values()
        taken = [seat for seat in SEATS if values[f"players-{seat}"]]
        dealer = values["first_dealer"]
        if len(taken) < 2:
            raise Refusal("Enter at least two names.")
        if dealer and dealer not in taken:
            raise Refusal("The first dealer must be one of the players.")
        if any(start != Start() for start in _starts(values, [seat for seat in SEATS if seat not in taken])):
            raise Refusal("A total is carried over for a seat with no name.")
        game = Game(
            players=tuple(values[f"players-{seat}"] for seat in taken),
            rules=self.rules(),
            first_dealer=taken.index(dealer) if dealer in taken else 0,
            start=_starts(values, taken),
        )
        check_game(game)
        return game


class StartForm(Form):
    def __init__(self, game: Game, typed: Mapping[str, Any] | None = None) -> None:
        self.seats = range(len(game.players))
        if typed is None:
            starts = enumerate(map(asdict, game.start))
            typed = {f"start-{seat}-{name}": value or None for seat, start in starts for name, value in start.items()}
        super().__init__(_START, typed)

    def start(self) -> tuple[Start, ...]:
        return _starts(self.values(), self.seats)


def _starts(values: Mapping[str, Any], seats: Sequence[int]) -> tuple[Start, ...]:
    return tuple(Start(**{name: values[f"start-{seat}-{name}"] or 0 for name in START_FIELDS}) for seat in seats)
