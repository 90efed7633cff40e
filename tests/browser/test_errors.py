"""On a small screen, an error is in view and moves no key."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..support.games import game

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/games/new", {"players-0": "Ola", "players-1": "ola"}),
        ("/games/new", {"players-0": "Ola", "players-1": "x" * 41}),
        ("{game}/details", {"title": "x" * 81}),
    ],
)
def test_an_error_far_down_a_page_is_scrolled_into_view(screen, path, typed):
    known = [game(players=[f"Known player number {first + seat}" for seat in range(4)]) for first in (0, 4, 8)]
    screen.start().load(*known)
    screen.page.goto(path.format(game=screen.url))
    for name, text in typed.items():
        screen.page.fill(f"[name={name}]", text)
    screen.tap(f"form:has([name={name}]) :is(.primary, button:text('Save'))")
    expect(screen.page.locator(".error")).to_be_in_viewport(ratio=1)
    assert Axe().run(screen.page).violations_count == 0


def test_a_typed_bid_that_cannot_be_is_named_until_it_is_taken_back(screen):
    screen.start()
    screen.page.keyboard.type("110")
    expect(screen.page.locator(".entry .wrong")).to_have_count(0)
    screen.page.keyboard.type("3")
    screen.says(".entry .wrong", "it cannot be 103")
    screen.page.keyboard.press("Backspace")
    expect(screen.page.locator(".entry .wrong")).to_have_count(0)
