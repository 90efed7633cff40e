"""WebKit and Firefox, at phone size, on plain http under a name that is not localhost, as at a real table."""

import pytest

from ..support.process import Server
from .drivers import firefox, webkit
from .screen import Screen

ENGINES = {"webkit": webkit, "firefox": firefox}


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("engines"), RATE_LIMITS="off") as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Each test's phones come with no key, and so get a group of their own."""
    if shared_server.process.poll() is not None:  # A test stopped it.
        shared_server.start()
    return shared_server


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.slow) for name in ENGINES])
def engine(request):
    return request.param


@pytest.fixture
def screen(engine, server, tmp_path, monkeypatch):
    """A new browser, with no cookies and no history."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with ENGINES[engine](server, tmp_path) as (driver, photograph):
        yield Screen(driver, server, photograph)
