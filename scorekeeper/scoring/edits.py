"""The ways to change a game. Each takes a valid game and returns another, or raises `Refusal`."""

from collections.abc import Sequence
from dataclasses import replace

from . import rotation
from .game import Game, Start, check_game, check_setup
from .refusal import Refusal, Text
from .rounds import Round, Trail, bare, contract, dealer_of
from .rules import Rules
from .text import MAX_NOTE, clean_text
from .validity import check_round, check_seat

VERSIONS_KEPT = 10


def record(game: Game, round: Round) -> Game:
    check_round(round, game.rules, game.seating)
    longer = _spliced(game, len(game.rounds), 0, round)
    if dealer_of(round) is None:
        return longer  # A chosen dealer waits until someone has dealt.
    return replace(longer, next_dealer=None)


def insert(game: Game, position: int, round: Round) -> Game:
    check_round(round, game.rules, game.seating)
    return _corrected(game, position, 0, replace(round, trail=Trail(inserted=True)))


def correct(game: Game, position: int, round: Round) -> Game:
    """Replace an entry. A deal keeps its note, while an adjustment's is corrected along with it."""
    check_round(round, game.rules, game.seating)
    old = game.rounds[position]
    round = round if dealer_of(round) is None else replace(round, note=old.note)
    if (bid := contract(round)) and (old_bid := contract(old)):  # A form must name a partner, though none is known.
        round = replace(bid, partner_unknown=old_bid.partner_unknown)
    if round == bare(old):
        return game
    trail = replace(old.trail, was=(*old.trail.was, bare(old))[-VERSIONS_KEPT:])
    return _corrected(game, position, 1, replace(round, id=old.id, trail=trail))


def set_note(game: Game, position: int, note: str) -> Game:
    return _spliced(game, position, 1, replace(game.rounds[position], note=clean_text(note, MAX_NOTE)))


def remove(game: Game, position: int) -> Game:
    return _corrected(game, position, 1)


def _corrected(game: Game, position: int, removed: int, *added: Round) -> Game:
    return rotation.follow(game, _spliced(game, position, removed, *added), position, removed, len(added))


def _spliced(game: Game, position: int, removed: int, *added: Round) -> Game:
    return _checked(replace(game, rounds=(*game.rounds[:position], *added, *game.rounds[position + removed :])))


def _checked(game: Game) -> Game:
    check_setup(game)
    return game


def bare_game(game: Game) -> Game:
    """Return the game without its entries' ids and trails."""
    return replace(game, rounds=tuple(map(bare, game.rounds)))


def set_dealer(game: Game, dealer: int) -> Game:
    check_seat(dealer, len(game.players))
    if not game.rounds:
        return replace(game, first_dealer=dealer, next_dealer=None)
    return rotation.with_dealer(game, dealer)


def reseat(game: Game, players: Sequence[str], pairs: bool, dealer: int) -> Game:
    """Seat other players, or the same ones differently. Nothing may have been scored, since scores belong to seats."""
    if game.has_begun:
        raise Refusal("The game has begun meanwhile. Check its players, and try again.")
    return _checked(replace(game, players=tuple(players), pairs=pairs, first_dealer=dealer, next_dealer=None, start=()))


def set_rules(game: Game, rules: Rules) -> Game:
    """Refuses rules that would make the start or a recorded round invalid, naming it as the sheet does."""
    game = _checked(replace(game, rules=rules))
    for position, round in enumerate(game.rounds):
        try:
            check_round(round, rules, game.seating)
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=game.number_at(position))) from None
    return game


def set_start(game: Game, start: Sequence[Start]) -> Game:
    game = _checked(replace(game, start=tuple(start)))
    return game if game.from_paper else replace(game, start=())


def after_rounds(game: Game, rounds_before: int | None) -> Game:
    """Say how many rounds were played before the start. None leaves that as it is."""
    return game if rounds_before is None else _checked(replace(game, rounds_before=rounds_before))


def end(game: Game, highest_wins: bool = False) -> Game:
    return _checked(replace(game, ended=not highest_wins, highest_wins=highest_wins))


def take_copy(game: Game, copy: Game) -> Game:
    """Take another copy's set-up and entries. The players stay, and so do the pairs."""
    game = replace(copy, players=game.players, pairs=game.pairs)
    check_game(game)
    return game


def reopen(game: Game) -> Game:
    return replace(game, ended=False, highest_wins=False)
