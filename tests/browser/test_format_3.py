"""What a phone stored in format 3 reaches the server."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from ..storage.test_format_3 import FIXTURE, HELD
from ..support.phone import Phone
from ..support.process import Server
from .device import PLAIN, Device


@pytest.mark.slow
def test_its_waiting_round_and_its_own_game_arrive(browser, tmp_path):
    """After a concession, Anna makes 140 beside 31 and 23. In the game of two, Darek concedes 100."""
    arrived = ["Zosia 60 Darek 0", "Anna 140 Bartek 90 Celina 85"]
    shutil.copytree(FIXTURE / "data", tmp_path / "data")
    with Server(tmp_path) as server:
        phone, origin = Phone(server.url), f"http://{PLAIN}:{server.port}"
        phone.client.cookies.update(HELD["cookies"])
        items = [{"name": name, "value": value} for name, value in HELD["localStorage"].items()]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
        context = browser.new_context(base_url=origin, storage_state=state)
        with closing(Device(lambda _: context, server, PLAIN)) as device:
            device.borrow_keys(phone)
            device.page.goto("/")
            # Once it has sent them, the home page reloads with the server's cards.
            cards = device.page.locator(".opening .scores, main > .games .scores")
            expect(cards).to_contain_text(arrived)
            device.holds("!Object.keys(localStorage).some((key) => /^(known|game) /.test(key))")
            device.has_sent_everything()
        assert phone.get("/games").all(".scores")[:2] == arrived
