"""The round in progress: what is known before the cards are counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .game import Game
from .refusal import Refusal
from .rounds import MARRIAGES, Played
from .validity import check_marriages, check_seat

Seen = Mapping[str, str]
"""A draft's `texts`, as they stood when a phone last saw it."""


@dataclass(frozen=True, kw_only=True)
class Draft:
    bidder: int
    bid: int | None = None
    marriages: Mapping[str, int] = field(default_factory=dict)
    """In the order they were declared, so the last suit is trumps."""
    dark: bool = False
    talon_aces: int | None = None
    talon_cards: int | None = None
    talon_marriage: str | None = None

    @property
    def fields(self) -> dict[str, Any]:
        """What is known, by the round form's names."""
        values = {**vars(self), **self.marriages, "marriages": None, "dark": self.dark or None}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def texts(self) -> dict[str, str]:
        return {name: str(value).lower() for name, value in self.fields.items()}

    def after(self, earlier: "Draft | None") -> "Draft":
        """Return this draft with the marriages of `earlier` first, since a form does not know their order."""
        first = [name for name in earlier.marriages if name in self.marriages] if earlier else []
        return replace(self, marriages={name: self.marriages[name] for name in (*first, *self.marriages)})


def _news(theirs: Draft, seen: Seen, mine: Seen) -> list[str]:
    """The fields that another phone has changed, to something else than this one has."""
    now = theirs.texts
    return [name for name in {**now, **mine} if now.get(name) not in (seen.get(name), mine.get(name))]


def clashes(mine: Draft | None, theirs: Draft, seen: Seen) -> bool:
    """Whether both have changed one thing, each in their own way. Dropping a draft changes everything."""
    if mine is None:
        return theirs.texts != seen
    return any(mine.texts.get(name) != seen.get(name) for name in _news(theirs, seen, mine.texts))


def merged(mine: Draft, theirs: Draft, seen: Seen) -> Draft:
    """Return a draft with both phones' changes since `seen`."""
    values = mine.fields | {name: theirs.fields.get(name) for name in _news(theirs, seen, mine.texts)}
    known = {name: value for name, value in values.items() if value is not None}
    marriages = {name: known.pop(name) for name in list(known) if name in MARRIAGES}
    return Draft(**known, marriages=marriages)


def overlooks(round: Played, theirs: Draft, seen: Seen) -> bool:
    """Whether the round lacks a marriage that another phone has ticked."""
    talon_marriage = round.talon.marriage if round.talon else None
    mine = Draft(bidder=round.bidder, marriages=round.marriages, talon_marriage=talon_marriage)
    ticked = {*theirs.marriages, *(["talon_marriage"] if theirs.talon_marriage else [])}
    return not ticked.isdisjoint(_news(theirs, seen, mine.texts))


def is_possible(draft: Draft, game: Game) -> bool:
    """Return whether the draft still fits the game. A change of dealer or rules can leave one that does not."""
    players, out = len(game.players), game.seating.out(game.dealer)
    try:
        # A bid that the rules no longer allow can be put right on the form, so it does not cost the rest.
        check_seat(draft.bidder, players, out)
        check_marriages(draft.marriages, game.rules, players, out)
    except Refusal:
        return False
    return True
