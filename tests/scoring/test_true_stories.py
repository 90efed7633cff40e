"""Every verdict and moment of generated games, under every preset, is checked against the sheet's own rows."""

import random
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

from scorekeeper.chronicle import story
from scorekeeper.chronicle.whole_game import WholeGame
from scorekeeper.scoring import Called, Conceded, Played, Why, replay
from scorekeeper.scoring.points import as_called, bid_made
from scorekeeper.scoring.rules import PRESETS

from ..support.family import any_finished_game


@cache
def sheets(preset):
    chance = random.Random(preset)
    return [replay(any_finished_game(chance, preset)) for _ in range(400)]


def standings(sheet):
    """Each seat's standing at the start, and after each entry."""
    return [sheet.start, *([cell.standing for cell in row.cells] for row in sheet.rows)]


def lead(sheet, standing):
    return standing[sheet.winners[0]].total - max(
        each.total for seat, each in enumerate(standing) if seat not in sheet.winners
    )


def is_made(round, rules):
    return bid_made(round, rules) if isinstance(round, Played) else isinstance(round, Called) and round.made


def reached_the_target(sheet):
    return sheet.totals[sheet.winners[0]] >= sheet.game.rules.target


def is_true(sheet, kind, figure):
    game, winner, every = sheet.game, sheet.winners[0], standings(sheet)
    after = {row.number: at for at, row in enumerate(sheet.rows, 1) if row.number}
    bids = [
        each for each in game.rounds if isinstance(each, Played | Called | Conceded) and each.bidder in sheet.winners
    ]

    def on_barrel(at, seat):
        return every[at][seat].barrel_rounds is not None

    def leads_from(number):
        return not game.start and all(lead(sheet, each) > 0 for each in every[after[number] :])

    def is_the_last_chance():
        return every[-2][winner].barrel_rounds + 1 == game.rules.barrel_rounds and bids[-1] is game.rounds[-1]

    return {
        "stopped": lambda: game.highest_wins and not reached_the_target(sheet) and figure == lead(sheet, every[-1]),
        "comeback": lambda: figure == -min(lead(sheet, each) for each in every) >= 300,
        "last_barrel_round": lambda: on_barrel(-2, winner) and is_the_last_chance(),
        "close": lambda: 0 < figure == lead(sheet, every[-1]) <= 60,
        "barrel_race": lambda: on_barrel(-2, winner) and on_barrel(-2, figure) and on_barrel(-1, figure),
        "led_throughout": lambda: leads_from(1),
        "quick": lambda: not game.start and reached_the_target(sheet) and figure == len(after) <= 10,
        "flawless": lambda: not game.start and len(bids) >= 5 and all(is_made(each, game.rules) for each in bids),
        "led": lambda: leads_from(figure) and not leads_from(figure - 1),
        "margin": lambda: 0 < figure == lead(sheet, every[-1]),
    }[kind]()


@pytest.mark.parametrize("preset", PRESETS)
def test_every_verdict_is_true(preset):
    for sheet in sheets(preset):
        if verdict := story.verdict(WholeGame.of(sheet)):
            assert len({sheet.game.seating.side(seat) for seat in sheet.winners}) == 1
            assert is_true(sheet, *verdict), (verdict, sheet.game)


def winners_if_made(sheet, position, seat):
    game, round = sheet.game, sheet.rows[position].round
    made = replace(as_called(round, game.rules, game.seating) if isinstance(round, Played) else round, made=True)
    winners = replay(replace(game, rounds=(*game.rounds[:position], made), highest_wins=False)).winners
    return winners == tuple(game.seating.seats(seat))


def with_more_cards(round, extra, game):
    cards = list(round.cards)
    cards[game.seating.side(round.bidder)] += extra
    return replace(round, cards=tuple(cards))


def check_moment(sheet, kind, stage, seat, points, short):
    game, every = sheet.game, standings(sheet)
    at = 0 if stage.position is None else stage.position + 1
    if kind == "deficit":
        assert points == -lead(sheet, every[at]) == -min(lead(sheet, each) for each in every)
        assert seat in sheet.winners
        return
    row, before, after = sheet.rows[at - 1], every[at - 1][seat], every[at][seat]
    if kind == "win":
        assert (row, seat in sheet.winners, reached_the_target(sheet)) == (sheet.rows[-1], True, True)
        assert points == after.total - before.total > 0
        assert getattr(row.round, "bidder", None) not in sheet.winners or is_made(row.round, game.rules)
    elif kind == "fall":
        assert (before.barrel_rounds is None, after.barrel_rounds is None) == (False, True)
        assert points == before.total - after.total > 0
    else:
        assert (row.round.bidder, is_made(row.round, game.rules)) == (seat, False)
        lost_the_game = row is not sheet.rows[-1] or seat not in sheet.winners
        assert (kind == "near_win") == (winners_if_made(sheet, at - 1, seat) and lost_the_game)
        doubled = row.round.dark or row.cells[seat].reason(Why.GOLDEN)
        assert kind == "near_win" or points == row.round.bid * (2 if doubled else 1)
        if isinstance(row.round, Played):
            made = [is_made(with_more_cards(row.round, extra, game), game.rules) for extra in (short - 1, short)]
            assert made == [False, True]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_moment_is_true(preset):
    for sheet in sheets(preset):
        found = story.highlights(WholeGame.of(sheet))
        assert len(found) == len({each.kind for each in found}) <= 3
        for each in found:
            check_moment(sheet, *each)


def test_the_games_have_every_kind_of_verdict_and_moment():
    games = [WholeGame.of(sheet) for preset in PRESETS for sheet in sheets(preset)]
    assert {verdict.kind for verdict in map(story.verdict, games) if verdict} == set(get_args(story.VerdictKind))
    kinds = set(get_args(story.Highlight.__annotations__["kind"]))
    assert {each.kind for game in games for each in story.highlights(game)} == kinds
