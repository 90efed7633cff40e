from dataclasses import replace

from hypothesis import given

from scorekeeper import gamefile
from scorekeeper.chronicle.game_figures import tally
from scorekeeper.chronicle.whole_game import WholeGame
from scorekeeper.scoring import Adjustment, Called, Played, Redeal, Rules, Why, replay
from scorekeeper.scoring.hints import called_hints
from scorekeeper.scoring.points import as_called
from scorekeeper.scoring.seating import PAIRS
from scorekeeper.web.play.sheet import reasons, rows

from ..support.strategies import games

MOVES_THE_TOTAL = {
    *(Why.ADDED, Why.THIRD_ZERO, Why.THIRD_CONCESSION, Why.CAPPED, Why.FELL, Why.OUT_OF_ROUNDS),
    *(Why.THIRD_FALL, Why.ARRIVED, Why.WON, Why.KNOCKED_OFF, Why.DUMP_TRUCK),
    *(Why.THIRD_REDEAL, Why.LAST_ROUND, Why.RESTARTED),
}


def with_rules(game, **changes):
    return replace(game, rules=replace(game.rules, **changes))


@given(games(Rules()))
def test_no_classic_total_ever_stands_between_885_and_995(game):
    assert not [total for row in replay(game).rows for total in row.totals if 885 <= total <= 995]


@given(games())
def test_standings_are_always_possible(game):
    rules = game.rules
    sheet = replay(game)
    for seat, standing in ((seat, cell.standing) for row in sheet.rows for seat, cell in enumerate(row.cells)):
        assert standing.total % 5 == 0
        assert 0 <= standing.zeros < rules.zeros_limit
        assert not (rules.barrel and rules.barrel < standing.total < rules.target)
        at_the_barrel = bool(rules.barrel and standing.total == rules.barrel)
        assert (standing.barrel_rounds is not None) == at_the_barrel or (at_the_barrel and seat in sheet.winners)
        assert not rules.barrel_rounds or (standing.barrel_rounds or 0) < 3


@given(games())
def test_the_game_is_won_exactly_when_a_total_reaches_the_target(game):
    sheet = replay(with_rules(game, round_limit=0))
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
            assert bool(reasons.arithmetic(cell, game.rules)) == bool(cell.reasons)
            assert not cell.change or rows.score_label(cell) or reasons.tags(cell, game.rules)
        assert totals == row.totals


@given(games())
def test_a_redeal_changes_nothing(game):
    game = with_rules(game, redeal_penalty=False)
    padded = tuple(entry for round in game.rounds for entry in (Redeal(dealer=0), round))
    assert replay(replace(game, rounds=padded)).standing == replay(game).standing


@given(games())
def test_no_seat_is_favoured(game):
    count = len(game.players)

    def moved(round):
        seats = {
            name: (getattr(round, name) + 1) % count for name in ("dealer", "bidder", "seat") if name in vars(round)
        }
        if isinstance(round, Played | Called):
            name = "cards" if isinstance(round, Played) else "scores"
            seats[name] = getattr(round, name)[-1:] + getattr(round, name)[:-1]
            seats["marriages"] = {name: (seat + 1) % count for name, seat in round.marriages.items()}
        return replace(round, **seats)

    turned = replace(game, start=game.start[-1:] + game.start[:-1], rounds=tuple(map(moved, game.rounds)))
    standing = replay(game).standing
    assert replay(turned).standing == standing[-1:] + standing[:-1]


@given(games(seatings=[PAIRS]))
def test_a_game_in_pairs_scores_as_the_two_player_game_of_its_sides(game):
    def of_sides(round):
        seats = {name: getattr(round, name) % 2 for name in ("dealer", "bidder", "seat") if name in vars(round)}
        if isinstance(round, Played | Called):
            seats["marriages"] = {name: seat % 2 for name, seat in round.marriages.items()}
        return replace(round, **seats)

    game = with_rules(game, golden_rounds=False)  # Pairs have four of those, and two players two.
    two = replay(replace(game, players=("We", "They"), pairs=False, rounds=tuple(map(of_sides, game.rounds))))
    pairs = replay(game)
    assert [row.cells for row in pairs.rows] == [row.cells * 2 for row in two.rows]
    assert pairs.winners == (*two.winners, *(seat + 2 for seat in two.winners))


@given(games())
def test_an_adjustment_leaves_the_dealer_and_the_zeros(game):
    adjusted = replace(game, rounds=(*game.rounds, Adjustment(seat=0, points=-5)))
    assert adjusted.dealer == game.dealer
    assert [each.zeros for each in replay(adjusted).standing] == [each.zeros for each in replay(game).standing]


@given(games())
def test_a_file_survives_a_round_trip(game):
    record = gamefile.Record(game=game, id="a-1", title="Święta")
    assert gamefile.loads(gamefile.dumps([record])) == [record]


def called_at_the_table(round, rules):
    """Worked out from docs/scoring.md, with none of the engine's arithmetic."""
    worth = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40, "aces": 200, None: 0}
    if rules.marriage_values == "clubs-high":
        worth |= {"clubs": 100, "spades": 80, "hearts": 60, "diamonds": 40}
    scores, bidder = list(round.cards), round.bidder % len(round.cards)
    for name, owner in round.marriages.items():
        scores[owner % len(scores)] += worth[name]
    taken = scores[bidder]
    if rules.bidder_rounded:
        nearest = sorted(range(0, 700, 5 if rules.rounding == "5" else 10), reverse=rules.rounding == "10-up")
        taken = min(nearest, key=lambda each: abs(each - taken))
    if taken < round.bid or rules.bidder_scores == "bid":
        scores[bidder] = None
    if (talon := round.talon) and rules.talon != "nothing":
        counted = {"cards": talon.cards, "aces-40": 40 * talon.aces, "aces-50": 50 * talon.aces, "marriage": 0}
        scores[round.dealer] = counted[rules.talon] + worth[talon.marriage]
    shared = {name: getattr(round, name) for name in ("dealer", "bidder", "bid", "marriages", "dark")}
    shared["partner_unknown"] = round.partner_unknown
    return Called(made=taken >= round.bid, scores=scores, **shared)


@given(games())
def test_a_played_round_and_the_same_round_as_called_score_alike(game):
    rules, seats = game.rules, range(len(game.players))
    spoken = {round: called_at_the_table(round, rules) for round in game.rounds if isinstance(round, Played)}
    one, other = replay(game), replay(replace(game, rounds=tuple(spoken.get(each, each) for each in game.rounds)))
    standings = [[[cell.standing for cell in row.cells] for row in sheet.rows] for sheet in (one, other)]
    assert (standings[0], one.winners) == (standings[1], other.winners)
    need_cards = dict.fromkeys(("card_rounds", "card_marriages", "card_bids_made", "spare"))
    tallies = [[tally(WholeGame.of(sheet), seat) | need_cards for seat in seats] for sheet in (one, other)]
    assert tallies[0] == tallies[1]
    for played, called in spoken.items():
        assert as_called(played, rules, game.seating) == called
        assert not list(called_hints(called, game)), "a deal that happened got a hint"


@given(games())
def test_a_round_limit_gives_the_win_to_the_highest_total_unless_someone_has_won(game):
    game = with_rules(game, round_limit=5, golden_restart=False)
    limited, endless = replay(game), replay(with_rules(game, round_limit=0))
    fifth = next((row for row in endless.rows if row.number == 5), None)
    if fifth is None or max(fifth.totals) >= game.rules.target:
        assert (limited.totals, limited.winners) == (endless.totals, endless.winners)
    else:
        assert limited.totals == fifth.totals
        assert [total == max(fifth.totals) for total in fifth.totals] == [
            seat in limited.winners for seat in range(len(game.players))
        ]
