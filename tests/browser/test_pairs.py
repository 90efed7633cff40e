"""Pairs on the pad, and the house rules that change its keys."""

import pytest
from playwright.sync_api import expect

from ..support.games import NAMES, called, game, pairs
from ..web.test_pairs import SEATED
from .test_alone import cut_off, from_the_menu
from .test_entry import LONG


def test_four_choose_pairs_and_a_round_with_a_marriage_takes_six_taps(screen):
    screen.page.goto("/games/new")
    for seat, name in enumerate(NAMES):
        expect(screen.page.locator(".pairing")).to_be_hidden()
        screen.page.fill(f"[name=players-{seat}]", name)
    screen.tap(".pairing label:has([value=true])")
    expect(screen.page.locator(".pair-names b")).to_have_text(["Anna + Celina", "Bartek + Darek"])
    screen.tap(".pinned .primary")
    screen.key("bidder 2").wait_for()
    screen.taps = 0
    screen.play(2, 140, (54,), hearts=2)
    screen.shows(140, 55)
    assert screen.taps == 6
    screen.says(".tiles", "Bartek deals")


@pytest.mark.slow
def test_a_partners_marriage_is_credited_to_them_and_nothing_scrolls_or_breaks(screen):
    screen.start(pairs(players=[*LONG, "Darek"], rules={"ace_marriage": True}))
    assert screen.broken_words() == []
    screen.bid(3, 160, hearts=1, spades=2)
    screen.says(".in-play", "Needs 60 in cards")
    assert (screen.scrolled_parts(), screen.smallest_target() >= 44) == ([], True)
    screen.enter(60)
    screen.press("save")
    screen.shows(100, 160)
    (round,) = screen.saved()
    assert (round["cards"], round["marriages"]) == ([60, 60], {"hearts": 1, "spades": 2})


@pytest.mark.slow
def test_a_digit_picks_the_bidder_in_the_order_of_the_keys(screen):
    screen.start(pairs())
    screen.page.keyboard.type("2100")
    screen.says(".entry h1", "Celina plays 100")


@pytest.mark.slow
def test_the_script_posts_the_button_that_switches_a_result_to_pairs(screen):
    screen.page.goto("/results/new")
    screen.tap("[name=switch]")
    screen.says(".standings", "Pair")
    for name, value in {"totals-0": "1000", "totals-1": "5", **SEATED}.items():
        screen.page.fill(f"[name={name}]", value)
    screen.tap(".buttons .primary")
    screen.says(".sentence", "Anna + Celina win")


@pytest.mark.slow
def test_the_marriage_keys_have_the_games_values_and_order(screen):
    screen.start(game(rules={"marriage_values": "clubs-high"}))
    screen.bid(0, 160, clubs=0)
    keys = screen.page.locator(".pile").first.locator(".marriage").all_text_contents()
    assert [(key.split()[1], int(key.partition("\ufe0e")[2])) for key in keys] == [
        ("clubs", 100),
        ("spades", 80),
        ("hearts", 60),
        ("diamonds", 40),
    ]
    screen.enter(31, 23)
    screen.says(".in-play .sum", "= 166")


@pytest.mark.slow
def test_a_bidder_may_call_what_they_took_and_a_failed_bid_drops_it(screen):
    screen.start(pairs(called(0, 100, True, [150, 20]), rules={"bidder_scores": "taken"}))
    screen.enter_as_called()
    screen.bid(3, 100)
    screen.press("number 10", "made")
    screen.bid(3, 100)
    screen.press("number 5", "pile 1", "number 115", "made")
    screen.shows(165, 235)
    screen.open_row(1)
    screen.tap(".over :text-is('Correct')")
    assert screen.piles() == ["150", "20"]
    screen.press("failed")
    assert [round["scores"] for round in screen.saved()] == [[None, 20], [10, None], [5, 115]]


@pytest.mark.slow
def test_with_no_network_a_seat_is_handed_over_and_the_partners_change_for_the_rematch(screen):
    other = cut_off(screen, pairs(totals=[880, 500]))
    from_the_menu(screen, "players")
    screen.tap("[data-seat='pick 3']", "[data-seat=leave]", ".over .primary")
    screen.says(".over .error", "needs four players")
    screen.page.fill(".over [name=players-3]", "Ewa")
    screen.tap("[name=roles-3][value=takes_over]", ".over .primary")
    screen.says(".tiles", "Bartek + Ewa")
    screen.play(2, 120, (0,))
    screen.says("#headline", "Anna + Celina win")
    screen.press("rematch")
    screen.says("#headline", "Round 1")
    from_the_menu(screen, "players")
    screen.tap("[data-seat='pick 2']", "[data-seat='swap 3']", ".over .primary")
    screen.says(".tiles", "Anna + Ewa")
    screen.concede(3)
    screen.context.set_offline(False)
    screen.has_sent_everything()
    assert other.get("/games").all(".scores") == [
        "Anna + Ewa 60 Bartek + Celina 0",
        "Anna + Celina 1000 Bartek + Ewa 500",
    ]


@pytest.mark.slow
def test_a_game_in_pairs_is_started_with_no_server_and_saved_as_a_file(device):
    device.prepare()
    device.server.stop()
    device.page.goto("/")
    device.new_game(*NAMES, **{"start-1-total": 500})
    device.tap(".pairing label:has([value=true])")
    device.begin()
    device.concede(2)
    device.tap("#rules")
    device.says("li:has-text('Partners sit opposite')", "five cards")
    device.page.goto("/")
    device.tap("summary:has-text('game file')")
    assert device.cards() == ["Anna + Celina 0Bartek + Darek 560"]
    assert device.saved_file()["games"][0]["pairs"] is True
