import time
from pathlib import Path

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from ..support.clock import DOUBLE_TAP, SKIP_TIME
from ..support.games import game
from ..support.phone import Phone
from .drivers import ORIGIN

TIMEOUT = 40

_SHOWN = "[...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"
_TEXTS = f"return {_SHOWN}.map((each) => each.innerText)"
_CENTRE = f"""
    const [element] = {_SHOWN};
    if (!element || element.disabled || document.readyState !== "complete") return null;
    if (getComputedStyle(document.body).pointerEvents === "none") return null;
    element.scrollIntoView({{ block: "center", inline: "nearest", behavior: "instant" }});
    const box = element.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
"""


class Screen:
    """One device. A selector is plain CSS, and matches only what is shown."""

    def __init__(self, driver, server, photograph):
        self.driver, self.server, self._photograph = driver, server, photograph
        driver.set_page_load_timeout(2 * TIMEOUT)

    def start(self, entry=None):
        """Import a game on another phone, which is returned, and join it."""
        self.other = Phone(self.server.url)
        self.url = self.other.load(entry or game())[0]
        self.open(self.other.shared(self.url, "invite"))
        return self.other

    def open(self, path):
        """WebKit's driver may return while the old page is still there, so wait for a new one."""
        self.script("window.left = true")
        self.driver.get(ORIGIN + path)
        self.until(
            lambda: self.script("return !window.left && document.readyState === 'complete'"), f"{path} did not open"
        )

    def back(self):
        self.driver.back()

    @property
    def path(self):
        return self.script("return location.pathname")

    def script(self, js, *arguments):
        """Run the body of a function. A promise that it returns is awaited."""
        return self.driver.execute_script(js, *arguments)

    def tap(self, css, times=1):
        """Click where the first match's centre is, so that whatever lies on top of it gets the click."""

        def at_rest():  # Just after a scroll, Firefox may report a sticky button where it was.
            first = self.script(_CENTRE, css)
            time.sleep(0.05)
            return first == self.script(_CENTRE, css) and first

        centre = self.until(at_rest, f"nothing to tap at {css}")
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*centre)
        for _ in range(times):
            actions.pointer_action.click()
        actions.perform()

    def press(self, *actions):
        """Each on its own, never as half of a double tap."""
        for action in actions:
            self.tap(f"[data-tap='{action}']")
            self.script(f"({SKIP_TIME})({DOUBLE_TAP})")

    def type(self, css, text):
        """Tap a field, and add to its text."""
        self.tap(css)
        self.driver.find_element(By.CSS_SELECTOR, css).send_keys(text)

    def value(self, css):
        return self.script("return document.querySelector(arguments[0]).value", css)

    def texts(self, css):
        found = self.script(_TEXTS, css) or []  # Firefox answers None while the page is being replaced.
        return [" ".join(text.replace("\ufe0e", "").split()) for text in found]

    def wait_for(self, css, text=""):
        """Until some match contains the text, or, given a list, until the matches' texts are exactly those."""

        def found():
            texts = self.texts(css)
            return texts == text if isinstance(text, list) else any(text in each for each in texts)

        self.until(found, f"no {text!r} in {css}", css)

    def until(self, condition, complaint="it did not happen", css="body"):
        """The condition's first true value. A failure shows the texts of `css`."""
        deadline, error = time.monotonic() + TIMEOUT, None
        while time.monotonic() < deadline:
            try:
                if value := condition():
                    return value
                error = None
            except WebDriverException as raised:  # A script fails if its page is replaced while it runs.
                error = raised
            time.sleep(0.05)
        raise AssertionError(f"{complaint}; {self.path} shows {self.texts(css)}") from error

    def screenshot(self, path):
        """Save the viewport as a PNG file."""
        self.script("return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 100)))")
        Path(path).write_bytes(self._photograph())
