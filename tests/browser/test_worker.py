"""The service worker says only what is true."""

import pytest
from playwright.sync_api import expect

from ..support.games import conceded, file_of, game

pytestmark = pytest.mark.slow


@pytest.fixture
def other(device):
    other = device.start(game(conceded(0), conceded(1, 110)))
    device.prepare()
    device.holds("navigator.serviceWorker.controller")
    return other


def test_back_after_a_saved_form_does_not_doubt_it(device, other):
    device.page.goto(f"{device.url}/adjustment")
    for points in ("7", "-120"):
        device.page.fill("[name=points]", points)
        device.tap("main .primary")
        device.page.wait_for_load_state()
    device.shows(-60, 60, 120)
    device.page.go_back()
    device.shows(-60, 60, 120)
    assert len(device.recorded()) == 3


def test_a_post_with_no_answer_is_doubted_once(device, other):
    device.page.goto(f"{device.url}/adjustment")
    device.server.stop()
    device.tap("main .primary")
    device.says("#post-needs", "may not be saved")
    device.server.start()
    device.page.reload()
    device.says("#in-reach", "in reach")
    expect(device.page.locator("#needs-server")).to_be_hidden()


@pytest.mark.parametrize("row", [1, 2])
def test_back_after_remove_says_that_the_round_is_gone(device, other, row):
    device.page.goto(other.entry(device.url, row))
    device.tap("text=Remove")
    device.says("#messages", "Removed")
    device.page.go_back()
    device.says("main", "no longer on the sheet")


def test_a_refill_that_failed_is_tried_again(device, other):
    release = device.page.evaluate("JSON.parse(localStorage.release)")
    device.page.evaluate("async (name) => { await caches.delete(name); await caches.open(name); }", release)
    device.page.goto("/")
    device.until(lambda: device.page.evaluate("caches.match('/offline', { ignoreVary: true }).then(Boolean)"))


def test_an_upload_is_left_to_the_browser(device, other):
    device.page.goto("/import")
    device.page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": file_of(game())})
    with device.page.expect_response(lambda response: response.request.method == "POST") as posted:
        device.tap("form:has([type=file]) .primary")
    assert not posted.value.from_service_worker


def test_a_post_from_the_game_page_needs_nothing_that_safari_15_lacks(device, other):
    device.page.add_init_script("delete HTMLFormElement.prototype.requestSubmit; delete AbortSignal.timeout;")
    device.open(device.url)
    device.tap("#options", ".over h1 :is(a, button)")
    device.page.fill("[name=title]", "Friday")
    device.page.keyboard.press("Enter")
    device.says(".caption b", "Friday")
