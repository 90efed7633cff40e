"""A round is scored from what it holds now, and a kind that nothing handles is never taken for another."""

from dataclasses import dataclass

import pytest

from scorekeeper.scoring import Game, Played, Standing, replay
from scorekeeper.scoring.plain_data import round_facts, round_from
from scorekeeper.scoring.steps import Moment, score_round
from scorekeeper.web.play.sheet import rows, wording

from ..support.games import NAMES


def totals(round):
    return replay(Game(players=tuple(NAMES[:3]), rounds=(round,))).totals


def test_changing_a_rounds_marriages_leaves_no_old_score_behind():
    facts = {"dealer": 2, "bidder": 0, "bid": 140, "cards": (66, 31, 23)}
    round = Played(**facts, marriages={"hearts": 0})
    assert totals(round) == [140, 30, 25]
    round.marriages["hearts"] = 1
    assert totals(Played(**facts, marriages={"hearts": 1})) == totals(round) == [-140, 130, 25]


@dataclass(frozen=True)
class Stranger:
    """It has all that a concession has."""

    dealer: int = 0
    bidder: int = 1
    bid: int = 100
    dark: bool = False


@pytest.mark.parametrize(
    "handle",
    [
        totals,
        lambda round: score_round(round, (Standing(0, 0, None, 0, 0),) * 3, Game(players=NAMES[:3]), Moment()),
        round_facts,
        rows.kind_name,
        lambda round: wording.describe(round, NAMES),
    ],
)
def test_an_unknown_kind_of_round_is_not_handled_as_another(handle):
    with pytest.raises(AssertionError, match="Stranger"):
        handle(Stranger())


def test_an_unknown_kind_is_not_read_back_as_another():
    with pytest.raises(ValueError, match="auction"):
        round_from({"kind": "auction", "seat": 0, "points": 5})
