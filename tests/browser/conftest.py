"""Chromium, at phone size, on plain http under a name that is not localhost, as at a real table."""

import os

import pytest
from playwright.sync_api import sync_playwright

from ..support.needs import program
from ..support.process import Server
from .screen import Screen

HINT = "Chromium is missing: install it (on Debian, `apt install chromium`), or set CHROMIUM to a browser's path"
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@pytest.fixture(scope="package")
def browser():
    path = program(os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", MAC, hint=HINT)
    with sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser"), RATE_LIMITS="off") as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Each test's phones come with no key, and so get a table of their own."""
    if shared_server.process.poll() is not None:  # A test stopped it, and then failed.
        shared_server.start()
    return shared_server


@pytest.fixture
def open_screen(browser, server):
    screens = []

    def open_screen(width=360, height=560, host="table.test", **options):
        size = {"width": width, "height": height}
        context = browser.new_context(base_url=f"http://{host}:{server.port}", viewport=size, **options)
        context.set_default_timeout(10_000)
        screens.append(Screen(context, server))
        return screens[-1]

    yield open_screen
    for screen in screens:
        screen.context.close()
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def screen(open_screen):
    return open_screen()
