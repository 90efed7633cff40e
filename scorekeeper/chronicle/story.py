"""How a game went: a verdict on it, and the moments that weighed most. docs/players.md defines each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from scorekeeper.scoring.engine import moments
from scorekeeper.scoring.game import Game
from scorekeeper.scoring.needs import cards_needed
from scorekeeper.scoring.points import as_called
from scorekeeper.scoring.rounds import Called, Played, contract
from scorekeeper.scoring.sheet import FALLS, MADE, Cell, Why
from scorekeeper.scoring.steps import Moment, score_round

from .whole_game import Stage, WholeGame

COMEBACK = 300
"""The least deficit that makes a win a comeback."""
NOTABLE_DEFICIT = 100
CLOSE = 60
"""The widest margin of a close finish."""
QUICK = 10
"""The most rounds of a quick win."""
FLAWLESS_BIDS = 5
"""The fewest bids that make it worth saying that none failed."""
MOST_HIGHLIGHTS = 3

VerdictKind = Literal[
    "stopped",
    "comeback",
    "last_barrel_round",
    "close",
    "barrel_race",
    "led_throughout",
    "quick",
    "flawless",
    "led",
    "margin",
]


class Verdict(NamedTuple):
    """What stands out about a win. It names no player, so it can be stored."""

    kind: VerdictKind
    figure: int = 0
    """The deficit, the margin, a number of rounds or bids, or in a barrel race the side left on the barrel."""


class Highlight(NamedTuple):
    kind: Literal["near_win", "deficit", "failed_bid", "fall", "win"]
    stage: Stage
    player: int
    points: int
    """The deficit, or what the round cost or gained."""
    short: int | None = None
    """How many more card points would have made a failed bid. A called round does not say."""


def margin(game: WholeGame) -> int:
    """Return the winning side's final lead. Return 0 for a shared win, an unknown total or a winner who is behind."""
    known = game.won_by_one_side and None not in game.sheet.totals
    return max(0, game.stages[-1].lead(game.winners[0])) if known else 0


def deepest_deficit(game: WholeGame) -> Highlight | None:
    """Return the first stage at which the winning side was furthest behind, or None if it never was behind."""
    if not game.won_by_one_side or game.sheet.game.is_result:
        return None
    seated = ((stage, winner) for stage in _since_restart(game) for winner in game.winners if winner in stage.standing)
    stage, winner = max(seated, key=lambda each: each[0].deficit(each[1]))
    return Highlight("deficit", stage, winner, stage.deficit(winner)) if stage.deficit(winner) else None


def _since_restart(game: WholeGame) -> list[Stage]:
    """Return the stages since the golden rounds last began again. A restart wipes totals, and so any setback."""
    wiped = [at for at, each in enumerate(game.stages) if each.row and each.row.cells[0].reason(Why.RESTARTED)]
    return game.stages[max(wiped, default=0) :]


def _failed(cell: Cell) -> bool:
    return any(reason.why in (Why.BID_FAILED, Why.CALLED_FAILED) for reason in cell.reasons)


def bid_cost(cell: Cell) -> int:
    """Return the points that a failed bid cost its bidder, before any penalty. A concession does not count."""
    lost = _failed(cell) and not cell.reason(Why.RESTARTED) and cell.reason(Why.ADDED)
    return lost.before - lost.after if lost else 0


def verdict(game: WholeGame) -> Verdict | None:
    """Return the first kind of verdict that fits the game, or None unless one side has won and is ahead."""
    if not (ahead := margin(game)):
        return None
    if game.sheet.stopped:
        return Verdict("stopped", ahead)
    if (deficit := deepest_deficit(game)) and deficit.points >= COMEBACK:
        return Verdict("comeback", deficit.points)
    if _won_in_last_barrel_round(game):
        return Verdict("last_barrel_round")
    if ahead <= CLOSE:
        return Verdict("close", ahead)
    if rivals := _left_on_the_barrel(game):
        return Verdict("barrel_race", rivals[0])
    return _course_of_the_win(game) or Verdict("margin", ahead)


def _course_of_the_win(game: WholeGame) -> Verdict | None:
    """Return a verdict on the whole course of a game, if all its rounds are on the sheet."""
    rounds, since = game.stages[-1].rounds, _leads_since(game)
    if game.started_elsewhere or not rounds:
        return None
    if since == 1 < rounds:
        return Verdict("led_throughout")
    if game.played_out and rounds <= QUICK and set(game.winners) <= set(game.parts[0].players):
        return Verdict("quick", rounds)
    if len(bids := _winners_bids(game)) >= FLAWLESS_BIDS and all(bids):
        return Verdict("flawless", len(bids))
    return Verdict("led", since) if since and 2 * since <= rounds else None


def _leads_since(game: WholeGame) -> int | None:
    """Return the first round after which the winners were alone in front, and stayed there."""
    leading = takewhile(lambda each: _leads(each, game.winners), reversed(game.stages))
    return min((each.rounds for each in leading if each.row and each.row.number), default=None)


def _leads(stage: Stage, winners: list[int]) -> bool:
    return any(winner in stage.standing and stage.lead(winner) > 0 for winner in winners)


def _winners_bids(game: WholeGame) -> list[bool]:
    """Return whether each of the winners' bids was made. A conceded bid was not."""
    return [
        any(reason.why in MADE for reason in stage.row.cells[bid.bidder].reasons)
        for stage in game.stages
        if stage.row
        and (bid := contract(stage.row.round))
        and game.parts[stage.part].players[bid.bidder] in game.winners
    ]


def _won_in_last_barrel_round(game: WholeGame) -> bool:
    row, allowed = game.stages[-1].row, game.sheet.game.rules.barrel_rounds
    bid = row and contract(row.round)
    if not (game.played_out and bid and bid.bidder in game.sheet.winners):
        return False
    return allowed > 1 and game.stages[-2].standing[game.winners[0]].barrel_rounds == allowed - 1


def _left_on_the_barrel(game: WholeGame) -> list[int]:
    """Return the sides that sat on the barrel beside the winners before the winning entry, and are there still."""
    if not game.played_out:
        return []
    before, end = game.stages[-2:]
    if before.standing[game.winners[0]].barrel_rounds is None:
        return []
    return [
        side
        for side, (player, *_partner) in enumerate(end.sides)
        if None not in (before.standing[player].barrel_rounds, end.standing[player].barrel_rounds)
    ]


def highlights(game: WholeGame) -> list[Highlight]:
    """Return the winning round and the worst setbacks, in the order of play. Each kind is told at most once."""
    chosen = [*_winning_round(game)]
    setbacks, deficit = [*_setbacks(game)], deepest_deficit(game)
    if deficit and deficit.points >= NOTABLE_DEFICIT:
        setbacks.append(deficit)
    for each in sorted(setbacks, key=_weight, reverse=True):
        told = any(
            each.kind == other.kind or (each.stage is other.stage and each.player in other.stage.side_of(other.player))
            for other in chosen
        )
        if not told and len(chosen) < MOST_HIGHLIGHTS:
            chosen.append(each)
    return sorted(chosen, key=lambda each: (each.stage.order, each.kind == "win"))


def _weight(highlight: Highlight) -> tuple[int, int]:
    """Return a setback's sort key. A comeback ranks highest, then the nearest miss of a win, then the most points."""
    if highlight.kind == "near_win":
        return (1, 0) if highlight.short is None else (2, -highlight.short)
    return 3 if highlight.kind == "deficit" and highlight.points >= COMEBACK else 0, highlight.points


def _winning_round(game: WholeGame) -> Iterator[Highlight]:
    end = game.stages[-1]
    if end.row and game.won_by_one_side and game.played_out:
        yield Highlight("win", end, game.winners[0], end.row.cells[game.sheet.winners[0]].change)


def _setbacks(game: WholeGame) -> Iterator[Highlight]:
    """Yield every failed bid and every fall from the barrel."""
    places = [list(moments(part.sheet)) for part in game.parts]
    for before, stage in pairwise(_since_restart(game)):
        if stage.row is None or stage.position is None:
            continue
        (sheet, players, _carried), round = game.parts[stage.part], stage.row.round
        if isinstance(round, Played | Called) and _failed(cell := stage.row.cells[round.bidder]):
            bidder, short = players[round.bidder], _short(round, sheet.game)
            won_anyway = stage is game.stages[-1] and bidder in game.winners  # At the round limit, or by a stop.
            at = places[stage.part][stage.position]
            if not won_anyway and _wins_if_made(round, before, players, sheet.game, at):
                yield Highlight("near_win", stage, bidder, bid_cost(cell), short)
            elif bid_cost(cell):
                yield Highlight("failed_bid", stage, bidder, bid_cost(cell), short)
        for side, cell in zip(stage.sides, stage.row.cells, strict=False):
            if any(reason.why in FALLS for reason in cell.reasons):
                yield Highlight("fall", stage, side[0], -cell.change)


def _wins_if_made(round: Played | Called, before: Stage, players: tuple[int, ...], game: Game, at: Moment) -> bool:
    made = replace(as_called(round, game.rules, game.seating) if isinstance(round, Played) else round, made=True)
    _cells, winners = score_round(made, tuple(before.standing[player] for player in players), game, at)
    return winners == tuple(game.seating.seats(round.bidder))


def _short(round: Played | Called, game: Game) -> int | None:
    if isinstance(round, Called):
        return None
    return cards_needed(round.bidder, round.bid, round.marriages, game) - round.pile(round.bidder)
