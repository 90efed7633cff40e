"""Sorts the names in a file into the group's players and new ones. It only reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.scoring.text import name_key

from .. import players
from ..models import Group
from ..players import Roster
from .matching import Match
from .result_matching import people


@dataclass
class Names:
    """A file's names, as it first spells each."""

    new: list[str]
    known: dict[str, str]
    """With the player whom each one is."""
    regulars: list[str]
    """All of the group's players, whoever played last first."""

    def nicknames(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """Return the player for each new name that the reader matched, to a regular or to another new name.

        `chosen` is by the name's key. A choice that names nobody is dropped. Names that point at each other are one.
        """
        possible = {name_key(name): name for name in (*self.new, *self.regulars)}
        steps = {key: name_key(chosen[key]) for key in map(name_key, self.new) if key in chosen}
        found: dict[str, str] = {}
        for start in steps:
            path = [start]
            while path[-1] in steps and steps[path[-1]] not in path:
                path.append(steps[path[-1]])
            if path[-1] in steps:
                path.append(min(path[path.index(steps[path[-1]]) :]))
            if path[-1] in possible and path[-1] != start:
                found[possible[start]] = possible[path[-1]]
        return found


def in_file(group: Group, games: Sequence[Sequence[str]]) -> Names:
    """Sort the names of these games."""
    roster, regulars = Roster(group), [player.name for player in players.known(group)]
    roster.load({name for names in games for name in names})
    found: dict[str, tuple[str, str]] = {}
    for written in dict.fromkeys(map(tuple, games)):
        for name, person in zip(written, roster.people(roster.respelt(written)), strict=True):
            found.setdefault(name_key(name), (name, person))
    here = set(regulars)
    known = {name: person for name, person in found.values() if person in here}
    return Names([name for name, _ in found.values() if name not in known], known, regulars)


def check_apart(group: Group, matches: Sequence[Match], nicknames: Mapping[str, str]) -> None:
    """Refuse if a new game would have one player twice. `nicknames` are by each name's key."""
    roster = Roster(group)
    roster.load({name for match in matches for name in match.record.game.players})
    for names in dict.fromkeys(match.record.game.players for match in matches if match.game_id is None):
        roster.check_apart(names, [*map(name_key, people(names, roster, nicknames))])
