"""The game page in Chromium with a slowed CPU, beside a bare page."""

import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median

from ..browser.chromium import chromium
from ..browser.screen import Screen
from ..support.games import EXAMPLE, endless_rounds, game
from ..support.phone import Phone
from ..support.process import Server
from ..support.taps import bid_taps, pile_taps
from .timing import report, verdict

SLOWED, ROUNDS, DELAY = 4, 15, 1000
TAPS = [*bid_taps(0, 140, hearts=0), *pile_taps(31, 23), "save"]
NAMES = ["bidder", "bid", "marriage", "tens", "number", "tens", "last number", "save"]
BARE = """<!doctype html><meta name="viewport" content="width=device-width">
<button data-tap="count" onclick="this.textContent++">0</button>"""
# It stops at the first frame after the page has changed. A message posted from an animation frame arrives once that
# frame has been laid out and painted.
STOPWATCH = """addEventListener("click", ({ timeStamp }) => {
    window.painted = new Promise((done) => new MutationObserver((_, watching) => {
        watching.disconnect();
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
            const shown = [texts(".tiles .total"), texts(".sentence").length > 0];
            port1.onmessage = () => done([performance.now() - timeStamp, ...shown]);
            port2.postMessage(null);
        });
    }).observe(document.body, { subtree: true, childList: true, attributes: true }));
}, true)"""


def open_screen(browser, server, language="pl"):
    size, address = {"width": 360, "height": 560}, f"http://table.test:{server.port}"
    screen = Screen(browser.new_context(base_url=address, viewport=size, locale=language, has_touch=True), server)
    screen.page.add_init_script(STOPWATCH)
    screen.tools = screen.context.new_cdp_session(screen.page)
    return screen


@contextmanager
def slowed(screen):
    """Only for its turn, because Chromium slows a page by keeping a core busy."""
    screen.tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    yield
    screen.tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def tap(screen, action):
    """Milliseconds from the finger's lifting to the paint, the totals that were painted, and whether a win was."""
    box = screen.key(action).bounding_box()
    time.sleep(0.55)
    screen.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time.sleep(0.2)
    return screen.page.evaluate("painted")


def play(screen, bare):
    """One round's times by the tap's name. It is undone, to keep the game's length."""
    before, times, asked = screen.page.locator(".tiles .total").all_text_contents(), [], []

    def note(request):
        asked.append(request.url)

    screen.page.on("request", note)
    with slowed(screen):
        for name, action in zip(NAMES, TAPS, strict=True):
            taken, totals, _ = tap(screen, action)
            times.append((name, taken))
    assert int(totals[0]) == int(before[0]) + 140, "Save's first frame lacks the new totals"
    screen.waits(0)
    with slowed(bare):
        times += [("bare", tap(bare, "count")[0]) for _ in range(3)]
    screen.page.remove_listener("request", note)
    screen.press("undo")
    screen.shows(*before)
    screen.has_sent_everything()
    return times, sum(not url.endswith("/poll") for url in asked)


def change(screen):
    """The times of a correction, of its undo and of an ending. Each one's first frame must have its result."""
    before = screen.page.locator(".tiles .total").all_text_contents()
    screen.open_row(30)
    screen.tap(".over .primary")
    screen.press("marriage spades 0")
    with slowed(screen):
        corrected, after, _ = tap(screen, "save")
        undone, again, _ = tap(screen, "undo")
    screen.tap("#options")
    screen.press("page end")
    with slowed(screen):
        ended, _, won = tap(screen, "stop highest")
    assert after != before == again and won, (before, after, again, won)
    screen.press("reopen")
    screen.has_sent_everything()
    return {"a correction": corrected, "an undo": undone, "an ending": ended}


def measure(folder):
    with Server(folder / "browser", RATE_LIMITS="off") as server, chromium() as browser:
        print(f"Chromium {browser.version}, with the CPU slowed {SLOWED} times")
        phone = Phone(server.url)
        (url,) = phone.load(game(*EXAMPLE["rounds"][:15], *endless_rounds(19)[3:]))
        for language in ("en", "pl", "ru", "uk"):
            screen = open_screen(browser, server, language)
            screen.borrow_keys(phone)
            first, whole = screen.transferred(url)
            later, _ = screen.transferred(url)
            for label, sizes, kilobytes, most in (
                ("first visit", first, 75, 8),
                ("with the offline app", whole, 110, 20),
                ("later visit", later, 10, 8),
            ):
                met = verdict(f"{kilobytes} in {most}", sum(sizes) <= 1000 * kilobytes and len(sizes) <= most)
                print(f"  {language}, {label}: {sum(sizes) / 1000:.1f} KB in {len(sizes)} requests  {met}")
            screen.close()

        screen, bare = open_screen(browser, server), open_screen(browser, server)
        bare.page.route("**/bare", lambda route: route.fulfill(body=BARE, content_type="text/html"))
        bare.page.goto("/bare")
        screen.borrow_keys(phone)
        screen.open(phone.load(game(*endless_rounds(30)))[0])
        screen.page.wait_for_function("() => localStorage.release")
        samples, requests = defaultdict(list), []
        for _ in range(ROUNDS):
            times, asked = play(screen, bare)
            requests.append(asked)
            for name, taken in times:
                samples[name].append(taken)
                samples["any"] += [taken] * (name != "bare")
        slow = {"offline": False, "latency": DELAY, "downloadThroughput": -1, "uploadThroughput": -1}
        screen.tools.send("Network.enable")
        screen.tools.send("Network.emulateNetworkConditions", slow)
        samples["delayed"] = [dict(play(screen, bare)[0])["save"] for _ in range(5)]
        for _ in range(5):
            for name, taken in change(screen).items():
                samples[name].append(taken)
    times = {name: median(each) for name, each in samples.items()} | {"delay": DELAY}
    report(times, "a tap / a bare page's", "any", "bare", 2.5)
    for name in dict.fromkeys(NAMES):
        report(times, f"  {name}", name, "bare", 4 if name == "save" else 2.5)
    report(times, "Save's totals / the network's delay", "delayed", "delay", 1 / 3)
    for name in ("a correction", "an undo", "an ending"):
        report(times, f"{name} / the network's delay", name, "delay", 1 / 3)
    print(f"  at most {max(requests)} requests a round, besides polls  {verdict('6', max(requests) <= 6)}")
