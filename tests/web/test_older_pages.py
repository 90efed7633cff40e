"""What the server does for the pages of older releases, and the draft that plain forms share with them."""

import json

import pytest

from ..support.games import conceded, form_fields, game, played
from ..support.phone import Phone

ROUND = form_fields(played(0, 140, [None, 31, 23], hearts=0))


@pytest.fixture
def url(phone):
    return phone.new_game()


def ask(phone, url, action, **fields):
    page = phone.open("POST", f"{url}/{action}", phone.tokens(url) | fields, headers={"Accept": "application/json"})
    return page.status, json.loads(page.body)


def kinds(phone, url):
    return [round["kind"] for round in phone.export(url)[0]["rounds"]]


def test_a_save_names_the_revision_that_it_made_however_late_it_is_repeated(phone, url):
    assert ask(phone, url, "rounds", **ROUND, once="a-1", revision=0)[1]["made"] == 1
    phone.record(url, conceded(1))
    status, reply = ask(phone, url, "rounds", **ROUND, once="a-1", revision=0)
    assert (status, reply["made"], reply["known"]["revision"]) == (200, 1, 2)
    assert kinds(phone, url) == ["played", "conceded"]


def test_a_round_waits_behind_a_correction_but_not_behind_another_round(phone, url):
    phone.record(url, conceded(0))
    phone.act(url, "rounds/1/edit", **conceded(1))
    assert ask(phone, url, "rounds", **ROUND, once="a-1", revision=1)[0] == 200
    status, reply = ask(phone, url, "rounds", **conceded(2), once="b-1", revision=1)
    assert (status, reply["conflict"]) == (409, {"rival": 1, "same": False, "settles": 3})


@pytest.mark.parametrize(
    ("arrived", "later", "left"),
    [
        (False, None, ["conceded"]),
        (True, None, ["conceded"]),
        (True, ("rounds", {"kind": "redeal"}), ["conceded", "redeal"]),
        (True, ("undo", {}), ["conceded"]),
        (True, ("rounds/2/edit", ROUND | {"bid": 150}), ["conceded", "played"]),
    ],
)
def test_a_withdrawal_takes_back_that_round_alone_unless_it_has_been_corrected(phone, url, arrived, later, left):
    phone.record(url, conceded(0))
    if arrived:
        ask(phone, url, "rounds", **ROUND, once="a-1")
    if later:
        assert phone.act(url, later[0], **later[1]).status == 303
    for _ in range(2):
        assert ask(phone, url, "withdraw", once="a-1-back", sent="a-1")[0] == 200
        assert kinds(phone, url) == left


def test_marriages_ticked_on_two_plain_forms_are_both_kept(app, phone, url):
    other = phone.invite(url, Phone(app))
    phone.act(url, "draft", bidder=0, bid=140)
    mine, theirs = (each.get(url).fields("#entry") for each in (phone, other))
    other.post(f"{url}/draft", theirs | {"spades": 1})
    page = phone.follow(phone.post(f"{url}/draft", mine | {"hearts": 0}))
    assert page.hand == ["Anna plays 140", "hearts are trumps", "♠ Bartek, ♥ Anna"]


@pytest.mark.parametrize(("action", "mine"), [("draft", {"bidder": 0, "bid": 140, "spades": 2}), ("rounds", ROUND)])
def test_a_plain_form_that_would_drop_another_phones_marriage_says_so_once(app, phone, url, action, mine):
    form = phone.get(url).fields("#entry")
    phone.invite(url, Phone(app)).act(url, "draft", bidder=0, bid=140, spades=1)
    page = phone.post(f"{url}/{action}", form | mine)
    assert page.status == 409
    assert "Another phone has: Anna plays 140, spades are trumps (♠ Bartek)" in page.text
    assert phone.post(f"{url}/{action}", page.fields("#entry")).status == 303


def test_the_talon_is_part_of_the_round_in_progress(phone):
    (url,) = phone.load(game(players=4, rules={"preset": "polish"}))
    _, reply = ask(phone, url, "draft", bidder=1, bid=120, talon_aces=1, talon_marriage="clubs")
    assert dict(reply["known"]["draft"]) == {"bidder": 1, "bid": 120, "talon_aces": 1, "talon_marriage": "clubs"}
    assert phone.get(url).fields("#entry").items() >= {"talon_aces": "1", "talon_marriage": "clubs"}.items()


def test_only_a_page_of_format_1_or_2_is_told_to_reload(phone, url):
    for path in (url, phone.shared(url, "watch")):
        for accept, agent, told in [("*/*", "Mozilla/5.0", 1), ("text/html", "Mozilla/5.0", 0), ("*/*", "curl/8", 0)]:
            page = phone.get(path, Accept=accept, User_Agent=agent)
            assert len(page.all("[data-live] meta[http-equiv=refresh]")) == told
