import pytest

from ..support.games import CASES, adjustment, conceded, form_fields, game, played, seated
from ..support.phone import Phone

ROUND = form_fields(played(0, 140, [None, 31, 23], hearts=0))
REDEAL = {"kind": "redeal"}


@pytest.fixture
def url(phone):
    return phone.new_game()


def test_the_blank_pile_is_derived_and_the_sheet_shows_the_round(phone, url):
    page = phone.follow(phone.post(f"{url}/rounds", phone.get(url).fields("#entry") | ROUND))
    assert page.totals == [140, 30, 25]
    assert page.all(".sheet td") == ["140 +140 ♥", "30 +30", "25 +25"]
    assert page.one("#announcer") == "Round 1. Anna 140, Bartek 30, Celina 25."
    assert "31 card points → 30" in phone.get(page.link(".sheet a")).text


@pytest.mark.slow
def test_every_worked_case_scores_the_same_through_the_form(phone):
    for case in CASES["scored"]:
        if case["name"] != "rounds after the win are not counted":
            url = phone.load(case["game"] | {"rounds": [], "title": case["name"]})[0]
            assert phone.record(url, *case["game"]["rounds"]).totals == case["totals"][-1], case["name"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards-0": "63"}, "These add up to 117; 3 are missing."),
        ({"cards-1": "100"}, "These add up to 123; that is 3 too many."),
        ({"cards-1": "96"}, "No cards add up to 1."),
        ({"cards-1": ""}, "every player but one"),
        ({"cards-1": "3l"}, "'3l' is not a whole number"),
        ({"cards-1": "9" * 30}, "not a whole number"),
        ({"cards-3": "0"}, "no seat 3"),
        ({"bid": "", "other_bid": "283"}, "cannot be 283"),
        ({"bid": ""}, "Choose the bid."),
        ({"aces": "0"}, "no ace marriage"),
        ({"hearts": ["0", "1"]}, "Only one can be chosen"),
    ],
)
def test_a_refused_round_says_why_and_keeps_everything_typed(phone, url, change, cause):
    page = phone.act(url, "rounds", **ROUND | change)
    assert page.status == 422
    assert cause in page.one(".strip")
    kept = page.fields("#entry")
    for name, value in (ROUND | change).items():
        assert name in ("kind", "aces", "hearts", "cards-3") or kept.get(name, "") == str(value)
    assert phone.export(url)[0]["rounds"] == []


def test_any_bid_can_be_posted_and_a_zero_is_a_number(phone, url):
    assert phone.record(url, played(0, 285, [120, 0, None], hearts=0, diamonds=0)).totals == [285, 0, 0]


def test_the_same_form_twice_records_one_round(phone, url):
    fields = phone.tokens(url) | ROUND
    assert [phone.post(f"{url}/rounds", fields).status for _ in range(2)] == [303, 303]
    assert phone.get(url).totals == [140, 30, 25]


def test_going_back_and_sending_a_different_round_is_not_taken_for_a_repeat(phone, url):
    fields = phone.tokens(url) | ROUND
    phone.post(f"{url}/rounds", fields)
    assert phone.post(f"{url}/rounds", fields | {"bid": 150}).status == 409


def test_a_stale_round_is_shown_beside_the_present_sheet_and_one_more_save_records_it_once(app, phone, url):
    other = phone.invite(url, Phone(app))
    stale = other.get(url).fields("#entry") | ROUND | {"bid": 150}
    phone.act(url, "rounds", **ROUND)
    for _ in range(2):
        page = other.post(f"{url}/rounds", stale)
        assert (page.status, page.totals, page.all(".entering")) == (409, [140, 30, 25], [])
    assert page.all(".conflict p")[1:] == [
        "Last on the sheet: Anna plays 140 · Anna 66 ♥, Bartek 31, Celina 23",
        "Yours: Anna plays 150 · Anna 66 ♥, Bartek 31, Celina 23",
    ]
    assert len(page.soup.select("form")) == 1  # Another would record the round twice.
    for _ in range(2):
        assert other.follow(other.post(f"{url}/rounds", page.fields(".conflict"))).totals == [290, 60, 50]
    assert [round["dealer"] for round in phone.export(url)[0]["rounds"]] == [0, 1]


@pytest.mark.parametrize(
    ("mine", "totals"), [(REDEAL, [0, 60, 60]), (conceded(1), [60, 60, 120]), (adjustment(0, -50), [-50, 60, 60])]
)
def test_a_stale_entry_of_any_kind_is_kept(phone, url, mine, totals):
    stale = phone.tokens(url) | mine
    phone.record(url, conceded(0))
    page = phone.post(f"{url}/rounds", stale)
    assert (page.status, page.all(".conflict button")) == (409, ["Add mine"])
    assert phone.follow(phone.post(f"{url}/rounds", page.fields(".conflict"))).totals == totals
    assert len(phone.export(url)[0]["rounds"]) == 2


def test_a_stale_round_that_is_on_the_sheet_already_leads_with_keeping_that_one(phone, url):
    stale = phone.tokens(url) | ROUND
    phone.act(url, "rounds", **ROUND)
    page = phone.post(f"{url}/rounds", stale)
    assert "already recorded the same round" in page.one(".conflict [role=alert]")
    assert (page.status, page.link(".conflict .primary")) == (409, url)


def test_a_round_that_is_stale_and_wrong_shows_the_sheet_first_and_then_its_error(phone, url):
    stale = phone.tokens(url) | ROUND | {"cards-1": "3l"}
    phone.record(url, conceded(0))
    page = phone.post(f"{url}/rounds", stale)
    assert (page.status, page.totals) == (409, [0, 60, 60])
    page = phone.post(f"{url}/rounds", page.fields(".conflict"))
    assert (page.status, page.fields("#entry")["cards-1"]) == (422, "3l")


def test_without_javascript_undo_takes_back_the_bid_first(phone, url):
    phone.record(url, conceded(0))
    page = phone.follow(phone.act(url, "draft", bidder=0, bid=130))
    page = phone.follow(phone.post(page.soup.select_one("#undo")["formaction"], page.fields("#dock form")))
    assert (page.all(".draft"), page.totals, page.one("#undo")) == ([], [0, 60, 60], "Undo")


def test_the_round_in_progress_outlives_an_undone_correction(phone, url):
    phone.record(url, conceded(0), conceded(1))
    phone.act(url, "rounds/1/remove")
    phone.act(url, "draft", bidder=0, bid=130)
    assert phone.follow(phone.act(url, "undo")).hand == ["Anna plays 130", "Anna leads"]
    assert phone.follow(phone.act(url, "undo")).all(".draft") == []


@pytest.mark.parametrize(("typed", "form"), [({"bidder": 0, "bid": 140, "hearts": 0}, "#entry"), (ROUND, ".conflict")])
def test_a_stale_bid_is_kept_and_with_card_points_it_shows_the_sheet(phone, url, typed, form):
    stale = phone.tokens(url) | typed
    phone.record(url, conceded(0))
    page = phone.post(f"{url}/draft", stale)
    assert (page.status, "changed" in page.one("[role=alert]")) == (409, True)
    points = {"cards-1": 31, "cards-2": 23}
    assert phone.follow(phone.post(f"{url}/rounds", page.fields(form) | points)).totals == [140, 90, 85]


def test_no_round_is_recorded_after_the_win(phone):
    (url,) = phone.load(game(played(0, 120, [120, 0, 0]), totals=[880, 0, 0]))
    page = phone.act(url, "rounds", **ROUND)
    assert page.status == 409
    assert "This game is over" in page.text
    assert ("Yours: Anna plays 140" in page.text, page.all(".conflict button")) == (True, [])


def test_a_redeal_keeps_the_dealer_and_an_adjustment_shows_its_note(phone, url):
    page = phone.record(url, {"kind": "redeal"}, adjustment(2, -120, note="misdeal"))
    assert (page.totals, page.all(".tiles small"), page.one("#headline")) == (
        [0, 0, -120],
        ["deals", "", ""],
        "Round 1",
    )
    assert "−120 misdeal" in page.text
    refused = phone.act(url, "rounds", **adjustment(2, 7, note="kept"))
    assert (refused.status, refused.fields("form")["note"]) == (422, "kept")


def test_the_server_holds_the_bid_for_every_screen_until_the_round_is_saved(app, phone, url):
    other, watch, before = phone.invite(url, Phone(app)), phone.shared(url, "watch"), phone.tokens(url)
    phone.act(url, "draft", bidder=0, bid=130, spades=1)
    phone.act(url, "draft", bidder=0, bid=140, hearts=0, spades=1)
    for page in (other.get(url), Phone(app).get(watch)):
        assert page.hand == ["Anna plays 140", "hearts are trumps", "♠ Bartek, ♥ Anna"]
    assert [other.get(url).fields("#entry")[name] for name in ("bidder", "bid", "spades")] == ["0", "140", "1"]
    assert phone.record(url, adjustment(1, 5)).all(".draft")
    phone.act(url, "undo")
    assert phone.post(f"{url}/draft", before | {"bidder": 1}).status == 409
    assert not phone.follow(phone.act(url, "rounds", **ROUND)).all(".draft")


def test_a_draft_makes_no_form_stale_and_saving_the_bid_keeps_typed_points(phone, url):
    before = phone.tokens(url)
    assert phone.act(url, "draft", **ROUND).fields("#entry")["cards-1"] == "31"
    assert phone.post(f"{url}/rounds", before | ROUND).status == 303


def test_the_poll_changes_when_the_page_does(phone, url):
    stamps = [phone.get(f"{url}/poll").body]
    for action, fields in [("draft", {"bidder": 0}), ("rounds", ROUND), ("players", seated(0, "Ania", "spelling"))]:
        assert phone.get(f"{url}/poll").body == stamps[-1]
        phone.act(url, action, **fields)
        stamps.append(phone.get(f"{url}/poll").body)
    assert len(set(stamps)) == 4
    assert phone.get(url).soup.select_one("#game")["data-stamp"] == stamps[-1].decode()


def test_a_page_carries_each_browsers_own_tokens(app, phone, url):
    other = phone.invite(url, Phone(app))
    other.get(url)
    first, again, theirs = phone.tokens(url), phone.tokens(url), other.tokens(url)
    assert len({first["token"], again["token"], theirs["token"]}) == 3
    assert first["csrf_token"] != theirs["csrf_token"]
    assert other.post(f"{url}/rounds", theirs | ROUND).status == 303
