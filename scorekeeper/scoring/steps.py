"""The order within a round, one function a step."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from .game import Game
from .points import bid_made, bidders_points, points_taken, round_points, talon_points
from .rounds import Adjustment, Called, Conceded, Contract, Played, Redeal, Round, talon_scores
from .rules import Rules
from .seating import Seating
from .setting import PENALTY, STRIKES
from .sheet import MADE, Cell, Reason, Standing, Why, highest

DUMP_TRUCK = {"off": (), "plus": (555,), "both": (555, -555)}


class Moment(NamedTuple):
    """What an entry's place in its game means for it."""

    golden: bool = False
    redeals: int = 0
    """The redeals in a row just before it."""
    last: bool = False
    """The round limit ends the game with it."""
    restart: Sequence[Standing] = ()
    """Where everyone returns to, unless its bid is made."""


def score_round(
    round: Round, before: tuple[Standing, ...], game: Game, moment: Moment
) -> tuple[tuple[Cell, ...], tuple[int, ...]]:
    """Return each seat's cell, and the winners. `before` is by seat too, and the steps work on the sides."""
    rules, seating = game.rules, game.seating
    sides = [_Side(number, standing) for number, standing in enumerate(before[: seating.sides])]
    bidder = None
    match round:
        case Played() | Called() | Conceded():
            bidder, out = sides[seating.side(round.bidder)], seating.out(round.dealer)
            for side in sides:
                side.plays, side.bids = side.number != out, side is bidder
                _score(side, round, rules, bidder, seating)
                _double(side, round, rules, moment.golden)
                _hold_back(side, rules)
                side.add_score()
                _count_zeros(side, round, rules, moment.golden)
                _count_concessions(side, round, rules)
        case Adjustment():
            adjusted = sides[seating.side(round.seat)]
            adjusted.scores(Why.ADJUSTED, 0, round.points)
            adjusted.add_score()
        case Redeal():
            if not redeal_costs(rules, moment.redeals):
                return seating.by_seat([side.cell() for side in sides]), ()
            sides[seating.side(round.dealer)].pays(Why.THIRD_REDEAL)
        case _:
            assert_never(round)
    for side in sides:
        _stay_or_fall(side, rules)
        _arrive(side, rules)
    winners = _win(sides, rules)
    if not winners:
        _knock_off(sides, rules)
        _dump_truck(sides, rules)
        if bidder and moment.last:
            winners = _win_at_the_limit(sides)
        elif bidder and moment.restart and not bidder.made:
            _restart(sides, moment.restart[: seating.sides])
    return seating.by_seat([side.cell() for side in sides]), winners and seating.with_partners(winners)


def redeal_costs(rules: Rules, redeals: int) -> bool:
    """Whether one more redeal, after so many in a row, brings the penalty."""
    return rules.redeal_penalty and (redeals + 1) % STRIKES == 0


class _Side:
    """One side's standing while the steps work on it."""

    def __init__(self, number: int, before: Standing) -> None:
        self.number = number
        self.before = before
        self.total, self.zeros, self.barrel_rounds, self.falls, self.concessions = before
        self.began_on_barrel = before.barrel_rounds is not None
        self.plays = self.bids = False
        self.score = 0
        self.reasons: list[Reason] = []

    @property
    def made(self) -> bool:
        return any(reason.why in MADE for reason in self.reasons)

    def note(self, why: Why, before: int, after: int) -> None:
        self.reasons.append(Reason(why, before, after))

    def scores(self, why: Why, before: int, score: int) -> None:
        self.note(why, before, score)
        self.score = score

    def moves(self, why: Why, total: int) -> None:
        self.note(why, self.total, total)
        self.total = total

    def pays(self, why: Why) -> None:
        self.moves(why, self.total - PENALTY)

    def add_score(self) -> None:
        if self.score:
            self.moves(Why.ADDED, self.total + self.score)

    def fall(self, why: Why, total: int, rules: Rules) -> None:
        self.moves(why, total)
        self.barrel_rounds = None
        self.falls += 1
        if rules.barrel_third_fall and self.falls % STRIKES == 0:
            self.moves(Why.THIRD_FALL, 0)

    def cell(self) -> Cell:
        standing = Standing(self.total, self.zeros, self.barrel_rounds, self.falls, self.concessions)
        return Cell(standing, self.total - self.before.total, tuple(self.reasons))


def _score(side: _Side, round: Contract, rules: Rules, bidder: _Side, seating: Seating) -> None:
    match round:
        case Played() | Called() if not side.plays:
            _score_talon(side, round, rules)
        case Played():
            _score_played(side, round, rules)
        case Called():
            _score_called(side, round, rules)
        case Conceded():
            _score_conceded(side, round, rules, bidder, seating)
        case _:
            assert_never(round)


def _score_played(side: _Side, round: Played, rules: Rules) -> None:
    cards, taken = round.pile(side.number), points_taken(round, side.number, rules)
    if taken != cards:
        side.note(Why.MARRIAGES, cards, taken)
    if not side.bids:
        side.scores(Why.ROUNDED, taken, round_points(taken, rules))
        return
    counted = bidders_points(round, rules)
    if counted != taken:
        side.note(Why.ROUNDED, taken, counted)
    if bid_made(round, rules):
        side.scores(Why.BID_MADE, counted, round.bid)
        _score_above_the_bid(side, taken, rules)
    else:
        side.scores(Why.BID_FAILED, counted, -round.bid)


def _score_called(side: _Side, round: Called, rules: Rules) -> None:
    called = round.points_taken(side.number)
    if not side.bids:
        side.scores(Why.CALLED, called, round_points(called, rules))
    elif round.made:
        side.scores(Why.CALLED_MADE, round.bid, round.bid)
        _score_above_the_bid(side, called, rules)
    else:
        side.scores(Why.CALLED_FAILED, round.bid, -round.bid)


def _score_above_the_bid(side: _Side, taken: int, rules: Rules) -> None:
    if rules.bidder_scores == "taken" and round_points(taken, rules) > side.score:
        side.scores(Why.ABOVE_THE_BID, taken, round_points(taken, rules))


def _score_talon(side: _Side, round: Played | Called, rules: Rules) -> None:
    if not talon_scores(rules):
        side.note(Why.SAT_OUT, 0, 0)
        return
    points = talon_points(round, rules) if isinstance(round, Played) else points_taken(round, side.number, rules)
    side.scores(Why.TALON, points, round_points(points, rules))


def _score_conceded(side: _Side, round: Conceded, rules: Rules, bidder: _Side, seating: Seating) -> None:
    if side.bids:
        side.scores(Why.CONCEDED, round.bid, -round.bid if rules.concession_cost in ("bid", "bid-and-third") else 0)
    if rules.concession_pay == "bomb" and not bidder.before.concessions:
        side.note(Why.FREE_BOMB, round.bid, 0)
    elif not side.bids:
        _pay_concession(side, round, rules, seating)


def _pay_concession(side: _Side, round: Conceded, rules: Rules, seating: Seating) -> None:
    if rules.concession_pay == "bomb":
        side.scores(Why.PAID, round.bid, 40 if seating.dealer_sits_out else 60)
    elif not side.plays:
        side.note(Why.SAT_OUT, 0, 0)
    else:
        side.scores(Why.PAID, round.bid, 60 if rules.concession_pay == "60" else (round.bid + 9) // 10 * 5)


def _double(side: _Side, round: Contract, rules: Rules, golden: bool) -> None:
    """A dark bid in a golden round doubles once."""
    if side.score and round.dark and (side.bids or rules.dark_doubles == "everyone"):
        side.scores(Why.DARK, side.score, 2 * side.score)
    elif side.score and golden:
        side.scores(Why.GOLDEN, side.score, 2 * side.score)


def _hold_back(side: _Side, rules: Rules) -> None:
    if side.bids:
        if side.score < 0 and side.began_on_barrel and rules.barrel_failed_bid == "stay":
            side.scores(Why.BID_FORGIVEN, side.score, 0)
    elif side.score and side.began_on_barrel:
        if rules.barrel_opponent_wins and side.total + side.score >= rules.target:
            side.note(Why.KEPT_ON_BARREL, side.score, side.score)
        else:
            side.scores(Why.HELD_BY_BARREL, side.score, 0)
    elif side.score and rules.holds_back(side.total):
        side.scores(Why.HELD_BY_LOCK, side.score, 0)


def _count_zeros(side: _Side, round: Contract, rules: Rules, golden: bool) -> None:
    # On the barrel the count usually waits, because the player is promised their rounds.
    if rules.zeros == "off" or not side.plays or (side.began_on_barrel and not rules.zeros_on_barrel):
        return
    if _is_zero(side, round, rules):
        _add_zero(side, Why.ZERO, rules)
        if rules.zeros_doubled and (golden or round.dark):
            _add_zero(side, Why.ZERO_AGAIN, rules)
    elif side.zeros and rules.zeros == "in-a-row":
        side.note(Why.ZEROS_CLEARED, side.zeros, 0)
        side.zeros = 0


def _add_zero(side: _Side, why: Why, rules: Rules) -> None:
    side.note(why, side.zeros, side.zeros + 1)
    side.zeros = (side.zeros + 1) % rules.zeros_limit
    if not side.zeros:
        side.pays(Why.THIRD_ZERO)


def _is_zero(side: _Side, round: Contract, rules: Rules) -> bool:
    match round:
        case Played() | Called() if side.bids:
            return False
        case Played() | Called():
            taken = points_taken(round, side.number, rules)
            return (round_points(taken, rules) if rules.zero_after_rounding else taken) == 0
        case Conceded():
            return side.bids and rules.concession_cost == "zero"
        case _:
            assert_never(round)


def _count_concessions(side: _Side, round: Contract, rules: Rules) -> None:
    if isinstance(round, Conceded) and side.bids:
        side.concessions += 1
        if rules.concession_penalty and side.concessions % STRIKES == 0:
            side.pays(Why.THIRD_CONCESSION)


def _stay_or_fall(side: _Side, rules: Rules) -> None:
    if side.barrel_rounds is None:
        return
    if side.total < rules.barrel:
        side.fall(Why.FELL, side.total, rules)
    elif side.total >= rules.target:
        side.barrel_rounds = None
    else:
        if side.total > rules.barrel:
            side.moves(Why.CAPPED, rules.barrel)
        if side.plays and rules.barrel_own_bids and not side.bids:
            side.note(Why.BARREL_ROUND_SPARED, side.barrel_rounds, side.barrel_rounds)
        elif side.plays:
            side.note(Why.BARREL_ROUND, side.barrel_rounds, side.barrel_rounds + 1)
            side.barrel_rounds += 1
            if side.barrel_rounds == rules.barrel_rounds:
                side.fall(Why.OUT_OF_ROUNDS, _below_barrel(rules), rules)


def _below_barrel(rules: Rules) -> int:
    return rules.barrel - (1000 - rules.barrel)


def _arrive(side: _Side, rules: Rules) -> None:
    jumps = rules.barrel_jump and side.total >= rules.target
    if rules.barrel and side.total >= rules.barrel and not side.began_on_barrel and not jumps:
        side.moves(Why.ARRIVED, rules.barrel)
        side.barrel_rounds = 0


def _win(sides: list[_Side], rules: Rules) -> tuple[int, ...]:
    home = [side for side in sides if side.total >= rules.target]
    if not home:
        return ()
    best = max(side.total for side in home)
    winners = [side for side in home if side.bids] or [side for side in home if side.total == best]
    for side in winners:
        side.moves(Why.WON, side.total)
    return tuple(side.number for side in winners)


def _knock_off(sides: list[_Side], rules: Rules) -> None:
    if not rules.barrel_knock_off:
        return
    sitters = [side for side in sides if side.barrel_rounds is not None]
    if any(not side.began_on_barrel for side in sitters):
        for side in sitters:
            if side.began_on_barrel:
                side.fall(Why.KNOCKED_OFF, _below_barrel(rules), rules)


def _dump_truck(sides: list[_Side], rules: Rules) -> None:
    for side in sides:
        if side.total in DUMP_TRUCK[rules.dump_truck]:
            side.moves(Why.DUMP_TRUCK, 0)


def _win_at_the_limit(sides: list[_Side]) -> tuple[int, ...]:
    winners = highest([side.total for side in sides])
    for side in (sides[number] for number in winners):
        side.moves(Why.LAST_ROUND, side.total)
        side.barrel_rounds = None
    return winners


def _restart(sides: list[_Side], start: Sequence[Standing]) -> None:
    for side, standing in zip(sides, start, strict=True):
        side.moves(Why.RESTARTED, standing.total)
        _, side.zeros, side.barrel_rounds, side.falls, side.concessions = standing
