"""The round in progress: what is known before the cards are counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .game import Game
from .refusal import Refusal
from .rounds import sitting_out
from .validity import check_marriages, check_seat


@dataclass(frozen=True, kw_only=True)
class Draft:
    bidder: int
    bid: int | None = None
    marriages: Mapping[str, int] = field(default_factory=dict)
    """In the order they were declared, so the last suit is trumps."""
    dark: bool = False

    def after(self, earlier: "Draft | None") -> "Draft":
        """With the marriages that `earlier` had first. A form does not know their order."""
        kept = [name for name in earlier.marriages if name in self.marriages] if earlier else []
        return replace(self, marriages={name: self.marriages[name] for name in (*kept, *self.marriages)})


def is_possible(draft: Draft, game: Game) -> bool:
    """A change of dealer or rules can leave behind a draft that is not."""
    players = len(game.players)
    out = sitting_out(game.dealer, players)
    try:
        # A bid that the rules no longer allow can be put right on the form, so it does not cost the rest.
        check_seat(draft.bidder, players, out)
        check_marriages(draft.marriages, game.rules, players, out)
    except Refusal:
        return False
    return True
