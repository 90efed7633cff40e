"""What a phone stored in format 4 reaches the server."""

import shutil
from contextlib import closing

import pytest

from ..storage.test_format_4 import FIXTURE, HELD
from ..support.phone import Phone
from ..support.process import Server
from .device import PLAIN, Device

STORE = """({ localStorage: values, indexedDB: records }) => new Promise((stored) => {
    Object.assign(localStorage, values);
    const request = indexedDB.open("scorekeeper", 1);
    request.onupgradeneeded = () => {
        const games = request.result.createObjectStore("games", { keyPath: "url" });
        for (const record of records) games.put(record);
    };
    request.onsuccess = () => stored(request.result.close());
})"""


@pytest.mark.slow
def test_its_waiting_round_and_its_own_game_arrive(browser, tmp_path):
    """From 140 and 55, Ewa makes 100 beside 20. In the phone's own game, Darek concedes 100."""
    shutil.copytree(FIXTURE / "data", tmp_path / "data")
    with (
        Server(tmp_path) as server,
        closing(Device(lambda origin: browser.new_context(base_url=origin), server, PLAIN)) as device,
    ):
        phone = Phone(server.url)
        phone.client.cookies.update(HELD["cookies"])
        device.borrow_keys(phone)
        device.page.goto("/healthz")
        device.page.evaluate(STORE, HELD)
        device.page.goto("/")
        device.has_sent_everything()
        arrived = ["Zosia + Ola 60 Darek + Piet 0", "Anna + Celina 160 Bartek + Ewa 155"]
        assert phone.get("/games").all(".scores")[:2] == arrived
