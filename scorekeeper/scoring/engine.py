"""Replay a game's facts into its sheet."""

from collections.abc import Iterator

from .game import Game, Start, check_game
from .rounds import LOWEST_BID, Redeal, contract
from .rules import Rules
from .sheet import MADE, Cell, Row, Sheet, Standing, Why, highest
from .steps import Moment, score_round


def replay(game: Game) -> Sheet:
    """Score a game. Raises `Refusal` if it is not valid."""
    check_game(game)
    return replay_valid(game)


def replay_valid(game: Game) -> Sheet:
    """Score a game that has already been checked."""
    start, winners = _opening(game)
    course, standing, rows = _Course(game, start), start, []
    for round in game.rounds:
        counted = not winners
        if winners:
            cells = tuple(Cell(each, 0, ()) for each in standing)
        else:
            cells, winners = score_round(round, standing, game, course.moment())
            standing = tuple([cell.standing for cell in cells])
        rows.append(Row(round, course.number if contract(round) else None, cells, counted))
        course.follow(rows[-1])
    stopped = not winners and (game.ended or game.highest_wins)
    totals = [each.total for each in standing]
    if stopped and game.highest_wins and (course.number > 1 or any(totals)):  # An empty game has no result.
        winners = highest(totals)
    return Sheet(game, start, tuple(rows), winners, stopped, course.moment().golden, course.redeals)


def moments(sheet: Sheet) -> Iterator[Moment]:
    """What each row's place meant for it, so that it can be scored again as it might have gone."""
    course = _Course(sheet.game, sheet.start)
    for row in sheet.rows:
        yield course.moment()
        course.follow(row)


class _Course:
    """What a game carries from one entry to the next, beside the standings."""

    def __init__(self, game: Game, start: tuple[Standing, ...]) -> None:
        self.rules, self.start = game.rules, start
        self.number = game.number_at(0)
        self.redeals = 0
        self.golden_until = len(start) if game.rules.golden_rounds else 0
        # Rounds played before this sheet may have had a made bid, so totals carried over from them are never wiped.
        self.may_restart = game.rules.golden_restart and not game.rounds_before

    def moment(self) -> Moment:
        return Moment(
            golden=self.number <= self.golden_until,
            redeals=self.redeals,
            last=0 < self.rules.round_limit <= self.number,
            restart=self.start if self.may_restart and self.number == self.golden_until else (),
        )

    def follow(self, row: Row) -> None:
        if row.number is None:
            self.redeals += isinstance(row.round, Redeal)
            return
        self.number, self.redeals = self.number + 1, 0
        if self.may_restart:
            fired = {reason.why for cell in row.cells for reason in cell.reasons}
            self.may_restart = fired.isdisjoint(MADE)
            if Why.RESTARTED in fired:
                self.golden_until += len(self.start)


def _opening(game: Game) -> tuple[tuple[Standing, ...], tuple[int, ...]]:
    """The standings and the winners before the first entry. Only a result has winners by then."""
    seating = game.seating
    if game.totals is None:
        return seating.by_seat([_standing(each, game.rules) for each in game.start or [Start()] * seating.sides]), ()
    totals = seating.by_seat([total or 0 for total in game.totals])
    winners = seating.with_partners(game.winners) or highest(totals)
    return tuple(Standing(total, 0, None, 0, 0) for total in totals), winners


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
