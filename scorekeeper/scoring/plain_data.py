"""A game as plain data, in the shape that the game file and the database share.

Nothing here checks its input: the game file checks shapes first, and the database holds only what was checked.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, assert_never

from .game import Game, Start
from .rounds import Adjustment, Called, Conceded, Contract, Kind, Played, Redeal, Round, Talon, Trail, dealer_after
from .rules import Rules

Facts = dict[str, Any]


def round_facts(round: Round) -> Facts:
    match round:
        case Played():
            talon = round.talon and _present(**asdict(round.talon))
            own = _contract_facts(round) | {"cards": list(round.cards)}
            own |= _present(marriages=dict(round.marriages), talon=talon)
        case Called():
            own = _contract_facts(round) | {"made": bool(round.made), "scores": list(round.scores)}
            own |= _present(marriages=dict(round.marriages))
        case Conceded():
            own = _contract_facts(round)
        case Redeal():
            own = {"dealer": round.dealer}
        case Adjustment():
            own = {"seat": round.seat, "points": round.points}
        case _:
            assert_never(round)
    kept = _present(id=round.id, was=[round_facts(old) for old in round.trail.was], inserted=round.trail.inserted)
    return {"kind": round.kind.value} | own | _present(note=round.note) | kept


def _contract_facts(round: Contract) -> Facts:
    flags = _present(dark=bool(round.dark), partner_unknown=round.partner_unknown)
    return {"dealer": round.dealer, "bidder": round.bidder, "bid": round.bid} | flags


def _present(**values: Any) -> Facts:
    return {key: value for key, value in values.items() if value}


def round_from(facts: Mapping[str, Any], dealer: int = 0) -> Round:
    """`dealer` is used if the round names none."""
    kind, dealer = Kind(facts["kind"]), facts.get("dealer", dealer)
    flags = {name: facts[name] for name in ("dark", "partner_unknown") if name in facts}
    kept: Facts = {"id": facts.get("id", ""), "note": facts.get("note", "")}
    if "was" in facts or "inserted" in facts:
        kept["trail"] = Trail(was=tuple(map(round_from, facts.get("was", ()))), inserted=facts.get("inserted", False))
    match kind:
        case Kind.PLAYED:
            return Played(
                dealer=dealer,
                bidder=facts["bidder"],
                bid=facts["bid"],
                cards=tuple(facts["cards"]),
                marriages=facts.get("marriages", {}),
                talon=Talon(**facts["talon"]) if facts.get("talon") else None,
                **flags,
                **kept,
            )
        case Kind.CALLED:
            return Called(
                dealer=dealer,
                bidder=facts["bidder"],
                bid=facts["bid"],
                made=facts["made"],
                scores=tuple(facts["scores"]),
                marriages=facts.get("marriages", {}),
                **flags,
                **kept,
            )
        case Kind.CONCEDED:
            return Conceded(dealer=dealer, bidder=facts["bidder"], bid=facts["bid"], **flags, **kept)
        case Kind.REDEAL:
            return Redeal(dealer=dealer, **kept)
        case Kind.ADJUSTMENT:
            return Adjustment(seat=facts["seat"], points=facts["points"], **kept)
        case _:
            assert_never(kind)


def setup_facts(game: Game) -> Facts:
    """Everything but the players' names and the rounds."""
    facts: Facts = {"rules": game.rules.as_dict(), "first_dealer": game.first_dealer}
    if game.from_paper:
        facts["start"] = [asdict(start) for start in game.start]
    if game.next_dealer is not None:
        facts["next_dealer"] = game.next_dealer
    return facts | _present(
        pairs=game.pairs,
        ended=game.ended,
        highest_wins=game.highest_wins,
        rounds_before=game.rounds_before,
        totals=list(game.totals or ()),
        winners=list(game.winners),
        places=list(game.places),
    )


def game_facts(game: Game) -> Facts:
    """Everything but the players' names."""
    return setup_facts(game) | {"rounds": [round_facts(round) for round in game.rounds]}


def game_from(facts: Mapping[str, Any], players: Sequence[str], rules: Rules | None = None) -> Game:
    """Rounds that name no dealer are dealt by rotation."""
    dealer, rounds = facts.get("first_dealer", 0), []
    for each in facts.get("rounds", ()):
        rounds.append(round_from(each, dealer))
        dealer = dealer_after(rounds[-1], dealer, len(players))
    return setup_from(facts, players, rounds, rules)


def setup_from(
    facts: Mapping[str, Any], players: Sequence[str], rounds: Sequence[Round], rules: Rules | None = None
) -> Game:
    """A game with this set-up. A key whose value is null counts as absent."""
    return Game(
        players=tuple(players),
        rounds=tuple(rounds),
        rules=rules or Rules(**facts["rules"]),
        first_dealer=facts.get("first_dealer", 0),
        start=tuple(Start(**start) for start in facts.get("start") or ()),
        next_dealer=facts.get("next_dealer"),
        pairs=bool(facts.get("pairs")),
        ended=bool(facts.get("ended")),
        highest_wins=bool(facts.get("highest_wins")),
        rounds_before=facts.get("rounds_before") or 0,
        totals=None if facts.get("totals") is None else tuple(facts["totals"]),
        winners=tuple(facts.get("winners") or ()),
        places=tuple(facts.get("places") or ()),
    )
