"""The page Players, over the sheet."""

import pytest
from playwright.sync_api import expect

from ..support.games import conceded, game, seated
from .test_alone import cut_off, from_the_menu, hand_over

pytestmark = pytest.mark.slow


def names(screen):
    return screen.page.locator(".tiles .name")


def test_two_swap_seats_with_their_totals_and_undo_takes_that_back(screen):
    cut_off(screen, game(conceded(0), totals=[10, 20, 30]))
    from_the_menu(screen, "players")
    screen.tap("[data-seat='pick 0']", "[data-seat='swap 1']", ".over .primary")
    screen.shows(80, 10, 90)
    screen.says(".tiles li:has(.deals)", "Bartek")
    expect(screen.page.locator(".earlier tr:last-child td b")).to_have_text(["80", "10", "90"])
    screen.tap("#undo")
    screen.shows(10, 80, 90)
    screen.context.set_offline(False)
    screen.has_sent_everything()
    assert screen.other.get("/games").all(".scores") == ["Celina 90 Bartek 80 Anna 10"]


def test_undo_takes_back_a_newcomer_whom_the_server_has_already(screen):
    other = screen.start(game(conceded(0)))
    from_the_menu(screen, "players", **{"players-3": "Darek"})
    screen.tap(".over .primary")
    screen.shows(0, 60, 60, 0)
    screen.has_sent_everything()
    screen.tap("#undo")
    screen.concede(1)
    assert (len(screen.saved()), other.get("/games").all(".scores")) == (2, ["Celina 120 Anna 60 Bartek 60"])


def test_a_round_from_before_the_change_opens_from_the_sheet(screen):
    screen.start(game(conceded(0)))
    hand_over(screen, 1, "Zosia")
    screen.tap(".earlier tbody button")
    screen.says(".over h2", "Anna concedes 100")


def test_one_who_joins_has_a_total_and_an_error_names_them(screen):
    screen.start(game(conceded(0)))
    from_the_menu(screen, "players", **{"players-3": "Darek"})
    screen.page.fill("[name=totals-3]", "12")
    screen.tap(".over .primary")
    screen.says(".over .error", "Darek: A starting total is a multiple of 5")
    screen.page.fill("[name=totals-3]", "15")
    screen.tap(".over .primary")
    screen.shows(0, 60, 60, 15)


def test_before_the_first_round_three_become_two_pairs_in_the_same_game(screen):
    other = cut_off(screen, game())
    from_the_menu(screen, "players", **{"players-3": "Darek"})
    screen.tap("label:has([name=pairs][value=true])", ".over .primary")
    screen.concede(2)
    screen.context.set_offline(False)
    screen.has_sent_everything()
    assert (other.get("/games").all(".scores"), len(other.export())) == (["Bartek + Darek 60 Anna + Celina 0"], 1)


def test_new_seats_that_waited_do_not_take_another_phones_round_unasked(screen):
    other = cut_off(screen, game())
    from_the_menu(screen, "players")
    screen.tap("[data-seat='pick 0']", "[data-seat='swap 1']", ".over .primary")
    expect(names(screen)).to_have_text(["Bartek", "Anna", "Celina"])
    other.record(screen.url, conceded(0))
    screen.context.set_offline(False)
    screen.answer("answer theirs")
    screen.has_sent_everything()
    assert other.get("/games").all(".scores") == ["Bartek 60 Celina 60 Anna 0"]


def test_another_phone_follows_a_change_of_players(screen):
    other = screen.start(game(conceded(0)))
    other.act(screen.url, "players", **seated(1, "Zosia"))
    expect(names(screen)).to_have_text(["Anna", "Zosia", "Celina"])
    hand_over(screen, 2, "Ola")
    expect(names(screen)).to_have_text(["Anna", "Zosia", "Ola"])
