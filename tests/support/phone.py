"""A browser without JavaScript, over Flask's test client or over HTTP."""

import json
import re
import time
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from urllib.parse import urlsplit

import requests
from bs4 import BeautifulSoup

from .games import NAMES, file_of, form_fields

_TOKEN = re.compile(r'<input [^>]*\bname="(csrf_token|token|revision)"[^>]* value="([^"]*)"')


@dataclass
class Page:
    status: int
    headers: dict
    body: bytes

    @cached_property
    def soup(self):
        return BeautifulSoup(self.body, "html.parser")

    @cached_property
    def text(self):
        """What a reader can see, or could by opening something."""
        soup = BeautifulSoup(self.body, "html.parser")
        for hidden in soup.find_all(hidden=True):
            hidden.decompose()
        return words(soup)

    @property
    def location(self):
        return self.headers["Location"]

    @property
    def totals(self):
        return [int(text.replace("−", "-")) for text in self.all(".tiles .total")]

    @property
    def hand(self):
        """The contract, trumps and marriages of the hand in play."""
        return [*self.all("#draft .contract"), *self.all("#draft .about"), *self.all("#draft .married")]

    def all(self, selector):
        return [words(found) for found in self.soup.select(selector)]

    def one(self, selector):
        (text,) = self.all(selector)
        return text

    def link(self, selector):
        return self.soup.select_one(selector)["href"]

    def fields(self, form):
        """What a browser would send, less the button."""
        found = {}
        for field in self.soup.select_one(form).select("input[name]:not([disabled]), select[name]"):
            if field.name == "select":
                found[field["name"]] = (field.select_one("[selected]") or field.select_one("option"))["value"]
            elif field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
                found[field["name"]] = field.get("value", "")
        return found


def words(element):
    return " ".join(element.get_text(" ").replace("\ufe0e", "").split())


class Phone:
    """`server` is a Flask app or a base URL. Redirects are not followed."""

    timeout = 60

    def __init__(self, server, language="en"):
        self.base = server if isinstance(server, str) else None
        self.client = requests.Session() if self.base else server.test_client()
        self.headers = {"Accept-Language": language}
        if self.base:
            self.client.trust_env = False
            self.headers["Connection"] = "close"

    def open(self, method, path, data=None, file=None, headers=None):
        headers = self.headers | (headers or {})
        if self.base:
            files = None if file is None else {"file": ("games.json", file)}
            options = {"allow_redirects": False, "timeout": self.timeout, "verify": self.client.verify}
            response = self.client.request(method, self.base + path, data=data, files=files, headers=headers, **options)
            return Page(response.status_code, response.headers, response.content)
        if file is not None:
            data = data | {"file": (BytesIO(file), "games.json")}
        with self.client.open(path, method=method, data=data, headers=headers) as response:
            page = Page(response.status_code, response.headers, response.data)
            response.request.input_stream.close()
            return page

    def get(self, path, **headers):
        return self.open("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})

    def post(self, path, fields):
        return self.open("POST", path, {name: value for name, value in fields.items() if value is not None})

    def follow(self, page):
        """Follow a redirect, and reload its page for as long as that asks for it, as an import's progress does."""
        assert page.status == 303, page.text
        deadline = time.monotonic() + self.timeout
        while "Refresh" in (shown := self.get(page.location)).headers:
            assert time.monotonic() < deadline, shown.text
            time.sleep(0.1)
        return shown

    def tokens(self, path="/import"):
        """The hidden fields of a page's forms."""
        return dict(reversed(_TOKEN.findall(self.get(path).body.decode())))

    def act(self, game, action, **fields):
        """Post to one of a game's addresses from its current revision. `rounds/2/…` is the second entry's."""
        if numbered := re.fullmatch(r"rounds/([0-9]+)(/.*)", action):
            action = self.entry(game, int(numbered[1])).removeprefix(f"{game}/") + numbered[2]
        shown = self.filled_in(f"{game}/{action}") if action in ("players", "details") else {}
        return self.post(f"{game}/{action}", shown | self.tokens(f"{game}/adjustment") | fields)

    def filled_in(self, path):
        """The fields that a page's form opens with."""
        page = self.get(path)
        notes = {each["name"]: each.text.removeprefix("\r\n") for each in page.soup.select("form textarea[name]")}
        return page.fields("main form") | notes if page.status == 200 else {}

    def entry(self, game, number):
        """The address of a game's entry, counting from 1. The one after the last is the end of the sheet."""
        ids = [round["id"] for round in json.loads(self.get(f"{game}/sync").body)["copy"]["game"]["rounds"]]
        return f"{game}/rounds/{dict(enumerate([*ids, 'end'], 1)).get(number, 'missing')}"

    def send(self, path, **fields):
        return self.post(path, self.tokens() | fields)

    def new_game(self, names=NAMES[:3], **fields):
        page = self.send("/games/new", **{f"players-{seat}": name for seat, name in enumerate(names)}, **fields)
        assert page.status == 303, page.text
        return page.location

    def record(self, game, *rounds):
        for round in rounds:
            page = self.act(game, "rounds", **form_fields(round))
            assert page.status == 303, page.text
        return self.get(game)

    def upload(self, data):
        return self.open("POST", "/import", self.tokens(), file=data)

    def load(self, *games):
        """Import games, and return the addresses on the history's first page."""
        self.follow(self.upload(file_of(*games)))
        return [link["href"] for link in self.get("/games").soup.select(".games a")]

    def replace_all(self):
        """Take the other version of every game that the import page asks about."""
        shown = self.get("/import").soup.select("[name=mark]")[-1]["value"]
        return self.send("/import/choice", choice="replace", mark=shown)

    def export(self, game=""):
        return json.loads(self.get(f"{game}/export.json").body)["games"]

    def shared(self, game, kind):
        """The path of the game's `watch` or `invite` link."""
        link = urlsplit(self.get(f"{game}/share").one(f"#{kind}-link"))
        return f"{link.path}?{link.query}" if link.query else link.path

    def invite(self, game, other):
        assert other.get(self.shared(game, "invite")).status == 303
        return other
