"""How players are told apart at a glance: by a colour, a badge, and a name that is never cut."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.scoring.seating import Seating, side_name
from scorekeeper.storage.models import Player, StoredGame

COLOURS = 8
"""The classes `player-0` … in base.css."""
_SIZES = (6, 8, 10, 12, 14, 18, 24, 36, 64)
"""The classes `letters-8` … there."""


class Person(NamedTuple):
    name: str
    badge: str
    colour: int


def colour(player: Player) -> int:
    return (player.id - 1) % COLOURS


def listed(players: Sequence[Player]) -> list[Person]:
    """Return a `Person` for each player, with a unique badge. In a long list, colours repeat."""
    names = [player.name for player in players]
    return list(map(Person, names, badges(names), map(colour, players)))


def seated(stored: StoredGame) -> list[Person]:
    return _at_one_table([seat.player for seat in stored.seats])


def side(partners: Sequence[Person]) -> Person:
    """Return a pair as one `Person`, with both names and the first partner's colour."""
    return Person(
        side_name(each.name for each in partners), "+".join(each.badge for each in partners), partners[0].colour
    )


def sides(stored: StoredGame, seating: Seating) -> list[Person]:
    return [side(partners) for partners in seating.by_side(seated(stored))]


def named(player_ids: Sequence[int], people: Mapping[int, Person]) -> str:
    return side_name(people[each].name for each in player_ids)


def of_parts(parts: Sequence[StoredGame]) -> dict[int, Person]:
    """Return everyone who played in any part of a game, by player id."""
    players = list(dict.fromkeys(seat.player for part in parts for seat in part.seats))
    return {player.id: person for player, person in zip(players, _at_one_table(players), strict=True)}


def _at_one_table(players: Sequence[Player]) -> list[Person]:
    """Return `listed(players)` with no colour twice: the newer player of two borrows a free colour."""
    people, taken = listed(players), set()
    free = [each for each in range(COLOURS) if each not in map(colour, players)]
    for seat in sorted(range(len(players)), key=lambda seat: players[seat].id):
        if people[seat].colour in taken and free:
            people[seat] = people[seat]._replace(colour=free.pop(0))
        taken.add(people[seat].colour)
    return people


def badges(names: Sequence[str]) -> list[str]:
    """Return each name's initials. Names that share theirs get the shortest start of the name that tells them apart."""
    choices = [_abbreviations(name) for name in names]
    users = Counter(each for own in choices for each in set(own))
    found: dict[str, None] = {}
    for place, own in enumerate(choices):
        unique = [each for each in own if users[each] == 1 or each == names[place]]
        numbered = (f"{own[0][0]}{number}" for number in count(place + 1))
        found[next(each for each in chain(unique, own, numbered) if each not in found)] = None
    return list(found)


def _abbreviations(name: str) -> list[str]:
    """Return the ways to shorten a name, the most usual first."""
    words = [word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", name)] or [name]
    first, last = words[0], words[-1]
    if len(words) > 1:
        return [first[:some] + last[:more] for some, more in ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))]
    return [first[:1], first[:2], first[:3], first[:4], first[0] + first[-1]]


def name_class(name: str) -> str:
    """Return the CSS classes that tell the style sheet how many ordinary letters wide the name's longest word is."""
    widest = max(sum(map(_tenths, word)) for word in name.replace("-", "- ").split(" "))
    letters = next((each for each in _SIZES if 10 * each >= widest), _SIZES[-1])
    return "name" if letters == _SIZES[0] else f"name letters-{letters}"


def _tenths(letter: str) -> int:
    """Return about how wide a letter is, in tenths of an ordinary one."""
    if letter in "MWЖШЩЮФМЫ" or letter > "\u2e7f":
        return 16
    if letter in "mwжшщюфмы":
        return 14
    if letter in "fijlłrtії":
        return 5
    return 12 if letter != letter.lower() else 10


def name_tag(name: str) -> Markup:
    return Markup('<span class="{}">{}</span>').format(name_class(name), name)


def badge_tag(person: Person) -> Markup:
    return Markup('<span class="badge player-{}" aria-hidden="true">{}</span>').format(person.colour, person.badge)
