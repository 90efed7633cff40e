"""What a phone keeps for the server: a game's details, its own rematch, and rounds that it cannot store."""

import pytest
from playwright.sync_api import expect

from ..support.games import NAMES, conceded, game, played
from .test_alone import cut_off, from_the_menu, hand_over

pytestmark = pytest.mark.slow

LOSE_STORAGE = """() => {
    IDBDatabase.prototype.transaction = () => { throw new DOMException("Connection lost", "InvalidStateError"); };
    indexedDB.open = () => ({});
}"""
"""As in Safari: the connection is closed, and a new one never opens."""


def submit(screen, form, **fields):
    for name, value in fields.items():
        screen.page.fill(f"[data-form={form}] [name={name}]", value)
    screen.tap(f"[data-form={form}] button")


def test_the_details_change_with_no_network_and_arrive_later(screen):
    other = cut_off(screen, game(conceded(0), started_at="2026-03-14T12:00:00Z"))
    screen.tap("#options", ".over h1 :is(a, button)")
    submit(screen, "details", title="<b>Wigilia</b>")
    screen.says("#sheet", "<b>Wigilia</b>")
    screen.tap("#options", ".over h1 :is(a, button)")
    submit(screen, "details", date="2999-01-01", note="At the lake")
    screen.says(".error", "in the future")
    submit(screen, "details", date="2026-03-10")
    for seat, name, role in ((1, "Zosia", "sat"), (0, "Ania", "spelling"), (2, "Nobody", "sat")):
        hand_over(screen, seat, name, role)
        screen.says(".tiles", name)
    screen.press("undo")
    screen.says(".tiles", "Celina")
    from_the_menu(screen, "end")
    screen.press("delete")
    screen.says("#dock", "deleted")
    screen.context.set_offline(False)
    screen.has_sent_everything()
    assert other.export() == []

    screen.press("restore")
    screen.says("#dock", "Undo")
    screen.has_sent_everything()
    (entry,) = other.export()
    assert [entry[key] for key in ("title", "note", "players")] == [
        "<b>Wigilia</b>",
        "At the lake",
        ["Ania", "Zosia", "Celina"],
    ]
    assert entry["started_at"].startswith("2026-03-10")


def test_two_rematches_with_different_rounds_can_be_two_games(screen):
    other = cut_off(screen, game(played(0, 120, [120, 0, 0]), totals=[880, 0, 0]))
    screen.press("rematch")
    screen.concede(0, 110)
    other.record(other.act(screen.url, "rematch").location, conceded(1, 150))
    screen.context.set_offline(False)
    screen.says("dialog", "Bartek concedes 150")
    screen.answer("two-games")
    screen.shows(0, 60, 60)
    screen.has_sent_everything()
    assert sorted([round["bid"] for round in entry["rounds"]] for entry in other.export()) == [[110], [120], [150]]
    screen.page.go_back()
    screen.says("#status", "the other phone's game")


def test_an_outage_asks_for_persistent_storage(screen):
    screen.page.add_init_script(
        "navigator.storage = { persisted: async () => false, persist: async () => { window.asked = true; } };"
    )
    screen.start()
    screen.concede(0)
    screen.has_sent_everything()
    assert not screen.page.evaluate("window.asked")
    screen.context.set_offline(True)
    screen.concede(1)
    screen.page.wait_for_function("() => window.asked")


def test_a_game_whose_storage_is_lost_goes_on_and_is_saved_as_a_file(screen):
    cut_off(screen, game(conceded(0, 100)))
    screen.concede(1, 110)
    screen.waits(1)
    screen.page.evaluate(LOSE_STORAGE)
    screen.concede(2, 120)
    screen.says("#status", "cannot store")
    screen.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert [round["bid"] for round in screen.saved_file()["games"][0]["rounds"]] == [100, 110, 120]


def test_storage_that_cannot_be_read_is_not_shown_as_empty(screen):
    screen.start()
    screen.page.add_init_script(f"({LOSE_STORAGE})()")
    screen.page.goto("/")
    screen.says("#waiting", "storage does not answer")


def test_with_no_server_and_no_storage_nothing_is_promised_and_an_early_start_does_not_leave_the_form(device):
    start_while_storage_opens = """
        indexedDB.open = () => { document.querySelector(".new-game")?.requestSubmit(); return {}; };
        addEventListener("submit", (event) => { sessionStorage.stayed ??= event.defaultPrevented; });"""
    device.prepare()
    device.server.stop()
    device.page.add_init_script(start_while_storage_opens)
    device.page.goto("/")
    device.says("#held", "storage does not answer")
    expect(device.page.locator("#away")).to_be_hidden()
    device.tap("a[href='/games/new']")
    device.holds("sessionStorage.stayed")
    assert device.page.evaluate("sessionStorage.stayed") == "true"


def test_an_open_page_lets_its_database_be_replaced_and_stores_its_next_round(screen):
    cut_off(screen, game())
    screen.concede(0, 100)
    screen.waits(1)
    deleted = """() => new Promise((done) => Object.assign(indexedDB.deleteDatabase("scorekeeper"), {
        onsuccess: () => done(true), onblocked: () => done(false) }))"""
    assert screen.page.evaluate(deleted)
    screen.concede(1, 110)
    screen.waits(2)
    assert [len(held["waiting"]) for held in screen.held()] == [2]


def test_a_game_from_paper_with_golden_rounds_asks_for_its_rounds_with_no_server(device):
    device.prepare()
    device.server.stop()
    device.new_game(*NAMES[:3], **{f"start-{seat}-total": total for seat, total in enumerate((880, 640, 410))})
    device.page.check("[name=golden_rounds][type=checkbox]")
    device.tap(".new-game .pinned .primary")
    device.says(".error", "Golden rounds")
    device.page.fill("[name=rounds_before]", "12")
    device.begin()
    expect(device.page.locator("#headline")).to_have_text("Round 13")
    device.play(0, 100, (10, 10))
    device.shows(880, 650, 420)
