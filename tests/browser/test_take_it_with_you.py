"""From the computer's page to an app that works with the server off, over real TLS."""

import hashlib
import os
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from scorekeeper import network
from scorekeeper.tls import certificates, key_files

from ..support.games import EXAMPLE, conceded, game
from ..support.https import owner_of, root_file, turn_on
from ..support.needs import program
from ..support.process import Server
from .chromium import executable
from .device import Device
from .screen import TIMEOUT

pytestmark = pytest.mark.slow

NAME = network.local_name()
KEPT = """async () => {
    const stored = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stored.flat().flatMap(({ url }) => url.split("/offline/kept").slice(1));
}"""


class TrustingPhone(Device):
    """Chromium with a trust store of its own. It finds no host but loopback, and those in `names`."""

    def __init__(self, browser, server, folder):
        self.names, self._store = {NAME: "127.0.0.1"}, folder / "home/.pki/nssdb"
        self._store.mkdir(parents=True)
        self._certutil("-N", "--empty-password")

        def launch(origin):
            rules = [f"MAP {name} {to}" for name, to in {"table.test": server.host, **self.names}.items()]
            rules += ["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.*"]
            context = browser.browser_type.launch_persistent_context(
                folder / "profile",
                executable_path=executable(light=True),
                base_url=origin,
                viewport={"width": 360, "height": 560},
                args=[f"--host-resolver-rules={', '.join(rules)}", "--no-proxy-server"],
                env=os.environ | {"HOME": str(folder / "home")},
            )
            context.set_default_timeout(TIMEOUT)
            return context

        super().__init__(launch, server, "table.test")

    def _certutil(self, *arguments):
        certutil = program("certutil", hint="on Debian, `apt install libnss3-tools`")
        subprocess.run([certutil, "-d", f"sql:{self._store}", *arguments], check=True)

    def trust(self, root):
        """Chromium on Linux reads its trust store at the start."""
        self._certutil("-A", "-n", "scorekeeper", "-t", "C,,", "-i", root)
        self.restart()

    def withdraw_trust(self):
        self._certutil("-D", "-n", "scorekeeper")
        self.restart()

    def move(self):
        self.page.goto("/take")
        self.says("[data-state=stored]", "now keeps the app")
        self.origin = self.page.evaluate("location.origin")

    def keeps(self, path):
        self.until(lambda: path in self.page.evaluate(KEPT))


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "server") as running:
        yield running


@pytest.fixture
def phone(browser, server, tmp_path):
    phone = TrustingPhone(browser, server, tmp_path)
    yield phone
    phone.close()
    assert phone.errors == []


def test_a_family_connects_moves_plays_with_the_laptop_off_and_finds_it_at_another_address(open_screen, server, phone):
    laptop, owner = open_screen(1280, 720), owner_of(server)
    laptop.borrow_keys(owner)
    laptop.page.goto("/connect")
    invite = laptop.page.text_content("#invite-link")
    expect(laptop.page.locator("#arrived")).to_be_empty()
    phone.page.goto(invite)
    laptop.says("#arrived", "A phone connected")
    expect(phone.page.get_by_text("Take it with you")).to_have_count(0)
    owner.load(EXAMPLE | {"started_at": datetime.now(UTC).isoformat(timespec="seconds")})
    url = owner.new_game()

    laptop.tap("#take summary", "text=Turn it on")
    shown = laptop.page.text_content("#fingerprint").split()
    phone.page.reload()
    phone.tap("text=Take it with you", "summary:text-is('Android')")
    with phone.page.expect_download() as download:
        phone.tap("a[download]")
    root = download.value.path().read_bytes()
    assert bytes.fromhex("".join(shown)) == hashlib.sha256(root).digest()
    root_file(server).write_text(ssl.DER_cert_to_PEM_cert(root))
    phone.says("[data-state=untrusted]", "Waiting for you")

    # The phone's round clashes with the laptop's, so it stays waiting until someone answers.
    phone.open(url)
    phone.context.set_offline(True)
    phone.concede(0, 100)
    owner.record(url, conceded(1, 110))
    phone.trust(root_file(server))
    phone.page.goto("/take")
    phone.says("[data-state=waiting]", "not sent or need your answer")
    assert phone.page.url.startswith("http://table.test")
    phone.tap("text=See the games", "#waiting .games a")
    phone.answer("answer both")
    phone.has_sent_everything()
    phone.move()
    assert phone.origin == f"https://{NAME}:{server.https_port}"
    phone.keeps("/games")
    phone.page.go_back()
    phone.says("[data-state=again]", "Go to the secure address")
    phone.page.goto(invite)
    phone.says("a[href='/take']", "Go to the app's secure address")

    server.stop()
    laptop.says("#stopped", "does not answer")
    phone.restart()
    phone.page.goto("/")
    phone.new_game("Anna", "Zosia", "Celina", **{"start-0-total": 880})
    phone.begin()
    phone.play(0, 120, (0, 0))
    phone.says("#headline", "Anna wins")
    phone.page.evaluate("navigator.share = async ({ text }) => { window.shared = text; }; 0")
    phone.tap("#share")
    assert phone.page.evaluate("window.shared") == "1000\nAnna wins\nAnna: 1000\nZosia: 0\nCelina: 0"
    phone.tap("text=‹ Games", ".places a[href='/games']")
    phone.says("#kept", "As last seen")
    phone.says("#waiting", "Zosia")
    phone.says(".evenings", "1010")
    phone.tap(".places a[href='/players']")
    phone.says(".leaders", "Anna")
    phone.tap("a[href^='/years/']")
    phone.says(".chronicle", "1 game")

    server.host, phone.names = "127.0.0.2", {NAME: "127.0.0.2"}
    server.start()
    phone.restart()
    phone.page.goto("/")
    phone.has_sent_everything()
    owner.base = f"http://127.0.0.2:{server.port}"
    owner.get(invite.partition(str(server.port))[2])
    assert [sorted(round["bid"] for round in each["rounds"]) for each in owner.export()[1:]] == [[100, 110], [120]]


@pytest.fixture
def member(server, phone):
    """A phone that trusts the root and has joined a group, whose other phone is returned."""
    turn_on(server)
    phone.trust(root_file(server))
    return phone.start(game(conceded(0), totals=[880, 0, 0]))


def test_a_phone_that_cannot_look_the_name_up_moves_to_the_number_and_http_still_takes_it_back(server, phone, member):
    phone.names = {}
    phone.restart()
    server_by_number = f"127.0.0.1:{server.port}"
    phone.page.goto(f"http://{server_by_number}{member.shared(phone.url, 'invite')}")
    phone.page.goto(f"http://{server_by_number}/take")
    phone.says("main", "uses its number")
    assert phone.page.url == f"https://127.0.0.1:{server.https_port}/take"
    phone.withdraw_trust()
    phone.open(f"http://{server_by_number}{phone.url}")
    phone.concede(1, 110)
    assert [round["bid"] for round in phone.saved()] == [100, 110]


def test_a_result_is_kept_as_the_game_ends_and_every_kept_page_goes_with_the_key(server, phone, member):
    phone.move()
    phone.restart()
    phone.open(phone.url)
    phone.play(0, 120, (0, 0))
    phone.keeps(phone.url)
    (unheld,) = (url for url in member.load(EXAMPLE | {"started_at": "2020-03-14"}) if url != phone.url)
    phone.page.goto("/")
    phone.keeps(unheld)
    server.stop()
    phone.page.goto(unheld)
    phone.says(".sentence", "Anna wins from 410 behind")
    phone.says("#kept", str(datetime.now(UTC).year))
    assert (Axe().run(phone.page).violations_count, phone.page.locator("button:visible").count()) == (0, 0)
    phone.tap(".bar a", f".games a[href='{phone.url}']")
    phone.says("#summary .moments", "The win")
    phone.press("undo")
    phone.says("#headline", "Round 2")
    assert not phone.page.locator("#summary").is_visible()
    phone.open(phone.url)
    phone.press("redo")
    phone.wait_for_writes()
    phone.page.goto("/offline/kept/games#/games")

    server.start()
    phone.page.wait_for_url(f"{phone.origin}/games")
    member.send("/tables/1/key")
    phone.page.goto("/")
    phone.until(lambda: phone.page.evaluate(KEPT) == [])
    server.stop()
    phone.page.goto("/offline/kept/games")
    phone.says("#needs-server", "That needs the server")


@contextmanager
def serving(identity, folder):
    """Answer any request on a loopback port, with this identity."""
    key_files.write(folder / "other.pem", identity)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "other.pem")

    def answer():
        while listener.fileno() >= 0:
            with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as connection:
                connection.recv(4096)
                connection.sendall(b"HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nok")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(0.2)
        threading.Thread(target=answer, daemon=True).start()
        yield listener.getsockname()[1]


def test_the_browser_refuses_what_the_intermediate_signs_for_the_internet(server, phone, tmp_path):
    """Each certificate is served on loopback. One that lists a public address is refused under any name."""
    turn_on(server)
    phone.names = {"router.local": "127.0.0.1", "bank.example.org": "127.0.0.1"}
    phone.trust(root_file(server))
    authority = key_files.read(server.folder / "data/https/authority.pem")

    def opens(*hosts):
        with serving(certificates.for_server(authority, hosts, datetime.now(UTC)), tmp_path) as port:
            phone.open_tab()
            try:
                return phone.page.goto(f"https://{hosts[0]}:{port}/").ok
            except Error as error:
                assert "ERR_CERT_" in error.message
                return False

    assert [opens("router.local"), opens("router.local", "192.168.1.1")] == [True, True]
    assert [opens("bank.example.org"), opens("router.local", "203.0.113.7")] == [False, False]


@pytest.mark.parametrize(
    ("language", "scheme", "width", "text"), [("pl", "light", 1280, 100), ("ru", "dark", 360, 200)]
)
def test_the_owners_and_the_phones_pages_are_accessible(open_screen, server, language, scheme, width, text):
    screen = open_screen(width, 640, locale=language, color_scheme=scheme)
    owner = turn_on(server)
    screen.borrow_keys(owner)
    screen.page.goto(f"/text/{text}")
    screen.page.goto(owner.get("/connect").one("#invite-link").partition(str(server.port))[2])
    for path in ("/connect", "/take"):
        screen.page.goto(path)
        screen.page.evaluate(
            "document.querySelectorAll('details').forEach((each) => { each.name = ''; each.open = true; })"
        )
        results = Axe().run(screen.page)
        assert not results.violations_count, results.generate_report()
        assert screen.overflow()[0] <= 0
