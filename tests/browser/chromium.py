import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from ..support.needs import program

HINT = "Chromium is missing: install it (on Debian, `apt install chromium`), or set CHROMIUM to a browser's path"
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


ARGUMENTS = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]


def executable(light=False):
    """The `light` one is the headless shell, which opens a page in half the time of the whole browser."""
    names = ["chromium-headless-shell"] * light + ["chromium", "chromium-browser", "google-chrome", MAC]
    return program(os.environ.get("CHROMIUM"), *names, hint=HINT)


@contextmanager
def chromium(light=False):
    path = executable(light)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()
