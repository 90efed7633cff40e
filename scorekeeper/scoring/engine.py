"""Replay a game's facts into its sheet."""

from .game import Game, Start, check_game
from .rounds import LOWEST_BID, contract
from .rules import Rules
from .sheet import Cell, Row, Sheet, Standing
from .steps import score_round


def replay(game: Game) -> Sheet:
    """Score a game. Raises `Refusal` if it is not valid."""
    check_game(game)
    return replay_valid(game)


def replay_valid(game: Game) -> Sheet:
    """Score a game that has already been checked."""
    start = tuple(_standing(each, game.rules) for each in game.start or [Start()] * len(game.players))
    standing = start
    rows = []
    winners: tuple[int, ...] = ()
    number = 0
    for round in game.rounds:
        numbered = contract(round) is not None
        number += numbered
        counted = not winners
        if winners:
            cells = tuple(Cell(each, 0, ()) for each in standing)
        else:
            cells, winners = score_round(round, standing, game.rules, is_golden(game, number))
            standing = tuple([cell.standing for cell in cells])
        rows.append(Row(round, number if numbered else None, cells, counted))
    return Sheet(game, start, tuple(rows), winners)


def is_golden(game: Game, number: int) -> bool:
    return game.rules.golden_rounds and number <= len(game.players)


def winning_bid(game: Game, total: int, doubled: bool = False) -> int:
    """The lowest bid that takes this total to the target."""
    needed = -(-(game.rules.target - total) // (2 if doubled else 1))
    step = game.rules.bid_step
    return max(LOWEST_BID, -(-needed // step) * step)


def _standing(start: Start, rules: Rules) -> Standing:
    on_barrel = rules.barrel and start.total == rules.barrel
    return Standing(
        start.total, start.zeros, start.barrel_rounds if on_barrel else None, start.falls, start.concessions
    )
