"""A whole evening on one phone, with the server's process stopped."""

import json
import shutil
import signal
import time

import pytest
from playwright.sync_api import expect

from scorekeeper.settings import PACKAGE, TEMPLATES

from ..support.games import NAMES, adjustment, conceded, game, played
from ..support.phone import Phone
from ..support.sync import record_at
from .device import PLAIN, SECURE

pytestmark = pytest.mark.slow


@pytest.fixture
def server(device):
    return device.server


def rounds_of(phone):
    return [[round.get("bid") for round in entry["rounds"]] for entry in phone.export()]


@pytest.mark.parametrize("device", [SECURE, PLAIN], indirect=True)
def test_a_game_is_started_won_and_rematched_across_a_restart_and_then_sent(device, server):
    other = device.start(game(conceded(0), adjustment(1, 5), totals=[10, 0, 0]))
    device.prepare()
    if SECURE in device.origin:
        device.until(lambda: device.page.evaluate("caches.match('/offline/kept/players').then(Boolean)"))
    server.stop(kill=True)
    device.restart()
    home = "/" if SECURE in device.origin else "/offline"
    device.page.goto(home)
    expect(device.page.locator(".scores")).to_have_text("Anna 10Bartek 65Celina 60")
    device.tap(".games a")
    device.concede(1, 110)
    device.shows(70, 65, 120)
    device.tap("text=‹ Games")

    device.new_game("anna", "Zosia", "ANNA", **{"start-0-total": 800})
    device.tap(".new-game .pinned .primary")
    device.says(".error", "Two players are called anna")
    device.page.fill("[name=players-2]", "Celina")
    device.page.check("[name=preset][value=polish]")
    device.begin()
    device.play(0, 100, (10, 10))
    device.concede(1, 130)
    device.press("undo")
    device.open_row(2)
    device.says(".over", "800 + 100 = 900")
    device.tap(".over :text-is('Correct')")
    device.press("pile 1", "tens 0", "number 4", "save")
    device.shows(900, 0, 10)
    device.tap("#rules")
    device.says("main", "From 800, a player gains only as the bidder.")
    expect(device.page.get_by_text("Totals stop at 880")).to_be_hidden()

    device.restart()
    device.page.goto(home)
    device.tap(".games a:has-text('Zosia')")
    device.play(0, 110, (0, 10))
    device.says("#headline", "Anna wins")
    device.press("rematch")
    device.says("#headline", "Round 1")
    device.concede(2, 140)
    device.tap("#options", ".over a[href$=share]")
    device.says(".over", "needs a connection")
    device.press("close")
    device.tap("text=‹ Games", "a[href='/players']")
    device.says("main", "As last seen" if SECURE in device.origin else "That needs the server")

    server.start()
    device.has_sent_everything()
    assert rounds_of(other) == [[100, None, 110], [100, 110], [140]]
    _, won, rematch = other.export()
    assert won["players"] == rematch["players"] == ["Anna", "Zosia", "Celina"]
    assert (won["rounds"][0]["cards"], rematch["rules"]["lock"], rematch["first_dealer"]) == ([106, 4, 10], 800, 2)
    assert won["started_at"] < won["changed_at"] <= rematch["changed_at"]


def test_replies_lost_in_mid_sync_double_nothing_on_a_phone_that_had_no_group(device, server):
    device.prepare()
    server.stop()
    device.new_game(*NAMES[:3])
    device.begin()
    for bid in (100, 110, 120):
        device.concede(0, bid)
    device.page.close()
    server.start()
    lost = []

    def lose_the_first(route):
        kind = "start" if route.request.url.endswith("/games/sync") else route.request.url.split("/")[-1]
        if route.request.method != "POST" or lost.count(kind) == 1:
            return route.continue_()
        lost.append(kind)
        phone = Phone(server.url)
        phone.open(
            "POST",
            route.request.url.removeprefix(device.origin),
            route.request.post_data,
            headers=route.request.all_headers(),
        )
        return route.abort()

    device.open_tab()
    device.page.route(lambda url: url.endswith(("/new", "/sync")), lose_the_first)
    device.page.goto("/")
    device.says("#waiting", "Anna −120")
    device.has_sent_everything()
    expect(device.page.locator(".featured .scores")).to_contain_text("Bartek 180")
    assert sorted(lost) == ["new", "start", "sync"]
    exported = device.page.evaluate("fetch('/export.json').then((reply) => reply.json())")
    assert [[round["bid"] for round in entry["rounds"]] for entry in exported["games"]] == [[100, 110, 120]]


def test_only_a_real_conflict_is_asked_about(device, server):
    other = device.start()
    device.prepare()
    server.stop()
    device.open(device.url)
    device.concede(0, 100)
    device.concede(1, 110)
    device.page.close()
    server.start()
    for ago, round in ((600, conceded(0)), (300, conceded(2, 150))):
        record_at(other, device.url, int(time.time()) - ago, round)
    device.open_tab()
    device.page.goto("/")
    device.says("#waiting", "2 rounds are kept on this phone. Something here needs your decision.")
    shown = device.page.locator("#waiting .scores b").all_text_contents()
    device.tap("#waiting a")
    device.shows(*shown)
    device.says("dialog", "Celina concedes 150")
    device.answer("answer both")
    assert [round["bid"] for round in device.saved()] == [100, 150, 110]


def test_rematch_works_before_the_page_has_noticed_that_the_server_is_gone(device, server):
    device.start(game(played(0, 120, [100, 10, 10], spades=0), totals=[880, 0, 0]))
    device.prepare()
    device.open(device.url)
    server.stop(kill=True)
    device.tap("#rematch")
    device.says("#headline", "Round 1")
    device.page.go_back()
    device.says("#headline", "Anna wins")


def test_an_upgrade_replaces_the_kept_app_and_loses_no_round(device, server):
    other = device.start()
    device.prepare()
    old = device.page.evaluate("localStorage.release")
    server.stop()
    device.new_game("Ola", "Piet")
    device.begin()
    device.concede(0)
    # The server runs the copy in its own folder, which has another script and another page.
    shutil.copytree(PACKAGE, server.folder / "scorekeeper")
    page = shutil.copytree(TEMPLATES, server.folder / "templates") / "play/phone/shell.html"
    page.write_text(page.read_text("utf-8").replace('<div id="held"', '<p>Upgraded</p><div id="held"'), "utf-8")
    with (server.folder / "scorekeeper/static/built/app.js").open("a") as script:
        script.write("export const upgraded = true;\n")
    server.start()
    device.holds(f"localStorage.release !== '{old}'")
    device.has_sent_everything()
    assert rounds_of(other) == [[], [100]]
    server.stop()
    device.restart()
    device.page.goto("/")
    device.says("main", "Upgraded")
    assert len(device.page.evaluate("caches.keys()")) == 1
    device.tap(".games a:has-text('Ola')")
    device.shows(0, 60)


def test_a_server_that_hangs_counts_as_gone(device, server):
    device.start()
    device.prepare()
    server.process.send_signal(signal.SIGSTOP)
    try:
        device.open(device.url)
        device.concede(0)
        device.says("#status", "No connection. 1 round is kept")
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert len(device.saved()) == 1


def test_a_locked_out_phone_keeps_only_its_own_rounds_and_a_file_brings_them_in_once(device, server, tmp_path):
    other = device.start(game(played(0, 100, [100, 10, 10])))
    other.new_game(["Hidden", "Away"])
    device.prepare()
    server.stop()
    device.open(device.url)
    device.concede(1, 110)
    device.concede(1, 120)
    device.tap("text=‹ Games")
    device.new_game("Ola", "Piet")
    device.begin()
    device.concede(0, 130)
    device.page.close()
    server.start()
    other.send("/tables/1/key")
    device.open_tab()
    device.page.goto("/")
    expect(device.page.locator("#waiting .wrong")).to_contain_text(["no key to this game"] * 2)
    device.page.goto("/offline")
    assert device.cards() == [] and "Hidden" not in json.dumps(device.held()) + device.page.evaluate(
        "JSON.stringify(localStorage)"
    )
    file = device.saved_file()
    assert len(file["games"]) == 2
    other.follow(other.upload(json.dumps(file).encode()))
    device.page.goto(other.shared(device.url, "invite"))
    device.has_sent_everything()
    assert rounds_of(other) == [[100, 110, 120], [], [130]]


@pytest.mark.parametrize("device", [PLAIN], indirect=True)
def test_on_plain_http_a_game_that_is_cut_off_says_so_and_can_be_reopened(device, server):
    device.start()
    device.prepare()
    device.open(device.url)
    server.stop()
    device.concede(0)
    device.says("#status", "Keep this page open")
    device.holds("location.hash")
    tab = device.page.url
    device.restart()
    device.open(tab)
    device.shows(0, 60, 60)
    server.start()
    assert len(device.saved()) == 1


def test_two_tabs_share_one_queue(device, server):
    device.start()
    first = device.page
    device.open_tab()
    device.open(device.url)
    server.stop()
    device.concede(0)
    second, device.page = device.page, first
    device.shows(0, 60, 60)
    second.close()
    server.start()
    assert len(device.saved()) == 1


def test_a_phone_that_cannot_store_a_round_says_so_at_once(device):
    device.start()
    device.page.route("**/sync", lambda route: None)
    device.page.evaluate("() => { IDBDatabase.prototype.transaction = () => { throw new Error('full'); }; }")
    device.concede(0)
    device.says("#status", "This phone cannot store anything")


def test_an_installed_app_gets_its_downloads_through_the_share_sheet(device):
    device.page.add_init_script("""Object.assign(navigator, {
        standalone: true, canShare: () => true, share: async ({ files }) => { window.shared = await files[0].text(); },
    })""")
    device.start()
    device.page.goto("/import", wait_until="networkidle")
    device.page.route("**/export.json*", lambda route: route.fulfill(status=429), times=1)
    device.tap("[data-download]")
    device.says("main", "The server is busy")
    device.tap("[data-download]")
    device.holds("window.shared?.includes('Bartek')")
    assert device.page.url.endswith("/import")


@pytest.mark.parametrize("device", [PLAIN], indirect=True)
def test_on_plain_http_a_link_works_before_the_page_has_noticed_that_the_server_is_gone(device, server):
    device.start()
    device.prepare()
    device.page.add_init_script("""const ask = fetch;
        window.fetch = (path, options) => (path.endsWith("/poll") ? new Promise(() => {}) : ask(path, options));""")
    device.open(device.url)
    server.stop()
    device.tap("#rules")
    device.says("main", "The rules of this game")


def test_the_offline_screens_lead_back_to_the_entry_and_word_a_form_that_is_empty(device, server):
    device.start()
    device.prepare()
    server.stop()
    device.open(device.url)
    device.bid(0, 140)
    device.wait_for_writes()
    device.tap(".entry .bar a")
    device.says("main", "The rules of this game")
    device.tap("#back")
    device.says(".entry h1", "Anna plays 140")
    device.page.goto("/")
    device.new_game()
    device.tap(".new-game .pinned .primary")
    device.says(".error", "Enter at least two names.")
