"""The guess is checked against the game: each kind of sheet is read rightly, or asked about."""

from datetime import date
from io import BytesIO

import pytest
from xlsxwriter import Workbook

from scorekeeper.scoring import Refusal

from .samples import bg_stats, doubts, play, question, reading, results, winners, xlsx

ONE, TWO = {"Ola": 1000, "Piet": 640, "Runa": -85}, {"Ola": 555, "Piet": 1010, "Runa": 880}
GAMES = [("2026-03-14", ONE), ("2026-03-21", TWO)]
HEADINGS = ["Date", "Ola", "Piet", "Runa"]


def with_column(heading, first, second):
    return f"Date,Ola,Piet,Runa,{heading}\n2026-03-14,1000,640,-85,{first}\n2026-03-21,555,1010,880,{second}\n"


def long(headings, *rows):
    return "\n".join([headings, *(",".join(map(str, row)) for row in rows)])


def year(number):
    return [HEADINGS, [date(number, 3, 14), *ONE.values()], [date(number, 3, 21), *TWO.values()]]


def left_out(data, **answers):
    return list(map(str, reading(data, **answers).skipped))


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ((1555, 2445), "the sum of the others"),
        ((1000, 1010), "the highest of the others"),
        ((-85, 555), "the lowest of the others"),
        ((518, 815), "the average of the others"),
        ((640, 1650), "a running sum of another column"),
    ],
)
def test_a_column_that_is_worked_out_from_others_is_no_player(values, reason):
    text = with_column("Gesamt", *values)
    assert (results(text), left_out(text)) == (GAMES, [f"Column E: 'Gesamt' is {reason}."])


def test_one_game_may_add_up_by_chance_but_not_above_its_winner():
    assert results("Date,Ola,Piet,Runa\n2026-03-14,1000,640,360") == [("2026-03-14", ONE | {"Runa": 360})]
    assert results("Date,Ola,Piet,Runa,Yhteensä\n2026-03-14,1000,640,-85,1555") == GAMES[:1]


@pytest.mark.parametrize("values", [(20, 20), (14, 23), (1000, 1000)])
def test_a_column_that_stays_tiny_or_never_varies_is_asked_about(values):
    text = with_column("Stake", *values)
    assert str(question(text)).startswith("Column E: 'Stake' ")
    assert results(text, **{"1.column-E": "left-out"}) == GAMES
    assert [totals["Stake"] for _, totals in results(text, **{"1.column-E": "player"})] == list(values)


def test_a_player_may_win_every_game_with_just_1000():
    text = "Date,Ola,Piet,Runa\n" + "".join(f"2026-03-1{day},1000,{day}40,-{day}5\n" for day in (4, 5, 6))
    assert [totals["Ola"] for _, totals in results(text)] == [1000] * 3


@pytest.mark.parametrize("name", ["Day", "Rok", "Note", "Win"])
def test_a_player_may_be_called_like_a_heading(name):
    text = f"Date,Ola,{name},Runa\n2026-03-14,400,1000,300\n2026-03-21,1010,555,880"
    assert (winners(text), results(text)[1][1]) == ([[name], ["Ola"]], {"Ola": 1010, name: 555, "Runa": 880})


@pytest.mark.parametrize(
    "text",
    [
        "date,player1,player2,p1_points,p2_points\n2026-03-14,Ola,Piet,1000,640\n2026-03-21,Ola,Piet,555,1010",
        "Date,Game,Times Played,Player 1,Player 1 Score,Player 1 Rating,Player 2,Player 2 Score,Player 2 Rating\n"
        "2026-03-14,1000,1,Ola,1000,8,Piet,640,7\n2026-03-21,1000,1,Ola,555,9,Piet,1010,6",
        "Datum;Spieler 1;Punkte 1;Spieler 2;Punkte 2\n14.03.2026;Ola;1000;Piet;640\n21.03.2026;Ola;555;Piet;1010",
        "Datum;Spiel;Spieler;Punkte\n14.03.2026;1;Ola;1000\n14.03.2026;1;Piet;640\n21.03.2026;2;Ola;555\n"
        "21.03.2026;2;Piet;1010",
        "2026-03-14,Ola,1000,Piet,640\n2026-03-21,Ola,555,Piet,1010",
    ],
    ids=["short", "ratings", "German seats", "German rows", "no headings"],
)
def test_names_and_scores_are_found_by_what_their_columns_hold(text):
    assert results(text) == [("2026-03-14", {"Ola": 1000, "Piet": 640}), ("2026-03-21", {"Ola": 555, "Piet": 1010})]


def test_other_games_in_a_log_are_named_and_left_out():
    text = long(
        "Date,Game,Player 1,Score 1,Player 2,Score 2",
        ["2026-03-14", "1000", "Ola", 1000, "Piet", 640],
        ["2026-03-15", "Azul", "Ola", 154, "Piet", 171],
    )
    assert (len(results(text)), left_out(text)) == (1, ["Row 3: It is a game of 'Azul'."])


@pytest.mark.parametrize("numbers", [(999, 1000, 1001), (10001, 10002, 10003), ("1000a3-bed", "77c1-fad", "9-ace")])
def test_a_games_number_is_not_taken_for_the_title_1000(numbers):
    rows = ([number, "2026-03-14", name, total] for number in numbers for name, total in ONE.items())
    assert results(long("Game,Date,Player,Score", *rows)) == GAMES[:1] * 3


@pytest.mark.parametrize(
    ("heading", "no", "yes"),
    [("is_winner", 0, 1), ("Победа", "ЛОЖЬ", "ИСТИНА"), ("Перемога", "ХИБНІСТЬ", "ІСТИНА"), ("Place", 2, 1)],
)
def test_a_marked_winner_wins_although_another_has_more(heading, no, yes):
    rows = [1, "Ola", 1000, no], [1, "Piet", 1020, no], [1, "Runa", 1000, yes]
    text = long(f"game_id,player,total_points,{heading}", *rows)
    assert winners(text) == [["Runa"]]
    assert doubts(text) == ["The marked winner, Runa, has 1000, and another player has 1020."]


@pytest.mark.parametrize(("heading", "marks"), [("Winner", ("", "x")), ("Place", (2, 1))])
def test_a_winner_or_a_place_that_the_totals_contradict_is_asked_about(heading, marks):
    text = long(f"Game,Player,Score,{heading}", [1, "Ola", 1000, marks[0]], [1, "Piet", 640, marks[1]])
    assert "Piet, has 640" in str(question(text).details[0])
    assert (winners(text, odd_games="keep"), winners(text, **{"column-D": "left-out"})) == ([["Piet"]], [["Ola"]])


def test_a_seat_number_or_a_dealer_is_not_taken_for_the_winner():
    seats = long("Game,Player,Score,Position", [1, "Ola", 640, 1], [1, "Piet", 1000, 2])
    assert (winners(seats), winners(with_column("Geber", "Runa", "Ola"))) == ([["Piet"]], [["Ola"], ["Piet"]])


def test_a_nickname_as_the_winner_yields_to_the_totals_only_if_they_show_who_won():
    text = with_column("Winner", "Olka", "Piet")
    assert winners(text) == [["Ola"], ["Piet"]]
    assert doubts(text) == ["The winner, 'Olka', is not in this game. The highest total wins."]
    for unsure in (
        text.replace("640", "1020"),
        text.replace("1000", "900"),
        with_column("Winner", "Runa", "").replace("-85", ""),
    ):
        assert "Row 2, column E: The winner" in str(question(unsure).details[0])


@pytest.mark.parametrize("heading", ["Stolik", "Tisch"])
def test_two_tables_in_one_round_are_two_games(heading):
    rows = [1, 1, "Ola", 550], [1, 1, "Piet", 400], [1, 2, "Runa", 250], [1, 2, "Sven", 620]
    text = long(f"Runda,{heading},Gracz,Punkty", *rows)
    assert [totals for _, totals in results(text)] == [{"Ola": 550, "Piet": 400}, {"Runa": 250, "Sven": 620}]


def test_a_zero_with_no_name_is_an_empty_seat():
    text = "Gracz 1;Gracz 2;Gracz 3;Wynik 1;Wynik 2;Wynik 3\nOla;Piet;;550;400;0\nSven;Ulf;Vera;10;650;0"
    assert [totals for _, totals in results(text)] == [{"Ola": 550, "Piet": 400}, {"Sven": 10, "Ulf": 650, "Vera": 0}]


@pytest.mark.parametrize("headings", ["1st,2nd,3rd", "1 miejsce,2 miejsce,3 miejsce", "Winner,Second,Third"])
def test_a_finishing_order_gives_winners_and_unknown_totals(headings):
    text = f"Date,{headings}\n2026-03-14,Ola,Piet,Runa\n2026-03-21,Piet,Runa,Ola"
    assert (winners(text), results(text)[0][1]) == ([["Ola"], ["Piet"]], dict.fromkeys(ONE))


def test_numbers_that_could_be_places_are_asked_about():
    text = "Date,Ola,Piet,Runa\n2026-03-14,1,2,3\n2026-03-21,2,3,1\n2026-03-28,3,1,2"
    assert list(question(text).choices) == ["places", "games"]
    assert winners(text, rows="places") == [["Ola"], ["Runa"], ["Piet"]]


def test_dated_rows_of_rounds_are_asked_about():
    text = "Date,Ola,Piet\n2026-03-14,140,30\n2026-03-14,25,-100"
    assert (question(text).name, results(text, rows="rounds")) == ("rows", [("2026-03-14", {"Ola": 165, "Piet": -70})])


def two_games():
    games = enumerate(GAMES, 1)
    return [[number, day, name, total] for number, (day, totals) in games for name, total in totals.items()]


@pytest.mark.parametrize("row", range(6))
def test_a_player_with_no_number_is_still_in_the_game(row):
    rows = two_games()
    rows[row][0] = ""
    assert results(long("Gra,Data,Gracz,Wynik", *rows)) == GAMES


@pytest.mark.parametrize("row", range(6))
@pytest.mark.parametrize(("column", "cell"), [(0, 7), (1, "soon"), (1, "2026-05-01"), (2, ""), (3, ""), (3, "6x0")])
def test_whichever_cell_is_wrong_a_game_is_whole_or_left_out(row, column, cell):
    rows = two_games()
    rows[row][column] = cell
    text = long("Gra,Data,Gracz,Wynik", *rows)
    assert question(text).name == "bad-rows"
    assert results(text, bad_rows="skip") == [GAMES[1 - row // 3]]


@pytest.mark.parametrize("mark", ['"', "〃", "-||-", "jw."])
@pytest.mark.parametrize("separator", "\t;,")
def test_a_ditto_mark_repeats_the_cell_above(mark, separator):
    rows = [HEADINGS, ["14.03.2026", 1000, 640, -85], [mark, 555, 1010, 880], [mark, 300, 1000, mark]]
    found = results("\n".join(separator.join(map(str, row)) for row in rows))
    assert found == [("2026-03-14", each) for each in (ONE, TWO, {"Ola": 300, "Piet": 1000, "Runa": 880})]


@pytest.mark.parametrize("note", ["a,", "\nlate", "two\n", 'say ""hi""'])
def test_a_quoted_note_is_no_ditto_mark(note):
    found = reading(with_column("Note", f'"{note}"', "")).records
    assert [each.note for each in found] == [note.replace('""', '"').strip(), ""]


def test_a_quote_that_is_never_closed_swallows_no_rows():
    with pytest.raises(Refusal, match="Row 2: A cell of this file never ends"):
        reading(with_column("Note", '"birthday', ""))


def test_a_dotted_date_has_its_month_first_if_another_shows_it_or_the_reader_says_so():
    text = "Date,Ola,Piet\n03.04.2026,555,1010\n"
    assert [results(text + more)[0][0] for more in ("", "03.21.2026,1000,640")] == ["2026-04-03", "2026-03-04"]
    said = ({"dates": "month-first"}, {"1.dates": "month-first"})
    assert [results(text, **answers)[0][0] for answers in said] == ["2026-04-03", "2026-03-04"]


def test_a_web_forms_times_are_dates_and_a_failed_lookup_is_a_bad_cell():
    text = (
        "Timestamp,Ola,Piet,Runa\n2026/03/14 7:30:00 PM GMT+1,1000,640,-85\n2026/03/21 8:05:00 PM GMT+1,555,1010,#N/A"
    )
    assert str(question(text).details[0]).startswith("Row 3, column D: '#N/A'")
    assert results(text, bad_rows="skip") == GAMES[:1]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("2926-03-28,1000,5,5", "in the future"),
        ("2026-03-28,6400,5,5", "6400 are too large"),
        ("2026-03-28,54,71,0", "71 are too small"),
    ],
)
def test_a_game_that_cannot_be_one_of_1000_is_asked_about(row, words):
    text = with_column("", "", "") + row
    assert words in str(question(text).details[0])
    assert (results(text, odd_games="skip"), len(results(text, odd_games="keep"))) == (GAMES, 3)


def test_bg_stats_with_no_winner_and_an_open_sum():
    data = bg_stats(play("86+84+", "520", winner=None))
    assert (results(data), winners(data)) == ([("2026-03-14", {"Ola": 170, "Piet": 520})], [["Piet"]])
    assert doubts(data) == ["Nobody is marked as the winner, and nobody has 1000. The highest total wins."]


@pytest.mark.parametrize(
    "summary",
    [
        [["Year", *ONE], [2024, 1555, 1650, 795], [2025, 1555, 1650, 795]],
        [["Year", *ONE], [2024, 8, 5, 1], [2025, 4, 7, 3]],
        [["Player", "Total"], ["Ola", 31100], ["Piet", 33000], ["Runa", 15900]],
    ],
)
def test_a_summary_sheet_is_left_out(summary):
    data = xlsx(A=year(2024), B=year(2025), All=summary)
    assert len(results(data)) == 4
    assert [each.partition(":")[0] for each in left_out(data)] == ["Sheet 'All'"]


def test_a_sheet_with_no_dates_beside_dated_ones_is_asked_about():
    data = xlsx(A=year(2024), Best=[["Year", *ONE], [2024, 1020, 1010, 880], [2025, 1005, 1100, 1000]])
    assert str(question(data)).startswith("Sheet 'Best': It looks unlike the other games")
    assert [len(results(data, **{"2.sheet": answer})) for answer in ("skip", "read")] == [2, 4]


@pytest.mark.parametrize("side", [["", "Player", "Total"], ["Player", "Total"], ["", "Spieler", "Gesamt"]])
def test_a_side_table_is_left_out(side):
    rows, gap = [*year(2026), [""] * 4], [""] * (len(side) - 2)
    beside = [side, [*gap, "Ola", 1555], [*gap, "Piet", 1650], [*gap, "Runa", 795]]
    data = xlsx(A=[row + more for row, more in zip(rows, beside, strict=True)])
    assert (results(data), bool(left_out(data))) == (GAMES, True)


@pytest.mark.parametrize("days", [("14.03", "21.03"), (14.03, 21.03), ("14 marca", "21 III"), ("3/14", "3/21")])
def test_a_year_in_the_sheets_name_or_title_dates_its_games(days):
    rows = [HEADINGS, [days[0], *ONE.values()], [days[1], *TWO.values()]]
    data = xlsx(**{"Rok 2024": rows, "Next": [["Our games, 2025"], *rows]})
    assert [day for day, _ in results(data)] == ["2024-03-14", "2024-03-21", "2025-03-14", "2025-03-21"]


def test_a_year_may_stand_between_the_games_or_in_a_column_or_be_asked_for():
    text = "Date,Ola,Piet\n2024\n14.03,1000,5\n2025\n14.03,5,1000"
    beside = "Year,Date,Ola,Piet\n2024,14.03,1000,5\n2025,14.03,5,1000"
    assert [[day for day, _ in results(each)] for each in (text, beside)] == [["2024-03-14", "2025-03-14"]] * 2
    bare = xlsx(**{"2024-25": [["Date", "Ola", "Piet"], ["14.03", 1000, 5]]})
    assert (question(bare).name, results(bare, **{"1.year": "2025"})[0][0]) == ("1.year", "2025-03-14")
    assert results(xlsx(**{"2019": [["Ola", "Piet"], [1000, 5]]}))[0][0] == "2019-01-01"


def test_an_evenings_unlabelled_sum_is_no_game():
    first, second = year(2026)[1:]
    rows = [HEADINGS, first, ["", *TWO.values()], ["", 1555, 1650, 795], second, ["", *TWO.values()]]
    data = xlsx(A=[*rows, ["Gesamt", 2110, 2660, 1675]])
    assert question(data).name == "undated"
    assert results(data, undated="above") == [GAMES[0], ("2026-03-14", TWO), GAMES[1]]
    assert left_out(data, undated="above") == [f"Row {row}: It is a row of sums." for row in (4, 6, 7)]


def test_a_player_past_the_500th_column_is_read():
    gap = [""] * 600
    rows = [["Date", "Ola", "Piet", *gap, "Runa"], ["2026-03-14", 1000, 640, *gap, -85]]
    assert results(xlsx(A=rows)) == results(long(",".join(rows[0]), rows[1])) == GAMES[:1]


def test_a_million_blank_rows_do_not_count():
    text = with_column("", "", "") + ",,,,\n" * 1_000_000
    assert results(text) == results(xlsx(A=dict(enumerate(year(2026))) | {1_000_000: [" "]})) == GAMES


def test_a_table_away_from_the_corner_keeps_its_rows_and_columns():
    rows = {at + 2: [None, None, *row] for at, row in enumerate([*year(2026), ["2026-03-28", 1000, "6x0"]])}
    assert str(question(xlsx(A=rows)).details[0]).startswith("Row 6, column E: ")


def test_a_hidden_sheet_is_named():
    file = BytesIO()
    with Workbook(file) as book:
        for name in ("Shown", "Old"):
            sheet = book.add_worksheet(name)
            for at, row in enumerate([HEADINGS, ["2026-03-14", *ONE.values()]]):
                sheet.write_row(at, 0, row)
        sheet.hide()
    assert results(file.getvalue()) == GAMES[:1]
    assert left_out(file.getvalue())[0].startswith("Sheet 'Old': It is hidden.")


def test_a_word_may_mean_that_a_player_did_not_play():
    text = with_column("Babcia", "nie grała", "nb") + "2026-03-28,700,880,500,1020"
    assert (question(text).name, winners(text, words="absent")) == ("1.words", [["Ola"], ["Piet"], ["Babcia"]])
    assert results(text, words="absent")[:2] == GAMES
    assert winners(text, bad_rows="skip") == [["Babcia"]]


def test_many_zeros_may_mean_that_players_did_not_play():
    text = with_column("Sven", 0, 0) + "2026-03-28,0,300,1000,500"
    sizes = [[len(totals) for _, totals in results(text, zeros=each)] for each in ("absent", "as-written")]
    assert (question(text).name, sizes) == ("1.zeros", [[3, 3, 3], [4, 4, 4]])


def test_minutes_are_asked_about_as_a_stake_is():
    assert question(with_column("Dauer", 120, 95) + "2026-03-28,300,420,1000,150").name == "1.column-E"


def test_a_row_of_names_that_are_all_new_starts_a_table_and_a_wide_title_does_not():
    text = "Our,games,kept,by,Hela\nDate,Ola,Piet,Runa\n2026-03-14,1000,640,-85\n,A,B,C\n2026-03-21,5,1000,300"
    assert results(text) == [GAMES[0], ("2026-03-21", {"A": 5, "B": 1000, "C": 300})]
    assert left_out(text) == ["Row 1: It is above the headings."]


def test_players_may_run_down_the_side():
    rows = "Ola,1000,555\nPiet,640,1010\nRuna,-85,880\nTotal,1555,2445"
    assert results(f"Player,14.03.2026,21.03.2026\n{rows}") == GAMES
    named = f",Easter,Christmas\n{rows}"
    assert (question(named).name, results(named, rows="columns")) == ("rows", [(None, ONE), (None, TWO)])
    assert results(named, rows="games")[0] == (None, {"Easter": 1000, "Christmas": 555})
    assert [each.note for each in reading(named, rows="columns").records] == ["Easter", "Christmas"]


def test_dates_that_contradict_their_sheets_name_are_asked_about():
    data = xlsx(**{"2017": year(2026)})
    assert [results(data, **{"1.year": each})[0][0] for each in question(data).choices] == ["2017-03-14", "2026-03-14"]


def test_the_year_turns_only_in_a_season_or_if_the_reader_says_so():
    rows = [["Date", "Ola", "Piet"], *([day, 1000, 5] for day in ("14.11", "26.12", "13.01"))]
    year, season = xlsx(**{"Sezon 2019": rows}), xlsx(**{"2019-20": rows})
    assert (str(question(year)), list(question(year).choices)) == ("In which year was '13.01'?", ["2019", "2019/20"])
    last = [results(year, year="2019"), results(year, year="2019/20"), results(season), results(season, year="2017")]
    assert [games[2][0] for games in last] == ["2019-01-13", "2020-01-13", "2020-01-13", "2017-01-13"]
    assert [games[0][0] for games in last] == ["2019-11-14"] * 3 + ["2017-11-14"]


def test_a_year_with_the_newest_game_on_top_does_not_turn():
    data = xlsx(**{"2019": [["Date", "Ola", "Piet"], *([day, 1000, 5] for day in ("26.12", "14.11", "13.01"))]})
    assert [day for day, _ in results(data)] == ["2019-01-13", "2019-11-14", "2019-12-26"]


def test_a_copied_sheet_and_one_of_another_game_are_asked_about():
    copied = xlsx(A=year(2026), B=year(2026))
    assert str(question(copied).details[0]) == "Sheet 'B', row 2: Sheet 'A' has the same game."
    assert results(copied, odd_games="skip") == GAMES
    rummy = [HEADINGS, ["2026-01-03", 510, 120, 300], ["2026-01-10", 230, 505, 95]]
    assert question(xlsx(A=year(2026), Rummy=rummy)).name == "2.sheet"


def test_a_blank_row_ends_a_game_that_has_no_number():
    text = "Player,Score\nOla,1000\nPiet,640\n\nRuna,1010\nSven,300"
    assert winners(text) == [["Ola"], ["Runa"]]


@pytest.mark.parametrize(
    ("data", "day"),
    [
        (xlsx(**{"14.03.2019": [["Ola", "Piet"], [1000, 5]]}), "2019-03-14"),
        ("Datum;Ola;Piet\n14. März 2019;1000;5", "2019-03-14"),
        ("Dzień;Miesiąc;Rok;Ola;Piet\n14;3;2019;1000;5", "2019-03-14"),
        ("Tag;Monat;Jahr;Ola;Piet\n14;3;2019;1000;5", "2019-03-14"),
        ("Rok;Ola;Piet\n2019;1000;5", "2019-01-01"),
    ],
    ids=["sheet's name", "German", "three columns", "in German", "year"],
)
def test_a_game_is_not_dated_today_if_the_file_says_when_it_was(data, day):
    assert results(data) == [(day, {"Ola": 1000, "Piet": 5})]


def test_dates_in_an_unknown_language_are_bad_cells_and_not_today():
    with pytest.raises(Refusal, match=r"Row 2, column A: .14\. maaliskuuta 2019. is not a date"):
        reading("Päivä;Ola;Piet\n14. maaliskuuta 2019;1000;5")


def test_running_totals_under_one_date_are_one_game_unless_the_reader_says_otherwise():
    text = "Date,Ola,Piet\n2026-03-14,120,40\n,500,200\n,760,300\n,1000,310"
    assert results(text) == [("2026-03-14", {"Ola": 1000, "Piet": 310})]
    assert len(results(text, rows="games", undated="above")) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner,Loser,Winner score,Loser score\n2026-03-14,Ola,Piet,1000,640",
        "Data;Zwycięzca;Punkty;Przegrany;Punkty\n2026-03-14;Ola;1000;Piet;640",
    ],
)
def test_a_winner_and_a_loser_are_two_seats(text):
    assert results(text) == [("2026-03-14", {"Ola": 1000, "Piet": 640})]


def test_an_initial_names_the_winner():
    text = "Date,Ola,Piet,Winner\n2026-03-14,1000,1020,O."
    assert winners(text) == [["Ola"]]


def test_a_player_whose_row_has_only_a_name_is_not_dropped_from_the_game():
    text = "Game,Player,Score\n1,Ola,1000\n,Piet,640\n,Runa,\n2,Ola,555\n,Piet,1010\n,Runa,880\n,Christmas,"
    assert (question(text).name, results(text, bad_rows="skip")) == ("bad-rows", [(None, TWO)])


def test_a_second_row_of_headings_does_not_replace_the_names():
    assert results("Date,Ola,Piet,Runa\n,(mum),(dad),(gran)\n2026-03-14,1000,640,-85") == GAMES[:1]


def test_a_column_that_the_winners_name_is_a_player_however_little_it_varies():
    text = "Date,Ola,Piet,Runa,Winner\n2026-03-14,1000,1010,200,Ola\n2026-03-21,1000,1020,300,Piet"
    assert winners(text) == [["Ola"], ["Piet"]]


def test_a_row_of_sums_neither_makes_a_column_doubtful_nor_clears_one():
    assert len(results("Date,Ola,Piet,Runa\n2026-03-14,1000,5,-85\nTotal,1000,5,-85")) == 1
    assert question(with_column("Stake", 90, 80) + "Total,1555,1650,795,1700").name == "1.column-E"
