"""What the pages say of the hand in play and of the win, with no script."""

import pytest

from ..support.games import EXAMPLE, conceded, game
from ..support.phone import Phone

THEIRS = dict.fromkeys(("hearts", "diamonds", "clubs"), 1)


@pytest.mark.parametrize(
    ("setup", "draft", "expected"),
    [
        ({}, {"bid": 100}, ["Needs 100 in cards", "The bid fails if the others take 21"]),
        ({}, {"bid": 120, "diamonds": 0}, ["Needs 40 in cards", "The bid fails if the others take 81"]),
        ({}, {"bid": 100, "hearts": 0}, ["The marriages have made it"]),
        ({}, {"bid": 125}, ["Needs 125", "Cards and marriages count towards it"]),
        ({}, {"bid": 165, "spades": 0}, ["Needs 125", "Cards and marriages count towards it"]),
        ({}, {"bid": 165, **THEIRS}, ["It can no longer be made"]),
        ({"players": 2}, {"bid": 110}, ["Needs 110 in cards", "The bid fails if the opponent takes 11"]),
        (
            {"players": 2, "rules": {"discards": "lost"}},
            {"bid": 110},
            ["Needs 110 in cards", "It fails for sure if the opponent takes 11"],
        ),
    ],
)
def test_the_hand_says_what_each_side_needs(phone, setup, draft, expected):
    (url,) = phone.load(game(**setup))
    page = phone.follow(phone.act(url, "draft", bidder=0, **draft))
    assert page.all("#draft .needs, #draft .needs + p:not(.married)") == expected


def test_the_last_marriage_is_trumps_on_every_screen(app, phone):
    url = phone.new_game()
    assert "Bartek bids first" in phone.get(url).text
    page = phone.follow(phone.act(url, "draft", bidder=2, bid=120))
    assert (page.hand, "bids first" in page.one("#dock")) == (["Celina plays 120", "Celina leads"], False)
    phone.act(url, "draft", bidder=2, bid=120, diamonds=2)
    phone.act(url, "draft", bidder=2, bid=120, diamonds=2, spades=0)
    board, tv = page.link(".caption a"), Phone(app)
    pages = [phone.get(url), tv.get(phone.shared(url, "watch")), tv.get(board)]
    phone.record(phone.new_game(["Ola", "Jan"]), conceded(0))
    pages.append(tv.get(board))
    assert len(pages[-1].all(".tables section")) == 2
    for page in pages:
        assert (page.one(".trumps"), page.one(".needs")) == ("♠", "Needs 40 in cards")


def test_a_total_within_one_bid_of_the_win_has_that_bid_under_it(phone):
    (url,) = phone.load(game(totals=[695, 700, 845]))
    assert phone.get(url).all(".tiles small") == ["deals", "bid 300 to win", "bid 155 to win"]


def test_a_dealer_who_sits_out_is_told_no_winning_bid(phone):
    (url,) = phone.load(game(players=4, totals=[800, 800, 0, 0]))
    assert phone.get(url).all(".tiles small")[:2] == ["deals", "bid 200 to win"]


@pytest.mark.parametrize(
    ("rules", "draft", "said"), [({"dark_bid": True}, {"dark": "y"}, "dark"), ({"golden_rounds": True}, {}, "×2")]
)
def test_the_hand_shows_what_doubles_it(phone, rules, draft, said):
    (url,) = phone.load(game(rules=rules))
    hand = phone.follow(phone.act(url, "draft", bidder=0, bid=120, **draft)).one("#draft")
    assert ("Anna plays 120" in hand, said in hand) == (True, True)


def test_a_win_is_celebrated_on_the_games_page(phone):
    page = phone.get(phone.load(EXAMPLE)[0])
    assert page.totals == [1010, 880, 720]
    assert page.one(".sentence") == "Anna wins from 410 behind"
    page = phone.get(page.link("#watch"))
    assert (page.one(".sentence"), page.one(".win-line")) == ("Anna wins", "19 rounds · 130 ahead")
