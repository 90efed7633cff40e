import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from ..support.needs import program

HINT = "Chromium is missing: install it (on Debian, `apt install chromium`), or set CHROMIUM to a browser's path"
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@contextmanager
def chromium():
    """`table.test` leads to loopback."""
    path = program(os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", MAC, hint=HINT)
    with sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        yield browser
        browser.close()
