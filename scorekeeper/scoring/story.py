"""How a game went: a verdict on it, and the moments that weighed most. docs/players.md defines each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from .engine import moments
from .needs import cards_needed
from .points import as_called
from .rounds import Called, Played
from .rules import Rules
from .sheet import FALLS, Cell, Why
from .steps import Moment, score_round
from .whole_game import Stage, WholeGame

COMEBACK = 300
"""The least deficit that makes a win a comeback."""
NOTABLE_DEFICIT = 100
CLOSE = 60
"""The widest margin of a close finish."""
MOST_HIGHLIGHTS = 3


class Verdict(NamedTuple):
    kind: Literal["comeback", "last_barrel_round", "close", "barrel_race", "led_throughout", "led", "margin"]
    player: int
    figure: int = 0
    """The deficit, the margin, or the round in which the lead was taken."""
    other: int | None = None
    """In a barrel race, who was left on the barrel."""


class Highlight(NamedTuple):
    kind: Literal["near_win", "deficit", "failed_bid", "fall", "win"]
    stage: Stage
    player: int
    points: int
    """The deficit, or what the round cost or gained."""
    short: int | None = None
    """How many more card points would have made a failed bid. A called round does not say."""


def margin(game: WholeGame) -> int:
    """The sole winner's lead at the end, where every total is known. A named winner may have none."""
    return 0 if len(game.winners) != 1 or None in game.sheet.totals else max(0, game.stages[-1].lead(game.winners[0]))


def deepest_deficit(game: WholeGame) -> Highlight | None:
    """Where the sole winner was furthest behind, the first time."""
    if len(game.winners) != 1 or game.sheet.game.is_result:
        return None
    (winner,) = game.winners
    seated = (each for each in _since_restart(game) if winner in each.standing)
    stage = max(seated, key=lambda each: each.deficit(winner))
    return Highlight("deficit", stage, winner, stage.deficit(winner)) if stage.deficit(winner) else None


def _since_restart(game: WholeGame) -> list[Stage]:
    """Golden rounds that begin again wipe the totals, and nobody comes back from those."""
    wiped = [at for at, each in enumerate(game.stages) if each.row and each.row.cells[0].reason(Why.RESTARTED)]
    return game.stages[max(wiped, default=0) :]


def _failed(cell: Cell) -> bool:
    return any(reason.why in (Why.BID_FAILED, Why.CALLED_FAILED) for reason in cell.reasons)


def bid_cost(cell: Cell) -> int:
    """What a bid that was played out and failed took from its bidder's total, before any penalty."""
    lost = _failed(cell) and cell.reason(Why.ADDED)
    return lost.before - lost.after if lost else 0


def verdict(game: WholeGame) -> Verdict | None:
    """The first of the kinds that fits. There is none without a sole winner who is ahead."""
    if not (ahead := margin(game)):
        return None
    (winner,), end = game.winners, game.stages[-1]
    if (deficit := deepest_deficit(game)) and deficit.points >= COMEBACK:
        return Verdict("comeback", winner, deficit.points)
    if _won_in_last_barrel_round(game, winner):
        return Verdict("last_barrel_round", winner)
    if ahead <= CLOSE:
        return Verdict("close", winner, ahead)
    for other, standing in end.standing.items():
        if other != winner and standing.barrel_rounds is not None:
            return Verdict("barrel_race", winner, other=other)
    leading = [*takewhile(lambda each: winner in each.standing and each.lead(winner) > 0, reversed(game.stages))]
    since = max(1, leading[-1].rounds)
    if leading[-1].row and 2 * since <= end.rounds and not game.started_elsewhere:
        return Verdict("led_throughout" if since == 1 else "led", winner, since)
    return Verdict("margin", winner, ahead)


def _won_in_last_barrel_round(game: WholeGame, winner: int) -> bool:
    end, allowed = game.stages[-1], game.sheet.game.rules.barrel_rounds
    if not (end.row and end.row.number and end.row.cells[game.sheet.winners[0]].reason(Why.WON)):
        return False
    return allowed > 1 and game.stages[-2].standing[winner].barrel_rounds == allowed - 1


def highlights(game: WholeGame) -> list[Highlight]:
    """The winning round and the weightiest others, in the order of play. No entry is told twice for one player."""
    chosen = [*_winning_round(game)]
    setbacks, deficit = [*_setbacks(game)], deepest_deficit(game)
    if deficit and deficit.points >= NOTABLE_DEFICIT:
        setbacks.append(deficit)
    for each in sorted(setbacks, key=_weight, reverse=True):
        told = any(
            each.kind == other.kind or (each.stage is other.stage and each.player == other.player) for other in chosen
        )
        if not told and len(chosen) < MOST_HIGHLIGHTS:
            chosen.append(each)
    return sorted(chosen, key=lambda each: (game.stages.index(each.stage), each.kind == "win"))


def _weight(highlight: Highlight) -> tuple[int, int]:
    """The deficit of a comeback, then the nearest miss of a win, and then the most points."""
    if highlight.kind == "near_win":
        return (1, 0) if highlight.short is None else (2, -highlight.short)
    return 3 if highlight.kind == "deficit" and highlight.points >= COMEBACK else 0, highlight.points


def _winning_round(game: WholeGame) -> Iterator[Highlight]:
    end = game.stages[-1]
    if end.row and len(game.winners) == 1 and not game.sheet.stopped:
        yield Highlight("win", end, game.winners[0], end.row.cells[game.sheet.winners[0]].change)


def _setbacks(game: WholeGame) -> Iterator[Highlight]:
    """Every failed bid and every fall from the barrel."""
    places = [list(moments(part.sheet)) for part in game.parts]
    for before, stage in pairwise(game.stages):
        if stage.row is None or stage.position is None:
            continue
        (sheet, players, _carried), round = game.parts[stage.part], stage.row.round
        for player, cell in zip(players, stage.row.cells, strict=True):
            if isinstance(round, Played | Called) and _failed(cell):
                rules = sheet.game.rules
                if _wins_if_made(round, before, players, rules, places[stage.part][stage.position]):
                    yield Highlight("near_win", stage, player, bid_cost(cell), _short(round, rules))
                elif bid_cost(cell):
                    yield Highlight("failed_bid", stage, player, bid_cost(cell), _short(round, rules))
            if any(reason.why in FALLS for reason in cell.reasons):
                yield Highlight("fall", stage, player, -cell.change)


def _wins_if_made(round: Played | Called, before: Stage, players: tuple[int, ...], rules: Rules, at: Moment) -> bool:
    made = replace(as_called(round, rules) if isinstance(round, Played) else round, made=True)
    _cells, winners = score_round(made, tuple(before.standing[player] for player in players), rules, at)
    return winners == (round.bidder,)


def _short(round: Played | Called, rules: Rules) -> int | None:
    if isinstance(round, Called):
        return None
    return cards_needed(round.bidder, round.bid, round.marriages, rules) - (round.cards[round.bidder] or 0)
