"""Setting a tournament up and running it, as its organiser."""

import csv
from io import BytesIO

import pytest
from PIL import Image

from ..support.games import conceded, form_fields, played, seated
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup
from ..support.workbook import sheet_rows

NINE = PEOPLE[:9]


def test_the_form_leads_to_a_draw_and_a_second_tap_to_the_same_one(phone):
    fields = phone.tokens() | {"title": "Cup", "players": "\r\n\r\n ".join(NINE), "series": 4}
    first, second = (phone.post("/tournaments/new", fields) for _ in range(2))
    assert (first.status, second.location, len(phone.get("/tournaments").all(".menu a"))) == (303, first.location, 1)
    draw = Cup(phone, first.location).draw
    assert [sorted(name for table in tables for name in table) for tables in draw] == [sorted(NINE)] * 4
    assert phone.get("/games").all(".games a") == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": "A\nB\nC\nD\nE"}, "6 to 200 players, and these are 5"),
        ({"players": "\n".join(map(str, range(201)))}, "these are 201"),
        ({"players": "\n".join([*NINE, "ANNA"])}, "Two players are called ANNA"),
        ({"players": "\n".join([*NINE, "x" * 41])}, "Line 10: The text is too long"),
        ({"players": "1. Anna\n" * 7000}, "limit in characters is 50000"),
        *[({"series": 13}, "1 to 12 series"), ({"series": 0}, "1 to 12 series"), ({"series": ""}, "number of series")],
        *[({"rounds": 0}, "1 to 72 rounds"), ({"table_size": 5}, "not one of: 3, 4")],
    ],
)
def test_a_bad_set_up_names_its_cause_and_keeps_the_names(phone, fields, cause):
    fields = {"title": "Cup", "players": "\n".join(NINE), "series": 3} | fields
    page = phone.send("/tournaments/new", **fields)
    assert (page.status, cause in page.one(".error")) == (422, True)
    assert page.one("textarea").split() == fields["players"].split()


def test_known_players_can_be_ticked_and_keep_their_spelling(phone):
    phone.new_game(["Anna", "Bartek", "Celina"])
    assert phone.get("/tournaments/new").all("label:has([name=known])") == ["Anna", "Bartek", "Celina"]
    cup = Cup(
        phone, phone.send("/tournaments/new", players="ANNA\nW\nX\nY\nZ", series=1, known=["Anna", "Bartek"]).location
    )
    assert sorted(name for table in cup.draw[0] for name in table) == ["Anna", "Bartek", "W", "X", "Y", "Z"]


def test_a_series_starts_once_with_games_of_equal_length_and_the_chosen_rules(phone):
    cup = Cup.new(phone, PEOPLE[:7], 1, preset="polish", rounds=9)
    second = Phone(phone.client.application)
    tap = phone.tokens()
    assert [phone.post(f"{cup.url}/series/1/start", tap).location for _ in range(2)] == [cup.url] * 2
    assert "begun already" not in phone.get(cup.url).text
    phone.invite(cup.games(1)[0], second)
    assert "Series 1 has begun already" in second.follow(second.send(f"{cup.url}/series/1/start")).text
    games = phone.export()
    assert [each["players"] for each in games] == cup.draw[0]
    assert [(each["rules"]["round_limit"], each["rules"]["lock"] > 0) for each in games] == [(9, True), (12, True)]


def test_a_tournament_does_not_change_what_a_new_game_starts_from(phone):
    phone.act(phone.new_game(), "end", winner="none")
    Cup.new(phone, NINE).start(1)
    assert phone.get("/games/new").fields("form")["round_limit"] == ""


def test_the_next_series_asks_about_unfinished_tables_which_may_stay_open(phone):
    cup = Cup.new(phone, NINE)
    first, *_ = cup.start(1)
    cup.hand_in(1, 2, 300, 200, 100)
    assert "have not finished: 1, 3." in phone.follow(cup.act("series/2/start")).text
    assert (cup.games(2), cup.act("series/3/start", unfinished="leave").status) == ([], 409)
    cup.start(2, unfinished="leave")
    assert phone.get(first).one("#headline") == "Round 1 of 12"
    cup.hand_in(1, 1, 5, 900, 0)
    assert cup.standings[cup.draw[0][0][1]] == ("1", "6", "900")


def test_tables_that_are_ended_count_as_they_stand_unless_they_have_no_rounds(phone):
    cup = Cup.new(phone, NINE)
    phone.record(cup.start(1)[0], conceded(0))
    cup.start(2, unfinished="end")
    scored, empty, _ = cup.draw[0]
    assert [cup.standings[name][1:] for name in (*scored, empty[0])] == [
        ("0", "0"),
        ("4½", "60"),
        ("4½", "60"),
        ("0", "0"),
    ]
    assert phone.get(f"{cup.url}/series/1").all(".seats h2 small") == ["finished", "no result", "no result"]


def test_standings_follow_a_correction_a_deletion_and_the_choice_of_ranking(phone):
    cup = Cup.new(phone, PEOPLE[:6], 1, rounds=1)
    (game, _), (one, other) = cup.start(1), cup.draw[0]
    phone.record(game, played(0, 100, [100, 20, 0]))
    cup.hand_in(1, 2, 500, 400, -15)
    assert [cup.standings[name][0] for name in (*one, *other)] == ["2", "4", "5", "1", "3", "6"]
    cup.act("settings", title="Cup", series=1, ranking="totals")
    assert [cup.standings[name][0] for name in (*one, *other)] == ["3", "4", "5", "1", "2", "6"]
    phone.act(game, "rounds/1/edit", **form_fields(played(0, 110, [100, 20, 0])))
    assert [cup.standings[name][1:] for name in one] == [("0", "−110"), ("6", "20"), ("3", "0")]
    phone.act(game, "delete")
    assert [cup.standings[name][1] for name in one] == ["0"] * 3
    assert {each["title"] for each in phone.export()} == {"Cup"}


def test_totals_from_paper_need_every_seat_and_undo_brings_the_rounds_back(phone):
    cup = Cup.new(phone, NINE)
    game, *_ = cup.start(1)
    phone.record(game, conceded(0))
    page = cup.hand_in(1, 1, 300, "", 5)
    assert (page.status, page.one(".error")) == (422, "Enter this total, even if it is 0.")
    path = f"{cup.url}/series/1/tables/1/totals"
    fields = phone.tokens(path) | {"totals-0": 300, "totals-1": -40, "totals-2": 5}
    assert [phone.post(path, fields).location for _ in range(2)] == [cup.url] * 2
    assert phone.post(path, fields | {"totals-0": 5}).status == 409
    assert phone.export(game)[0]["totals"] == [300, -40, 5]
    assert phone.follow(phone.act(game, "undo")).totals == [0, 60, 60]


def test_an_arrival_and_a_departure_draw_only_the_later_series_again_and_only_once(phone):
    cup = Cup.new(phone, PEOPLE[:12])
    cup.start(1)
    cup.hand_in_all(1)
    first = cup.draw[0]
    leaver, seen = first[0][0], phone.get(f"{cup.url}/players").fields("form")
    phone.post(f"{cup.url}/leave", seen | {"name": leaver})
    once = cup.draw
    assert (phone.post(f"{cup.url}/leave", seen | {"name": leaver}).status, cup.draw) == (303, once)
    stale = phone.post(f"{cup.url}/arrive", seen | {"name": "Late"})
    assert (stale.status, cup.draw) == (409, once)
    assert phone.post(f"{cup.url}/arrive", stale.fields("form")).status == 303
    assert cup.draw[0] == first
    assert {name for table in cup.draw[2] for name in table} == {*PEOPLE[:12], "Late"} - {leaver}
    assert (cup.standings[leaver], cup.standings["Late"]) == (("1", "6", "400"), ("13", "0", "0"))
    assert "Two players are called Late" in cup.act("arrive", name="late").text


def test_a_swap_is_made_once_and_a_start_can_be_taken_back_for_one(phone):
    cup = Cup.new(phone, NINE)
    (one, *_), (other, *_), _ = cup.draw[0]
    games = cup.start(1)
    assert (cup.act("take-back").status, phone.export()) == (303, [])
    fields = phone.get(f"{cup.url}/series/1").fields("form") | {"one": one, "other": other}
    assert [phone.post(f"{cup.url}/series/1", fields).status for _ in range(2)] == [303, 303]
    again = cup.start(1)
    assert (set(again) & set(games), phone.export(again[0])[0]["players"][0]) == (set(), other)
    phone.record(again[2], conceded(0))
    assert (cup.act("take-back").status, len(phone.export())) == (422, 3)
    assert phone.get(cup.url).one("#not-taken-back").endswith("these tables have begun to score: 3.")


@pytest.mark.parametrize("table", range(3))
def test_a_new_title_reaches_every_part_of_a_game_with_a_substitute(phone, table):
    cup = Cup.new(phone, NINE)
    game = cup.start(1)[table]
    phone.record(game, conceded(1))
    phone.act(game, "players", **seated(0, "Substitute"))
    assert cup.act("settings", title="Renamed", series=3).status == 303
    assert [each["title"] for each in phone.export()] == ["Renamed"] * 4


@pytest.mark.postgresql
def test_a_respelt_name_and_a_substitute_show_in_the_draw_and_the_standings(phone):
    cup = Cup.new(phone, NINE)
    game, other, _ = cup.start(1)
    phone.act(game, "players", **seated(0, "Respelt", "spelling"))
    assert ["Respelt" in sum(tables, []) for tables in cup.draw] == [True] * 3  # noqa: RUF017
    phone.record(other, conceded(1))
    later = phone.act(other, "players", **seated(0, "Substitute")).location
    phone.act(later, "end", winner="highest")
    assert cup.standings["Substitute"][1:] == ("4½", "60")
    cup.act("settings", title="Renamed", series=3)
    assert phone.get(later).one("#sheet .caption:has(b) span") == "Renamed · Series 1 · Table 2"
    assert phone.get("/games/new").fields("form")["round_limit"] == ""


def test_an_entrant_stays_the_same_person_whoever_takes_their_old_name(phone):
    cup = Cup.new(phone, NINE)
    game, *_ = cup.start(1)
    one, other, _ = cup.draw[0][0]
    before = str(cup.draw)
    phone.act(game, "players", **seated(0, "Respelt", "spelling"))
    phone.act(game, "players", **seated(1, one, "spelling"))
    phone.new_game([other, "Stranger"])
    assert str(cup.draw) == before.replace(f"'{one}'", "'Respelt'").replace(f"'{other}'", f"'{one}'")


@pytest.mark.postgresql
def test_two_entrants_cannot_become_one_by_a_rename_or_a_merge(phone):
    cup = Cup.new(phone, PEOPLE[:12])
    game, *_ = cup.start(1)
    assert "more tables now: 5" in phone.follow([cup.act("arrive", name=name) for name in ("X", "Y", "Late")][-1]).text
    assert "already a player called Late" in phone.act(game, "players", **seated(0, "Late", "spelling")).text
    cup.hand_in_all(1)
    page = phone.get("/players")
    one, other = (page.link(f".leaders a:-soup-contains('{table[0]}')") for table in cup.draw[0][:2])
    assert "both take part in a tournament" in phone.send(f"{one}/merge", into=other.split("/")[-1], confirm=1).text


def test_a_result_is_not_final_while_a_table_is_open_and_only_the_finish_asks_about_it_again(phone):
    cup = Cup.new(phone, NINE)
    cup.start(1)
    cup.start(2, unfinished="leave")
    cup.start(3, unfinished="end")
    cup.hand_in_all(3)
    assert phone.follow(cup.act("finish")).all(".seats h2") == [f"Series 1 · Table {at} 0 of 12" for at in (1, 2, 3)]
    cup.act("finish", unfinished="leave")
    assert phone.get(f"{cup.url}/result").one("h1") == "Standings so far"
    cup.hand_in_all(1)
    page = phone.get(f"{cup.url}/result")
    assert page.one("h1") == "Final result, without 3 tables"
    assert f"Series 2 · Table 3: {', '.join(cup.draw[1][2])}" in page.one("#without-result")
    cup.hand_in_all(2)
    assert phone.get(f"{cup.url}/result").one("h1") == "Final result"


def test_a_stale_page_does_not_start_a_series_that_was_drawn_again(phone):
    cup = Cup.new(phone, NINE)
    stale = phone.get(cup.url).fields(".stage form")
    cup.act("arrive", name="Late")
    page = phone.post(f"{cup.url}/series/1/start", stale)
    assert (page.status, "changed on another phone" in page.text, phone.export()) == (409, True, [])


@pytest.mark.parametrize("action", ["take-back", "reopen"])
def test_a_button_whose_version_cannot_be_read_changes_nothing(phone, action):
    cup = Cup.new(phone)
    cup.start(1)
    if action == "reopen":
        cup.act("finish", unfinished="leave")
    before = phone.get("/export.json").body
    page = cup.act(action, seen=["one", "another"])
    assert (page.status, "Only one can be chosen" in page.text, phone.get("/export.json").body) == (422, True, before)
    assert cup.act(action).status == 303
    assert phone.get("/export.json").body != before


@pytest.mark.postgresql
def test_its_games_are_ordinary_games_under_its_heading(phone):
    cup = Cup.new(phone, NINE, 1)
    cup.start(1)
    cup.hand_in_all(1)
    phone.new_game()
    page = phone.get("/games")
    assert (page.link(".tournament a"), page.one(".tournament")) == (cup.url, "Autumn cup")
    assert page.all(".games:has(.tournament) .title") == [f"Series 1 · Table {table}" for table in (3, 2, 1)]
    assert len(phone.get("/players?by=rating").all(".leaders a")) == 9
    cup.act("delete")
    assert (phone.get("/games").all(".tournament"), len(phone.export()), phone.get(cup.hall).status) == ([], 4, 404)
    cup.act("restore")
    assert phone.get(cup.hall).status == 200


def test_the_hall_shows_the_seating_the_progress_and_the_result(phone):
    cup, tv = Cup.new(phone, PEOPLE[:10], 2), Phone(phone.client.application)
    hall, stamps = cup.hall, set()

    def look():
        stamps.add(tv.get(f"{hall}/poll").body)
        return tv.get(hall)

    assert look().all(".seats ol") == [" ".join(table) for table in cup.draw[0]]
    phone.record(cup.start(1)[2], conceded(1))
    assert look().all(".seats h2") == ["Table 1 0 of 12", "Table 2 0 of 12", "Table 3 1 of 16"]
    cup.hand_in_all(1)
    assert look().all(".strip small") == [", ".join(table) for table in cup.draw[1]]
    cup.start(2)
    cup.hand_in(2, 1, 300, 200, 100)
    assert look().all(".strip li") == ["Table 1 · finished", "Table 2 · 0 of 12", "Table 3 · 0 of 16"]
    assert sorted(look().all("tbody td.series:nth-of-type(4)")) == ["0", "3", "6", *"–" * 7]
    cup.act("finish", unfinished="end")
    assert (look().one("#headline p"), look().all(".strip"), len(stamps)) == ("Final result, without 2 tables", [], 5)


def test_the_result_has_a_picture_and_a_text(phone):
    cup = Cup.new(phone, PEOPLE[:6], 1)
    cup.start(1)
    cup.hand_in(1, 1, 500, 0, 0)
    assert f"1. {cup.draw[0][0][0]}: 6 (500)" in phone.get(f"{cup.url}/result").one("#result")
    assert Image.open(BytesIO(phone.get(f"{cup.url}/picture.png").body)).width == 1080


def test_the_standings_come_as_a_spreadsheet_with_each_series(phone):
    cup = Cup.new(phone, ["=1+1", *PEOPLE[:5]], 2)
    cup.start(1)
    cup.hand_in(1, 1, 500, 500, -20)
    cup.start(2, unfinished="leave")
    first, second, third = cup.draw[0][0]
    headings, *rows = sheet_rows(phone.get(f"{cup.url}/standings.xlsx"), "Standings")
    by_name = {row[1]: row for row in rows}
    assert headings[4:8] == [f"Series 1: {each}" for each in ("Sits at", "Place", "Place points", "Total")]
    assert by_name[second] == [1, second, 4.5, 500, 1, 1, 4.5, 500, "", "", "", ""]
    assert (by_name[third][:8], "=1+1" in by_name) == ([6, third, 0, -20, 1, 3, 0, -20], True)
    text = phone.get(f"{cup.url}/standings.csv", Accept_Language="pl").body.decode("utf-8-sig")
    lines = {line[1].removeprefix("'"): line for line in csv.reader(text.splitlines(), delimiter=";")}
    assert (lines[first][2:4], lines["=1+1"][1]) == (["4,5", "500"], "'=1+1")


def test_the_evening_names_the_tournaments_winner_and_none_of_its_own(phone):
    """The ranking goes by totals, so whoever wins both games by little comes after whoever wins one by much."""
    cup = Cup.new(phone, PEOPLE[:6], 2, ranking="totals")
    twice, once = cup.draw[0][0][0], cup.draw[0][1][0]
    for series, best in [(1, {twice: 10, once: 900}), (2, {twice: 10})]:
        cup.start(series)
        for table, names in enumerate(cup.draw[series - 1], 1):
            cup.hand_in(series, table, *(best.get(name, -seat) for seat, name in enumerate(names)))
    cup.act("finish")
    history = phone.get("/games")
    page = phone.get(history.link(".evening h2 a"))
    assert (page.one("a.cup b"), page.all(".chronicle tbody th")[0]) == (f"First place: {once} ›", once)
    assert ("lead" in page.one(".chronicle"), "winner" in history.one(".evening h2")) == (False, False)


@pytest.mark.postgresql
def test_the_scoreboard_counts_every_win_of_a_large_evening(phone, monkeypatch):
    monkeypatch.setattr("scorekeeper.storage.reports.evenings.MOST_GAMES", 2)
    cup = Cup.new(phone, PEOPLE[:12], 1, rounds=1)
    games = cup.start(1)
    for game in games[:3]:
        phone.record(game, played(0, 100, [100, 20, 0]))
    cup.hand_in(1, 4, 300, 200, 100)
    wins = phone.get(phone.shared(games[0], "board")).all(".tally span")[1:]
    assert sorted(wins) == sorted(
        f"{name} {int(seat == 0)}" for table in cup.draw[0] for seat, name in enumerate(table)
    )
