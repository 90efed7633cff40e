from dataclasses import replace

from hypothesis import given

from scorekeeper import gamefile
from scorekeeper.scoring import Adjustment, Played, Redeal, Rules, Why, replay
from scorekeeper.web.display import reasons, rows

from ..support.strategies import games

MOVES_THE_TOTAL = {
    *(Why.ADDED, Why.THIRD_ZERO, Why.THIRD_CONCESSION, Why.CAPPED, Why.FELL, Why.OUT_OF_ROUNDS),
    *(Why.THIRD_FALL, Why.ARRIVED, Why.WON, Why.KNOCKED_OFF, Why.DUMP_TRUCK),
}


@given(games(Rules()))
def test_no_classic_total_ever_stands_between_885_and_995(game):
    assert not [total for row in replay(game).rows for total in row.totals if 885 <= total <= 995]


@given(games())
def test_standings_are_always_possible(game):
    rules = game.rules
    for standing in (cell.standing for row in replay(game).rows for cell in row.cells):
        assert standing.total % 5 == 0
        assert 0 <= standing.zeros <= 2
        assert not (rules.barrel and rules.barrel < standing.total < rules.target)
        assert (standing.barrel_rounds is not None) == bool(rules.barrel and standing.total == rules.barrel)
        assert not rules.barrel_rounds or (standing.barrel_rounds or 0) < 3


@given(games())
def test_the_game_is_won_exactly_when_a_total_reaches_the_target(game):
    sheet = replay(game)
    reached = [max(row.totals) >= game.rules.target for row in sheet.rows]
    assert bool(sheet.winners) == any(reached)
    assert [row.counted for row in sheet.rows] == [not any(reached[:at]) for at in range(len(reached))]
    assert all(sheet.totals[seat] >= game.rules.target for seat in sheet.winners)


@given(games())
def test_the_reasons_lead_from_each_total_to_the_next_and_can_be_worded(game):
    sheet = replay(game)
    totals = [standing.total for standing in sheet.start]
    for row in sheet.rows:
        for seat, cell in enumerate(row.cells):
            for reason in (each for each in cell.reasons if each.why in MOVES_THE_TOTAL):
                assert reason.before == totals[seat]
                totals[seat] = reason.after
            assert bool(reasons.arithmetic(cell)) == bool(cell.reasons)
            assert not cell.change or rows.score_label(row, seat) or reasons.tags(cell, game.rules)
        assert totals == row.totals


@given(games())
def test_a_redeal_changes_nothing(game):
    padded = tuple(entry for round in game.rounds for entry in (Redeal(dealer=0), round))
    assert replay(replace(game, rounds=padded)).standing == replay(game).standing


@given(games())
def test_no_seat_is_favoured(game):
    count = len(game.players)

    def moved(round):
        seats = {
            name: (getattr(round, name) + 1) % count for name in ("dealer", "bidder", "seat") if name in vars(round)
        }
        if isinstance(round, Played):
            seats["cards"] = round.cards[-1:] + round.cards[:-1]
            seats["marriages"] = {name: (seat + 1) % count for name, seat in round.marriages.items()}
        return replace(round, **seats)

    turned = replace(game, start=game.start[-1:] + game.start[:-1], rounds=tuple(map(moved, game.rounds)))
    standing = replay(game).standing
    assert replay(turned).standing == standing[-1:] + standing[:-1]


@given(games())
def test_an_adjustment_leaves_the_dealer_and_the_zeros(game):
    adjusted = replace(game, rounds=(*game.rounds, Adjustment(seat=0, points=-5)))
    assert adjusted.dealer == game.dealer
    assert [each.zeros for each in replay(adjusted).standing] == [each.zeros for each in replay(game).standing]


@given(games())
def test_a_file_survives_a_round_trip(game):
    record = gamefile.Record(game=game, id="a-1", title="Święta")
    assert gamefile.loads(gamefile.dumps([record])) == [record]
