"""The order within a round, one function a step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from .points import bid_made, bidders_points, round_points, talon_points
from .rounds import Adjustment, Called, Conceded, Contract, Played, Redeal, Round, sitting_out, talon_scores
from .rules import Rules
from .setting import PENALTY, STRIKES
from .sheet import MADE, Cell, Reason, Standing, Why, highest

DUMP_TRUCK = {"off": (), "plus": (555,), "both": (555, -555)}


@dataclass(frozen=True, kw_only=True)
class Moment:
    """What an entry's place in its game means for it."""

    golden: bool = False
    redeals: int = 0
    """The redeals in a row just before it."""
    last: bool = False
    """The round limit ends the game with it."""
    restart: Sequence[Standing] = ()
    """Where everyone returns to, unless its bid is made."""


def score_round(
    round: Round, before: tuple[Standing, ...], rules: Rules, moment: Moment
) -> tuple[tuple[Cell, ...], tuple[int, ...]]:
    """Return each seat's cell, and the winners."""
    seats = [_Seat(number, standing) for number, standing in enumerate(before)]
    bidder = None
    match round:
        case Played() | Called() | Conceded():
            bidder = round.bidder
            for seat in seats:
                seat.plays = seat.number != sitting_out(round.dealer, len(seats))
                _score(seat, round, rules, before)
                _double(seat, round, moment.golden)
                _hold_back(seat, round, rules)
                seat.add_score()
                _count_zeros(seat, round, rules, moment.golden)
                _count_concessions(seat, round, rules)
        case Adjustment():
            seats[round.seat].scores(Why.ADJUSTED, 0, round.points)
            seats[round.seat].add_score()
        case Redeal():
            if not redeal_costs(rules, moment.redeals):
                return tuple(seat.cell() for seat in seats), ()
            seats[round.dealer].pays(Why.THIRD_REDEAL)
        case _:
            assert_never(round)
    for seat in seats:
        _stay_or_fall(seat, bidder, rules)
        _arrive(seat, rules)
    winners = _win(seats, bidder, rules)
    if not winners:
        _knock_off(seats, rules)
        _dump_truck(seats, rules)
        if bidder is not None and moment.last:
            winners = _win_at_the_limit(seats)
        elif bidder is not None and moment.restart and not seats[bidder].made:
            _restart(seats, moment.restart)
    return tuple([seat.cell() for seat in seats]), winners


def redeal_costs(rules: Rules, redeals: int) -> bool:
    """Whether one more redeal, after so many in a row, brings the penalty."""
    return rules.redeal_penalty and (redeals + 1) % STRIKES == 0


class _Seat:
    """One player's standing while the steps work on it."""

    def __init__(self, number: int, before: Standing) -> None:
        self.number = number
        self.before = before
        self.total, self.zeros, self.barrel_rounds, self.falls, self.concessions = before
        self.began_on_barrel = before.barrel_rounds is not None
        self.plays = False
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


def _score(seat: _Seat, round: Contract, rules: Rules, before: Sequence[Standing]) -> None:
    match round:
        case Played() | Called() if not seat.plays:
            _score_talon(seat, round, rules)
        case Played():
            _score_played(seat, round, rules)
        case Called():
            _score_called(seat, round, rules)
        case Conceded():
            _score_conceded(seat, round, rules, before)
        case _:
            assert_never(round)


def _score_played(seat: _Seat, round: Played, rules: Rules) -> None:
    cards, taken = round.cards[seat.number] or 0, round.points_taken(seat.number)
    if taken != cards:
        seat.note(Why.MARRIAGES, cards, taken)
    if seat.number != round.bidder:
        seat.scores(Why.ROUNDED, taken, round_points(taken, rules))
        return
    counted = bidders_points(round, rules)
    if counted != taken:
        seat.note(Why.ROUNDED, taken, counted)
    if bid_made(round, rules):
        seat.scores(Why.BID_MADE, counted, round.bid)
    else:
        seat.scores(Why.BID_FAILED, counted, -round.bid)


def _score_called(seat: _Seat, round: Called, rules: Rules) -> None:
    if seat.number != round.bidder:
        called = round.points_taken(seat.number)
        seat.scores(Why.CALLED, called, round_points(called, rules))
    elif round.made:
        seat.scores(Why.CALLED_MADE, round.bid, round.bid)
    else:
        seat.scores(Why.CALLED_FAILED, round.bid, -round.bid)


def _score_talon(seat: _Seat, round: Played | Called, rules: Rules) -> None:
    if not talon_scores(rules):
        seat.note(Why.SAT_OUT, 0, 0)
        return
    points = talon_points(round, rules) if isinstance(round, Played) else round.points_taken(seat.number)
    seat.scores(Why.TALON, points, round_points(points, rules))


def _score_conceded(seat: _Seat, round: Conceded, rules: Rules, before: Sequence[Standing]) -> None:
    if seat.number == round.bidder:
        seat.scores(Why.CONCEDED, round.bid, -round.bid if rules.concession_cost in ("bid", "bid-and-third") else 0)
    if rules.concession_pay == "bomb" and not before[round.bidder].concessions:
        seat.note(Why.FREE_BOMB, round.bid, 0)
    elif seat.number != round.bidder:
        _pay_concession(seat, round, rules, len(before))


def _pay_concession(seat: _Seat, round: Conceded, rules: Rules, players: int) -> None:
    if rules.concession_pay == "bomb":
        seat.scores(Why.PAID, round.bid, 40 if players == 4 else 60)
    elif not seat.plays:
        seat.note(Why.SAT_OUT, 0, 0)
    else:
        seat.scores(Why.PAID, round.bid, 60 if rules.concession_pay == "60" else (round.bid + 9) // 10 * 5)


def _double(seat: _Seat, round: Contract, golden: bool) -> None:
    """A dark bid in a golden round doubles once."""
    if seat.score and round.dark and seat.number == round.bidder:
        seat.scores(Why.DARK, seat.score, 2 * seat.score)
    elif seat.score and golden:
        seat.scores(Why.GOLDEN, seat.score, 2 * seat.score)


def _hold_back(seat: _Seat, round: Contract, rules: Rules) -> None:
    if seat.number == round.bidder:
        if seat.score < 0 and seat.began_on_barrel and rules.barrel_failed_bid == "stay":
            seat.scores(Why.BID_FORGIVEN, seat.score, 0)
    elif seat.score and seat.began_on_barrel:
        if rules.barrel_opponent_wins and seat.total + seat.score >= rules.target:
            seat.note(Why.KEPT_ON_BARREL, seat.score, seat.score)
        else:
            seat.scores(Why.HELD_BY_BARREL, seat.score, 0)
    elif seat.score and rules.holds_back(seat.total):
        seat.scores(Why.HELD_BY_LOCK, seat.score, 0)


def _count_zeros(seat: _Seat, round: Contract, rules: Rules, golden: bool) -> None:
    # On the barrel the count usually waits, because the player is promised their rounds.
    if rules.zeros == "off" or not seat.plays or (seat.began_on_barrel and not rules.zeros_on_barrel):
        return
    if _is_zero(seat, round, rules):
        _add_zero(seat, Why.ZERO, rules)
        if rules.zeros_doubled and (golden or round.dark):
            _add_zero(seat, Why.ZERO_AGAIN, rules)
    elif seat.zeros and rules.zeros == "in-a-row":
        seat.note(Why.ZEROS_CLEARED, seat.zeros, 0)
        seat.zeros = 0


def _add_zero(seat: _Seat, why: Why, rules: Rules) -> None:
    seat.note(why, seat.zeros, seat.zeros + 1)
    seat.zeros = (seat.zeros + 1) % rules.zeros_limit
    if not seat.zeros:
        seat.pays(Why.THIRD_ZERO)


def _is_zero(seat: _Seat, round: Contract, rules: Rules) -> bool:
    match round:
        case Played() | Called():
            taken = round.points_taken(seat.number)
            points = round_points(taken, rules) if rules.zero_after_rounding else taken
            return seat.number != round.bidder and points == 0
        case Conceded():
            return seat.number == round.bidder and rules.concession_cost == "zero"
        case _:
            assert_never(round)


def _count_concessions(seat: _Seat, round: Contract, rules: Rules) -> None:
    if isinstance(round, Conceded) and seat.number == round.bidder:
        seat.concessions += 1
        if rules.concession_penalty and seat.concessions % STRIKES == 0:
            seat.pays(Why.THIRD_CONCESSION)


def _stay_or_fall(seat: _Seat, bidder: int | None, rules: Rules) -> None:
    if seat.barrel_rounds is None:
        return
    if seat.total < rules.barrel:
        seat.fall(Why.FELL, seat.total, rules)
    elif seat.total >= rules.target:
        seat.barrel_rounds = None
    else:
        if seat.total > rules.barrel:
            seat.moves(Why.CAPPED, rules.barrel)
        if seat.plays and rules.barrel_own_bids and seat.number != bidder:
            seat.note(Why.BARREL_ROUND_SPARED, seat.barrel_rounds, seat.barrel_rounds)
        elif seat.plays:
            seat.note(Why.BARREL_ROUND, seat.barrel_rounds, seat.barrel_rounds + 1)
            seat.barrel_rounds += 1
            if seat.barrel_rounds == rules.barrel_rounds:
                seat.fall(Why.OUT_OF_ROUNDS, _below_barrel(rules), rules)


def _below_barrel(rules: Rules) -> int:
    return rules.barrel - (1000 - rules.barrel)


def _arrive(seat: _Seat, rules: Rules) -> None:
    jumps = rules.barrel_jump and seat.total >= rules.target
    if rules.barrel and seat.total >= rules.barrel and not seat.began_on_barrel and not jumps:
        seat.moves(Why.ARRIVED, rules.barrel)
        seat.barrel_rounds = 0


def _win(seats: list[_Seat], bidder: int | None, rules: Rules) -> tuple[int, ...]:
    home = [seat for seat in seats if seat.total >= rules.target]
    if not home:
        return ()
    best = max(seat.total for seat in home)
    winners = [seat for seat in home if seat.number == bidder] or [seat for seat in home if seat.total == best]
    for seat in winners:
        seat.moves(Why.WON, seat.total)
    return tuple(seat.number for seat in winners)


def _knock_off(seats: list[_Seat], rules: Rules) -> None:
    if not rules.barrel_knock_off:
        return
    sitters = [seat for seat in seats if seat.barrel_rounds is not None]
    if any(not seat.began_on_barrel for seat in sitters):
        for seat in sitters:
            if seat.began_on_barrel:
                seat.fall(Why.KNOCKED_OFF, _below_barrel(rules), rules)


def _dump_truck(seats: list[_Seat], rules: Rules) -> None:
    for seat in seats:
        if seat.total in DUMP_TRUCK[rules.dump_truck]:
            seat.moves(Why.DUMP_TRUCK, 0)


def _win_at_the_limit(seats: list[_Seat]) -> tuple[int, ...]:
    winners = highest([seat.total for seat in seats])
    for seat in (seats[number] for number in winners):
        seat.moves(Why.LAST_ROUND, seat.total)
        seat.barrel_rounds = None
    return winners


def _restart(seats: list[_Seat], start: Sequence[Standing]) -> None:
    for seat, standing in zip(seats, start, strict=True):
        seat.moves(Why.RESTARTED, standing.total)
        _, seat.zeros, seat.barrel_rounds, seat.falls, seat.concessions = standing
