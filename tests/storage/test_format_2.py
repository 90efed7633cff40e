"""The fixtures of format 2. The totals are from the rules.

Anna makes 130 as called (130, 90, 20), which was 120 until a correction. Bartek's 118 makes 120 (130, 210, 20).
Celina leaves and Darek joins with 50, and concedes 100 (190, 270, −50). Then the highest total wins.
"""

import json

from ..support.games import ROOT
from ..support.players import leaders
from .old_folders import browser, copy_folder

FIXTURES = ROOT / "tests/fixtures"
HELD = json.loads((FIXTURES / "format-2/browsers.json").read_text("utf-8"))
EXPORT = (FIXTURES / "export-2.json").read_bytes()


def check_whole(phone):
    cards = ["Bartek 270 Anna 190 Darek −50", "Anna 1000 Bartek –"]
    assert phone.get("/games").all(".scores") == cards
    rows = ["Anna 1 of 2 100% 1/1", "Bartek 1 of 2 100% 1/1", "Darek 0 of 1 0% 0/1"]
    assert leaders(phone) == rows
    assert phone.get("/export.json").body == EXPORT


def test_its_export_opens_whole(phone):
    phone.upload(EXPORT)
    check_whole(phone)


def test_its_data_folder_opens_whole(make_app, tmp_path, database_url):
    copy_folder(FIXTURES / "format-2", tmp_path, database_url)
    phone = browser(make_app(DATABASE_URL=database_url), HELD["cookies"])
    check_whole(phone)
    _, first, later = HELD["games"].values()
    assert "It was: Anna makes 120" in phone.get(phone.entry(first, 1)).text
    phone.follow(phone.act(first, "undo"))
    page = phone.follow(phone.act(later, "undo"))
    assert (page.totals, page.one("#headline")) == ([180, 270, -50], "Round 4 of 12")
