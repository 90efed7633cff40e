"""The result screen, as the script brings it in, takes it away, and lets its details be changed."""

import pytest
from playwright.sync_api import expect

from ..support.games import EXAMPLE, game


def test_a_win_becomes_its_result_which_undo_takes_away_and_a_rematch_builds_on(screen):
    screen.start(game(totals=[880, 0, 0]))
    screen.play(0, 120, (20, 20), spades=0)
    screen.says(".sentence", "Anna wins by 980")
    screen.says(".tiles .gold", "1 win in")
    assert screen.page.locator(".chart .label").first.bounding_box()["height"] >= 13
    screen.press("undo")
    screen.says("#headline", "Round 1")
    expect(screen.page.locator("#summary")).to_be_hidden()
    screen.play(0, 130, (10, 10), spades=0)
    screen.says(".sentence", "Anna wins by 1000")
    screen.tap(".moments a")
    screen.says(".over h1", "Round 1")
    screen.press("close", "rematch")
    screen.says(".rivalry", "Anna 1 · Bartek 0 · Celina 0")
    expect(screen.page.locator("#summary")).to_be_hidden()
    screen.concede(0)
    expect(screen.page.locator(".rivalry")).to_have_count(0)


@pytest.mark.slow
def test_a_note_that_is_being_typed_outlasts_another_phones_title_and_does_not_undo_it(screen):
    other = screen.start(EXAMPLE | {"started_at": "2020-03-14T12:00:00Z"})
    screen.tap("#details summary")
    screen.page.fill("[name=note]", "Never bid 200")
    other.act(screen.url, "details", title="Easter")
    expect(screen.page.locator("#details [name=title]")).to_have_value("Easter")
    screen.tap("#details button")
    screen.says("#summary .quote", "Never bid 200")
    assert other.export(screen.url)[0].items() >= {"title": "Easter", "note": "Never bid 200"}.items()


def test_the_date_is_the_evenings_also_on_a_phone_in_another_zone_than_the_readers(open_screen):
    """In Warsaw it began at 00:30 on New Year's Day, and in Tokyo at 08:30."""
    screen = open_screen(timezone_id="Asia/Tokyo")
    screen.page.goto("/zone?name=Europe/Warsaw&pick=1")
    other = screen.start(EXAMPLE | {"started_at": "2025-12-31T23:30:00Z"})
    screen.tap("#options")
    screen.press("page details")
    expect(screen.page.locator(".over [name=date]")).to_have_value("2025-12-31")
    screen.page.fill(".over [name=title]", "Sylwester")
    screen.tap(".over .primary")
    expect(screen.page.locator("#details [name=title]")).to_have_value("Sylwester")
    assert other.export(screen.url)[0]["started_at"] == "2025-12-31T23:30:00Z"
    screen.tap("#details summary")
    screen.page.fill("#details [name=date]", "2025-12-24")
    screen.tap("#details button")
    screen.says("#headline", "24 Dec 2025")
    assert other.export(screen.url)[0]["started_at"] == "2025-12-24T23:30:00Z"


def test_a_game_that_the_phone_holds_has_its_evenings_date(open_screen):
    """In Warsaw it began at 00:30 on New Year's Day."""
    screen = open_screen(timezone_id="Europe/Warsaw")
    screen.page.goto("/zone?name=Europe/Warsaw")
    screen.start(game(started_at="2025-12-31T23:30:00Z"))
    screen.wait_for_writes()
    screen.page.goto("/offline")
    screen.says("#held .meta", "31 Dec 2025 · 00:30")
