"""Who deals next after a correction.

Recorded rounds keep their dealers, because with four players the scores depend on them. So a round put in or taken
out leaves a break, where someone deals twice running or is skipped, and the next dealer moves to make up for it.
"""

from dataclasses import replace

from .game import Game
from .rounds import dealer_of


def with_dealer(game: Game, dealer: int) -> Game:
    """The next deal goes to this seat, counted round the table."""
    dealer %= len(game.players)
    return replace(game, next_dealer=None if dealer == game.dealer_at(len(game.rounds)) else dealer)


def follow(before: Game, after: Game, position: int, removed: int, added: int) -> Game:
    """`after` with the right next dealer. It is `before` with so many entries removed and added at `position`."""
    dealt_since = any(dealer_of(round) is not None for round in after.rounds[position + added :])
    chosen = before.next_dealer is not None
    if not dealt_since and not chosen:
        return after
    more_rounds = after.number_at(len(after.rounds)) - before.number_at(len(before.rounds))
    pushed = after.dealer_at(position + added) - before.dealer_at(position + removed)
    if _unbroken(before, position, removed):
        seats = pushed
    elif _unbroken(after, position, added):
        # The break is mended. The dealer stays, unless it is still waiting to make up for that break.
        seats = (more_rounds or pushed) if chosen and dealt_since else 0
    else:
        seats = more_rounds
    return with_dealer(after, before.dealer + seats)


def _unbroken(game: Game, position: int, count: int) -> bool:
    """Whether these entries, and the deal after them, are all dealt in turn."""
    for at in range(position, len(game.rounds)):
        dealer = dealer_of(game.rounds[at])
        if dealer is not None and dealer != game.dealer_at(at):
            return False
        if dealer is not None and at >= position + count:
            return True
    return game.dealer == game.dealer_at(len(game.rounds))
