"""The forms that name a player or a group, and merge two players."""

from collections.abc import Iterable
from typing import Any

from wtforms import Field, ValidationError
from wtforms.validators import InputRequired

from scorekeeper.scoring.text import MAX_TITLE
from scorekeeper.storage import players
from scorekeeper.storage.models import Player

from ..common.base_forms import Form
from ..common.fields import NameField, PickField, TextField
from ..common.i18n import _, _l


def by_name(some: Iterable[Player]) -> dict[int, str]:
    return {player.id: player.name for player in sorted(some, key=lambda player: player.name.casefold())}


class NameForm(Form):
    name = NameField(_l("Fix a spelling"), [InputRequired(_l("A player needs a name."))])

    only_field = "name"


class MergeForm(Form):
    into = PickField(_l("This is the same person as"))

    only_field = "into"

    def __init__(self, person: Player, **options: Any) -> None:
        super().__init__(**options)
        self._everyone = {player.id: player for player in players.everyone(person.group)}
        self.into.offer(by_name(each for each in players.known(person.group) if each is not person), blank="–")

    def validate_into(self, field: Field) -> None:
        # One who is not offered may have been merged since the page was made.
        if field.data not in self._everyone:
            raise ValidationError(_("Choose the player to merge with."))

    @property
    def other(self) -> Player:
        return self._everyone[self.into.data]


class GroupNameForm(Form):
    name = TextField(_l("The group's name"), most=MAX_TITLE)
