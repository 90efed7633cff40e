"""Large imports and exports. Their times are in `make bench`."""

import json
import resource
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice

import pytest
import requests

from scorekeeper import gamefile
from scorekeeper.server import WAITRESS
from scorekeeper.web import heavy_jobs

from ..support.games import EXAMPLE, conceded, endless_rounds, file_of, game
from ..support.phone import Phone
from ..support.tournament import Cup


def test_a_file_with_too_many_games_is_refused_whole(phone):
    page = phone.upload(file_of(*[game()] * 20_001))
    assert (page.status, "may hold 20000 games" in page.text, phone.get("/games").all(".scores")) == (422, True, [])


@pytest.mark.slow
def test_a_long_import_shows_progress_and_no_game_until_it_ends_and_after_a_kill_it_can_be_sent_again(server):
    phone, other = Phone(server.url), Phone(server.url)
    url, data = other.new_game(), file_of(*(EXAMPLE | {"id": f"g{number}"} for number in range(10_000)))
    form = phone.tokens() | {"progress": "1"}
    report = phone.open("POST", "/import", form, file=data).location
    assert other.record(url, conceded(0)).totals == [0, 60, 60]
    while not (done := int(phone.get(report).soup.select_one("progress")["value"])):
        pass  # The page loses its progress bar when the import ends, which would fail here.
    assert phone.get("/games").all(".scores") == []
    assert done < 10_000
    server.stop(kill=True)
    server.start()
    assert (phone.export(), "The import was interrupted." in phone.get(report).text) == ([], True)
    again = phone.open("POST", "/import", form, file=data).location
    assert (again != report, "Importing…" in phone.get(again).text) == (True, True)
    server.stop(kill=True)


@pytest.mark.slow
def test_eight_exports_at_once_leave_room_for_a_save_and_some_are_told_to_try_again(server):
    phone, other = Phone(server.url), Phone(server.url)
    url = other.new_game()
    phone.load(*(EXAMPLE | {"id": f"g{number}"} for number in range(300)))
    with ThreadPoolExecutor(8) as pool:
        exports = [pool.submit(phone.get, "/export.csv") for _ in range(8)]
        refused = next(as_completed(exports)).result()
        assert other.record(url, conceded(0)).totals == [0, 60, 60]
        assert not all(each.done() for each in exports)
    assert {each.result().status for each in exports} == {200, 429}
    assert (refused.headers["Retry-After"], refused.link("main .primary")) == ("10", "/export.csv")


def test_every_long_job_is_refused_while_the_places_are_taken_and_nothing_typed_is_lost(make_app, monkeypatch):
    app = make_app()
    phone, rows = Phone(app), "Date,Anna,Bartek\n2026-03-14,1000,5"
    (url,) = phone.load(EXAMPLE)
    report, preview = phone.get("/import").link("a[href^='/imports/']"), phone.upload(rows.encode()).location
    monkeypatch.setattr(heavy_jobs, "WAIT_SECONDS", 0)
    limit = app.extensions["scorekeeper"].heavy_jobs
    with limit.place(), limit.place():
        pages = [phone.get(path) for path in ("/export.json", preview)]
        pages += [phone.upload(file_of(game())), phone.send(f"{report}/undo"), phone.send("/tables/1/join/1")]
        pages += [phone.send("/import/choice", choice="replace"), phone.send("/import", text=rows)]
        assert {(page.status, page.one("main .primary")) for page in pages} == {(429, "Try again")}
        assert phone.act(url, "details", title="Saved all the same").status == 303
    assert "Anna" in phone.follow(phone.post("/import", pages[-1].fields("main form"))).text
    assert len(phone.export()) == 1


@contextmanager
def flood(limit, short):
    """Start eight jobs that last until the block ends. Yield how many of them were admitted."""
    done = threading.Event()

    def job():
        with limit.place(short):
            done.wait(60)

    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(job) for _ in range(8)]
        try:
            refused = islice(as_completed(jobs, timeout=20), 3 if short else 4)
            assert {type(each.exception()) for each in refused} == {heavy_jobs.Busy}
            yield sum(not each.done() for each in jobs)
        finally:
            done.set()


def test_pictures_and_draws_do_not_wait_for_a_flood_of_imports(make_app):
    app = make_app()
    phone = Phone(app)
    (url,) = phone.load(EXAMPLE)
    with flood(app.extensions["scorekeeper"].heavy_jobs, short=False):
        assert phone.get("/export.json").status == 429
        cup = Cup.new(phone)
        assert cup.act("arrive", name="Late").status == 303
        assert [phone.get(f"{each}/picture.png").status for each in (url, cup.url, "/years/2026")] == [200] * 3


def test_a_flood_of_pictures_leaves_three_threads_for_saves(make_app):
    app = make_app()
    phone = Phone(app)
    url = phone.new_game()
    with flood(app.extensions["scorekeeper"].heavy_jobs, short=True) as threads_held:
        assert WAITRESS["threads"] - threads_held >= 3
        assert [phone.get(path).status for path in (f"{url}/picture.png", "/export.json")] == [429, 429]
        assert phone.record(url, conceded(0)).totals == [0, 60, 60]
    assert phone.get(f"{url}/picture.png").status == 200


@pytest.mark.parametrize("limit", ["size", "games"])
@pytest.mark.slow
def test_a_group_too_large_for_one_file_moves_in_parts(make_app, monkeypatch, limit):
    app = make_app(MAX_IMPORT_MB=1)
    phone, other = Phone(app), Phone(app)
    heavy = game(*endless_rounds(1000 if limit == "size" else 1), note="🎉" * 2000)
    if limit == "games":
        monkeypatch.setattr(gamefile, "MOST_GAMES", 6)
    phone.load(*(heavy | {"id": f"a{number}"} for number in range(5)))
    assert phone.get("/import").all("a[href*='part=']") == []
    phone.load(*(heavy | {"id": f"b{number}"} for number in range(5)))
    assert other.upload(phone.get("/export.json").body).status in (413, 422)
    for link in phone.get("/import").soup.select("a[href*='part=']"):
        assert other.upload(phone.get(link["href"]).body).status == 303
    assert other.export() == phone.export()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_on_a_full_disk_downloads_work_and_uploads_fail_without_harm(server):
    phone, games = Phone(server.url), [EXAMPLE | {"id": f"g{number}"} for number in range(1500)]
    phone.load(*games)
    tokens = phone.tokens()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (32 * 1024, resource.RLIM_INFINITY))
    export = phone.get("/export.json", Accept_Encoding="identity").body
    assert (len(export) > 3 * 2**20, len(json.loads(export)["games"])) == (True, 1500)
    assert phone.get("/export.csv").status == 200
    workbook, upload = phone.get("/export.xlsx"), phone.open("POST", "/import", tokens, file_of(*games[:100]))
    assert (workbook.status, "no room to make a workbook" in workbook.text) == (503, True)
    assert (upload.status, "may be full" in upload.text) == (503, True)
    with pytest.raises(requests.ConnectionError):  # Past 512 KB, waitress needs a temporary file.
        phone.open("POST", "/import", tokens, export)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert "Already here: 1500" in phone.follow(phone.open("POST", "/import", tokens, export)).text
