"""A tournament's people: a pasted list, wrong names, wishes for the draw, and one table for each."""

import json

import pytest

from ..support.games import conceded, seated
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup

PASTED = "Saturday:\n1. Anna 600 100 200\n2. Bolek\n3. Roza\n4. Dawid\n5. Ela K.\n6. Ela M.\n7."


def confirmed(page):
    """What the confirmation posts as it stands."""
    lists = {
        name: [each.get("value", "") for each in page.soup.select(f"[name={name}]{state}")]
        for name, state in [("names", ""), ("same", "[checked]")]
    }
    return page.fields("main form") | lists


def drawn(cup):
    return sorted(name for table in cup.draw[0] for name in table)


def player(phone, name):
    return phone.get("/players").link(f".leaders a:-soup-contains('{name}')")


@pytest.mark.postgresql
def test_a_pasted_list_is_confirmed_before_the_draw_and_doubles_nobody(phone):
    phone.load({"players": ["Anna", "Bolesław", "Róża"], "totals": [1000, 0, 0]})
    page = phone.send("/tournaments/new", title="Cup", players=PASTED, series=2)
    assert (page.status, phone.get("/tournaments").all(".menu a")) == (200, [])
    assert page.one("#left-out") == "Left out: “Saturday:”, numbers and bullets, 1 phone number or address."
    assert page.all(".listed small")[:2] == ["Known · 1 game", "New player"]
    fields = confirmed(page)
    assert (fields["same"], len(page.all("[name=same]"))) == (["3 Róża"], 2)
    fields |= {"names": [*fields["names"][:-1], "Gabi"], "same": ["2 Bolesław", "3 Róża"]}
    first, second = (phone.post("/tournaments/new", fields) for _ in range(2))
    cup = Cup(phone, first.location)
    assert (second.location, len(cup.draw)) == (cup.url, 2)
    assert drawn(cup) == ["Anna", "Bolesław", "Dawid", "Ela K.", "Ela M.", "Gabi", "Róża"]


def test_a_tick_does_not_override_a_name_that_was_typed_over(phone):
    phone.new_game(["Róża", "Bartek"])
    fields = confirmed(phone.send("/tournaments/new", players=PASTED, series=1))
    fields["names"][2] = "Wanda"
    assert "Wanda" in drawn(Cup(phone, phone.post("/tournaments/new", fields).location))


def test_the_confirmation_keeps_what_was_typed_through_an_error_and_leads_back(phone):
    fields = confirmed(phone.send("/tournaments/new", title="Cup", players=PASTED, series=2))
    page = phone.post("/tournaments/new", fields | {"names": [*fields["names"], "DAWID"]})
    assert (page.status, "Two players are called DAWID" in page.text) == (422, True)
    assert page.all(".listed .error") == ["On the list twice"] * 2
    back = phone.post("/tournaments/new", confirmed(page) | {"back": 1})
    assert (back.one("textarea").split(), back.fields("main form")["title"]) == (PASTED.split(), "Cup")


@pytest.mark.parametrize(("known", "status"), [("Jozef", 200), ("Halina Nowak", 200), ("Piotrek", 303), ("Jan", 303)])
def test_a_clean_list_is_asked_about_only_if_it_may_double_a_known_player(phone, known, status):
    phone.new_game([known, "Bartek"])
    assert phone.send("/tournaments/new", players="\n".join(PEOPLE[:9]), series=1).status == status


def test_the_players_of_an_earlier_tournament_are_added_to_those_typed(app, phone):
    Cup.new(phone, PEOPLE[:6])
    code = phone.get("/tournaments/new").soup.select_one("[name=earlier]")["value"]
    page = phone.send("/tournaments/new", title="Next", players="Zenon\njan", earlier=code)
    assert page.one("textarea").split() == ["Zenon", "jan", "Halina", "Anna", "Józef", "Zofia", "Piotr"]
    assert Phone(app).send("/tournaments/new", earlier=code).one("textarea") == ""


@pytest.mark.parametrize("stage", ["drawn", "playing", "finished"])
def test_a_name_can_be_corrected_at_any_time(phone, stage):
    cup = Cup.new(phone, PEOPLE[:6], 1)
    cup.act("wishes", name="Jan", table=2)
    if stage != "drawn":
        cup.start(1)
    if stage == "finished":
        cup.hand_in_all(1)
        cup.act("finish")
    before = str((cup.draw, cup.standings))
    assert cup.act("name", name="Jan", new="Janek").status == 303
    assert str((cup.draw, cup.standings)) == before.replace("'Jan'", "'Janek'")
    assert "Janek Stays at table 2" in phone.get(f"{cup.url}/players").all(".menu a")
    assert "Two players are called Anna" in cup.act("name", name="Janek", new="anna").text


@pytest.mark.postgresql
@pytest.mark.parametrize(("person", "at_home"), [("same", "Jan K."), ("other", "Jan")])
def test_a_known_players_name_changes_elsewhere_only_if_it_is_the_same_person(phone, person, at_home):
    family = phone.new_game(["Jan", "Bartek"])
    cup = Cup.new(phone, PEOPLE[:6], 2)
    table = next(at for at, names in enumerate(cup.draw[0]) if "Jan" in names)
    scorer, game = cup.scorer(table + 1), cup.start(1)[table]
    scorer.record(game, conceded(0))
    page = cup.act("name", name="Jan", new="Jan K.")
    assert (page.status, "Say who this is" in page.text, page.fields("main form")["new"]) == (422, True, "Jan K.")
    cup.act("name", name="Jan", new="Jan K.", person=person)
    assert ["Jan K." in str(tables) and "'Jan'" not in str(tables) for tables in cup.draw] == [True, True]
    assert phone.export(family)[0]["players"][0] == at_home
    assert scorer.follow(scorer.act(game, "undo")).totals == [0, 0, 0]


def test_a_late_entrants_name_is_read_as_a_list_is(phone):
    cup = Cup.new(phone, PEOPLE[:6], 1)
    assert "Two players are called Józef" in cup.act("arrive", name="Jozef").text
    assert "one person at a time" in cup.act("arrive", name="Ola i Rita").text
    tap = phone.get(f"{cup.url}/players").fields("form") | {"name": "7. Ola 600 100 200"}
    assert [phone.post(f"{cup.url}/arrive", tap).status for _ in range(2)] == [303, 303]
    assert drawn(cup) == sorted([*PEOPLE[:6], "Ola"])


def test_a_new_entrant_can_turn_out_to_be_a_known_player(phone):
    phone.load({"players": ["Janusz", "Bartek"], "totals": [1000, 0]})
    cup = Cup.new(phone, PEOPLE[:6], 1)
    cup.start(1)
    cup.hand_in_all(1)
    cup.act("name", name="Jan", new="Janusz")
    assert sum("Janusz" in game["players"] for game in phone.export()) == 2
    assert sorted(cup.standings) == ["Anna", "Halina", "Janusz", "Józef", "Piotr", "Zofia"]


def test_wishes_shape_the_draw_say_when_they_fail_and_travel_in_a_file(app, phone):
    cup = Cup.new(phone)
    cup.act("wishes", name="Jan", table=1, apart=["Anna", ""])
    assert [("Jan" in tables[0], "Anna" in tables[0]) for tables in cup.draw] == [(True, False)] * 3
    assert "Not kept" not in phone.get(cup.url).text
    cup.act("series/2", one="Anna", other=next(name for name in cup.draw[1][0] if name != "Jan"))
    cup.act("arrive", name="Late")
    assert {"Jan", "Anna"} <= set(cup.draw[1][0])
    assert phone.get(cup.url).all("#strays .notice") == ["Not kept apart: Jan and Anna. Series: 2."]
    file, other = phone.get("/export.json").body, Phone(app)
    other.upload(file)
    assert (json.loads(file)["version"], other.get("/export.json").body) == (5, file)
    for fields, cause in [
        ({"apart": "Jan"}, "two different"),
        ({"apart": "X"}, "not take part"),
        ({"table": -1}, "from 1"),
    ]:
        assert cause in cup.act("wishes", name="Jan", **fields).text


@pytest.mark.postgresql
@pytest.mark.parametrize("role", ["takes_over", "sat"])
@pytest.mark.parametrize("rounds", [[], [conceded(0)]])
def test_nobody_takes_a_seat_at_a_second_table(phone, role, rounds):
    cup = Cup.new(phone, PEOPLE[:9])
    (game, other, _), before = cup.start(1), cup.draw
    phone.record(game, *rounds)
    page = phone.act(game, "players", **seated(0, before[0][1][0], role))
    assert (page.status, "plays at table 2 in this series" in page.text, cup.draw) == (422, True, before)
    phone.act(other, "end", winner="none")
    assert phone.act(game, "players", **seated(0, before[0][1][0], role)).status == 303
    assert "plays at table 1" in phone.act(other, "reopen").text


def test_two_who_sat_at_each_others_tables_swap_seats_with_their_rounds(phone):
    cup = Cup.new(phone, PEOPLE[:6], 1)
    (game, _), ((_, one, third), (other, *_)) = cup.start(1), cup.draw[0]
    phone.record(game, conceded(0))
    assert "sit at one table" in cup.act("series/1", one=one, other=third).text
    cup.act("series/1", one=one, other=other)
    cup.act("finish", unfinished="end")
    assert (cup.standings[other][1:], cup.standings[one][1:]) == (("4½", "60"), ("0", "0"))


@pytest.mark.postgresql
def test_two_who_played_in_one_series_cannot_be_merged_afterwards(phone):
    cup = Cup.new(phone, PEOPLE[:6], 1)
    cup.start(1)
    cup.hand_in_all(1)
    cup.act("finish")
    one, other = (player(phone, table[0]) for table in cup.draw[0])
    assert "at two tables in one series" in phone.send(f"{one}/merge", into=other.split("/")[-1], confirm=1).text


def test_one_person_under_two_names_in_two_series_has_one_row_once_merged(phone):
    cup = Cup.new(phone, PEOPLE[:7], 2)
    cup.start(1)
    cup.hand_in_all(1)
    cup.act("leave", name="Jan")
    cup.act("arrive", name="Johnny")
    cup.start(2)
    cup.hand_in_all(2)
    total, stays = sum(int(cup.standings[name][2]) for name in ("Jan", "Johnny")), player(phone, "Jan")
    phone.send(f"{player(phone, 'Johnny')}/merge", into=stays.split("/")[-1], confirm=1)
    assert (len(cup.standings), int(cup.standings["Jan"][2])) == (7, total)


def test_a_file_that_seats_someone_twice_gives_them_one_result_and_is_pointed_out(app, phone):
    cup = Cup.new(phone, PEOPLE[:6], 1)
    cup.start(1)
    cup.hand_in(1, 1, 900, 0, 0)
    cup.hand_in(1, 2, 500, 0, 0)
    file, other = json.loads(phone.get("/export.json").body), Phone(app)
    twice = file["games"][0]["players"][0] = cup.draw[0][1][0]
    other.upload(json.dumps(file).encode())
    copy = Cup.first_of(other)
    assert copy.standings[twice][1:] == ("6", "500")
    assert f"{twice} sits at two tables in series 1" in other.get(copy.url).text
