"""Starting a game leaves no form behind the Back button. `tests/engines` has the same for WebKit and Firefox."""

import pytest
from playwright.sync_api import expect

START = ".new-game .pinned .primary"


def fill_in(screen, *names):
    screen.page.goto("/")
    screen.tap("a[href='/games/new']")
    screen.page.wait_for_url("**/games/new")
    for seat, name in enumerate(names):
        screen.page.fill(f"[name=players-{seat}]", name)


def go_back_home_to_one_game(screen):
    screen.says("#game", "Ola")
    screen.page.go_back()
    expect(screen.page).to_have_url("/")
    expect(screen.page.locator(".games a")).to_have_count(1)


def test_back_from_a_new_game_leads_home(screen):
    fill_in(screen, "Ola", "Jan")
    screen.tap(START)
    go_back_home_to_one_game(screen)


@pytest.mark.slow
def test_a_refused_form_keeps_what_was_typed_and_adds_no_step_back(screen):
    fill_in(screen, "Ola", "ola")
    screen.tap("#chosen a", "[name=preset][value=russian]", START)
    expect(screen.page.locator(".error")).to_be_focused()
    expect(screen.page.locator("[name=players-1]")).to_have_value("ola")
    expect(screen.page.locator("[name=preset][value=russian]")).to_be_checked()
    screen.page.fill("[name=players-1]", "Jan")
    expect(screen.page.locator(".place [data-name='1']")).to_have_text("Jan")
    screen.tap(START)
    go_back_home_to_one_game(screen)


@pytest.mark.slow
def test_a_double_tap_on_start_sends_one_post(screen):
    fill_in(screen, "Ola", "Jan")
    held = []
    screen.page.route("**/games/new", lambda route: held.append(route))
    screen.page.dblclick(START)
    screen.page.wait_for_timeout(200)
    (post,) = held
    post.continue_()
    go_back_home_to_one_game(screen)


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=503)], ids=["no reply", "503"]
)
@pytest.mark.slow
def test_a_start_that_fails_is_sent_as_a_plain_form(screen, fail):
    fill_in(screen, "Ola", "Jan")
    screen.page.route("**/games/new", fail, times=1)
    screen.tap(START)
    screen.says("#game", "Ola")
