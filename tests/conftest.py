"""Fixtures for every test. Those that touch the database also run on PostgreSQL when TEST_POSTGRESQL_URL is set."""

import gc
import os
import uuid
from contextlib import contextmanager

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper import create_app
from scorekeeper.storage.db import postgres_watchdog
from scorekeeper.web.app import close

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


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRESQL else ["sqlite"])
def database_url(request):
    return request.getfixturevalue("postgresql_url") if request.param == "postgresql" else None


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Compiling the templates anew would be most of a test's time."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def make_app(tmp_path, compiled_templates, monkeypatch):
    # A busy machine must not pass for a frozen database. The tests of the real limit start a server.
    monkeypatch.setattr(postgres_watchdog, "FROZEN_SECONDS", 60)
    apps = []

    def make(**config):
        apps.append(create_app({"DATA_DIR": tmp_path / "data", "TESTING": True, **config}))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        return apps[-1]

    yield make
    for app in apps:
        close(app)


@pytest.fixture
def app(database_url, make_app):
    return make_app(DATABASE_URL=database_url)


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
