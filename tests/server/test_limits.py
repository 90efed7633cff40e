"""Limits on text, size and rate: the last value that is taken, and the first that is refused."""

import pytest

from ..support.database import sql
from ..support.games import EXAMPLE, adjustment, conceded, file_of, game
from ..support.phone import Phone
from ..support.process import Server


@pytest.mark.postgresql
def test_names_titles_and_notes(phone):
    url = phone.new_game()
    for most, send in [
        (40, lambda text: phone.send("/games/new", **{"players-0": text, "players-1": "Bartek"})),
        (80, lambda text: phone.act(url, "details", title=text)),
        (80, lambda text: phone.send("/tables/1/name", name=text)),
        (200, lambda text: phone.act(url, "rounds", **adjustment(0, 5, note=text))),
    ]:
        text = "ż" * (most + 1)
        page = send(text)
        assert (page.status, f"limit in characters is {most}" in page.text) == (422, True)
        assert text in page.body.decode()
        assert send(text[1:]).status == 303


@pytest.mark.postgresql
def test_entries_in_a_game(phone):
    (url,) = phone.load(game(*[{"kind": "redeal"}] * 999))
    pages = [phone.act(url, "rounds", **conceded(0)) for _ in range(2)]
    assert [page.status for page in pages] == [303, 422]
    assert "at most 1000 rounds" in pages[1].text


@pytest.mark.postgresql
def test_changes_to_a_game(app, phone):
    url = phone.new_game()
    sql(app, "UPDATE games SET revision = 19999, stamp = 'aged'")
    pages = [phone.act(url, "rounds", **conceded(0)) for _ in range(2)]
    assert [page.status for page in pages] == [303, 422]
    assert "at most 20000 changes" in pages[1].text


def test_the_size_of_a_form(phone):
    url = phone.new_game()
    assert phone.act(url, "details", title="A title", padding="x" * 63 * 1024).status == 303
    page = phone.act(url, "details", title="A title", padding="x" * 64 * 1024)
    assert (page.status, "at most 64 KB" in page.text) == (413, True)


@pytest.mark.slow
def test_the_size_of_a_game_file(phone):
    assert phone.upload(file_of(EXAMPLE).ljust(64 * 2**20)).status == 303
    for size in (64 * 2**20 + 1, 70 * 2**20):
        page = phone.upload(file_of(EXAMPLE).ljust(size))
        assert page.status == 413
        assert "larger than 64 MB" in page.text and "SCOREKEEPER_MAX_IMPORT_MB" in page.text


@pytest.mark.slow
@pytest.mark.parametrize("limits", ["on", "off"])
def test_rate_limits_stop_a_script_but_never_a_right_key(tmp_path, limits):
    with Server(tmp_path, RATE_LIMITS=limits) as server:
        phone = Phone(server.url)
        watch, tokens = phone.shared(phone.new_game(), "watch"), phone.tokens()
        last = 429 if limits == "on" else None
        assert [phone.post("/tables/new", tokens).status for _ in range(200)] == [303] * 199 + [last or 303]
        imports = [phone.open("POST", "/import", tokens, file_of()).status for _ in range(201)]
        assert imports == [303] * 200 + [last or 303]
        assert [phone.get("/watch/wrong").status for _ in range(601)] == [404] * 600 + [last or 404]
        assert ("Retry-After" in phone.get("/join/wrong").headers) == (limits == "on")
        assert phone.get(watch).status == 200
