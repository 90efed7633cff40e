"""Large text, the totals that fill the screen, and a TV."""

import pytest
from playwright.sync_api import expect

from ..support.games import conceded, game, played, result

LONG = ["Małgorzata Wiśniewska", "Przemysław", "Bartłomiej", "Aleksandra"]
TV = 1920, 1080
WIN = played(0, 120, [100, 10, 10], hearts=0)
SPILLS = """(totals) => totals.filter((total) => {
    const range = document.createRange();
    range.selectNodeContents(total);
    return range.getBoundingClientRect().width > total.parentElement.clientWidth;
}).length"""


def type_size(screen, selector):
    return screen.page.locator(selector).first.evaluate("(each) => parseFloat(getComputedStyle(each).fontSize)")


def test_with_large_text_the_totals_grow_more_than_the_bar(screen):
    screen.start(game(conceded(0)))
    total, bar = type_size(screen, ".total"), type_size(screen, ".bar a")
    screen.page.goto("/more")
    screen.tap("a[href^='/text/200']")
    screen.page.wait_for_url("**#text-size")
    screen.open(screen.url)
    assert type_size(screen, ".total") / total >= 1.5 > type_size(screen, ".bar a") / bar > 1


@pytest.mark.parametrize("text", [100, 200])
def test_four_long_totals_fit_their_tiles_and_fill_the_screen_beside_the_hand(open_screen, text):
    screen = open_screen(locale="pl")
    screen.page.goto(f"/text/{text}")
    screen.start(game(players=LONG, totals=[845, 880, -1200, 700]))
    assert screen.page.locator(".total").evaluate_all(SPILLS) == 0
    screen.bid(3, 160, hearts=3, clubs=1)
    screen.press("close")
    screen.tap(".enlarge")
    screen.says("#draft .needs", "60")
    assert (screen.overflow(), screen.page.locator(".total").evaluate_all(SPILLS)) == ([0, 0], 0)


@pytest.mark.slow
def test_full_screen_totals_keep_the_tally_and_last_through_a_rematch(screen, open_screen):
    other, tv = screen.start(game(totals=[880, 0, 0])), open_screen(*TV)
    tv.page.goto(other.shared(screen.url, "board"))
    tv.tap(".enlarge")
    other.record(screen.url, WIN)
    tv.says(".tally", "Anna 1")
    other.act(screen.url, "rematch")
    tv.shows(0, 0, 0)
    tv.says(".tally", "Anna 1")
    expect(tv.page.locator(".enlarge")).to_be_checked()
    assert tv.overflow() == [0, 0]


@pytest.mark.slow
def test_a_tv_shows_every_game_with_its_hand_and_every_player_unscrolled(open_screen):
    tv = open_screen(*TV, locale="pl")
    other = tv.start(game(players=LONG, totals=[845, 880, -120, 700]))
    other.act(tv.url, "draft", bidder=3, bid=160, hearts=3, clubs=1)
    board = other.shared(tv.url, "board")
    for table in range(6):
        tv.page.goto(board)
        expect(tv.page.locator(".needs:visible")).to_have_count(table + 1)
        expect(tv.page.locator(".languages:visible")).to_have_count(0)
        assert tv.overflow() == [0, 0], table
        url = other.new_game([f"{name} {table}" for name in LONG[1:]], **{"start-0-total": 880})
        other.record(url, conceded(1))
        other.act(url, "draft", bidder=1, bid=160, hearts=1, clubs=2)
    names = [f"Gracz {number}" for number in range(14)] * 2
    other.load(*(result(1000, 500, 300, players=names[at : at + 3], id=f"result-{at}") for at in range(14)))
    tv.page.goto(f"{board}/standings")
    expect(tv.page.locator(".leaders tbody tr")).to_have_count(14)
    assert tv.overflow() == [0, 0]


@pytest.mark.slow
def test_no_name_breaks_inside_a_word_on_a_tv(open_screen):
    names = ["Wszemiłowa-Wąsowska", "Konstantynopolitańczyk", "ЖАННА ЩЕРБАЧЕНКО", "Włodzimierz"]
    tv = open_screen(1280, 720)
    other = tv.start(game(conceded(1), players=names))
    board = other.shared(tv.url, "board")
    for letter in "abcde":
        tv.page.goto(board)
        assert tv.broken_words() == [], letter
        other.record(other.new_game([name + letter for name in names]), conceded(1))
