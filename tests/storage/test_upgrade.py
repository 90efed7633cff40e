"""A data folder written by the first release, opened by the browsers that used it. The totals are from the rules.

The game in progress: Celina concedes (60, 60, 0), Anna makes 150 (210, 90, 25), Bartek makes 100 (220, 190, 35),
and a concession by Anna is undone. The ended game: from 300 and 0, Anna concedes 100 by the russian rules (200, 50).
"""

import json
from datetime import timedelta

import pytest

from ..support.games import ROOT
from ..support.phone import Phone
from .old_folders import browser, copy_folder

FIXTURE = ROOT / "tests/fixtures/format-1"
HELD = json.loads((FIXTURE / "browsers.json").read_text("utf-8"))
COOKIES = HELD["cookies"]
WON, ENDED, PLAYING = HELD["games"].values()


@pytest.fixture
def app(make_app, tmp_path, database_url):
    copy_folder(FIXTURE, tmp_path, database_url)
    # The session cookie was signed longer ago than a browser would keep it.
    return make_app(DATABASE_URL=database_url, PERMANENT_SESSION_LIFETIME=timedelta(days=100_000))


def test_cookies_and_links_open_what_they_did(app):
    scorer, guest, owner = (browser(app, COOKIES[whose]) for whose in ("scorer", "guest", "owner"))
    assert scorer.get("/export.json").body.decode() == HELD["export"]
    assert [owner.get(url).totals for url in (WON, ENDED, PLAYING)] == [[1010, 880, 720], [200, 50], [220, 190, 35]]
    assert guest.get("/games").all(".evening h2 b") == ["1 sty 2025"]
    assert guest.get("/").one("time") == "1 sty 2025 · 03:00"
    assert scorer.get(f"{WON}/review").location == WON
    assert scorer.get("/players").all(".leaders .name")[0] == "Anna"
    for kind, link in HELD["links"].items():
        stranger = Phone(app)
        assert stranger.get(link).status == (200 if kind == "watch" else 303)
        assert stranger.get(PLAYING).status == (404 if kind == "watch" else 200)


def test_a_page_left_open_saves_its_round_and_an_unanswered_one_is_not_doubled(app):
    scorer, draft = browser(app, COOKIES["scorer"]), ["Celina plays 130", "hearts are trumps", "♠ Anna, ♥ Celina"]
    page = scorer.follow(scorer.post(f"{PLAYING}/rounds", HELD["forms"]["unanswered"]))
    assert (page.totals, page.hand) == ([220, 190, 35], draft)
    assert Phone(app).get(HELD["links"]["watch"]).hand == draft
    page = scorer.follow(scorer.post(f"{PLAYING}/rounds", HELD["forms"]["open"] | {"cards-0": 30, "cards-1": 20}))
    assert (page.totals, page.all(".draft")) == ([290, 210, 165], [])


def test_redo_and_undo_walk_the_old_changes_and_their_trail(app):
    scorer = browser(app, COOKIES["scorer"])
    assert "Inserted later" in scorer.get(scorer.entry(PLAYING, 1)).text
    assert "It was: Anna plays 140" in scorer.get(scorer.entry(PLAYING, 2)).text
    pages = [scorer.follow(scorer.act(PLAYING, step)) for step in ["redo", *["undo"] * 5]]
    assert [page.totals for page in pages] == [
        *([220, 250, 95], [220, 190, 35], [210, 90, 25]),
        *([150, 30, 25], [140, 30, 25], [0, 0, 0]),
    ]
    assert [page.all(".sheet tbody th") for page in pages[2:5]] == [["1 ✎", "2 ✎"], ["1 ✎"], ["1"]]


def test_undo_takes_back_an_old_ending_dealer_rules_and_start(app):
    scorer = browser(app, COOKIES["scorer"])
    assert scorer.get(ENDED).one(".sentence") == "Stopped with no winner, Anna ahead"
    pages = [scorer.follow(scorer.act(ENDED, "undo")) for _ in range(4)]
    assert [page.totals for page in pages] == [[200, 50], [200, 50], [300, 60], [0, 60]]
    assert [page.all(".tiles small") for page in pages[:2]] == [["deals", ""], ["", "deals"]]


def test_an_import_that_was_waiting_for_a_choice_still_is(app):
    scorer = browser(app, COOKIES["scorer"])
    assert "has two versions" in scorer.get("/import").text
    scorer.follow(scorer.replace_all())
    assert scorer.get(WON).totals == [140, 30, 25]
