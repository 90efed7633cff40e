"""The data folder of an earlier format, and the browsers that used it."""

import shutil

from ..support.phone import Phone
from ..support.process import run


def copy_folder(fixture, tmp_path, database_url):
    """Put the fixture's data where `make_app` looks for it. PostgreSQL gets it by a restore."""
    data = shutil.copytree(fixture / "data", tmp_path / "data")
    if database_url:
        restored = run("restore", data / "scorekeeper.sqlite", "--data-dir", data, DATABASE_URL=database_url)
        assert restored.returncode == 0


def browser(app, cookies):
    phone = Phone(app)
    for name, value in cookies.items():
        phone.client.set_cookie(name, value)
    return phone
