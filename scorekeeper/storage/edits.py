"""The edits that a revision can make. Each takes a stored game and returns its new facts.

Beside the game file's keys, a stored entry may have `was`, its earlier versions, and `inserted`.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..scoring import Adjustment, Game, Refusal, Round, Rules, Start
from ..scoring.facts import Facts, game_facts, round_facts, round_from
from ..scoring.game import check_setup
from ..scoring.refusal import Text
from ..scoring.rounds import check_round, check_seat
from .games import StoredGame

VERSIONS_KEPT = 10


def record(stored: StoredGame, round: Round) -> Facts:
    facts = _with_rounds(stored, [*stored.facts["rounds"], _checked(stored, round)])
    if not isinstance(round, Adjustment):
        facts.pop("next_dealer", None)
    return facts


def insert(stored: StoredGame, position: int, round: Round) -> Facts:
    rounds = list(stored.facts["rounds"])
    rounds.insert(position, _checked(stored, round) | {"inserted": True})
    return _with_rounds(stored, rounds)


def correct(stored: StoredGame, position: int, round: Round) -> Facts:
    rounds = list(stored.facts["rounds"])
    old, new = rounds[position], _checked(stored, round)
    if round_from(old) != round_from(new):
        was = [*old.get("was", []), round_facts(round_from(old))][-VERSIONS_KEPT:]
        rounds[position] = new | {"was": was} | ({"inserted": True} if old.get("inserted") else {})
    return _with_rounds(stored, rounds)


def remove(stored: StoredGame, position: int) -> Facts:
    rounds = list(stored.facts["rounds"])
    del rounds[position]
    return _with_rounds(stored, rounds)


def set_dealer(stored: StoredGame, dealer: int) -> Facts:
    game = stored.game
    check_seat(dealer, len(game.players))
    facts = _without(stored, "next_dealer")
    if not game.rounds:
        return facts | {"first_dealer": dealer}
    return facts if dealer == game.dealer_at(len(game.rounds)) else facts | {"next_dealer": dealer}


def set_rules(stored: StoredGame, rules: Rules) -> Facts:
    check_rules(stored.game, rules)
    return stored.facts | {"rules": rules.as_dict()}


def check_rules(game: Game, rules: Rules) -> None:
    """Refuse rules that would make the start or a recorded round invalid, naming it as the sheet does."""
    check_setup(replace(game, rules=rules))
    for position, round in enumerate(game.rounds):
        try:
            check_round(round, rules, len(game.players))
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=game.number_at(position))) from None


def set_start(stored: StoredGame, start: Sequence[Start]) -> Facts:
    game = replace(stored.game, start=tuple(start), rounds=())
    check_setup(game)
    facts = _without(stored, "start")
    return facts | {key: value for key, value in game_facts(game).items() if key == "start"}


def set_ended(stored: StoredGame, ended: bool) -> Facts:
    facts = _without(stored, "ended")
    return facts | {"ended": True} if ended else facts


def _checked(stored: StoredGame, round: Round) -> Facts:
    check_round(round, stored.game.rules, len(stored.names))
    return round_facts(round)


def _with_rounds(stored: StoredGame, rounds: list[Facts]) -> Facts:
    return stored.facts | {"rounds": rounds}


def _without(stored: StoredGame, name: str) -> Facts:
    return {key: value for key, value in stored.facts.items() if key != name}
