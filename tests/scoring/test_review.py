from scorekeeper.scoring.statistics import tally, turning_points

from ..support.games import conceded, game, played, sheet_of

# Totals: start 800 700 0 · 880 710 10 · 750 740 40 · 810 740 100 · 820 880 110 · 830 1000 120
SHEET = game(
    played(0, 100, [100, 10, 10]),
    played(0, 130, [60, 30, 30]),
    conceded(1),
    played(1, 170, [10, 100, 10], diamonds=1),
    played(1, 120, [10, 100, 10], spades=1),
    played(2, 100, [0, 0, 120], hearts=2),
    totals=[800, 700, 0],
)


def test_a_tally_counts_only_the_rounds_up_to_the_win():
    counted = [{name: count for name, count in tally(sheet_of(SHEET), seat).items() if count} for seat in range(3)]
    assert counted[0] == {
        **{"rounds": 5, "bids": 2, "bids_made": 1, "best_bid": 100, "barrels_lost": 1},
        **{"bids_low": 1, "bids_made_low": 1, "bids_middle": 1},
    }
    assert counted[1] == {
        **{"rounds": 5, "bids": 3, "bids_made": 2, "best_bid": 170, "concessions": 1, "zeros": 1, "barrels_won": 1},
        **{"bids_low": 2, "bids_made_low": 1, "bids_high": 1, "bids_made_high": 1, "diamonds": 1, "spades": 1},
    }
    assert counted[2] == {"rounds": 5}


def test_turning_points():
    points = [(each.kind, each.position, each.seat, each.points) for each in turning_points(sheet_of(SHEET))]
    assert points == [("swing", 1, 1, 160), ("fall", 1, 0, 750), ("lead", 3, 1, 880)]
