"""A preset and the house rules."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wtforms import Field, ValidationError
from wtforms.widgets import HiddenInput

from scorekeeper.formats.cells.values import whole
from scorekeeper.scoring import Refusal, Rules
from scorekeeper.scoring.rules import PRESETS, SETTINGS, THRESHOLDS, threshold_in
from scorekeeper.scoring.setting import Setting, Value
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import Form, RevisionForm
from ...common.fields import ButtonField, ChoiceField
from ...common.i18n import _, _l, say
from . import rules_summary
from .paper_forms import PaperRoundsField

LAST = "last"
"""In place of a preset: the rules that the form was opened with."""

_NEITHER = dict.fromkeys(THRESHOLDS, 0)
FINISHES = {
    f"{name}-{total}": _NEITHER | {name: total} for name in THRESHOLDS for total in SETTINGS[name].choices if total
} | {"none": _NEITHER}
"""The barrel and the lock as one choice."""


def value_text(value: Value) -> str:
    """Return a setting's value as the game file writes it, without quotes."""
    return value if isinstance(value, str) else json.dumps(value)


def _finish_of(values: dict[str, Any]) -> str:
    threshold = threshold_in(values)
    return f"{threshold.setting}-{threshold.total}" if threshold else "none"


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    sentence: str
    brief: str
    """The option's words in the summary of its section. Empty if the summary omits it."""
    hides: bool
    """Whether this option disables the dependent settings."""


def _dependents(name: str) -> dict[str, Value]:
    """Return the settings that depend on the setting `name`, each with the value of `name` that disables it."""
    return {other: each.needs[0][1] for other, each in SETTINGS.items() if each.needs and each.needs[0][0] == name}


class SettingField(ChoiceField):
    def __init__(self, setting: Setting, **options: Any) -> None:
        values = {value_text(value): value for value in setting.choices}
        super().__init__(_l(setting.title), words=values, coerce=lambda text: values.get(text, text), **options)
        self.setting = setting

    def process_formdata(self, valuelist: list[Any]) -> None:
        # A switch that is off sends nothing, which means "as the preset has it". So a hidden "false" goes before it.
        if self.setting.is_switch and valuelist == ["false", "true"]:
            valuelist = ["true"]
        if self.setting.is_number:
            valuelist = [text if (number := whole(text.strip() or "0")) is None else str(number) for text in valuelist]
        super().process_formdata(valuelist)

    def parse(self, text: str) -> Any:
        value = self.coerce(text)
        if self.setting.is_number and value not in self.setting.choices:
            raise Refusal("Enter a number from 1 to %(most)s, or leave it empty.", most=max(self.setting.choices))
        self.setting.check(self.name, value)
        return value

    @property
    def typed(self) -> str:
        return super().typed if self.errors and self.setting.is_number else value_text(self.data)

    @property
    def dependents(self) -> list[str]:
        return list(_dependents(self.name))

    @property
    def options(self) -> list[Option]:
        return [self._option(value) for value in ([self.data] if self.setting.is_number else self.setting.choices)]

    def _option(self, value: Value) -> Option:
        setting, hides = self.setting, value in _dependents(self.name).values()
        label, brief = rules_summary.label(setting, value), rules_summary.brief(setting, value)
        return Option(value_text(value), label, say(setting.sentence(value)), brief, hides)


class FinishField(ChoiceField):
    """One choice for the two settings `barrel` and `lock`, which programs may still post separately."""

    setting = SETTINGS["barrel"]

    def __init__(self, **options: Any) -> None:
        super().__init__(_l("Barrel or lock"), words=FINISHES, **options)
        self.dependents = list(_dependents("barrel"))

    @property
    def typed(self) -> str:
        return str(self.data)

    @property
    def options(self) -> list[Option]:
        found = []
        for word, values in FINISHES.items():
            threshold = threshold_in(values)
            setting, total = (SETTINGS[threshold.setting], threshold.total) if threshold else (self.setting, 0)
            label = f"{_(setting.title)} {total}" if threshold else _("Neither")
            found.append(
                Option(word, label, say(setting.sentence(total)), f"{label}." * bool(total), not values["barrel"])
            )
        return found


Control = SettingField | FinishField


class RulesFields(Form):
    """A preset, and a field for each of `SETTINGS`.

    Without JavaScript, choosing a preset cannot change the settings on the page. So `shown` names the preset that
    they were filled from, and only those that differ from it count as changes.
    """

    preset = ChoiceField(_l("Rules"), words=[*PRESETS, LAST])
    shown = ChoiceField(words=[*PRESETS, LAST], widget=HiddenInput())
    finish = FinishField()

    def start_from(self, last: Rules) -> None:
        """Give every setting its value: a change that was made, else the chosen preset's."""
        self.last = last
        self.presets = {name: Rules.from_preset(name) for name in PRESETS} | {LAST: last}
        opened = self.preset.raw_data is None
        self.preset.data = (last.preset or LAST) if opened else self.preset.data or "classic"
        chosen, shown = self.presets[self.preset.data], self.presets[self.shown.data or self.preset.data]
        picked = FINISHES[self.finish.data] if self.finish.data not in (None, _finish_of(shown.as_dict())) else {}
        for name in SETTINGS:
            if self[name].data is None and name in picked:
                self[name].data = picked[name]
            elif self[name].data is None or self[name].data == getattr(shown, name):
                self[name].data = getattr(chosen, name)
        self.finish.data = _finish_of({name: self[name].data for name in THRESHOLDS})

    def rules(self) -> Rules:
        return Rules(**self.values)

    @property
    def values(self) -> dict[str, Any]:
        return {name: self[name].data for name in SETTINGS}

    @property
    def offered(self) -> dict[str, bool]:
        """Return the presets to offer, each with whether it is the chosen one."""
        chosen = (self.last.preset or LAST) if self.preset.data == LAST else self.preset.data
        return {name: name == chosen for name in self.presets if name != LAST or not self.last.preset}

    @property
    def sections(self) -> dict[str, list[Control]]:
        """Return each section's top-level controls. A dependent setting is shown under its parent control."""
        found: dict[str, list[Control]] = {}
        for name, setting in SETTINGS.items():
            control = self.finish if name in THRESHOLDS else self[name]
            if not setting.needs and control not in found.setdefault(setting.section, []):
                found[setting.section].append(control)
        return found

    def briefs(self, controls: list[Control], hidden: bool = False) -> Iterator[tuple[Control, str]]:
        """Yield these controls and all their dependents, each with its words for the section's summary."""
        for control in controls:
            chosen = next(option for option in control.options if option.value == value_text(control.data))
            yield control, "" if hidden else chosen.brief
            yield from self.briefs([self[name] for name in control.dependents], hidden or chosen.hides)

    def has_errors(self, section: str) -> bool:
        names = [name for name, setting in SETTINGS.items() if setting.section == section]
        return any(self[name].errors for name in names) or (
            self.finish.setting.section == section and bool(self.finish.errors)
        )

    @property
    def changed(self) -> bool:
        chosen = self.presets[self.preset.data]
        return any(map(self.has_errors, self.sections)) or any(
            self[name].data != getattr(chosen, name) for name in SETTINGS
        )

    @staticmethod
    def filled(rules: Rules, preset: str = LAST) -> dict[str, str]:
        """Return the fields that a browser would post for these rules."""
        values = rules.as_dict()
        settings = {name: value_text(each) for name, each in values.items() if name not in THRESHOLDS}
        return {"preset": preset, "shown": preset, "finish": _finish_of(values)} | settings


for _name, _setting in SETTINGS.items():
    setattr(RulesFields, _name, SettingField(_setting))


class RulesForm(PaperRoundsField, RulesFields, RevisionForm):
    """A change of rules. It first shows its effect, and is applied when it is sent again with `confirm`."""

    confirm = ButtonField()
    refresh = ButtonField()

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        super().__init__(stored=stored, **options)
        self.start_from(self.game.rules)
        self._round = stored.replay().rounds_counted + stored.playing
        if not self.confirm.pressed:
            self.catch_up()

    def validate_round_limit(self, field: Field) -> None:
        if field.data != self.game.rules.round_limit and 0 < (field.data or 0) < self._round:
            raise ValidationError(
                _("The game has reached round %(number)s, so the limit cannot be lower.", number=self._round)
            )

    @property
    def asks_rounds_before(self) -> bool:
        """Return whether the game began on paper, and nobody has yet been asked how many rounds it had there."""
        return self.game.from_paper and not self.game.rounds_before and not self.game.rules.count_rounds

    def validate_rounds_before(self, field: Field) -> None:
        with suppress(Refusal):
            self.check_rounds_before(self.rules(), self.game.start if self.asks_rounds_before else ())

    def check_ticket(self) -> None:
        if self.confirm.pressed:
            super().check_ticket()
