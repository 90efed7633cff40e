import pytest

from ..support.games import conceded, game, played
from ..support.phone import Phone


def test_three_names_are_enough(phone):
    page = phone.get(phone.new_game())
    assert page.all(".tiles .name") == ["Anna", "Bartek", "Celina"]
    assert page.totals == [0, 0, 0]
    assert page.all(".tiles small") == ["deals", "", ""]
    assert "Bartek bids first" in page.text


def test_a_known_name_is_the_known_player_however_it_is_typed(phone):
    phone.new_game()
    page = phone.get(phone.new_game(["anna ", "BARTEK", "Darek"]))
    assert page.all(".tiles .name") == ["Anna", "Bartek", "Darek"]
    assert sorted(phone.get("/games/new").all("[name=add]")) == ["+ Anna", "+ Bartek", "+ Celina", "+ Darek"]


def test_a_known_players_button_fills_the_first_empty_seat(phone):
    phone.new_game()
    page = phone.send("/games/new", **{"players-0": "Zosia", "add": "Celina"})
    assert [page.fields("form")[f"players-{seat}"] for seat in range(3)] == ["Zosia", "Celina", ""]
    assert len(phone.export()) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players-2": "anna "}, "Two players are called Anna"),
        ({"players-1": "", "players-2": ""}, "at least two names"),
        ({"players-2": "x" * 41}, "limit in characters is 40"),
        ({"players-2": "Ce\x07lina"}, "control character (U+0007)"),
        ({"players-2": "\u202eCelina"}, "control character (U+202E)"),
        ({"players-2": "\u200b"}, "needs a name"),
        ({"first_dealer": "3"}, "dealer must be one of the players"),
        ({"start-0-total": "852"}, "multiple of 5"),
        ({"start-3-total": "100"}, "seat with no name"),
        ({"preset": "czech"}, "'czech' is not one of"),
    ],
)
def test_a_refused_game_keeps_what_was_typed_and_creates_nothing(phone, fields, cause):
    page = phone.send("/games/new", **{"players-0": "Anna", "players-1": "Bartek", "players-2": "Celina"} | fields)
    assert page.status == 422
    assert cause in page.one("[role=alert]")
    assert page.fields("form")["players-0"] == "Anna"
    assert phone.get("/export.json").status == 404


def test_a_game_can_move_over_from_paper(phone):
    start = {"start-0-total": "880", "start-0-barrel_rounds": "1", "start-1-total": "−120", "start-1-zeros": "2"}
    url = phone.new_game(first_dealer=2, **start)
    page = phone.get(url)
    assert page.totals == [880, -120, 0]
    assert page.all(".tiles small") == ["bid 120 to win barrel ●○○", "zeros ●●○", "deals"]
    assert "Anna must bid and make 120. 2 rounds left." in page.text
    assert phone.follow(phone.act(url, "start", **{"start-0-total": "800"})).totals == [800, 0, 0]


def test_a_skipped_seat_keeps_each_total_with_its_name(phone):
    page = phone.get(phone.new_game(["Anna", "", "Celina"], first_dealer=2, **{"start-2-total": "300"}))
    assert (page.totals, page.all(".tiles small")) == ([0, 300], ["", "deals"])


def test_a_double_tap_on_an_empty_server_makes_one_group_and_one_game(app, phone):
    fields = phone.tokens() | {"players-0": "Anna", "players-1": "Bartek"}
    first = phone.post("/games/new", fields)
    phone.client.delete_cookie("scorekeeper_keys")  # The first reply never arrived.
    assert phone.post("/games/new", fields).location == first.location
    assert len(phone.export()) == 1


def test_home_resumes_a_game_in_one_tap_and_has_tonights_tally(phone):
    phone.load(game(played(0, 120, [120, 0, 0]), totals=[880, 0, 0]))
    url = phone.new_game()
    phone.record(url, conceded(0))
    page = phone.get("/")
    assert page.link(".games a") == url
    assert page.all(".meta b, .news li")[:2] == ["Resume at round 2 ›", "Tonight Anna 1 · Bartek 0 · Celina 0"]


def test_a_rematch_keeps_the_players_and_rules_and_two_phones_share_it(app, phone):
    (url,) = phone.load(game(played(0, 200, [100, 10, 10], hearts=0), totals=[800, 0, 0], rules={"preset": "polish"}))
    other = phone.invite(url, Phone(app))
    rematch = phone.act(url, "rematch").location
    assert other.act(url, "rematch").location == rematch != url
    (new,) = phone.export(rematch)
    assert (new["players"], new["rules"]["lock"], new["first_dealer"]) == (["Anna", "Bartek", "Celina"], 800, 1)
    assert "start" not in new
    phone.act(rematch, "end")
    assert phone.act(url, "rematch").location not in (url, rematch)


def test_the_rules_that_start_would_use_are_in_sight(phone):
    assert "At 880 you sit on the barrel, and have three rounds" in phone.get("/games/new").text
    phone.new_game(round_limit="12", preset="polish")
    said = " ".join(phone.get("/games/new").all("#chosen [data-when]:not([hidden])"))
    assert ("12" in said, "800" in said, "barrel" in said) == (True, True, False)


def test_home_leads_with_the_same_players_once_their_game_is_over(phone):
    url = phone.new_game()
    phone.record(url, conceded(0))
    assert not phone.get("/").all("#again")
    phone.act(url, "end")
    home = phone.get("/")
    assert home.one("#again") == "Same players again Anna, Bartek, Celina"
    first, second = (phone.post(f"{url}/rematch", home.fields("#again")) for _ in range(2))
    assert (first.location, phone.follow(first).totals) == (second.location, [0, 0, 0])


def test_a_rematch_with_other_players_passes_the_deal_on(phone):
    (url,) = phone.load(game(conceded(1), played(0, 120, [100, 10, 10], hearts=0), totals=[880, 0, 0]))
    form = phone.get(phone.get(url).link("[href*=rematch]")).fields("form")
    page = phone.follow(phone.post("/games/new", form | {"players-0": "Zosia"}))
    assert page.all(".tiles li") == ["Zosia 0", "Bartek 0", "Celina 0 deals"]
