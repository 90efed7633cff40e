"""A sheet's readings are judged by their games. Its headings, here mostly in other languages, only break ties."""

import json

import pytest

from scorekeeper.formats import previews, source
from scorekeeper.scoring import Refusal
from scorekeeper.web.imports import outcomes

from .samples import FIRST, bg_stats, doubts, play, question, reading, results, winners, xlsx

ROUNDS = [[120, 40], [200, -100], [300, 60], [180, 25], [210, 0]]
"""Ola reaches 1010, and Piet 25."""


def text(*rows):
    return "\n".join(";".join(map(str, row)) for row in rows)


def games(data, **answers):
    return [each.game for each in reading(data, **answers).records]


@pytest.mark.parametrize("headings", ["home;away;home_pts;away_pts", "Spieler 1;Spieler 2;Stand 1;Stand 2"])
def test_a_heading_of_totals_is_no_player(headings):
    assert results(f"{headings}\nOla;Piet;1000;640") == [(None, {"Ola": 1000, "Piet": 640})]


def test_names_in_the_cells_or_in_the_headings_are_asked_about_if_nothing_tells():
    data = "Heim;Gast;Für;Gegen\nOla;Piet;1000;640"
    asked = question(data)
    found = {answer: list(results(data, **{asked.name: answer})[0][1]) for answer in asked.choices}
    assert found == {"player": ["Für", "Gegen"], "score": ["Ola", "Piet"]}


@pytest.mark.parametrize("totals", [(400, 1000, 300), (1000, 640, 300)])
def test_a_player_called_gra_is_kept_whether_or_not_she_wins(totals):
    assert list(results(text(["Data", "Ola", "Gra", "Iga"], ["14.03.2026", *totals]))[0][1].values()) == list(totals)


@pytest.mark.parametrize("name", ["Gra", "Ann Day", "Title", "Rok", "Place", "Hand"])
@pytest.mark.parametrize("totals", [(1000, 45, 300), (1000, 0, 300), (1000, -85, 300), (1003, 642, 301)])
def test_a_losers_small_or_unrounded_total_under_a_headings_word_is_asked_about(name, totals):
    data = text(["Data", "Ola", name, "Iga"], ["14.03.2026", *totals])
    ((_, read),) = results(data, **{question(data).name: "player"})
    assert (list(read), tuple(read.values())) == (["Ola", name, "Iga"], totals)


def test_a_winner_with_an_unrounded_total_is_kept_under_a_headings_word():
    data = text(["Data", "Ola", "Title", "Iga"], ["14.03.2026", 407, 1021, 333])
    assert results(data)[0][1] == {"Ola": 407, "Title": 1021, "Iga": 333}


def test_empty_columns_do_not_matter():
    seats = [f"Player {seat} {word}".strip() for seat in "123" for word in ("", "Score", "Rating", "Colour")]
    data = text(["Date", *seats], ["2026-03-14", "Ola", 1000, "", "", "Piet", 640])
    assert results(data) == [("2026-03-14", {"Ola": 1000, "Piet": 640})]


def test_a_forms_questions_about_the_seats_are_no_seats():
    data = text(
        ["Zeit", "Erster Spieler", "Punkte", "Zweiter Spieler", "Seine Punkte", "Wer gab?", "Wer meldete mehr?"],
        ["2026-03-14 19:11", "Ola", 555, "Piet", 1105, "Erster Spieler", "Zweiter Spieler"],
        ["2026-03-14 20:11", "Piet", 430, "Runa", 1005, "Zweiter Spieler", "Erster Spieler"],
    )
    assert [totals for _, totals in results(data)] == [{"Ola": 555, "Piet": 1105}, {"Piet": 430, "Runa": 1005}]


@pytest.mark.parametrize("gap", [[], [""]])
def test_tables_side_by_side_are_both_read(gap):
    rows = ["Päivä", "Ola", "Piet", *gap, "Päivä", "Runa", "Sven"], ["14.03.2026", 1000, 5, *gap, "21.03.2026", 5, 1000]
    assert winners(text(*rows, ["15.03.2026", 10, 1000])) == [["Ola"], ["Piet"], ["Sven"]]


def test_an_evening_of_rounds_is_one_game_though_it_passes_midnight_and_has_a_sum():
    clocks = ["03.10.2025 23:40", "03.10.2025 23:50", "04.10.2025 00:05", "04.10.2025 00:15", "04.10.2025 00:30"]
    rows = [[at, clock, "Ola", *scores] for at, (clock, scores) in enumerate(zip(clocks, ROUNDS, strict=True), 1)]
    data = xlsx(Abend=[["Nr.", "Uhrzeit", "Reizer", "Ola", "Piet"], *rows, ["Gesamt", "", "", 1010, 25]])
    assert results(data) == [("2025-10-03", {"Ola": 1010, "Piet": 25})]


def test_totals_that_the_rounds_do_not_add_up_to_are_asked_about():
    rows = [["Round", "Ola", "Piet"], *([at, *scores] for at, scores in enumerate(ROUNDS, 1))]
    data = text(*rows, ["Total", 1010, 125])
    assert (question(data).name, doubts(data)) == ("odd-games", ["The rounds do not add up to the totals in row 7."])
    assert not doubts(text(*rows, ["Total", 1010, 25], ["Average", 202, 5]))


def test_a_name_that_is_mistyped_in_one_round_is_asked_about():
    rows = [[at, *seat] for at, scores in enumerate(ROUNDS, 1) for seat in zip(["Ola", "Piet"], scores, strict=True)]
    rows[1][1] = "Pit"
    data = text(["Round", "Player", "Score"], *rows)
    assert doubts(data) == ["Pit is in few of the rounds. The name may be mistyped."]
    assert (question(data).name, results(data, cell_B3="Piet")) == ("odd-games", [(None, {"Ola": 1010, "Piet": 25})])


def test_a_game_that_was_stopped_ends_where_the_rounds_count_from_1_again():
    rows = [[at, *scores] for some in ([[20, 10]] * 5, ROUNDS, ROUNDS) for at, scores in enumerate(some, 1)]
    assert [each.totals for each in games(text(["Kierros", "Ola", "Piet"], *rows))] == [(100, 50), *[(1010, 25)] * 2]


def test_rows_in_which_nobody_nears_1000_are_asked_about_and_each_answer_says_what_it_gives():
    data = text(["Datum", "Ola", "Piet"], *(["2026-03-14", *scores] for scores in ROUNDS[:4])).encode()
    given = outcomes.of_question(source.parse(data), {}, question(data))
    assert {answer: (each.games, each.example.record.game.totals) for answer, each in given.items()} == {
        "games": (4, (120, 40)),
        "rounds": (1, (800, 25)),
        "totals": (1, (180, 25)),
    }
    assert given["games"].verdict.word() == "and nobody ends near 1000"


def test_low_totals_that_can_only_be_games_are_asked_about_too():
    data = text(["Date", "Ola", "Piet"], *([f"2026-03-1{day}", 500 + day * 5, 300] for day in range(3)))
    assert (list(question(data).choices), len(results(data, rows="games"))) == (["games"], 3)


@pytest.mark.parametrize("step", [1, 10])
def test_a_list_of_people_and_their_ratings_is_no_game(step):
    rows = (
        [town, f"{town}{seat}".translate({48: "a", 49: "b"}), 900 + 110 * seat + step]
        for town in "XYZ"
        for seat in (0, 1)
    )
    assert question(text(["Stadt", "Name", "Wertung"], *rows)).name == "rows"


@pytest.mark.parametrize(
    "headings", [["1st", "2nd", "3rd"], [1, 2, 3], ["1.", "2.", "3."], ["Platz 1", "Platz 2", "Platz 3"]]
)
def test_a_finishing_order_keeps_every_place(headings):
    data = text(["Datum", *headings], ["2026-03-14", "Ola", "Piet", "Runa"], ["2026-03-21", "Piet", "Runa", "Ola"])
    answers = {"rows": "places"} if "Platz 1" in headings and question(data) else {}
    assert [(each.players[1], each.places) for each in games(data, **answers)] == [
        ("Piet", (1, 2, 3)),
        ("Runa", (1, 2, 3)),
    ]


@pytest.mark.parametrize(
    ("places", "kept"), [((1, 3, 2), (1, 3, 2)), ((1, 2, 2), (1, 2, 2)), ((1, 2, 3), ()), ((1, "", ""), ())]
)
def test_places_are_kept_where_the_totals_do_not_give_them(places, kept):
    rows = (["2026-03-14", *seat, place] for seat, place in zip(FIRST[1].items(), places, strict=True))
    assert games(text(["Date", "Player", "Score", "Place"], *rows))[0].places == kept


@pytest.mark.parametrize("lead", [lambda eva, jan: eva - jan, lambda eva, jan: abs(eva - jan)], ids=["signed", "plain"])
def test_the_winners_lead_is_no_player_and_makes_no_player_a_sum(lead):
    totals = [(1000, 640), (720, 1010), (1000, 300)]
    data = text(["Eva", "Jan", "Rozdíl"], *([*each, lead(*each)] for each in totals))
    assert [each.totals for each in games(data)] == totals


def test_a_sum_that_wins_every_game_is_a_sum_unless_two_rows_could_be_chance():
    rows = [["Ola", "Piet", "Jan"], [600, 400, 1000], [700, 310, 1010], [550, 500, 1050]]
    assert (winners(text(*rows[:3])), winners(text(*rows), rows="games")) == ([["Jan"]] * 2, [["Ola"]] * 3)


@pytest.mark.parametrize(
    "numbers", [[100, 500, 200] * 3, [245, 246, 248], [180, 220, 160]], ids=["stake", "count", "bid"]
)
def test_numbers_that_do_not_vary_as_totals_do_are_asked_about(numbers):
    rows = ([1000, 105 * at + 55, number] for at, number in enumerate(numbers))
    assert question(text(["Oma", "Opa", "Noch"], *rows)).name == "1.column-C"


def test_rows_with_two_winners_each_are_asked_about():
    assert question(text(["Ola", "Piet", "Jan", "Ewa"], *([1000, 55 * at, 700 - at * 5, 1000] for at in range(3)))).name


def test_tables_whose_rows_alternate_are_told_apart():
    rows = [1, "Ola", 1000], [2, "Jan", 400], [1, "Piet", 640], [2, "Ewa", 1000]
    assert winners(text(["Data", "Stół", "Gracz", "Punkty"], *(["14.03.2026", *row] for row in rows))) == [
        ["Ola"],
        ["Ewa"],
    ]


def test_opponents_rows_that_disagree_are_asked_about():
    rows = ["Ola", "Jan", 1000, 490], ["Jan", "Ola", 480, 1000], ["Ola", "Jan", 5, 1000], ["Jan", "Ola", 1000, 5]
    asked = question(text(["Gracz", "Przeciwnik", "Zdobyte", "Stracone"], *rows))
    assert [str(each) for each in asked.details] == [
        f"Row {at}: No row has this result from the other side." for at in (2, 3)
    ]


@pytest.mark.parametrize(
    "data",
    [
        "Data;Gospodarz;Gość;Wynik\n14.03.2026;Ola;Piet;720:1010\n15.03.2026;Piet;Ola;1000:-85",
        "Data;Wynik\n14.03.2026;Ola-720, Piet-1010\n15.03.2026;Piet - 1000, Ola -85",
        "Rok;Miesiąc;Dzień;Ola;Piet\n2026;3;14;720;1010\n2026;3;15;-85;1000",
    ],
)
def test_totals_may_share_a_cell_and_a_date_may_have_three(data):
    assert results(data) == [("2026-03-14", {"Ola": 720, "Piet": 1010}), ("2026-03-15", {"Ola": -85, "Piet": 1000})]


def test_a_league_table_is_asked_about():
    assert question("Lp.;Gracz;Gry;Punkty\n1;Ola;2;1020\n2;Piet;2;840\n3;Jan;2;610").name == "rows"


@pytest.mark.parametrize("headings", ["3rd;2nd;1st", "Third;Second;First", "III miejsce;II miejsce;I miejsce"])
def test_a_finishing_order_may_run_from_the_last(headings):
    assert [each.places for each in games(f"{headings}\nOla;Piet;Runa\nRuna;Ola;Piet")] == [(3, 2, 1)] * 2


def test_a_wrong_number_does_not_merge_two_games_whose_rounds_run_across():
    rows = [[game, name, *(each[at] for each in ROUNDS)] for game in (1, 2) for at, name in enumerate(["Ola", "Piet"])]
    rows[0][0] = "?"
    found = results(text(["Game", "Player", *"ABCDE"], *rows), rows="rounds", bad_rows="skip")
    assert {tuple(totals.values()) for _, totals in found} == {(1010, 25)}


def test_a_sum_is_a_sum_though_one_rows_winner_is_missing():
    rows = ["", 215, 130, 1345], [5, 1010, 385, 1400], [310, 95, 1020, 1425], [1005, 20, 440, 1465]
    assert [len(each.players) for each in games(text(["Ola", "Piet", "Runa", "Viso"], *rows))] == [2, 3, 3, 3]


def test_any_cell_can_be_corrected():
    data = "Data;Ola;Pit;Runa\nWigilia 2019;1000!;640;-85\n21.03.2026;555;1010;880"
    cells = {"cell-A2": "24.12.2019", "1.cell-B2": "1000", "cell-C1": "Piet", "cell-D3": "-"}
    assert results(data, **cells) == [("2019-12-24", FIRST[1]), ("2026-03-21", {"Ola": 555, "Piet": 1010})]


def test_a_name_with_no_total_in_a_cell_of_several_is_not_dropped():
    data = "2026-03-14: Ola 1000, Piet 640, Runa 8S\n2026-03-21: Ola 555, Piet 1010, Runa 880"
    assert (question(data).name, len(results(data, bad_rows="skip"))) == ("bad-rows", 1)


def four(*seats, **more):
    export = json.loads(bg_stats(play(**more)))
    export["players"].append({"id": 4, "name": "Sven"})
    export["plays"][0]["playerScores"] = [{"playerRefId": at, **seat} for at, seat in enumerate(seats, 1)]
    return json.dumps(export).encode()


def test_bg_stats_ranks_are_places():
    (game,) = games(four({"rank": 2}, {"rank": 1}, {"rank": 4}, {"rank": 3}))
    assert (game.winners, game.places) == ((1,), (2, 1, 4, 3))


def test_bg_stats_teams_are_pairs_whichever_partner_has_the_score():
    seats = {"team": "0"}, {"team": "0", "score": "640"}, {"team": 1, "score": "1000"}, {"team": 1, "winner": True}
    (game,) = games(four(*seats, usesTeams=True))
    assert (game.side_names, game.totals, game.pairs) == (["Ola + Piet", "Runa + Sven"], (640, 1000), True)


def test_bg_stats_teams_that_are_no_pairs_are_said_to_be_lost():
    seats = [{"team": team, "score": score} for team, score in (("0", "1000"), ("1", "5"), ("1", "5"))]
    assert "Its teams are not two pairs" in doubts(four(*seats, usesTeams=True))[0]


@pytest.mark.parametrize(
    "data",
    [
        b"a;1\n" * 100_001,
        (b"1;" * 600 + b"\n") * 1000,
        b"\n" * 2**21,
        b"1;" * 1001,
        b"Date;A;B\n2026-03-14;1000;5\nDate;B;A\n2026-03-14;1000;5\n" * 1001,
    ],
    ids=["rows", "cells", "blank rows", "columns", "tables"],
)
def test_a_sheet_far_beyond_any_club_is_refused(data):
    with pytest.raises(Refusal, match=r"too many cells|2000 tables"):
        previews.preview(source.parse(data), {})
