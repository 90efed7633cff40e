"""Chromium, at phone size, on plain http under a name that is not localhost, as at a real table."""

import pytest

from ..support.process import Server
from .chromium import ARGUMENTS, chromium, executable
from .device import SECURE, Device
from .screen import TIMEOUT, Screen


@pytest.fixture(scope="package")
def browser():
    with chromium(light=True) as launched:
        yield launched


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser"), RATE_LIMITS="off") as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Each test's phones come with no key, and so get a group of their own."""
    if shared_server.process.poll() is not None:  # A test stopped it, and then failed.
        shared_server.start()
    return shared_server


@pytest.fixture
def open_screen(browser, server):
    screens = []

    def open_screen(width=360, height=560, host="table.test", **options):
        size = {"width": width, "height": height}
        context = browser.new_context(base_url=f"http://{host}:{server.port}", viewport=size, **options)
        context.set_default_timeout(TIMEOUT)
        screens.append(Screen(context, server))
        return screens[-1]

    yield open_screen
    for screen in screens:
        screen.close()
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def screen(open_screen):
    return open_screen()


@pytest.fixture
def device(browser, tmp_path, request):
    """A phone with a profile on the disk, and a server of its own."""

    def launch(origin):
        options = {"base_url": origin, "viewport": {"width": 360, "height": 560}, "args": ARGUMENTS}
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=executable(light=True), **options
        )
        context.set_default_timeout(TIMEOUT)
        return context

    with Server(tmp_path / "server", RATE_LIMITS="off") as server:
        device = Device(launch, server, getattr(request, "param", SECURE))
        yield device
        device.close()
    assert device.errors == []
