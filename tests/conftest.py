"""Fixtures for every test. Those that touch the database also run on PostgreSQL when TEST_POSTGRESQL_URL is set."""

import gc
import os
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper import create_app
from scorekeeper.storage.db import postgres_watchdog
from scorekeeper.web.app import close
from scorekeeper.web.services import Services

from .support.database import empty
from .support.phone import Phone
from .support.process import Server

POSTGRESQL = os.environ.get("TEST_POSTGRESQL_URL")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or the collector would walk every imported module again and again, which is a tenth of the tests' time."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_generate_tests(metafunc):
    if POSTGRESQL and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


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
def compiled_templates(tmp_path_factory):
    """Compiling the templates anew would be most of a test's time."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture(scope="session")
def open_app(compiled_templates):
    def open_app(**config):
        app = create_app({"TESTING": True, **config})
        app.jinja_env.bytecode_cache = compiled_templates
        return app

    # A busy machine must not pass for a frozen database. The tests of the real limit start a server.
    with patch.object(postgres_watchdog, "FROZEN_SECONDS", 60):
        yield open_app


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
    with patch.dict(app.config):
        yield app


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
