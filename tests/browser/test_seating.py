"""Seating a new game."""

import pytest
from playwright.sync_api import expect

from ..support.games import game

START = ".new-game .pinned .primary"
KNOWN = ["Łucja", "Jan", "Janusz", "Ola", "Ewa", "Piotr", "Marek", "Zosia", "Tomek", "Kasia", "Olek", "Basia"]


@pytest.fixture
def screen(open_screen):
    screen = open_screen()
    games = [game(players=KNOWN[at : at + 3], id=str(at), started_at=f"2026-01-{at + 1:02}") for at in (0, 3, 6, 9)]
    screen.start(games[0]).load(*games[1:])
    screen.page.goto("/games/new")
    screen.page.wait_for_selector(".scripted .new-game")
    return screen


def seated(screen):
    return [field.input_value() for field in screen.page.locator("[name^=players-]").all()]


def offered(screen):
    return sorted(key.get_attribute("value") for key in screen.page.locator("[name=add]:visible:enabled").all())


def test_a_name_is_tapped_into_a_seat_and_a_seat_is_tapped_to_deal_be_edited_or_be_left(screen):
    screen.tap("[name=add][value=Kasia]", "[name=players-2]", "[name=add][value=Olek]", "[name=add][value=Basia]")
    assert seated(screen) == ["Kasia", "Basia", "Olek", ""]
    screen.tap("[data-seat='pick 2']", "[data-seat=deal]", "[data-seat='pick 2']", "[data-seat=edit]")
    screen.page.keyboard.press("End")
    screen.page.keyboard.type(" K")
    screen.tap("[data-seat='pick 0']", "[data-seat=leave]", START)
    expect(screen.page.locator(".tiles li")).to_have_text(["Basia0", "Olek K0deals"])


@pytest.mark.slow
def test_every_known_player_is_found_by_typing_or_under_more(screen):
    assert "Łucja" not in offered(screen)
    screen.tap("[name=players-0]")
    screen.page.keyboard.type("luc")
    assert offered(screen) == ["Łucja"]
    screen.tap_twice("[name=add][value=Łucja]")
    screen.tap("[name=players-1]")
    screen.page.keyboard.type("Jan")
    assert offered(screen) == ["Jan", "Janusz"]
    screen.tap("[name=add][value=Jan]", "#more-names summary")
    assert (seated(screen), offered(screen)) == (["Łucja", "Jan", "", ""], sorted(KNOWN[2:]))


@pytest.mark.slow
def test_the_rules_over_start_follow_what_is_chosen(screen):
    chosen = screen.page.locator("#chosen")
    expect(chosen).to_contain_text("At 880 you sit on the barrel", use_inner_text=True)
    screen.tap("#chosen a", "[name=preset][value=polish]")
    screen.page.evaluate("document.querySelectorAll('.section').forEach((each) => { each.open = true; })")
    screen.page.fill("[name=round_limit]", "12")
    said = chosen.inner_text()
    assert ("800" in said, "12" in said, "barrel" in said) == (True, True, False)
    expect(chosen).to_be_in_viewport(ratio=1)
