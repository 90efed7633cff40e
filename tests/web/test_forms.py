"""What every form does with input that it cannot take."""

import pytest

from scorekeeper.storage.games import games
from scorekeeper.web.play.entry.forms import RoundForm

from ..support.games import adjustment, conceded, form_fields, game, played

ROUND = form_fields(played(0, 140, [None, 31, 23], hearts=0))
NAMES = {"players-0": "Anna", "players-1": "Bartek"}


@pytest.mark.parametrize(("bid", "valid"), [("140", True), ("abc", False), ("142", False), ("", False)])
def test_a_round_form_validates_its_own_fields(make_app, bid, valid):
    app = make_app(WTF_CSRF_ENABLED=False)
    code = app.test_client().post("/games/new", data=NAMES | {"players-2": "Celina"}).location.split("/")[-1]
    with app.test_request_context(method="POST", data=ROUND | {"bid": bid, "revision": 0}):
        form = RoundForm(games.by_code(code))
        assert (form.validate(), list(form.errors)) == (valid, [] if valid else ["bid"])


@pytest.mark.parametrize(
    ("path", "fields", "name", "cause"),
    [
        ("{game}/rounds", ROUND | {"cards-2": "2e"}, "cards-2", "'2e' is not a whole number"),
        ("{game}/rounds", ROUND | {"other_bid": "283"}, "other_bid", "cannot be 283"),
        ("{game}/rounds", adjustment(0, 7), "points", "multiple of 5"),
        ("{game}/rounds/e0/edit", adjustment(0, 5, note="x" * 201), "note", "limit in characters is 200"),
        ("{game}/details", {"title": "x" * 81, "date": "2026-01-01"}, "title", "limit in characters is 80"),
        ("{game}/start", {"start-1-zeros": "two"}, "start-1-zeros", "'two' is not a whole number"),
        ("/games/new", NAMES | {"players-3": "x" * 41}, "players-3", "limit in characters is 40"),
        ("/games/new", NAMES | {"first_dealer": "2"}, "first_dealer", "one of the players"),
        ("/games/new", NAMES | {"start-1-total": "123"}, "start-1-total", "Bartek: A starting total"),
        ("{game}/start", {"start-2-zeros": "9"}, "start-2-zeros", "Celina: At the start"),
        ("{game}/players", NAMES | {"players-2": "x" * 41, "roles-2": "sat"}, "players-2", "limit in characters is 40"),
        ("/players/1/name", {"name": "Bartek"}, "name", "already a player called Bartek"),
        ("/players/1/merge", {"into": "2"}, "into", "shared a game"),
        ("/tables/1/name", {"name": "a\x07"}, "name", "U+0007"),
        ("/players/1/merge", {"into": ""}, "into", "Choose the player"),
        ("/import", {"file": "not a file"}, "file", "Choose a file"),
    ],
)
def test_an_error_shows_at_its_field(phone, path, fields, name, cause):
    (url,) = phone.load(game(conceded(0)))
    page = phone.post(path.format(game=url), phone.tokens(url) | fields)
    (field,) = page.soup.select("[aria-invalid]")
    assert (page.status, field["name"]) == (422, name)
    assert cause in page.one(f"#{field['aria-describedby']}")
    assert cause in page.one("[role=alert]:not([hidden])")
    assert field.name == "select" or name == "file" or field["value"] == str(fields[name]).strip()


def test_an_impossible_talon_shows_at_its_field(phone):
    (url,) = phone.load(game(players=4, rules={"talon": "cards"}))
    page = phone.act(url, "rounds", **form_fields(played(1, 100, [None, None, 50, 50], talon={"cards": 77})))
    assert (page.status, page.one("#talon_cards-error")) == (422, "The talon holds 0 to 33 card points.")


def test_the_engines_refusal_is_the_forms_error(phone):
    page = phone.act(phone.new_game(), "rounds", **ROUND | {"cards-0": 63})
    assert (page.one(".strip"), page.all(".error")) == ("These add up to 117; 3 are missing.", [])


def test_a_stale_form_is_stale_even_if_it_is_wrong_too_and_then_goes_through(phone):
    url = phone.new_game()
    stale = phone.tokens(url)
    phone.record(url, conceded(0))
    page = phone.post(f"{url}/start", stale | {"start-0-total": "1oo"})
    assert (page.status, "changed on another phone" in page.text, "'1oo'" in page.text) == (409, True, True)
    assert phone.follow(phone.post(f"{url}/start", page.fields("form") | {"start-0-total": 100})).totals[0] == 100


def test_a_wrong_form_keeps_its_revision_so_that_a_change_meanwhile_is_noticed(phone):
    url = phone.new_game()
    page = phone.act(url, "rounds", **ROUND | {"cards-0": 63})
    phone.record(url, conceded(0))
    assert phone.post(f"{url}/rounds", page.fields("#entry") | {"cards-0": 66}).status == 409


def test_a_game_that_is_over_is_not_said_to_have_changed(phone):
    url = phone.new_game()
    phone.act(url, "end")
    page = phone.act(url, "rounds", **adjustment(0, 5))
    assert (page.status, page.one("[role=alert]")) == (409, "This game is over, so your round was not saved.")


@pytest.mark.parametrize("action", ["rounds/gone/edit", "rounds/gone/insert", "rounds/gone/remove"])
def test_an_entry_that_is_not_there_is_missing_unless_the_game_has_changed(phone, action):
    url = phone.new_game()
    stale = phone.tokens(url)
    phone.record(url, conceded(0))
    assert phone.act(url, action, **conceded(1)).status == 404
    assert phone.post(f"{url}/{action}", stale | conceded(1)).status == 409
    phone.act(url, "delete")
    assert phone.act(url, action, **conceded(1)).status == (404 if action.endswith("remove") else 422)


@pytest.mark.parametrize(("typed", "total"), [("1 000", 1000), ("1\u00a0020", 1020), ("−85", -85), ("1.000", 1000)])
def test_a_number_is_read_as_an_import_reads_it(phone, typed, total):
    fields = {"players-0": "Ola", "players-1": "Piet", "totals-0": typed, "totals-1": 5, "date": "2026-03-14"}
    assert phone.follow(phone.send("/results/new", **fields)).totals == [total, 5]
