import pytest

from ..support.games import conceded, endless_rounds, game
from ..support.taps import bid_taps, pile_taps
from .drivers import HEIGHT, WIDTH

SCROLL_UP = "document.querySelector('.scroll').scrollTop = -300"
SCROLLED = "return Math.round(document.querySelector('.scroll').scrollTop)"
# Keeps a transaction open, so that a game's script in another tab waits before it draws.
HOLD_STORAGE = """return new Promise((held) => {
    indexedDB.open("scorekeeper").onsuccess = ({ target }) => {
        const games = target.result.transaction("games", "readwrite").objectStore("games");
        const again = () => localStorage.holding && (games.count().onsuccess = again);
        localStorage.holding = true;
        again();
        held();
    };
})"""


def test_the_screen_is_a_phone_on_plain_http(screen, tmp_path):
    screen.start()
    assert screen.script("return [innerWidth, innerHeight, isSecureContext]") == [WIDTH, HEIGHT, False]
    screen.screenshot(tmp_path / "game.png")
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")


def test_a_row_of_a_long_game_opens_its_round(screen):
    screen.start(game(*endless_rounds(20)))
    for row, number in [("last-child", 20), ("nth-child(10)", 10), ("first-child", 1)]:
        screen.open(screen.url)
        screen.tap(f".sheet tbody tr:{row} td:nth-child(3)")
        screen.wait_for("h1", [f"Round {number}"])


def test_a_scoreboard_that_is_scrolled_back_stays_there_when_a_round_arrives(screen):
    other = screen.start(game(*endless_rounds(40)))
    screen.open(other.get(screen.url).link("#watch"))
    screen.script(SCROLL_UP)
    other.record(screen.url, conceded(0))
    screen.until(lambda: len(screen.texts(".sheet tbody tr")) == 41)
    assert screen.script(SCROLLED) <= -300


def test_a_sheet_that_is_scrolled_back_stays_there_when_the_script_takes_over(screen):
    screen.start(game(*endless_rounds(40)))
    screen.wait_for("[data-tap]")
    screen.open("/rules")
    screen.script(HOLD_STORAGE)
    screen.driver.switch_to.new_window("tab")
    screen.open(screen.url)
    screen.wait_for(".sheet a")
    screen.script(SCROLL_UP)
    assert screen.texts("[data-tap]") == []
    screen.script("localStorage.removeItem('holding')")
    screen.wait_for("[data-tap]")
    assert screen.script(SCROLLED) == -300


@pytest.mark.slow
def test_a_whole_game_and_its_last_row(screen):
    screen.start()
    screen.press(*bid_taps(1, 100), "concede", "save", "redeal")
    screen.wait_for(".total", ["60", "0", "60"])
    for bid, total in ((360, "420"), (360, "780"), (120, "880")):
        screen.press(*bid_taps(0, bid, hearts=0, diamonds=0, clubs=0, spades=0), *pile_taps(10, 12), "save")
        screen.wait_for(".tiles li:first-child .total", [total])
    screen.tap("#options")
    screen.press("calling on", "close", *bid_taps(2, 110), "number 30", "number 20", "failed")
    screen.wait_for(".total", ["880", "50", "−20"])
    screen.press(*bid_taps(0, 120), "number 0", "number 40", "made")
    screen.wait_for("#dock", "Rematch")
    screen.until(lambda: screen.script("return !!document.querySelector('#summary .chart')"))
    assert (screen.texts(".sentence"), screen.texts(".total")) == (
        ["Anna wins in just 6 rounds"],
        ["1000", "50", "20"],
    )
    screen.tap(".sheet tbody tr:last-child td:nth-child(3)")
    screen.wait_for("h1", ["Round 6"])
