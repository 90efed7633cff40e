import gzip
import subprocess

import brotli
import pytest

from scorekeeper.web import assets

from ..support.games import ROOT
from ..support.needs import program
from ..support.phone import Phone


@pytest.mark.parametrize(("packing", "unpack"), [("gzip", gzip.decompress), ("br", brotli.decompress)])
def test_the_game_pages_files_are_packed_and_can_be_kept(phone, packing, unpack):
    page = phone.get(phone.new_game())
    paths = [each.get("src") or each["href"] for each in page.soup.select("script[src], link[rel=stylesheet]")]
    assert len(paths) == 2
    for path in paths:
        packed, plain = phone.get(path, Accept_Encoding=packing), phone.get(path)
        assert packed.headers["Cache-Control"] == "max-age=31536000"
        assert "Accept-Encoding" in packed.headers["Vary"]
        assert unpack(packed.body) == plain.body


def test_the_scripts_address_alone_decides_its_language(app):
    polish = Phone(app, "pl").get("/").soup.select_one("script[src]")["src"]
    script = Phone(app, "ru").get(polish).body.decode()
    assert "Zapisz rozdanie" in script and "Save round" not in script


@pytest.mark.parametrize("name", ["de/app.js", "pl/game.css", "sync/state.js", "../settings.py", "messages.json"])
def test_nothing_but_the_bundles_and_icons_is_served(phone, name):
    assert phone.get(f"/static/{assets.version()}/{name}").status == 404


def test_the_committed_bundles_are_current(tmp_path):
    program(ROOT / "node_modules/.bin/esbuild", hint="`make bundles` installs esbuild")
    subprocess.run([program("node"), ROOT / "tools/bundle.js", tmp_path], check=True)
    fresh, committed = (
        {path.name: path.read_bytes() for path in folder.iterdir()} for folder in (tmp_path, assets.FOLDER / "built")
    )
    assert {name for name in fresh | committed if fresh.get(name) != committed.get(name)} == set(), "run `make bundles`"
