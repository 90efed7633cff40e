import csv
import hashlib
import io
import json

import pytest

from ..support.games import CASES, EXAMPLE, adjustment, conceded, file_of, game, played
from ..support.phone import Phone


def said(phone, data):
    return phone.follow(phone.upload(data)).one(".done")


def test_an_export_imports_once_and_exports_the_same_in_another_group(app, phone):
    games = [case["game"] for case in CASES["scored"]]
    assert said(phone, file_of(*games)) == f"Added {len(games)} games. New players: 4."
    url = phone.new_game(["Łucja", "Борис"])
    phone.record(url, conceded(0))
    for action, fields in [("players", {"first_dealer": 0}), ("details", {"title": "Święta"}), ("end", {})]:
        phone.act(url, action, **fields)
    exported = phone.get("/export.json").body
    assert said(phone, exported) == f"Added 0 games. Already here: {len(games) + 1}."
    other = Phone(app)
    other.upload(exported)
    assert other.get("/export.json").body == exported
    phone.act(url, "delete")
    assert len(other.export()) == len(games) + 1
    assert "ready to restore: 1" in said(phone, exported)


def test_games_with_no_id_are_known_by_their_content(phone):
    twins = file_of(EXAMPLE, EXAMPLE)
    assert said(phone, twins).startswith("Added 2 games.")
    assert said(phone, twins.decode().encode("utf-16")) == "Added 0 games. Already here: 2."


@pytest.mark.postgresql
def test_players_are_matched_by_name(phone):
    phone.new_game()
    assert said(phone, file_of(game(players=["ANNA ", "Zosia"]))) == "Added 1 game. New players: 1."


def test_a_bad_game_imports_nothing(phone):
    phone.new_game(["Anna", "Bartek"])
    page = phone.upload(file_of(EXAMPLE, game(conceded(0), played(0, 100, [66, 31, 20]))))
    assert page.status == 422
    assert page.one("[role=alert]") == "Game 2, round 2: These add up to 117; 3 are missing. Nothing was imported."
    assert len(phone.export()) == 1


def test_a_refusal_inside_the_transaction_also_leaves_nothing(phone):
    phone.load(game(players=["Anna", "B"]), game(players=["Ania", "C"]))
    phone.send("/players/3/merge", into=1)
    page = phone.upload(file_of(game(players=["New", "B"]), game(players=["Anna", "Ania"])))
    assert "Game 2: Anna and Ania are the same player" in page.text
    assert "+ New" not in phone.get("/games/new").all("[name=add]")


@pytest.mark.postgresql
@pytest.mark.parametrize(("choice", "totals"), [("keep", [0, 60, 60]), ("replace", [60, 0, 60])])
def test_a_known_game_that_differs_is_reported_with_a_choice(phone, choice, totals):
    (url,) = phone.load(game(conceded(0), id="one"))
    page = phone.follow(phone.upload(file_of(game(conceded(1), id="one"), game(id="two"))))
    assert page.one(".done") == "Added 1 game. Different from the version here: 1."
    assert "Anna concedes 100" in page.text and "Bartek concedes 100" in page.text
    assert phone.get(url).totals == [0, 60, 60]
    after = phone.follow(phone.post("/import/choice", page.fields("form.buttons") | {"choice": choice}))
    assert "differs" not in after.text
    assert phone.get(url).totals == totals
    assert phone.follow(phone.act(url, "undo")).totals == [0, 60, 60]


def test_a_replacement_can_change_the_seats(phone):
    url = phone.load(game(id="one", players=4))[0]
    phone.record(url, conceded(3))
    phone.upload(file_of(game(played(1, 120, [0, 120]), players=["Zosia", "Anna"], totals=[0, 880], id="one")))
    phone.replace_all()
    page = phone.get(url)
    assert (page.all(".tiles .name"), page.totals) == (["Zosia", "Anna"], [0, 1000])
    assert phone.get("/players").all(".leaders .name") == ["Anna", "Zosia"]
    page = phone.follow(phone.act(url, "undo"))
    assert (page.all(".tiles .name"), page.totals) == (["Anna", "Bartek", "Celina", "Darek"], [0, 60, 60, 0])
    assert phone.get("/players").all(".leaders .name") == []
    assert phone.get(f"{url}/changes").status == 200


@pytest.mark.parametrize("extra", [1, 500_000])
def test_an_oversized_file_is_refused_naming_the_setting(make_app, extra):
    phone = Phone(make_app(MAX_IMPORT_MB=1))
    assert phone.upload(file_of(EXAMPLE).ljust(2**20)).status == 303
    page = phone.upload(file_of(EXAMPLE).ljust(2**20 + extra))
    assert page.status == 413
    assert "larger than 1 MB" in page.text and "SCOREKEEPER_MAX_IMPORT_MB" in page.text


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("pl", ";")])
def test_csv_keeps_names_as_text_and_scores_as_numbers(app, language, separator):
    phone = Phone(app, language)
    names = ["=1+1", "Łucja;=2", 'Борис "Б"']
    (url,) = phone.load(game(played(0, 140, [66, 31, 23]), adjustment(1, -5, note="-x"), players=names, title="@a"))
    page = phone.get(f"{url}/export.csv")
    assert page.body.startswith(b"\xef\xbb\xbf")
    assert page.headers["Content-Disposition"].isascii()
    rows = list(
        csv.reader(io.StringIO(page.body.decode("utf-8-sig")), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    )
    assert [row[5] for row in rows[4:7]] == ["'=1+1", "Łucja;'=2", 'Борис "Б"']
    assert [rows[4][1], *rows[4][6:11]] == ["'@a", 140, 66, "", -140, -140]
    assert rows[8][9:12] == [-5, 25, "'-x"]
    assert phone.get("/export.csv").body == page.body


def test_the_id_given_to_a_game_with_none_never_changes(phone):
    """Databases hold these ids, so a change would import every such game a second time."""
    frozen = (
        '{"first_dealer": 0, "players": ["Anna", "Bartek"], "rounds": [{"bid": 100, "bidder": 0, "dealer": 0, '
        '"kind": "conceded"}], "rules": {"bid_step": 10}, "start": [{"total": 5}, {}]}'
    )
    phone.load(game(conceded(0), players=2, totals=[5, 0], rules={"bid_step": 10}))
    assert phone.export()[0]["id"] == hashlib.sha256(frozen.encode()).hexdigest()[:32] + ".0"


def test_rematches_of_two_copies_are_two_games(app, phone):
    other = Phone(app)
    for each in (phone, other):
        each.act(each.load(EXAMPLE)[0], "rematch")
    assert said(phone, other.get("/export.json").body) == "Added 1 game. Already here: 1."


def test_a_matching_import_withdraws_an_earlier_offer(phone):
    for rounds, offered in [([conceded(1)], False), ([conceded(0)], True), ([conceded(1)], False)]:
        phone.upload(file_of(game(*rounds, id="one")))
        assert ("differs" in phone.get("/import").text) == offered


def test_the_import_page_names_its_group_and_keeps_to_it(app, phone):
    family, club = phone.new_game(), Phone(app)
    elsewhere = club.new_game(["X", "Y"])
    club.invite(elsewhere, phone).get(family)
    page = phone.get("/import")
    assert "Group: Anna, Bartek, Celina" in page.text
    phone.get(elsewhere)  # In another tab.
    assert len(json.loads(phone.get(page.link("[href*='export.json']")).body)["games"][0]["players"]) == 3
    phone.open("POST", page.soup.select_one("form")["action"], page.fields("form"), file=file_of(EXAMPLE))
    assert [len(each.export()) for each in (phone, club)] == [2, 1]
    assert [club.get(f"/{path}?table=1").status for path in ("import", "export.json", "export.csv")] == [404] * 3


def test_a_game_with_no_id_is_still_known_by_the_id_that_the_first_release_gave_it(phone):
    phone.upload(file_of(game(conceded(0), started_at="2026-03-14", rules={"preset": "polish"}), version=1))
    assert phone.export()[0]["id"] == "647684ab2de700ee8762686a29549faf.0"
