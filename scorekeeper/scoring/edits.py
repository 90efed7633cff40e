"""The ways to change a game. Each takes a valid game and returns another, or raises `Refusal`."""

from collections.abc import Sequence
from dataclasses import replace

from .game import Game, Start, check_length, check_setup
from .refusal import Refusal, Text
from .rounds import Round, Trail, check_round, check_seat, dealer_of, without_trail
from .rules import Rules

VERSIONS_KEPT = 10


def record(game: Game, round: Round) -> Game:
    check_round(round, game.rules, len(game.players))
    # A chosen dealer waits until someone has dealt.
    next_dealer = game.next_dealer if dealer_of(round) is None else None
    return replace(_spliced(game, len(game.rounds), 0, round), next_dealer=next_dealer)


def insert(game: Game, position: int, round: Round) -> Game:
    check_round(round, game.rules, len(game.players))
    return _spliced(game, position, 0, replace(round, trail=Trail(inserted=True)))


def correct(game: Game, position: int, round: Round) -> Game:
    check_round(round, game.rules, len(game.players))
    old = game.rounds[position]
    if round == without_trail(old):
        return game
    trail = replace(old.trail, was=(*old.trail.was, without_trail(old))[-VERSIONS_KEPT:])
    return _spliced(game, position, 1, replace(round, trail=trail))


def remove(game: Game, position: int) -> Game:
    return _spliced(game, position, 1)


def _spliced(game: Game, position: int, removed: int, *added: Round) -> Game:
    rounds = (*game.rounds[:position], *added, *game.rounds[position + removed :])
    check_length(len(rounds))
    return replace(game, rounds=rounds)


def forget_trails(game: Game) -> Game:
    return replace(game, rounds=tuple(map(without_trail, game.rounds)))


def set_dealer(game: Game, dealer: int) -> Game:
    check_seat(dealer, len(game.players))
    if not game.rounds:
        return replace(game, first_dealer=dealer, next_dealer=None)
    return replace(game, next_dealer=None if dealer == game.dealer_at(len(game.rounds)) else dealer)


def set_rules(game: Game, rules: Rules) -> Game:
    """Refuses rules that would make the start or a recorded round invalid, naming it as the sheet does."""
    game = replace(game, rules=rules)
    check_setup(game)
    for position, round in enumerate(game.rounds):
        try:
            check_round(round, rules, len(game.players))
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=game.number_at(position))) from None
    return game


def set_start(game: Game, start: Sequence[Start]) -> Game:
    game = replace(game, start=tuple(start))
    check_setup(game)
    return game if game.from_paper else replace(game, start=())


def set_ended(game: Game, ended: bool) -> Game:
    return replace(game, ended=ended)
