"""A preset and the house rules."""

import json
from typing import Any

from wtforms.widgets import HiddenInput

from ...scoring import Rules
from ...scoring.rules import PRESETS, SETTINGS, Setting, Value, check_setting
from ...storage.models import StoredGame
from ..display.i18n import _l
from .base import Form, RevisionForm
from .fields import ButtonField, ChoiceField

LAST = "last"
"""In place of a preset: the rules that the form was opened with."""


def value_text(value: Value) -> str:
    """A setting's value as the game file writes it, without quotes."""
    return value if isinstance(value, str) else json.dumps(value)


class SettingField(ChoiceField):
    def __init__(self, setting: Setting, **options: Any) -> None:
        values = {value_text(value): value for value in setting.choices}
        words = {text: _l(setting.choices[value]) for text, value in values.items()}
        super().__init__(_l(setting.title), words=words, coerce=lambda text: values.get(text, text), **options)
        self.setting = setting

    def parse(self, text: str) -> Any:
        value = self.coerce(text)
        check_setting(self.name, value)
        return value

    @property
    def typed(self) -> str:
        return value_text(self.data)

    @property
    def dependents(self) -> dict[str, str]:
        """The settings that this one can switch off, each with the value of this one that does."""
        needs = {name: setting.needs for name, setting in SETTINGS.items() if setting.needs}
        return {name: value_text(value) for name, (other, value) in needs.items() if other == self.name}


class RulesFields(Form):
    """There is a field for each of `SETTINGS`.

    Without JavaScript, choosing a preset cannot change the settings on the page. So `shown` names the preset that
    they were filled from, and only those that differ from it count as changes.
    """

    preset = ChoiceField(_l("Rules"), words=[*PRESETS, LAST])
    shown = ChoiceField(words=[*PRESETS, LAST], widget=HiddenInput())

    def start_from(self, last: Rules) -> None:
        """Give every setting its value: a change that was made, else the chosen preset's."""
        self.last = last
        self.presets = {name: Rules.from_preset(name) for name in PRESETS} | {LAST: last}
        opened = self.preset.raw_data is None
        self.preset.data = (last.preset or LAST) if opened else self.preset.data or "classic"
        chosen, shown = self.presets[self.preset.data], self.presets[self.shown.data or self.preset.data]
        for name in SETTINGS:
            if self[name].data is None or self[name].data == getattr(shown, name):
                self[name].data = getattr(chosen, name)

    def rules(self) -> Rules:
        return Rules(**{name: self[name].data for name in SETTINGS})

    @property
    def offered(self) -> dict[str, bool]:
        """The presets to offer, and whether each is the chosen one."""
        chosen = (self.last.preset or LAST) if self.preset.data == LAST else self.preset.data
        return {name: name == chosen for name in self.presets if name != LAST or not self.last.preset}

    @property
    def groups(self) -> dict[str, list[SettingField]]:
        """Under each heading, the settings that depend on no other."""
        found: dict[str, list[SettingField]] = {}
        for name, setting in SETTINGS.items():
            if not setting.needs:
                found.setdefault(setting.group, []).append(self[name])
        return found

    @property
    def changed(self) -> bool:
        chosen = self.presets[self.preset.data]
        return any(self[name].errors or self[name].data != getattr(chosen, name) for name in SETTINGS)

    @staticmethod
    def filled(rules: Rules, preset: str = LAST) -> dict[str, str]:
        """The fields as a browser would send them for these rules."""
        return {"preset": preset, "shown": preset} | {name: value_text(each) for name, each in rules.as_dict().items()}


for _name, _setting in SETTINGS.items():
    setattr(RulesFields, _name, SettingField(_setting))


class RulesForm(RulesFields, RevisionForm):
    """It first shows what the change would do, and makes it when it is sent again with `confirm`."""

    confirm = ButtonField()
    refresh = ButtonField()

    def __init__(self, stored: StoredGame) -> None:
        super().__init__(stored=stored)
        self.start_from(self.game.rules)
        if not self.confirm.pressed:
            self.catch_up()

    def check_ticket(self) -> None:
        if self.confirm.pressed:
            super().check_ticket()
