"""The fixtures of format 5. In their first series, each table's totals were 400, 300, 200 and 100, by seat."""

import json

from ..support.games import ROOT
from ..support.phone import Phone
from ..support.tournament import Cup
from .old_folders import copy_folder

FIXTURE = ROOT / "tests/fixtures/format-5"
HELD = json.loads((FIXTURE / "browsers.json").read_text("utf-8"))


def check(cup):
    assert cup.draw == HELD["draw"]
    at_four = [cup.standings[name][1:] for name in HELD["draw"][0][2]]
    assert at_four == [("6", "400"), ("4", "300"), ("2", "200"), ("0", "100")]
    assert cup.phone.get(cup.url).all(".seats h2 small") == ["1 of 9", "0 of 9", "0 of 9"]


def test_its_data_folder_opens_whole_with_its_card_and_its_link(make_app, tmp_path, database_url):
    copy_folder(FIXTURE, tmp_path, database_url)
    app, links = make_app(DATABASE_URL=database_url), HELD["links"]
    organiser, scorer = Phone(app), Phone(app)
    for phone, name in ((organiser, "scorekeeper_keys"), (scorer, "scorekeeper_cards")):
        phone.client.set_cookie(name, HELD["cookies"][name])
    check(Cup(organiser, links["tournament"]))
    assert scorer.get(links["game"]).one("#headline") == "Round 2 of 9"
    assert Phone(app).get(links["card"]).location == links["game"]
    assert Phone(app).get(links["hall"]).one("#headline p") == "Series 2 of 3"


def test_its_export_opens_whole(phone):
    phone.upload((FIXTURE.parent / "export-4.json").read_bytes())
    check(Cup.first_of(phone))
