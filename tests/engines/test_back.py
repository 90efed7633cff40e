"""The Back button. Over plain http, WebKit brings a page back as it was left, though it was sent with `no-store`."""

import pytest
from selenium.webdriver.common.keys import Keys

from ..support.games import conceded, game

only_webkit = pytest.mark.parametrize("engine", ["webkit"])
pytestmark = pytest.mark.slow

START = ".new-game .pinned .primary"
SETTLED = """
    const ends = performance.getEntriesByType("resource").map((each) => each.responseEnd);
    return document.readyState === "complete" && performance.now() - Math.max(0, ...ends) > 1000;
"""
ENDLESS_WRITE = """
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...options) {
        const transaction = begin.apply(this, options), games = transaction.objectStore("games");
        const again = () => { games.count().onsuccess = again; };
        transaction.commit = () => {};
        if (transaction.mode === "readwrite") { again(); window.writing = true; }
        return transaction;
    };
    dispatchEvent(new Event("online"));
"""


def leave(screen):
    screen.until(lambda: screen.script(SETTLED))  # WebKit does not keep a page that is still importing scripts.
    screen.script("window.left = true; location.href = '/rules'")
    screen.until(lambda: screen.path == "/rules" and screen.script("return document.readyState") == "complete")


def come_back_to_the_same_page(screen):
    """The script asks the server before it reloads, so a later request's answer and a pause show that it will not."""
    screen.back()
    screen.script("return fetch('/healthz').catch(() => {}).then(() => new Promise((done) => setTimeout(done, 500)))")
    assert screen.script("return window.left")


def test_back_shows_a_page_as_it_is_now(screen):
    other = screen.start(game(conceded(0)))
    for path in ("/", "/games", f"{screen.url}/changes"):
        screen.open(path)
        leave(screen)
        other.act(screen.url, "details", title=f"Seen at {path}")
        screen.back()
        screen.wait_for("body", f"Seen at {path}")

    screen.open(f"{screen.url}/details")
    leave(screen)
    other.act(screen.url, "details", title="Friday")
    screen.back()
    screen.until(lambda: screen.value("[name=title]") == "Friday")

    screen.open(f"{screen.url}/rounds/e0")
    leave(screen)
    other.act(screen.url, "rounds/1/remove")
    screen.back()
    screen.wait_for("h1", "Nothing here")


@only_webkit
def test_back_keeps_what_was_typed(screen):
    screen.start()
    screen.open(f"{screen.url}/details")
    screen.type("[name=note]", "At the lake")
    leave(screen)
    come_back_to_the_same_page(screen)
    assert screen.value("[name=note]") == "At the lake"

    screen.open("/games/new")
    screen.tap("[name=add][value=Celina]")
    screen.type("[name=players-1]", "Ola")
    screen.tap("#chosen a")
    screen.tap("[name=preset][value=russian]")
    leave(screen)
    come_back_to_the_same_page(screen)
    fields = ("[name=players-0]", "[name=players-1]", "[name=preset]:checked")
    assert [screen.value(each) for each in fields] == ["Celina", "Ola", "russian"]


@only_webkit
def test_back_does_not_send_a_refused_form_again(screen):
    screen.start()
    screen.open(f"{screen.url}/adjustment")
    screen.type("[name=points]", "lots")
    screen.tap("main .primary")
    screen.wait_for(".error")
    leave(screen)
    come_back_to_the_same_page(screen)
    assert screen.value("[name=points]") == "lots"


@only_webkit
def test_back_keeps_the_old_page_when_the_server_is_out_of_reach(screen, server):
    screen.start()
    screen.open("/")
    leave(screen)
    server.stop()
    come_back_to_the_same_page(screen)
    screen.wait_for(".games", "Anna")


def test_back_from_a_new_game_leads_home_after_a_refusal_and_a_double_tap(screen):
    screen.open("/")
    screen.tap("a[href='/games/new']")
    screen.type("[name=players-0]", "Ola")
    screen.type("[name=players-1]", "ola")
    screen.tap(START)
    screen.wait_for(".error")
    assert [screen.value(f"[name=players-{seat}]") for seat in (0, 1)] == ["Ola", "ola"]
    screen.tap("[data-seat='pick 1']")
    screen.tap("[data-seat=edit]")
    screen.type("[name=players-1]", Keys.END + "f")
    screen.tap(START, times=2)
    screen.wait_for("#game", "olaf")
    screen.back()
    screen.wait_for(".games", "olaf")
    # After a slow Start the phone began the game itself, and the page reloads once that is sent.
    screen.until(lambda: (screen.path, len(screen.texts(".games a"))) == ("/", 1))


def test_a_page_that_is_left_in_mid_write_does_not_block_the_storage(screen):
    screen.start()
    screen.wait_for("[data-tap]")
    screen.script(ENDLESS_WRITE)
    screen.until(lambda: screen.script("return window.writing"))
    leave(screen)
    screen.open(screen.url)
    screen.wait_for("[data-tap]")
