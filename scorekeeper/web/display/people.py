"""How players are told apart at a glance: by a colour, a badge, and a name that is never cut."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...storage.models import Player, StoredGame

COLOURS = 8
"""The classes `player-0` … in base.css."""


class Person(NamedTuple):
    name: str
    badge: str
    colour: int


def colour(player: Player) -> int:
    return (player.id - 1) % COLOURS


def listed(players: Sequence[Player]) -> list[Person]:
    """Give each player a badge and their own colour, though a long list repeats some colours."""
    names = [player.name for player in players]
    return list(map(Person, names, badges(names), map(colour, players)))


def seated(stored: StoredGame) -> list[Person]:
    """As `listed`, for one game. Where two have one colour, the newer player borrows a free one."""
    players = [seat.player for seat in stored.seats]
    people, taken = listed(players), set()
    free = [each for each in range(COLOURS) if each not in map(colour, players)]
    for seat in sorted(range(len(players)), key=lambda seat: players[seat].id):
        if people[seat].colour in taken:
            people[seat] = people[seat]._replace(colour=free.pop(0))
        taken.add(people[seat].colour)
    return people


def badges(names: Sequence[str]) -> list[str]:
    """Return each name's initial. Names that share one add the first letter that is theirs alone, if any."""
    initials = Counter(name[0].upper() for name in names)
    letters = Counter((name[0].upper(), *each) for name in names for each in enumerate(name.lower()))
    found: list[str] = []
    taken: set[str] = set()
    for place, name in enumerate(names):
        initial = name[0].upper()
        own = (
            initial + letter
            for at, letter in enumerate(name.lower())
            if letter.isalnum() and letters[initial, at, letter] == 1
        )
        free = (each for each in (*own, initial) if each not in taken)
        found.append(next(free, f"{initial}{place + 1}") if initials[initial] > 1 else initial)
        taken.add(found[-1])
    return found


def name_class(name: str) -> str:
    """Return the CSS classes that tell the style sheet how long the name's longest word is."""
    longest = max(map(len, re.split(r"[ -]", name)))
    return "name" if longest <= 6 else f"name letters-{min(14, longest + longest % 2)}"


def name_tag(name: str) -> Markup:
    return Markup('<span class="{}">{}</span>').format(name_class(name), name)


def badge_tag(person: Person) -> Markup:
    return Markup('<span class="badge player-{}" aria-hidden="true">{}</span>').format(person.colour, person.badge)
