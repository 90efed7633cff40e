"""The fixtures of format 4. `tests/browser` opens what its phone had yet to send."""

import json

from ..support.games import ROOT
from .old_folders import browser, copy_folder

FIXTURE = ROOT / "tests/fixtures/format-4"
HELD = json.loads((FIXTURE / "browsers.json").read_text("utf-8"))
# In the second, a dark bid doubles 165, 30 and 25, and then Bartek calls 115 beside 5 and 0.
GAMES = [
    "Anna + Celina 140 Bartek + Ewa 55",
    "Anna 335 Bartek 175 Celina 50",
    "Bartek + Darek 1000 Anna + Celina 640",
]


def test_its_data_folder_opens_whole(make_app, tmp_path, database_url):
    copy_folder(FIXTURE, tmp_path, database_url)
    phone, links = browser(make_app(DATABASE_URL=database_url), HELD["cookies"]), HELD["links"]
    assert phone.get("/games").all(".scores") == GAMES
    assert "It was: Celina concedes 100" in phone.get(phone.entry(links["first"], 1)).text
    phone.act(links["old"], "undo")
    assert phone.export(links["old"])[0]["players"] == ["Anna & Celina", "Bartek & Darek"]


def test_its_export_opens_whole(phone):
    phone.follow(phone.upload((FIXTURE.parent / "export-3.json").read_bytes()))
    assert phone.get("/games").all(".scores") == GAMES
