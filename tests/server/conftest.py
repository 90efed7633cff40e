import pytest

from ..support.phone import Phone
from ..support.process import Server


@pytest.fixture
def app(database_url, make_app):
    return make_app(DATABASE_URL=database_url)


@pytest.fixture
def phone(tmp_path, database_url):
    """Talks to the real process, which shares its database with the `app` fixture."""
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        yield Phone(server.url)
