"""The round in progress, which plain forms share with other phones."""

import pytest

from ..support.games import form_fields, game, played
from ..support.phone import Phone
from ..support.sync import copy_of

ROUND = form_fields(played(0, 140, [None, 31, 23], hearts=0))


@pytest.fixture
def url(phone):
    return phone.new_game()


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
    draft = {"bidder": 1, "bid": 120, "talon_aces": 1, "talon_marriage": "clubs"}
    phone.act(url, "draft", **draft)
    assert dict(copy_of(phone, url)["draft"]) == draft
    assert phone.get(url).fields("#entry").items() >= {"talon_aces": "1", "talon_marriage": "clubs"}.items()
