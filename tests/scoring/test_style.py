from collections import Counter

from scorekeeper.chronicle.style import Run, awards, group_style, longest_runs, style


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


def test_an_award_needs_a_clear_leader_with_enough_games_and_someone_to_lead():
    def won(*everyone, runs=()):
        return [(each.kind, each.player) for each in awards(dict(enumerate(everyone)), runs, least_games=5)]

    assert won(TATA, OLA) == [("marriages", 1)]
    assert won(TATA, OLA, sums(games=4, card_marriages=60, card_rounds=60, comeback=900)) == [("marriages", 1)]
    assert won(OLA) == won(OLA, sums(card_marriages=44, card_rounds=100)) == []
    assert won(sums(comeback=95), sums()) == won(sums(), sums(), runs=[Run(0, 1, 0)]) == []
    assert won(sums(), sums(), runs=[Run(0, 3, 0), Run(1, 3, 1)]) == []
    assert won(sums(comeback=300), sums(), runs=[Run(1, 3, 0), Run(0, 2, 1)]) == [("comeback", 0), ("run", 1)]
    assert won(sums(best_round=180), sums(), sums(games=1, best_round=200)) == []
