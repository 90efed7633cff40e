"""A server that goes back to a backup while a phone holds later rounds."""

import pytest

from ..support.games import conceded, game
from ..support.process import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.mark.slow
@pytest.mark.parametrize("then_open", [None, "{game}", "/"])
def test_the_phone_sends_the_lost_rounds_again_and_then_its_waiting_one(screen, server, tmp_path, then_open):
    screen.start(game(conceded(0)))
    server.run("backup", tmp_path / "copy")
    screen.concede(1, 110)
    screen.concede(2, 120)
    assert len(screen.saved()) == 3
    server.stop()
    screen.concede(0, 130)
    screen.waits(1)
    if then_open:
        screen.page.goto("about:blank")
    server.run("restore", tmp_path / "copy")
    server.start()
    if then_open:
        screen.page.goto(then_open.format(game=screen.url))
    screen.has_sent_everything()
    assert [(each["bid"], each["dealer"]) for each in screen.recorded()] == [(100, 0), (110, 1), (120, 2), (130, 0)]
