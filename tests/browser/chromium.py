import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from ..support.needs import program

HINT = "Chromium is missing: install it (on Debian, `apt install chromium`), or set CHROMIUM to a browser's path"
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


ARGUMENTS = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]


def executable():
    return program(os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", MAC, hint=HINT)


@contextmanager
def chromium():
    path = executable()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()
