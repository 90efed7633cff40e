from playwright.sync_api import expect

from ..support.games import game
from ..support.phone import Phone

expect.set_options(timeout=10_000)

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
_OVERLAPS = """() => [...document.querySelectorAll(".bar h1")].some((title) => {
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
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))

    def start(self, entry=None):
        """Import a game on another phone, which is returned, and join it."""
        self.other = Phone(self.server.url)
        self.url = self.other.load(entry or game())[0]
        self.page.goto(self.other.shared(self.url, "invite"))
        self.page.goto(self.url)
        return self.other

    def tap(self, *selectors):
        for selector in selectors:
            self.taps += 1
            self.page.click(selector)

    def tap_again(self, selector):
        """Too long after the last tap to be half of a double tap."""
        self.page.wait_for_timeout(550)
        self.tap(selector)

    def keys(self, digits):
        self.tap(*("[data-next]:visible" if key == ">" else f"[data-digit='{key}']" for key in digits))

    def bid(self, bidder, bid, **marriages):
        self.tap(f"#bidder-{bidder}", f"[name=bid][value='{bid}']")
        self.tap(*(f"[name={name}][value='{seat}']" for name, seat in marriages.items()))

    def save(self):
        self.tap(".actions .primary")

    def play(self, bidder, bid, digits, **marriages):
        self.bid(bidder, bid, **marriages)
        self.keys(digits)
        self.save()

    def shows(self, *totals, timeout=None):
        expect(self.page.locator(".tiles .total")).to_have_text(
            [str(n).replace("-", "−") for n in totals], timeout=timeout
        )
        expect(self.page.locator(".tiles")).to_be_visible()

    def says(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
        expect(self.page.locator(selector)).to_be_visible()

    def piles(self):
        return [field.input_value() for field in self.page.locator(".seat .points:visible").all()]

    def recorded(self):
        return self.other.export(self.url)[0]["rounds"]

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
