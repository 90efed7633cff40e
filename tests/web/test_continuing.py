"""After two rounds Anna has 110, Bartek 120 and Celina 10 and a zero, and it is Celina's deal."""

import pytest

from scorekeeper.storage.games import derived

from ..support.database import engine_of, sql
from ..support.games import NAMES, adjustment, conceded, file_of, form_fields, game, played, seated
from ..support.phone import Phone
from ..support.players import address, leaders
from ..support.workbook import sheet_rows

FIRST = game(played(0, 100, [100, 20, 0]), played(1, 100, [10, 100, 10]), id="first")


@pytest.fixture
def first(phone):
    return phone.load(FIRST)[0]


def go_on(phone, url, **changes):
    return phone.act(url, "players", **changes)


def table(*names):
    return {f"players-{place}": name for place, name in enumerate(names)}


def board(phone):
    """Each player's wins, games won and bids made."""
    return sorted(leaders(phone))


@pytest.mark.parametrize(
    ("changes", "tiles"),
    [
        ({"players-1": ""}, ["Anna 110", "Celina 10 deals zeros ●○○"]),
        ({"players-2": "", "first_dealer": 0}, ["Anna 110 deals", "Bartek 120"]),
        (seated(2, "Zosia"), ["Anna 110", "Bartek 120", "Zosia 10 deals zeros ●○○"]),
        (seated(2, "Zosia", "joins"), ["Anna 110", "Bartek 120", "Zosia 0 deals"]),
        (table("Bartek", "Anna"), ["Bartek 120", "Anna 110", "Celina 10 deals zeros ●○○"]),
        (
            table("Anna", "Darek", "Bartek", "Celina") | {"totals-1": 50, "first_dealer": 3},
            ["Anna 110", "Darek 50", "Bartek 120", "Celina 10 deals zeros ●○○"],
        ),
    ],
)
def test_a_seat_is_dropped_handed_over_swapped_or_added(phone, first, changes, tiles):
    page = phone.follow(go_on(phone, first, **changes))
    assert (page.all(".tiles li"), page.one("#headline")) == (tiles, "Round 3")
    earlier = phone.get(page.link("p.caption a"))
    assert (earlier.all(".tiles .name"), earlier.one("#headline")) == (NAMES[:3], "Players changed")


def test_a_wrong_change_of_players_is_refused_and_ends_nothing(phone, first):
    for changes, cause in [
        (table("", ""), "at least two names"),
        ({"players-2": ""}, "The dealer must be one of the players"),
        (seated(0, "Zosia") | {"players-3": "zosia"}, "Two players are called"),
        ({"players-3": "Darek", "totals-3": 900}, "Darek: "),
        ({"players-0": "Zosia"}, "Say who this is: Zosia"),
    ]:
        page = go_on(phone, first, **changes)
        assert page.status == 422 and cause in page.all("[role=alert]")[0]
    assert len(phone.export()) == 1 and phone.get(first).one("#headline") == "Round 3"


def test_the_same_players_or_another_dealer_begin_no_later_part(phone, first):
    assert [go_on(phone, first, **fields).location for fields in ({}, {"first_dealer": 1})] == [first] * 2
    assert phone.get(first).all(".tiles li:has(.deals) .name") == ["Bartek"]
    assert len(phone.export()) == 1


def test_the_earlier_rounds_stay_on_the_sheet_under_the_seats_that_have_their_totals(phone, first):
    page = phone.follow(go_on(phone, first, **table("Bartek", "Darek", "Celina"), **{"roles-1": "joins"}))
    assert page.all(".earlier tbody tr:last-child td") == ["120 +100", "", "10 +10"]
    assert page.link(".earlier tbody a") == phone.entry(first, 1)


def test_undo_takes_back_a_change_of_players(phone, first):
    later = go_on(phone, first, **seated(2, "Zosia")).location
    page = phone.get(later)
    page = phone.follow(phone.post(page.soup.select_one("#unseat")["action"], page.fields("#unseat")))
    assert (page.all(".tiles .name"), page.one("#headline")) == (NAMES[:3], "Round 3")
    assert rows(phone) == ["Bartek 120 Anna 110 Celina 10"]


def test_a_double_tap_makes_one_later_part_and_a_second_phone_is_led_to_it(phone, first):
    fields = phone.filled_in(f"{first}/players") | seated(2, "Zosia")
    (later,) = {phone.post(f"{first}/players", fields).location for _ in range(2)}
    assert phone.post(f"{first}/players", fields | {"players-2": "Ola"}).status == 409
    assert go_on(phone, first, **seated(1, "Ola")).status == 422
    assert (len(phone.export()), phone.get(first).link("#dock a.primary")) == (2, later)


def test_the_parts_are_one_game_for_those_who_finished_it_also_after_an_export(app, phone, first):
    later = go_on(phone, first, **seated(1, "Zosia")).location
    phone.record(later, conceded(0), adjustment(1, 1000))
    expected = ["Anna 0 of 1 50% 1/2", "Celina 0 of 1", "Zosia 1 of 1"]
    assert board(phone) == expected
    assert "Shortest game: 3 rounds" in phone.get("/players").text

    other = Phone(app)
    for part in reversed(phone.export()):
        other.upload(file_of(part))
    assert board(other) == expected

    ids = {name: address(phone, name).split("/")[-1] for name in phone.get("/players").all("a .name")}
    phone.send(f"/players/{ids['Bartek']}/merge", into=ids["Zosia"])
    assert board(phone)[2] == "Zosia 1 of 1 100% 1/1"
    phone.send(f"/players/{ids['Bartek']}/unmerge")
    assert board(phone) == expected


def test_a_correction_of_an_earlier_part_reaches_every_later_one(phone, first):
    second = go_on(phone, first, **{"players-0": ""}).location
    phone.record(second, conceded(1))
    third = go_on(phone, second, **{"players-2": "Darek", "totals-2": 5}).location
    phone.record(third, adjustment(2, 10))
    assert phone.get(third).totals == [180, 10, 15]
    phone.act(first, "rounds/2/edit", **form_fields(played(1, 100, [10, 60, 50])))
    assert phone.get(third).totals == [-20, 50, 15]
    phone.act(first, "rounds/2/remove")
    assert (phone.get(third).totals, phone.get(third).one("#headline")) == ([80, 0, 15], "Round 3")
    assert phone.follow(phone.act(third, "undo")).totals == [80, 0, 5]
    phone.act(first, "undo")
    assert phone.get(third).totals == [-20, 50, 5]


def test_an_earlier_part_is_not_won_or_reopened_under_a_later_one_that_has_rounds(phone, first):
    later = go_on(phone, first, **{"players-2": "", "first_dealer": 0}).location
    phone.record(later, conceded(0))
    for action, fields in [("reopen", {}), ("end", {"winner": "highest"}), ("rounds/1/insert", adjustment(0, 1000))]:
        page = phone.act(first, action, **fields)
        assert (page.status, "undo the later rounds" in page.text) == (422, True)
    phone.act(later, "undo")
    assert phone.follow(phone.act(first, "reopen")).one("#headline") == "Round 3"


def test_reopening_takes_back_a_later_part_that_has_nothing_in_it_and_undo_ends_nothing(phone, first):
    phone.record(first, conceded(0))
    later = go_on(phone, first, **{"players-2": "", "first_dealer": 0}).location
    assert phone.follow(phone.act(first, "reopen")).one("#headline") == "Round 4"
    assert phone.get(later).one("#headline") == "Deleted"
    assert [phone.follow(phone.act(first, "undo")).one("#headline") for _ in range(2)] == ["Round 3"] * 2
    assert rows(phone) == ["Bartek 120 Anna 110 Celina 10"]
    go_on(phone, first, **seated(2, "Zosia"))
    phone.act(first, "delete")
    phone.act(first, "restore")
    assert (rows(phone), rows(phone, "?state=deleted")) == (["Bartek 120 Anna 110 Zosia 10"], [])


def rows(phone, query=""):
    return phone.get(f"/games{query}").all(".scores")


@pytest.fixture
def parts(phone):
    """Begun in 2020. Zosia takes Bartek's 120 today, and wins: Anna 110, Zosia 1180, Celina 70."""
    (first,) = phone.load(FIRST | {"started_at": "2020-03-14T12:00:00Z"})
    later = go_on(phone, first, **seated(1, "Zosia")).location
    phone.record(later, conceded(0), adjustment(1, 1000))
    return first, later


WHOLE = ["Zosia 1180 Anna 110 Celina 70"]


@pytest.mark.postgresql
def test_it_is_one_row_dated_by_its_start_also_for_the_player_who_left(phone, parts):
    assert (rows(phone), rows(phone, "?to=2020-12-31")) == (WHOLE, WHOLE)
    assert (phone.get(parts[1]).one("time"), rows(phone, "?from=2021-01-01")) == ("14 Mar 2020", [])
    for option in phone.get("/games").soup.select("[name=player] option")[1:]:
        assert rows(phone, f"?player={option['value']}&state=won&to=2020-12-31") == WHOLE
    assert (len(leaders(phone, "?to=2020-12-31")), leaders(phone, "?from=2021-01-01")) == (3, [])
    form = phone.get(f"{parts[1]}/details").fields("form")
    assert form["date"] == "2020-03-14"
    assert (
        phone.follow(phone.post(f"{parts[1]}/details", form | {"date": "2019-01-05", "note": "Hi"})).one(
            ".caption.note"
        )
        == "Hi"
    )
    assert (rows(phone, "?to=2019-01-31"), len(leaders(phone, "?to=2019-01-31"))) == (WHOLE, 3)


def test_it_has_one_result_and_one_line_in_an_export(phone, parts):
    assert {phone.get(f"{part}/review").location for part in parts} == {parts[1]}
    page = phone.get(parts[1])
    assert sorted(page.all(".chart .label")) == ["Anna", "Bartek", "Celina", "Zosia"]
    assert page.all(".sheet tbody th a") == ["1", "2", "3", "±"]
    for url in (parts[0], ""):
        assert len(phone.export(url)) == 2
        book = phone.get(f"{url}/export.xlsx")
        (line,) = sheet_rows(book, "Results")[1:]
        assert (line[1].year, line[2:8]) == (2020, ["Anna", 110, "Zosia", 1180, "Celina", 70])
        assert {line[0] for line in sheet_rows(book, "Rounds")[1:]} == {1}


@pytest.mark.parametrize("part", [0, 1])
def test_it_is_deleted_and_restored_whole_from_either_part(phone, parts, part):
    phone.act(parts[part], "delete")
    assert (rows(phone), rows(phone, "?state=deleted"), leaders(phone), phone.export()) == ([], WHOLE, [], [])
    phone.act(parts[1 - part], "restore")
    assert (rows(phone), rows(phone, "?state=deleted"), len(leaders(phone))) == (WHOLE, [], 3)


@pytest.mark.postgresql
def test_half_a_game_that_an_earlier_release_deleted_comes_back_to_the_rest(app, phone, parts):
    sql(app, "UPDATE games SET deleted = true WHERE continues IS NOT NULL")
    with app.app_context():
        derived.rebuild()
    assert (rows(phone), rows(phone, "?state=deleted")) == (["Bartek 120 Anna 110 Celina 10"], WHOLE)
    phone.act(parts[1], "restore")
    assert (rows(phone), rows(phone, "?state=deleted")) == (WHOLE, [])


def test_a_ring_of_parts_in_a_file_can_still_be_corrected(phone):
    def part(own, other):
        return game(conceded(0), id=own, ended=True, continues={"id": other, "seats": [0, 1, 3]})

    (other,) = phone.load(part("a", "b"), part("b", "a"))
    one = phone.get(other).link("p.caption a")
    assert phone.follow(phone.act(one, "rounds/1/edit", **conceded(1))).totals == [60, 0, 60]
    assert phone.get(other).totals == [60, 60, 60]


def test_a_rematch_with_other_players_opens_new_game_filled_in(phone):
    _, url = phone.load(game(ended=True, rules={"preset": "polish", "target": 1001}), game(players=["Ola", "Piet"]))
    page = phone.get(phone.get(url).link("[href*=rematch]"))
    fields = page.fields("form") | {"players-1": "Zosia"}
    (new,) = phone.export(phone.post(page.soup.form["action"], fields).location)
    assert (new["players"], new["rules"]["lock"], new["rules"]["target"]) == (["Anna", "Zosia", "Celina"], 800, 1001)


def chain(count):
    """A game in so many parts, in each of which Anna makes a bid."""
    link = {"seats": [0, 1, 2]}
    return [
        game(played(0, 100, [100, 10, 10]), id=f"p{part}", ended=True)
        | ({"continues": link | {"id": f"p{part - 1}"}} if part else {})
        for part in range(count)
    ]


@pytest.mark.postgresql
def test_a_file_with_more_than_50_parts_is_imported_whole_as_two_games(phone):
    """An earlier release could store and export such a game."""
    page = phone.follow(phone.upload(file_of(*reversed(chain(60)))))
    assert "were split: 1." in page.text
    unlinked = {each["id"] for each in phone.export() if "continues" not in each}
    assert (len(phone.export()), unlinked, len(phone.get("/games").all(".games a"))) == (60, {"p0", "p50"}, 2)


def test_a_second_file_cannot_take_a_game_past_50_parts(phone):
    phone.load(*chain(30))
    phone.load(*chain(60)[30:])
    assert {each["id"] for each in phone.export() if "continues" not in each} == {"p0", "p50"}


def test_a_game_has_at_most_50_parts_at_the_table(phone):
    *earlier, last = chain(50)
    url = phone.load(*earlier, last | {"ended": False})[0]
    page = go_on(phone, url, **seated(2, "Zosia"))
    assert (page.status, "at most 49 times" in page.text) == (422, True)
    phone.act(url, "end", winner="highest")
    assert leaders(phone)[0] == "Anna 1 of 1 100% 50/50"


def test_parts_from_a_file_are_stored_as_a_rebuild_would_have_them(app, phone, first):
    later = go_on(phone, first, **seated(2, "Zosia")).location
    last = go_on(phone, later, **table("Bartek", "Anna")).location
    phone.record(last, adjustment(2, 1000))
    Phone(app).upload(file_of(*phone.export()))

    def stored():
        with engine_of(app).connect() as connection:
            tables = {"games": "id, state, listed_at, first_id", "seats": "*", "results": "*"}
            return [set(connection.exec_driver_sql(f"SELECT {what} FROM {name}")) for name, what in tables.items()]

    before = stored()
    with app.app_context():
        derived.rebuild()
    assert (stored(), sql(app, "SELECT count(*) FROM results WHERE won = 1")) == (before, 2)
