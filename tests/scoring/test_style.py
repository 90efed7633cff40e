from collections import Counter

from scorekeeper.chronicle.awards import Feat, awards
from scorekeeper.chronicle.lead import leads, running_wins
from scorekeeper.chronicle.style import Run, group_style, longest_runs, style


def sums(**figures):
    return Counter({"games": 5, **figures})


TATA = sums(card_marriages=296, card_rounds=820)
OLA = sums(card_marriages=272, card_rounds=600)


def test_style_is_rates_and_the_groups_is_of_all_the_rounds_together():
    assert [round(each["marriages"], 2) for each in (style(TATA), style(OLA), group_style([TATA, OLA]))] == [
        0.36,
        0.45,
        0.40,
    ]
    figures = sums(bids=10, rounds_played=40, bid_points=1250, bids_made=8, spare=90, card_bids_made=6)
    figures.update(zeros=2, zero_rounds=20, total=2100, known_totals=3)
    assert style(figures) == {
        "bidding": 0.25,
        "mean_bid": 125,
        "made": 0.8,
        "spare": 15,
        "zeros": 0.1,
        "mean_total": 700,
    }


def test_too_few_rounds_give_no_figure():
    assert style(sums(bids=9, rounds_played=19, card_bids_made=4, card_rounds=19, zero_rounds=19, known_totals=2)) == {}


def test_a_run_goes_by_the_games_that_its_player_was_in():
    winners = [(1, 2), (1, 2), (2, 3), (3, 2), (1, 3), (2, 1), (2, 1), (2, 3)]  # The winner, and the loser.
    results = [(game, player, player == pair[0]) for game, pair in enumerate(winners) for player in pair]
    assert longest_runs(results) == [Run(1, 3, 4), Run(2, 3, 7), Run(2, 1, 2), Run(3, 1, 3)]


def won(*everyone, **records):
    feats = {kind: [Feat([player], figure, 0) for player, figure in some] for kind, some in records.items()}
    return [(each.kind, *each.players) for each in awards(feats, dict(enumerate(everyone)), least_games=5)]


def test_an_award_needs_a_clear_leader_with_enough_games_and_someone_to_lead():
    assert won(TATA, OLA) == won(TATA, OLA, sums(games=4, card_marriages=60, card_rounds=60)) == [("marriages", 1)]
    assert won(OLA) == won(OLA, sums(card_marriages=44, card_rounds=100)) == []
    assert won(comeback=[(0, 95)]) == []
    assert won(run=[(0, 3), (1, 3)], margin=[(0, 500)]) == [("margin", 0), ("run", 1)]
    assert won(comeback=[(0, 300)], run=[(1, 3), (1, 3), (0, 2)]) == [("comeback", 0), ("run", 1)]


def test_nobody_gets_a_second_award_and_no_runner_up_gets_it_instead():
    first = [(1, 300), (0, 200)]
    assert won(TATA, OLA, comeback=first, best_bid=first, margin=[(0, 500)]) == [("comeback", 1), ("margin", 0)]


def test_a_lead_lasts_while_the_same_players_are_in_front():
    # Wins: 1–0–0, 1–1–0, 1–2–0, 1–2–1, 1–2–2, 1–2–3, 1–2–4.
    every = leads(running_wins([[0], [1], [1], [2], [2], [2], [2]]))
    assert [(set(each.players), each.since) for each in every] == [
        ({0}, 0),
        ({0, 1}, 1),
        ({1}, 2),
        ({1, 2}, 4),
        ({2}, 5),
    ]
