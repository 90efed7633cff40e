"""A game as plain data, in the shape that the game file and the database share.

Nothing here checks its input: the game file checks shapes first, and the database holds only what was checked.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from .game import Game, Start
from .rounds import Adjustment, Conceded, Played, Redeal, Round, Talon, dealer_after
from .rules import Rules, Value

Facts = dict[str, Any]

KINDS = {Played: "played", Conceded: "conceded", Redeal: "redeal", Adjustment: "adjustment"}


def round_facts(round: Round) -> Facts:
    facts: Facts = {"kind": KINDS[type(round)]}
    if isinstance(round, Adjustment):
        return facts | {"seat": round.seat, "points": round.points} | ({"note": round.note} if round.note else {})
    facts["dealer"] = round.dealer
    if isinstance(round, Redeal):
        return facts
    facts |= {"bidder": round.bidder, "bid": round.bid}
    if round.dark:
        facts["dark"] = True
    if isinstance(round, Played):
        facts["cards"] = list(round.cards)
        if round.marriages:
            facts["marriages"] = dict(round.marriages)
        if round.talon and round.talon != Talon():
            facts["talon"] = {key: value for key, value in asdict(round.talon).items() if value}
    return facts


def round_from(facts: Mapping[str, Any], dealer: int = 0) -> Round:
    """`dealer` is used if the round names none."""
    kind, dealer = facts["kind"], facts.get("dealer", dealer)
    if kind == "played":
        return Played(
            dealer=dealer,
            bidder=facts["bidder"],
            bid=facts["bid"],
            cards=tuple(facts["cards"]),
            marriages=facts.get("marriages", {}),
            dark=facts.get("dark", False),
            talon=Talon(**facts["talon"]) if facts.get("talon") else None,
        )
    if kind == "conceded":
        return Conceded(dealer=dealer, bidder=facts["bidder"], bid=facts["bid"], dark=facts.get("dark", False))
    if kind == "redeal":
        return Redeal(dealer=dealer)
    return Adjustment(seat=facts["seat"], points=facts["points"], note=facts.get("note", ""))


def game_facts(game: Game) -> Facts:
    """Everything but the players' names."""
    facts: Facts = {"rules": game.rules.as_dict(), "first_dealer": game.first_dealer}
    if any(start != Start() for start in game.start):
        facts["start"] = [asdict(start) for start in game.start]
    if game.next_dealer is not None:
        facts["next_dealer"] = game.next_dealer
    return facts | {"rounds": [round_facts(round) for round in game.rounds]}


def game_from(facts: Mapping[str, Any], players: Sequence[str], rules: Rules | None = None) -> Game:
    dealer = first_dealer = facts.get("first_dealer", 0)
    rounds = []
    for each in facts["rounds"]:
        rounds.append(round_from(each, dealer))
        dealer = dealer_after(rounds[-1], dealer, len(players))
    return Game(
        players=tuple(players),
        rounds=tuple(rounds),
        rules=rules or rules_from(facts),
        first_dealer=first_dealer,
        start=tuple(Start(**start) for start in facts.get("start", ())),
        next_dealer=facts.get("next_dealer"),
    )


def rules_from(facts: Mapping[str, Any]) -> Rules:
    return _rules(tuple(facts["rules"].items()))


@lru_cache(maxsize=256)
def _rules(settings: tuple[tuple[str, Value], ...]) -> Rules:
    return Rules.from_preset("classic", **dict(settings))
