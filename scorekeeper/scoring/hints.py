"""Likely slips, in a round or in a change of rules. A hint never refuses anything."""

from collections.abc import Iterator
from itertools import product

from .game import Game
from .points import bid_made
from .refusal import N_, Text
from .rounds import (
    DECK,
    Called,
    Played,
    Round,
    Talon,
    marriages_in_play,
    talon_count,
    talon_scores,
    whole_deck_counts,
)
from .rules import Rules
from .validity import LEAST_WITHOUT_DISCARDS

_ROUNDING_SLACK = 5
"""How far a number that is called out may be from the points taken."""


def sounds_called(round: Played, game: Game) -> bool:
    """The bid fails against round numbers, one of them large enough to hold a marriage."""
    rules, bidding = game.rules, game.seating.side(round.bidder)
    others = [points for side, points in enumerate(round.cards) if points is not None and side != bidding]
    rounded = len(others) > 1 and not any(points % 5 for points in others)
    return rounded and max(others) >= min(marriages_in_play(rules).values()) and not bid_made(round, rules)


def called_hints(round: Round, game: Game) -> Iterator[Text]:
    if isinstance(round, Called) and not _could_be_dealt(round, game):
        yield Text("No deal gives these scores with this verdict. They count as called, so check them.")


def _could_be_dealt(round: Called, game: Game) -> bool:
    """Tries every way to share out the marriages that the round does not name."""
    rules, seating = game.rules, game.seating
    sides, values = seating.taking_part(round.dealer), marriages_in_play(rules)
    named = {name: [seating.side(seat)] for name, seat in round.marriages.items()}
    least_deck = DECK if whole_deck_counts(rules, seating) else LEAST_WITHOUT_DISCARDS
    verdict_slack = _ROUNDING_SLACK if rules.bidder_rounded else 0
    for owners in product(*(named.get(name, [None, *sides]) for name in values)):
        least, most = [], []
        for side in sides:
            married = sum(value for value, owner in zip(values.values(), owners, strict=True) if owner == side)
            low, high, called = 0, married + DECK, round.scores[side]
            if called is not None:
                low, high = called - _ROUNDING_SLACK, called + _ROUNDING_SLACK
            if side == seating.side(round.bidder) and round.made:
                low = max(low, round.bid - verdict_slack)
            elif side == seating.side(round.bidder):
                high = round.bid - 1 + verdict_slack
            least.append(max(0, low - married))
            most.append(high - married)
        if all(map(int.__le__, least, most)) and sum(least) <= DECK and sum(most) >= least_deck:
            return True
    return False


def rules_hints(game: Game, new: Rules) -> Iterator[Text]:
    """What the totals alone do not show of a change of rules."""
    old, with_talon = game.rules, game.rounds if game.seating.dealer_sits_out else ()
    lacking = [game.number_at(at) for at, round in enumerate(with_talon) if _lacks_talon(round, old, new)]
    if lacking:
        message = {
            "cards": N_("The talon's card points are missing in these rounds: %(rounds)s."),
            "aces": N_("The talon's aces are missing in these rounds: %(rounds)s."),
            None: N_("The talon's marriage is missing in these rounds: %(rounds)s."),
        }[talon_count(new)]
        yield Text(message, rounds=_runs(lacking))
        yield Text("Their dealers get nothing for what is missing, until you correct those rounds.")
    for name, start in zip(game.side_names, game.start, strict=False):
        if old.barrel and start.total == old.barrel != new.barrel:
            yield Text(
                "%(name)s was carried over on the barrel. Under these rules %(total)s is not on the barrel.",
                name=name,
                total=start.total,
            )


def _lacks_talon(round: Round, old: Rules, new: Rules) -> bool:
    """Whether the new rules score something that the entry did not ask for under the old ones."""
    if isinstance(round, Called):
        return talon_scores(new) and not talon_scores(old) and round.scores[round.dealer] is None
    if not isinstance(round, Played):
        return False
    if counted := talon_count(new):
        return counted != talon_count(old) and not getattr(round.talon or Talon(), counted)
    return talon_scores(new) and not talon_scores(old) and round.talon is None


def _runs(numbers: list[int]) -> str:
    """Write numbers as ranges, such as "1–4, 6"."""
    firsts = [each for each in numbers if each - 1 not in numbers]
    lasts = [each for each in numbers if each + 1 not in numbers]
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
