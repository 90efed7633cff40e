"""The draw, the length of a table's game, and the standings."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from scorekeeper.scoring import Refusal
from scorekeeper.tournament import draw as drawing
from scorekeeper.tournament.draw import Sketch, table_sizes
from scorekeeper.tournament.facts import Tournament, check_tournament
from scorekeeper.tournament.namesakes import Likeness, namesakes
from scorekeeper.tournament.ranking import TableResult, place_points, standings
from scorekeeper.tournament.redraw import redrawn, swapped, unmet, with_arrival, with_settings, with_wishes, without


def people(count):
    return tuple(f"P{number}" for number in range(count))


def draw(players, series, preferred, seed):
    return drawing.draw(players, [Sketch()] * series, preferred, seed)


def table_of(name, tables):
    return next((number, set(table)) for number, table in enumerate(tables, 1) if name in table)


def repeats(plan):
    met = Counter(frozenset(pair) for tables in plan for table in tables for pair in combinations(table, 2))
    return sum(met.values()) - len(met)


def times_at_four(plan, names):
    return [sum(name in table for tables in plan for table in tables if len(table) == 4) for name in names]


@pytest.mark.parametrize(
    ("count", "preferred", "sizes"),
    [
        *[(6, 3, [3, 3]), (7, 3, [3, 4]), (8, 3, [4, 4]), (14, 3, [3, 3, 4, 4]), (16, 3, [3, 3, 3, 3, 4])],
        *[(6, 4, [3, 3]), (9, 4, [3, 3, 3]), (13, 4, [4, 3, 3, 3]), (14, 4, [4, 4, 3, 3]), (16, 4, [4] * 4)],
    ],
)
def test_the_other_size_seats_only_the_rest(count, preferred, sizes):
    assert table_sizes(count, preferred) == sizes


# For 14, any two series share exactly four of their eight seats at the tables of four, so no plan has a spread of 1.
@pytest.mark.parametrize(("count", "series", "spread"), [(14, 3, 2), (20, 5, 0), (12, 4, 0), (31, 5, 1), (200, 12, 1)])
@pytest.mark.parametrize("seed", range(2))
def test_nobody_meets_twice_and_the_tables_of_four_are_shared_out(count, series, spread, seed):
    plan = draw(people(count), series, 3, seed)
    assert [sorted(name for table in tables for name in table) for tables in plan] == [sorted(people(count))] * series
    often = times_at_four(plan, people(count))
    assert (repeats(plan), max(often) - min(often)) == (0, spread)


def test_a_seed_decides_the_draw():
    assert draw(people(12), 4, 3, "a") == draw(people(12), 4, 3, "a") != draw(people(12), 4, 3, "b")


def test_where_repeats_cannot_be_avoided_they_are_as_few_as_can_be():
    """Of six, each new table of three has two people from one of the old tables."""
    assert repeats(draw(people(6), 2, 3, 0)) == 2


def test_a_new_draw_keeps_what_was_played_and_avoids_its_meetings():
    first = redrawn(Tournament(title="", players=people(20)), "seed", 4)
    later = with_arrival(without(without(replace(first, begun=2), "a", "P0"), "b", "P1"), "c", "Late")
    assert (later.draw[:2], repeats(later.draw)) == (first.draw[:2], 0)
    assert {name for table in later.draw[3] for name in table} == {*people(20)[2:], "Late"}
    assert with_arrival(later, "d", "p0").players[-1] == "P0"


def test_settings_draw_again_only_for_other_tables_or_series():
    first = replace(redrawn(Tournament(title="", players=people(24)), "seed", 3), begun=2)
    assert with_settings(first, "a", 3, rounds_each=9, totals_first=True).draw == first.draw
    assert [len(tables) for tables in with_settings(first, "a", 3, table_size=4).draw] == [8, 8, 6]
    assert with_settings(first, "a", 2).draw == first.draw[:2]
    with pytest.raises(Refusal, match="Series 2 has begun"):
        with_settings(first, "a", 1)


def test_a_swap_changes_two_seats_of_one_series():
    tables = (("A", "B", "C"), ("D", "E", "F"))
    tournament = Tournament(title="", players=tuple("ABCDEF"), draw=(tables, tables), begun=1)
    assert swapped(tournament, 2, "A", "E").draw == (tables, (("E", "B", "C"), ("D", "A", "F")))
    for series, other, cause in [(2, "A", "two different"), (2, "G", "does not take part")]:
        with pytest.raises(Refusal, match=cause):
            swapped(tournament, series, "A", other)


@pytest.mark.parametrize(("each", "dealt"), [(12, 16), (9, 12), (10, 12), (11, 16), (1, 4), (72, 96)])
def test_four_deal_a_third_more_to_the_nearest_full_turn(each, dealt):
    tournament = Tournament(title="", players=(), rounds_each=each)
    assert [tournament.game_for(people(size)).rules.round_limit for size in (3, 4)] == [each, dealt]


def finishes(*totals):
    return [(total == max(totals), total) for total in totals]


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        *[((5, 9, 1), [3, 6, 0]), ((9, 9, 1), [4.5, 4.5, 0]), ((9, 1, 1), [6, 1.5, 1.5]), ((1, 1, 1), [3, 3, 3])],
        *[((4, 3, 2, 1), [6, 4, 2, 0]), ((4, 3, 3, 1), [6, 3, 3, 0]), ((4, 4, 4, 1), [4, 4, 4, 0])],
    ],
)
def test_places_are_worth_three_on_average_and_ties_share(totals, points):
    assert place_points(finishes(*totals)) == points


def test_standings_rank_by_one_figure_and_then_the_other():
    results = [
        TableResult(1, 1, "ABC", finishes(300, 200, 100)),
        TableResult(1, 2, "DEF", finishes(900, 800, 100)),
    ]

    def ranks(totals_first):
        return [(each.rank, each.name) for each in standings("ABCDEG", results, totals_first)]

    assert ranks(False) == [(1, "D"), (2, "A"), (3, "E"), (4, "B"), (5, "C"), (5, "F"), (7, "G")]
    assert ranks(True) == [(1, "D"), (2, "E"), (3, "A"), (4, "B"), (5, "C"), (5, "F"), (7, "G")]


def test_a_second_result_in_one_series_does_not_count():
    results = [TableResult(1, 1, "ABC", finishes(300, 200, 100)), TableResult(1, 2, "AEF", finishes(900, 800, 100))]
    ranked = {each.name: (each.points, each.total) for each in standings("ABCEF", results, False)}
    assert (ranked["A"], ranked["E"]) == ((6, 300), (3, 800))


@pytest.mark.parametrize("seed", range(4))
def test_wishes_hold_through_arrivals_and_departures(seed):
    random = Random(seed)
    size, count = random.choice([3, 4]), random.randint(13, 24)
    tournament = redrawn(Tournament(title="", players=people(count), table_size=size), "first", 2)
    for name, table, apart in [("P0", 1, ["P1"]), ("P2", 2, []), ("P3", None, ["P4", "P5", "P0"])]:
        tournament = with_wishes(tournament, name, name, table, apart)
    for step in range(3):
        if random.random() < 0.5:
            tournament = with_arrival(tournament, "s", f"Late {step}")
        else:
            tournament = without(tournament, "s", f"P{6 + step}")
        check_tournament(tournament)
        for tables in tournament.draw:
            assert sorted(name for table in tables for name in table) == sorted(tournament.players)
            assert sorted(map(len, tables)) == sorted(table_sizes(len(tournament.players), size))
            assert (table_of("P0", tables)[0], table_of("P2", tables)[0]) == (1, 2)
            assert not ({"P1", "P3"} & table_of("P0", tables)[1] or {"P4", "P5"} & table_of("P3", tables)[1])
        assert unmet(tournament) == []


def test_staying_at_a_table_leaves_it_its_size():
    tournament = redrawn(Tournament(title="", players=people(14)), "seed", 3)
    plan = with_wishes(tournament, "a", tournament.draw[0][3][0], 1, []).draw
    assert [[*map(len, tables)] for tables in plan] == [[3, 3, 4, 4]] * 3


def test_a_wish_that_cannot_be_met_is_named():
    """Of six, one player cannot avoid four others, and there is no third table."""
    six = redrawn(Tournament(title="", players=people(6)), "seed", 1)
    assert [len(wish.names) for wish in unmet(with_wishes(six, "a", "P0", None, people(5)[1:]))] == [2]
    assert unmet(with_wishes(six, "a", "P0", 3, [])) == [(1, ("P0",), 3)]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("count", range(11, 15))
def test_a_late_entrant_leaves_the_swapped_at_their_tables_and_beside_no_fewer_of_their_neighbours(count, size):
    tournament = redrawn(Tournament(title="", players=people(count), table_size=size), "seed", 2)
    one, other = tournament.draw[1][0][-1], tournament.draw[1][-1][-1]
    before = swapped(tournament, 2, one, other)
    after = with_arrival(before, "late", "Late")
    for name in (one, other):
        (was, neighbours), (now, present) = (table_of(name, each.draw[1]) for each in (before, after))
        assert (now, len(neighbours & present)) == (was, min(len(neighbours), len(present)))


def test_the_later_of_a_wish_and_a_swap_wins():
    tables = (("A", "B", "C"), ("D", "E", "F"))
    staying = Tournament(title="", players=tuple("ABCDEF"), draw=(tables,), stays={"A": 1})
    moved = with_arrival(swapped(staying, 1, "A", "D"), "a", "G")
    assert unmet(moved) == [(1, ("A",), 1)]
    assert table_of("A", with_wishes(moved, "b", "A", 1, []).draw[0])[0] == 1


@pytest.mark.parametrize(
    ("new", "known", "likeness"),
    [
        *[("Roza", "Róża", Likeness.SAME_WORDS), ("Nowak Jan", "Jan Nowak", Likeness.SAME_WORDS)],
        *[("Anna Nowak", "Anna", Likeness.SHORTER), ("Ela K.", "Ela Kowal", Likeness.SHORTER)],
        *[("Bolek", "Bolesław", Likeness.NICKNAME), ("Ela K.", "Ela M.", None), ("Marek", "Darek", None)],
        *[("Jan Nowak", "Ewa Nowak", None), ("Player 13", "Player 1", None), ("Anna 2", "Anna", None)],
    ],
)
def test_a_new_name_may_be_a_known_players(new, known, likeness):
    assert namesakes([new], [known]) == ({new: (likeness, known)} if likeness else {})
