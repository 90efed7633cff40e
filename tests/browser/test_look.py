"""The ordinary pages on a small phone, and the time zone that a reader picks."""

import pytest
from playwright.sync_api import expect

from ..support.games import game

pytestmark = pytest.mark.slow

LONG = ["Олександра-Катерина", "Małgorzata Wiśniewska", "Aleksandra-Katarzyna"]
ON_TOP = """(element) => {
    const box = element.getBoundingClientRect();
    return [box.top + 2, box.bottom - 2].every((y) => document.elementFromPoint(box.x + box.width / 2, y) === element);
}"""


def test_start_is_in_reach_without_scrolling_however_many_players_are_known(open_screen):
    screen = open_screen(locale="pl")
    screen.start().load(*(game(players=[f"{name} {number}" for name in LONG], id=str(number)) for number in range(4)))
    screen.page.goto("/games/new")
    screen.page.wait_for_function("() => getComputedStyle(document.body).pointerEvents !== 'none'")
    assert screen.page.locator(".new-game .pinned .primary").evaluate(ON_TOP)


def test_a_long_name_is_seen_whole_once_it_is_typed(open_screen):
    page = open_screen(locale="pl").page
    for path, shown in [("/games/new", ".place:nth-child({number}) .name"), ("/results/new", "[name=players-{seat}]")]:
        page.goto(path)
        for seat, name in enumerate(LONG):
            page.fill(f"[name=players-{seat}]", name)
            page.locator(f"[name=players-{seat}]").blur()
            place = page.locator(shown.format(seat=seat, number=seat + 1))
            assert place.evaluate("(each) => each.clientWidth > 0 && each.scrollWidth <= each.clientWidth + 1"), name


def test_a_picked_zone_outlasts_the_browsers_until_the_reader_gives_it_up(open_screen):
    screen = open_screen(timezone_id="Asia/Tokyo")
    page = screen.page
    screen.start(game(started_at="2026-03-14T23:30:00Z"))
    page.goto("/zone?next=/games", wait_until="networkidle")
    page.select_option("[name=name]", "Europe/Warsaw")
    page.click(".primary")
    page.wait_for_url("**/games", wait_until="networkidle")
    page.reload()
    expect(page.locator(".evening h2 b")).to_have_text("14 Mar 2026")
    page.goto("/zone?next=/games")
    page.click("text=Use this device's time zone")
    expect(page.locator(".evening h2 b")).to_have_text("15 Mar 2026")


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "polish", "russian"])
def test_the_rules_open_with_a_summary_and_a_worked_round_on_one_screen(open_screen, preset):
    screen = open_screen(locale="pl")
    screen.start(game(rules={"preset": preset}))
    screen.tap(".bar a[href*='/rules']")
    expect(screen.page.locator(".card:has(.worked)")).to_be_in_viewport(ratio=0.99)
