"""Fixtures for every test. Those that use `database` also run on PostgreSQL when TEST_POSTGRESQL_URL is set."""

import gc
import os
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.storage.db import postgres_watchdog
from scorekeeper.tournament import draw
from scorekeeper.web.app import close
from scorekeeper.web.services import Services

from .support.database import empty
from .support.phone import Phone
from .support.process import Server
from .support.templates import FOLDER_VARIABLE, create_cached_app

POSTGRESQL = os.environ.get("TEST_POSTGRESQL_URL")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # The workers inherit the variable.
        folder = tempfile.TemporaryDirectory(prefix="templates-")
        config.add_cleanup(folder.cleanup)
        os.environ[FOLDER_VARIABLE] = folder.name


def pytest_collection_finish():
    """Or the collector would walk every imported module again and again, which is a tenth of the tests' time."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_generate_tests(metafunc):
    if POSTGRESQL and "database" in metafunc.fixturenames:
        postgresql = pytest.param("postgresql", marks=_marks_on_postgresql(metafunc.definition))
        metafunc.parametrize("database", ["sqlite", postgresql], indirect=True)


def _marks_on_postgresql(test):
    """Both databases get the same SQL, so most tests need PostgreSQL only before a release."""
    if test.path.parent.name == "storage":
        return []
    return [pytest.mark.slow if test.get_closest_marker("postgresql") else pytest.mark.release]


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        monkeypatch.delenv(name)


@contextmanager
def new_postgresql_database(options=""):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} {options}")
        yield f"{POSTGRESQL.rpartition('/')[0]}/{name}"
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgresql_url():
    if not POSTGRESQL:
        pytest.skip("set TEST_POSTGRESQL_URL to test on PostgreSQL, as .ci/run does")
    with new_postgresql_database() as url:
        yield url


@pytest.fixture
def database(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture
def database_url(database, request):
    return request.getfixturevalue("postgresql_url") if database == "postgresql" else None


@pytest.fixture(scope="session")
def open_app():
    # A busy machine must not pass for a frozen database. The tests of the real limit start a server.
    with patch.object(postgres_watchdog, "FROZEN_SECONDS", 60):
        yield lambda **config: create_cached_app({"TESTING": True, **config})


@pytest.fixture
def make_app(tmp_path, open_app):
    """Makes an app of the test's own, with its data in `tmp_path`."""
    apps = []

    def make(**config):
        apps.append(open_app(**{"DATA_DIR": tmp_path / "data", **config}))
        return apps[-1]

    yield make
    for app in apps:
        close(app)


@pytest.fixture(scope="session")
def shared_apps(tmp_path_factory, open_app):
    """Gives this worker's one app for a kind of database. A new app would compile every route and query again."""
    with ExitStack() as stack:

        @cache
        def shared(database):
            url = stack.enter_context(new_postgresql_database()) if database == "postgresql" else None
            app = open_app(DATA_DIR=tmp_path_factory.mktemp("app"), DATABASE_URL=url)
            stack.callback(close, app)
            return app

        yield shared


@pytest.fixture
def app(database, shared_apps):
    """An app with no data, nothing cached and no limit spent."""
    app = shared_apps(database)
    empty(app)
    old = app.extensions["scorekeeper"]
    app.extensions["scorekeeper"] = Services(old.settings, old.database, old.listening)
    # The search for the best draw has its own tests, and can take a second.
    with patch.dict(app.config), patch.object(draw, "MOST_WORK", 10_000):
        yield app


@pytest.fixture
def routes(shared_apps):
    """An app to list the routes of, for a test that talks to a server."""
    return shared_apps("sqlite")


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
