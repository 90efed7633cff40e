"""What a phone stored in IndexedDB, in each format that has it, reaches the server."""

import json
import shutil
from contextlib import closing

import pytest

from ..storage import test_format_4, test_format_5, test_format_6
from ..support.phone import Phone
from ..support.process import Server
from .device import PLAIN, Device

pytestmark = pytest.mark.slow

STORE = """({ localStorage: values, indexedDB: records }) => new Promise((stored) => {
    Object.assign(localStorage, values);
    const request = indexedDB.open("scorekeeper", 1);
    request.onupgradeneeded = () => {
        const games = request.result.createObjectStore("games", { keyPath: "url" });
        for (const record of records) games.put(record);
    };
    request.onsuccess = () => stored(request.result.close());
})"""


@pytest.fixture
def upgraded(browser, tmp_path):
    """Opens a page on a phone with this storage and cookie. Once all is sent, it returns a member's phone."""

    def send_all(old, stored, cookie="scorekeeper_keys", path="/"):
        shutil.copytree(old.FIXTURE / "data", tmp_path / "data")
        server.start()
        member = Phone(server.url)
        member.client.cookies.set("scorekeeper_keys", old.HELD["cookies"]["scorekeeper_keys"])
        with closing(Device(lambda origin: browser.new_context(base_url=origin), server, PLAIN)) as device:
            device.context.add_cookies([{"name": cookie, "value": old.HELD["cookies"][cookie], "url": device.origin}])
            device.page.goto("/healthz")
            device.page.evaluate(STORE, stored)
            device.page.goto(path)
            device.has_sent_everything()
        return member

    server = Server(tmp_path)
    yield send_all
    server.stop()


def test_a_round_and_a_game_of_format_4(upgraded):
    """From 140 and 55, Ewa makes 100 beside 20. In the phone's own game, Darek concedes 100."""
    arrived = ["Zosia + Ola 60 Darek + Piet 0", "Anna + Celina 160 Bartek + Ewa 155"]
    assert upgraded(test_format_4, test_format_4.HELD).get("/games").all(".scores")[:2] == arrived


def test_a_round_of_format_5_from_a_tables_card(upgraded):
    """After a free bomb, the second seat makes 140 beside 31 and 23, which go to the nearest ten."""
    stored = json.loads((test_format_5.FIXTURE.parent / "phone-5.json").read_text("utf-8"))
    game = test_format_5.HELD["links"]["game"]
    assert upgraded(test_format_5, stored, "scorekeeper_cards", game).get(game).totals == [30, 140, 20]


def test_a_round_its_note_and_a_game_of_format_6(upgraded):
    """From 0, 60 and 60, Bartek makes 140 beside 31 and 23. In the phone's own game, Ola concedes 100."""
    member, game = upgraded(test_format_6, test_format_6.HELD), test_format_6.HELD["links"]["game"]
    assert (member.get(game).totals, member.export(game)[0]["rounds"][1]["note"]) == ([30, 200, 85], "By candlelight")
    assert "Zosia 60 Ola 0" in member.get("/games").all(".scores")
