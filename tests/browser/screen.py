import json
import time
from contextlib import suppress
from itertools import takewhile

from playwright.sync_api import Error, expect

from ..support.clock import DOUBLE_TAP, SKIP_TIME
from ..support.games import game
from ..support.phone import Phone
from ..support.taps import bid_taps, pile_taps

TIMEOUT = 40_000
"""Milliseconds. It only ends a failing test, so it allows for a busy machine."""

expect.set_options(timeout=TIMEOUT)

_BROKEN_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
_SCROLLED = """() => [document.documentElement, ...document.querySelectorAll("#panel, .entry, .entry div")]
    .filter((each) => each === document.documentElement || getComputedStyle(each).overflowY !== "visible")
    .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.className || each.tagName)"""
_SMALLEST = """() => Math.min(...[...document.querySelectorAll(":is(.entry, .dock, .bar) :is(a, button)")]
    .filter((each) => each.offsetParent)
    .flatMap((each) => [each.offsetWidth, each.offsetHeight]))"""
_HELD = """async () => {
    if (!(await indexedDB.databases()).length) return [];
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
    const database = await result(indexedDB.open("scorekeeper"));
    const games = await result(database.transaction("games").objectStore("games").getAll());
    return JSON.parse(JSON.stringify(games)); // Playwright would turn undefined into None.
}"""
_OVERLAPS = """() => [...document.querySelectorAll(".bar h1:not(:has(.sentence))")].some((title) => {
    const box = (element) => element.getBoundingClientRect();
    return box(title.previousElementSibling).right > box(title).left + 1
        || box(title).right > box(title.nextElementSibling).left + 1;
})"""


class Screen:
    """One device. It counts taps, and collects script errors and breaches of the content security policy."""

    def __init__(self, context, server):
        self.context, self.server, self.taps, self.errors = context, server, 0, []
        self.open_tab()

    def open_tab(self):
        page = self.page = self.context.new_page()
        # A test's init script also runs on the blank page, and may fail there.
        page.on("pageerror", lambda error: page.url == "about:blank" or self.errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))

    def close(self):
        """Leave every page first, since closing can hang in Chromium while a page reloads itself."""
        for page in self.context.pages:
            for _ in range(3):
                with suppress(Error):  # The reload came first.
                    page.goto("about:blank")
                    break
        self.context.close()

    def start(self, entry=None):
        """Import a game on another phone, which is returned, and join it."""
        self.other = Phone(self.server.url)
        self.url = self.other.load(entry or game())[0]
        self.page.goto("/healthz")  # From here the invite can be followed without loading the game's page twice.
        self.page.evaluate("(path) => fetch(path).then((reply) => reply.text())", self.other.shared(self.url, "invite"))
        self.open(self.url)
        return self.other

    def borrow_keys(self, phone):
        """Join a phone's group without loading a page."""
        cookies = [{"name": name, "value": value} for name, value in phone.client.cookies.items()]
        self.context.add_cookies([cookie | {"domain": "table.test", "path": "/"} for cookie in cookies])

    def transferred(self, path):
        """Each reply's bytes on the wire, headers included: for the game page alone, and with the offline app.

        Of the polls, only the first is counted.
        """
        tools, addresses, sizes = self.context.new_cdp_session(self.page), {}, {}
        tools.on(
            "Network.requestWillBeSent", lambda sent: addresses.update({sent["requestId"]: sent["request"]["url"]})
        )
        tools.on("Network.loadingFinished", lambda done: sizes.update({done["requestId"]: done["encodedDataLength"]}))
        tools.send("Network.enable")
        with self.page.expect_response("**/phone?*"):
            self.page.goto(path)
        self.page.wait_for_function("() => sessionStorage.release")
        tools.detach()
        later_polls = [each for each, url in addresses.items() if url.endswith("/poll")][1:]
        replies = [(url, sizes[each]) for each, url in addresses.items() if sizes.get(each) and each not in later_polls]
        first = takewhile(lambda reply: not reply[0].endswith("/offline") and "/phone?" not in reply[0], replies)
        return [size for _, size in first], [size for _, size in replies]

    def open(self, path):
        """A page with the entry, once its script has taken over."""
        self.page.goto(path)
        self.page.wait_for_selector("[data-tap]", state="attached")

    def reload(self):
        self.wait_for_writes()
        self.page.reload()
        self.page.wait_for_selector("[data-tap]", state="attached")

    def tap(self, *selectors):
        """Each on its own, never as half of a double tap."""
        for selector in selectors:
            self._ready(selector).click()
            self.taps += 1

    def _ready(self, selector):
        """The first control that is shown, at a time when a tap on it counts."""
        control = self.page.locator(selector).filter(visible=True).first
        control.wait_for()
        with suppress(Error):  # The page is being replaced, and the next has had no tap.
            self.page.evaluate(SKIP_TIME, 2 * DOUBLE_TAP)
        return control

    def tap_twice(self, selector, seconds=0.2, then=None):
        """Tap a control, and `then` another, or whatever lies in its place.

        The taps carry their times, so load cannot part them.
        """
        tools, now = self.context.new_cdp_session(self.page), None
        for target, delay in ((selector, 0), (then, seconds)):
            if target:
                control = self.page.locator(target).filter(visible=True).first if now else self._ready(target)
                control.hover()  # It waits until the control is at rest, and nothing covers it.
                box = control.bounding_box()
            now = now or time.time() - seconds
            tap = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "timestamp": now + delay}
            for kind in ("mousePressed", "mouseReleased"):
                tools.send("Input.dispatchMouseEvent", tap | {"type": kind, "button": "left", "clickCount": 1})
            self.page.wait_for_timeout(1000 * seconds)
        tools.detach()

    def key(self, action):
        return self.page.locator(f"[data-tap='{action}']:visible").first

    def press(self, *actions):
        self.tap(*(f"[data-tap='{action}']" for action in actions))

    def answer(self, action):
        """A question takes no tap in its first half second, which `tap` skips."""
        self.press(action)

    def bid(self, bidder, bid, **marriages):
        self.press(*bid_taps(bidder, bid, **marriages))

    def turn_to_points(self):
        """With large text, the marriages are asked for first."""
        if self.page.locator("[data-asked=marriages] .flip:visible").count():
            self.press("marriages")

    def enter(self, *piles):
        self.turn_to_points()
        self.press(*pile_taps(*piles))

    def play(self, bidder, bid, piles, **marriages):
        self.bid(bidder, bid, **marriages)
        self.enter(*piles)
        self._finish("save")

    def concede(self, bidder, bid=100):
        self.press(*bid_taps(bidder, bid), "concede")
        self._finish("save")

    def _finish(self, action):
        """End the round, and wait for the sheet. The app shows it only once the round is on the phone's disk."""
        self.press(action)
        self.page.wait_for_selector("#game:not(.entering)")

    def enter_as_called(self):
        """Change the phone's setting, from the sheet."""
        self.tap("#options")
        self.press("calling on", "close")

    def shows(self, *totals):
        expect(self.page.locator(".tiles .total")).to_have_text([str(n).replace("-", "−") for n in totals])
        expect(self.page.locator(".tiles")).to_be_visible()

    def says(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
        expect(self.page.locator(selector)).to_be_visible()

    def piles(self):
        return self.page.locator(".pile .number b").all_text_contents()

    def waits(self, rounds):
        expect(self.page.locator(".sheet tr.unsaved")).to_have_count(rounds)

    def held(self):
        """The games in the phone's database."""
        return self.page.evaluate(_HELD)

    def wait_for_writes(self):
        """An entry's taps are shown before they are stored. A read queues behind those writes."""
        self.held()

    def has_sent_everything(self):
        self.until(lambda: not any(each.get("waiting") or each.get("local") for each in self.held()))

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT / 1000
        while True:
            with suppress(Error):  # The page may be reloading.
                if condition():
                    return
            assert time.monotonic() < deadline, self.held()
            self.page.wait_for_timeout(50)

    def open_row(self, number):
        self.tap(f"#sheet > .rows tbody tr:nth-child({number}) button")

    def recorded(self):
        return self.other.export(self.url)[0]["rounds"]

    def saved(self):
        """The server's rounds, once nothing is waiting."""
        self.has_sent_everything()
        self.waits(0)
        return self.recorded()

    def saved_file(self):
        """The game file that the page offers."""
        with self.page.expect_download() as download:
            self.tap("[data-tap^=save-file]")
        return json.loads(download.value.path().read_bytes())

    def scrolled_parts(self):
        """Whatever in the entry has to be scrolled to be seen whole."""
        return self.page.evaluate(_SCROLLED)

    def smallest_target(self):
        return self.page.evaluate(_SMALLEST)

    def overflow(self):
        """How far the page scrolls sideways and down."""
        root = "document.documentElement"
        return self.page.evaluate(f"[{root}.scrollWidth - innerWidth, {root}.scrollHeight - innerHeight]")

    def broken_words(self):
        """Words that are split across lines, though they would fit on a phone's line."""
        return self.page.evaluate(_BROKEN_WORDS)

    def overlaps(self):
        """Whether the title in a top bar runs into what stands beside it."""
        return self.page.evaluate(_OVERLAPS)
