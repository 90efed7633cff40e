"""A phone whose browser can be restarted, and a server that is really stopped."""

from contextlib import suppress

import psutil

from .screen import Screen

SECURE, PLAIN = "localhost", "table.test"
"""A browser trusts localhost as it does https."""


class Device(Screen):
    def __init__(self, launch, server, host):
        self._launch, self.origin = launch, f"http://{host}:{server.port}"
        super().__init__(launch(self.origin), server)

    def restart(self):
        self.context.close()
        self.context = self._launch(self.origin)
        self.open_tab()

    def kill(self, profile):
        """Kill the browser that uses this profile, and wait until Playwright has noticed."""
        with self.context.expect_event("close"):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):  # It may have ended with its parent.
                    if any(str(profile) in argument for argument in process.cmdline()):
                        process.kill()

    def prepare(self):
        """Open the home page, and wait until the phone has what it needs."""
        self.page.goto("/")
        self.holds("localStorage.release && localStorage.shelf")

    def holds(self, condition):
        self.page.wait_for_function(f"() => {condition}", polling=100)

    def cards(self):
        return [" ".join(text.split()) for text in self.page.locator(".scores:visible").all_text_contents()]

    def new_game(self, *names, **fields):
        self.tap("a[href='/games/new']")
        self.page.wait_for_function("() => document.querySelector('.scripted .new-game')")
        self.page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
        for name, value in {**{f"players-{seat}": name for seat, name in enumerate(names)}, **fields}.items():
            self.page.fill(f"[name={name}]", str(value))

    def begin(self):
        self.tap(".new-game .pinned .primary")
        self.key("bidder 0").wait_for()
