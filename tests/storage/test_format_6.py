"""The fixtures of format 6. `tests/browser` opens what its phone had yet to send."""

import json

from ..support.games import ROOT
from ..support.phone import Phone
from ..support.tournament import Cup
from .old_folders import browser, copy_folder

FIXTURE = ROOT / "tests/fixtures/format-6"
HELD = json.loads((FIXTURE / "browsers.json").read_text("utf-8"))
EXPORT = (FIXTURE / "export.json").read_bytes()


def check(phone):
    """The stated places put Celina second. Anna and Celina make 140 beside 54, and a concession pays 60."""
    history, cup = phone.get("/games"), Cup.first_of(phone)
    games = {"Anna 1000 Celina 300 Bartek 640", "Anna + Celina 140 Bartek + Darek 55", "Bartek 60 Celina 60 Anna 0"}
    assert games <= set(history.all(".scores"))
    assert "Easter at the lake" in history.text
    assert (cup.draw, phone.get(cup.url).all(".stray ol")) == (
        HELD["draw"],
        ["{} 0 {} 60 {} 60".format(*HELD["stray"])],
    )
    now, then = json.loads(phone.get("/export.json").body), json.loads(EXPORT)
    assert [each.get("rounds") for each in now["games"]] == [each.get("rounds") for each in then["games"]]
    assert (now["tournaments"][0]["stays"], now["tournaments"][0]["apart"]) == ({"Jan": 3}, [["Jan", "Anna"]])


def test_its_data_folder_opens_whole_with_its_cookies_and_links(make_app, tmp_path, database_url):
    copy_folder(FIXTURE, tmp_path, database_url)
    app, links, cookies = make_app(DATABASE_URL=database_url), HELD["links"], HELD["cookies"]
    check(browser(app, {"scorekeeper_keys": cookies["scorekeeper_keys"]}))
    assert [Phone(app).get(links[kind]).status for kind in ("watch", "replaced")] == [200, 404]
    scorer = browser(app, {"scorekeeper_cards": cookies["scorekeeper_cards"]})
    assert [scorer.get(links[kind]).status for kind in ("table", "stray", "game")] == [200, 200, 404]


def test_its_export_opens_whole(phone):
    phone.follow(phone.upload(EXPORT))
    check(phone)


def test_a_phones_file_opens_whole_and_only_once(phone):
    for _ in range(2):
        phone.upload((ROOT / "tests/fixtures/export-5.json").read_bytes())
    (entry,) = phone.export()
    assert (entry["title"], [round["bid"] for round in entry["rounds"]]) == ("Wigilia", [140, 110, 120])
    # Anna makes 140 while the others take 31 and 23, and each concession then pays both opponents 60.
    assert phone.get(phone.get("/games").link(".games a")).totals == [260, 90, 85]
