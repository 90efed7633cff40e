"""The hand's layout: nothing moves under a finger, nothing is cut off, and large text makes the keys larger."""

import pytest
from playwright.sync_api import expect

from ..support.games import conceded, game, played
from ..support.taps import bid_taps, pile_taps
from .test_sizes import LONG, type_size

pytestmark = pytest.mark.slow

PLACES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
CENTRES = "(all) => all.map((each) => each.getBoundingClientRect()).map(({ left, right }) => (left + right) / 2)"
WHOLLY_SEEN = """(rows) => rows.filter((row) => {
    const [own, frame] = [row, row.closest(".scroll")].map((each) => each.getBoundingClientRect());
    return own.top >= frame.top - 1 && own.bottom <= frame.bottom + 1;
}).length"""


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_small_phone_shows_nine_rounds_with_their_suits(open_screen, language):
    screen = open_screen(locale=language)
    rounds = [played(seat % 3, 100, [40, 40, 40], hearts=seat % 3) for seat in range(12)]
    screen.start(game(*rounds, players=LONG[:3]))
    screen.says(".sheet tbody tr:last-child", "♥")
    assert screen.page.locator(".sheet tbody tr").evaluate_all(WHOLLY_SEEN) >= 9


def test_a_heart_is_red_in_the_dark(open_screen):
    screen = open_screen(color_scheme="dark")
    screen.start(game(played(0, 100, [40, 40, 40], hearts=0)))
    colour = screen.page.locator(".sheet :text('♥')").last.evaluate("(each) => getComputedStyle(each).color")
    red, green, blue = (int(each) for each in colour.removeprefix("rgb(").removesuffix(")").split(","))
    assert red > 1.6 * max(green, blue)


@pytest.mark.parametrize("players", [3, 4])
def test_columns_and_keys_keep_their_places_from_the_sheet_to_the_verdict(screen, players):
    screen.start(game(players=players))
    columns = screen.page.locator(".tiles li").evaluate_all(CENTRES)
    screen.bid(1, 120)
    fixed = screen.page.locator(".pile, .marriage, .erase, .concede, .saves")
    places = fixed.evaluate_all(PLACES)
    assert screen.page.locator(".pile").evaluate_all(CENTRES) == pytest.approx(columns, abs=20)
    for action in ["marriage hearts 1", *pile_taps(31), "count", "card 11", "number 11", "concede", "back", "back"]:
        screen.press(action)
        assert fixed.evaluate_all(PLACES) == places, action


@pytest.mark.parametrize("seconds", [0.15, 0.4])
def test_a_second_tap_in_the_same_place_enters_nothing(screen, seconds):
    screen.start()
    screen.bid(0, 100)
    screen.tap_twice("[data-tap='tens 50']", seconds)
    assert screen.piles() == ["", "5_", ""]
    screen.tap_twice("[data-tap='number 53']", seconds)
    assert screen.piles() == ["", "53", ""]
    screen.press("pile 1", "count", "card 11")
    screen.tap_twice("[data-tap='number 11']", seconds)
    assert screen.piles() == ["", "11", ""]


@pytest.mark.parametrize(("language", "text"), [("pl", 100), ("pl", 200), ("uk", 200)])
def test_the_verdict_is_whole_with_four_players_and_a_talon(open_screen, language, text):
    screen = open_screen(locale=language)
    screen.page.goto(f"/text/{text}")
    start = [{}, {"total": 880, "barrel_rounds": 2}, {"zeros": 2}, {}]
    screen.start(game(players=LONG, start=start, rules={"talon": "cards"}))
    screen.bid(1, 120)
    screen.turn_to_points()
    for action in pile_taps(0, 31, 10):
        screen.press(action)
        assert (screen.scrolled_parts(), screen.broken_words()) == ([], []), action
    for part in (".verdict", ".verdict strong", ".saves"):
        expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_large_text_asks_one_thing_at_a_time_on_larger_keys(screen):
    screen.start()
    screen.bid(0, 100)
    marriage, tens = type_size(screen, ".marriage small"), type_size(screen, "[data-tap='tens 50']")
    screen.wait_for_writes()
    screen.page.goto("/text/200")
    screen.open(f"{screen.url}?resume")
    expect(screen.key("marriage hearts 0")).to_be_visible()
    expect(screen.key("tens 50")).to_have_count(0)
    assert type_size(screen, ".marriage small") >= 1.5 * marriage
    screen.press("marriages")
    expect(screen.key("marriage hearts 0")).to_have_count(0)
    assert type_size(screen, "[data-tap='tens 50']") >= 1.3 * tens


def test_as_called_an_opponents_marriage_is_trumps(screen):
    screen.start()
    screen.enter_as_called()
    screen.bid(0, 120, hearts=0, spades=2)
    screen.says(".entry .trumps", "♠")
    screen.says(".how", "Bartek: how many, with marriages?")
    screen.press("number 20", "number 30")
    screen.says(".verdict .hint", "check them")


def test_a_concession_shows_what_it_scores_and_waits_for_save(screen):
    screen.start(game(conceded(1)))
    screen.press(*bid_taps(0, 100), "concede")
    expect(screen.page.locator(".by-side b")).to_have_text(["0", "+60", "+60"])
    expect(screen.page.locator(".pile .total")).to_have_text(["60", "60", "120"])
    assert len(screen.saved()) == 1
    screen.press("save")
    assert len(screen.saved()) == 2
