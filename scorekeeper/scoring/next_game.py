"""New games that are made from an old one: its rematch, and its version in pairs."""

from collections.abc import Sequence
from dataclasses import replace

from .engine import replay, replay_valid
from .game import Game
from .refusal import Refusal
from .rounds import Adjustment, Round, contract, dealer_after
from .seating import PAIRS


def rematch(game: Game) -> Game:
    return Game(players=game.players, pairs=game.pairs, rules=game.rules, first_dealer=game.dealer)


def in_pairs(game: Game, players: Sequence[str]) -> Game:
    """A game for two as that of two pairs. Which partner bid is not known, and the deal goes round all four."""

    def nearest(side: int, due: int) -> int:
        return due if PAIRS.side(due) == side else (due + 1) % PAIRS.players

    due, rounds = game.first_dealer, []
    for round in game.rounds:
        if not isinstance(round, Adjustment):
            round = replace(round, dealer=nearest(round.dealer, due))
        rounds.append(_of_either_partner(round))
        due = dealer_after(rounds[-1], due, PAIRS.players)
    paired = replace(
        game,
        players=tuple(players),
        pairs=True,
        rounds=tuple(rounds),
        next_dealer=None if game.next_dealer is None else nearest(game.next_dealer, due),
        winners=PAIRS.with_partners(game.winners),
    )
    if [row.totals[:2] for row in replay(paired).rows] != [row.totals for row in replay_valid(game).rows]:
        raise Refusal("Pairs play four golden rounds, so this game's totals would change. It stays as it is.")
    return paired


def _of_either_partner(round: Round) -> Round:
    round = replace(round, trail=replace(round.trail, was=tuple(map(_of_either_partner, round.trail.was))))
    return replace(bid, partner_unknown=True) if (bid := contract(round)) else round
