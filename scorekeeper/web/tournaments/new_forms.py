"""The form for a new tournament. It reads a pasted list, and has its people confirmed if that changed anything."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from flask import request
from wtforms import Field, SelectMultipleField, StringField
from wtforms.widgets import HiddenInput, TextArea

from scorekeeper.formats import name_list
from scorekeeper.scoring import Refusal, Rules
from scorekeeper.scoring.refusal import Text
from scorekeeper.scoring.text import clean_name, name_key
from scorekeeper.storage import players
from scorekeeper.storage.models import Group, Player
from scorekeeper.storage.reports import statistics
from scorekeeper.storage.reports.history import Selection
from scorekeeper.tournament.facts import MOST_PLAYERS, Tournament, check_count, check_players
from scorekeeper.tournament.namesakes import Likeness, Namesake, namesakes

from ..common.base_forms import OnceForm
from ..common.fields import ButtonField, CodeField, WholeField, at_field
from ..common.i18n import _l
from .forms import SettingsFields

LONGEST_LIST = 50_000
MOST_READ = 2 * MOST_PLAYERS
"""A longer list is refused at once. A shorter one can be cut down while it is confirmed."""


class ListedPerson(NamedTuple):
    name: str
    known_as: str | None
    games: int
    namesake: str | None
    """A known player who is not on the list, and whom this new one may be."""
    is_namesake: bool
    twice: bool


class NewTournamentForm(SettingsFields, OnceForm):
    players = StringField(_l("Players, a name to a line"), widget=TextArea())
    known = SelectMultipleField(validate_choice=False)
    earlier = CodeField()  # A button, which adds the players of the tournament with this code.
    names = SelectMultipleField(validate_choice=False)  # The confirmed people, who are taken as they are written.
    same = SelectMultipleField(validate_choice=False)  # A confirmed name's number, a space, and the player who it is.
    back = ButtonField()
    group = WholeField(name="table", widget=HiddenInput())

    def __init__(self, group: Group | None, last: Rules) -> None:
        super().__init__()
        self.start_from(replace(last, round_limit=0))
        self._group, self.pasted = group, name_list.read((self.players.data or "")[:LONGEST_LIST])
        self.is_confirmed = bool(self.names.data) and not self.back.pressed
        keys = set(map(name_key, self.pasted.names))
        ticked = [name for name in self.known.data or () if name_key(name) not in keys]
        self._names: list[str] = (self.names.data or []) if self.is_confirmed else [*self.pasted.names, *ticked]
        self.known_players = players.known(group)
        self._players = self._find_players()
        self._namesakes = self._find_namesakes()

    def _find_players(self) -> dict[str, Player]:
        """Return the player whom each name stands for, if that one has a game."""
        if self._group is None or not 0 < len(self._names) <= MOST_READ:
            return {}
        by_key = {player.name_key: player.person for player in players.everyone(self._group)}
        known = set(self.known_players)
        return {name: person for name in self._names if (person := by_key.get(name_key(name))) and person in known}

    def _find_namesakes(self) -> dict[str, Namesake]:
        new = [name for name in self._names[:MOST_READ] if name not in self._players and name_key(name)]
        absent = [player.name for player in self.known_players if player not in self._players.values()]
        return namesakes(new, absent)

    def add(self, names: list[str]) -> None:
        """Add to the typed list those of these names that it lacks."""
        keys = set(map(name_key, self._names))
        lines = [(self.players.data or "").rstrip(), *(name for name in names if name_key(name) not in keys)]
        self.players.data, self.players.raw_data = "\n".join(filter(None, lines)), None

    @property
    def asks(self) -> bool:
        """Whether the people are to be confirmed first."""
        doubtful = any(each.likeness > Likeness.NICKNAME for each in self._namesakes.values())
        return not self.is_confirmed and 0 < len(self._names) <= MOST_READ and (doubtful or not self.pasted.is_clean)

    def validate_players(self, field: Field) -> None:
        with at_field():
            if len(field.data or "") > LONGEST_LIST:
                raise Refusal("The text is too long. The limit in characters is %(most)s.", most=LONGEST_LIST)
            if not self.asks:
                check_players(self._people())

    def _people(self) -> tuple[str, ...]:
        if len(self._names) > MOST_READ:
            check_count(len(self._names))
        found = []
        for number, name in enumerate(self._names, 1):
            try:
                found += [clean_name(self._ticked(number, name) or name)] if name_key(name) else []
            except Refusal as refusal:
                raise refusal.within(Text("line %(number)s", number=number)) from None
        return tuple(found)

    def _ticked(self, number: int, name: str) -> str | None:
        """Return the known player whom this name was ticked as. A tick does not outlast a change to another name."""
        alike = self._namesakes.get(name)
        return alike.name if alike and f"{number} {alike.name}" in (self.same.data or ()) else None

    def tournament(self) -> Tournament:
        return Tournament(players=self._people(), **self.settings)

    @property
    def listed(self) -> list[ListedPerson]:
        """Return the people to confirm. The number of each one's field is its place in this list."""
        games = statistics.sums(Selection(self._group.id), ["games"]) if self._group else {}
        often, found = Counter(map(name_key, self._names)), []
        for number, name in enumerate(self._names[:MOST_READ], 1):
            person, alike = self._players.get(name), self._namesakes.get(name)
            is_likely = alike and self.asks and alike.likeness is Likeness.SAME_WORDS
            found.append(
                ListedPerson(
                    name=name,
                    known_as=person.name if person else None,
                    games=games[person.id]["games"] if person and person.id in games else 0,
                    namesake=alike.name if alike else None,
                    is_namesake=bool(self._ticked(number, name) or is_likely),
                    twice=bool(name_key(name)) and often[name_key(name)] > 1,
                )
            )
        return found

    @property
    def carried(self) -> list[tuple[str, str]]:
        """Return the posted fields that the confirmation passes on unseen."""
        own = ("csrf_token", "token", "names", "same", "back", "earlier")
        return [(name, value) for name, value in request.form.items(multi=True) if name not in own]
