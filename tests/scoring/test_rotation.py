"""Who deals next after a correction. Letters are the dealers of the recorded rounds, and a small one a redeal's."""

import pytest

from scorekeeper.scoring import Adjustment, Conceded, Game, Redeal, edits

from ..support.games import NAMES


def deal(letter):
    seat = "ABCD".index(letter.upper())
    return Conceded(dealer=seat, bidder=int(not seat), bid=100) if letter.isupper() else Redeal(dealer=seat)


def dealt(letters, players=3):
    return Game(players=tuple(NAMES[:players]), rounds=tuple(map(deal, letters)))


def insert(position, letter):
    return lambda game: edits.insert(game, position, deal(letter))


def correct(position, letter):
    return lambda game: edits.correct(game, position, deal(letter))


def remove(position):
    return lambda game: edits.remove(game, position)


CASES = {
    "a missed round": ("ABCAB", [insert(2, "C")], "A"),
    "two missed rounds in one place": ("ABCAB", [insert(2, "C"), insert(3, "A")], "B"),
    "two missed rounds apart": ("ABCAB", [insert(1, "B"), insert(4, "A")], "B"),
    "a missed first round": ("ABC", [insert(0, "A")], "B"),
    "a missed last round": ("AB", [insert(2, "C")], "A"),
    "a round before the first, by the seat before": ("AB", [insert(0, "C")], "C"),
    "a missed round whose dealer was skipped by hand": ("ABAB", [insert(2, "C")], "C"),
    "a missed redeal": ("ABCA", [insert(2, "c")], "B"),
    "a duplicate": ("ABCAB", [remove(2)], "B"),
    "a duplicate after which the dealer was put right by hand": ("ABCCA", [remove(2)], "B"),
    "the last round": ("ABC", [remove(2)], "C"),
    "an insertion taken out again": ("ABCAB", [insert(2, "C"), remove(2)], "C"),
    "the twin of an insertion taken out": ("ABCAB", [insert(2, "C"), remove(3)], "C"),
    "a round that was a redeal": ("ABCAB", [correct(2, "c")], "B"),
    "a redeal that was a round": ("ABcCA", [correct(2, "C")], "C"),
    "the last round's dealer": ("ABC", [correct(2, "A")], "B"),
    "an earlier dealer, and all after them one seat on": ("ABCA", [correct(1, "C")], "C"),
    "that correction corrected back": ("ABCA", [correct(1, "C"), correct(1, "B")], "B"),
    "the dealers after an insertion, put right one by one": (
        "ABCAB",
        [insert(2, "C"), correct(3, "A"), correct(4, "B"), correct(5, "C")],
        "A",
    ),
    "an adjustment": ("ABCA", [lambda game: edits.insert(game, 1, Adjustment(seat=0, points=5))], "B"),
}


@pytest.mark.parametrize(("letters", "changes", "dealer"), CASES.values(), ids=CASES)
def test_the_next_dealer(letters, changes, dealer):
    game = dealt(letters)
    for change in changes:
        game = change(game)
    assert "ABC"[game.dealer] == dealer


def test_the_rotation_goes_on_from_a_named_dealer():
    assert edits.record(dealt("AB", players=4), deal("B")).dealer == 2
