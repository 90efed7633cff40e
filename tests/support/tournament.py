"""A tournament, run through its organiser's forms."""

import json
import time
from urllib.parse import urlsplit

from .phone import Phone

PEOPLE = "Halina Jan Anna Józef Zofia Piotr Ewa Adam Irena Marek Maria Teresa Olek Rita".split()  # noqa: SIM905


class Cup:
    def __init__(self, phone, url):
        self.phone, self.url = phone, url

    @classmethod
    def new(cls, phone, names=PEOPLE, series=3, title="Autumn cup", **fields):
        page = phone.send("/tournaments/new", title=title, names=list(names), series=series, **fields)
        assert page.status == 303, page.text
        return cls(phone, page.location)

    @classmethod
    def first_of(cls, phone):
        return cls(phone, phone.get("/tournaments").link(".menu a"))

    def act(self, action, **fields):
        return self.phone.send(f"{self.url}/{action}", **fields)

    def start(self, series, **fields):
        page = self.act(f"series/{series}/start", **fields)
        assert (page.status, page.headers.get("Location")) == (303, self.url), page.text
        return self.games(series)

    def games(self, series):
        page = self.phone.get(f"{self.url}/series/{series}")
        return [link["href"] for link in page.soup.select(".seats a[href^='/games/']")]

    def hand_in(self, series, table, *totals):
        path = f"{self.url}/series/{series}/tables/{table}/totals"
        return self.phone.post(path, self.phone.tokens(path) | {f"totals-{at}": each for at, each in enumerate(totals)})

    def hand_in_all(self, series):
        """At each table the first seat wins with 400, and each later one has 100 less."""
        for table, names in enumerate(self.draw[series - 1], 1):
            assert self.hand_in(series, table, *range(400, 0, -100)[: len(names)]).status == 303

    @property
    def draw(self):
        return json.loads(self.phone.get(f"{self.url}/draw.json").body)["series"]

    @property
    def standings(self):
        """By name: the rank, the place points and the total, as they are shown."""
        page = self.phone.get(f"{self.url}/result")
        columns = (page.all(f"tbody {each}") for each in (".entrant", ".rank", ".points", ".sum"))
        return {name: tuple(figures) for name, *figures in zip(*columns, strict=True)}

    @property
    def hall(self):
        return urlsplit(self.phone.get(f"{self.url}/hall").one("#hall-link")).path

    def card(self, table):
        return urlsplit(self.phone.get(f"{self.url}/cards").link(f"#card-{table}")).path

    def scorer(self, table):
        """A new phone that has scanned this table's card."""
        phone = Phone(self.phone.base or self.phone.client.application)
        phone.get(self.card(table))
        return phone

    def settle(self, drop=False):
        """Place or drop the first of the games that fit no table, and return the organiser's page."""
        fields = self.phone.get(self.url).fields(".stray form") | {"drop": 1 if drop else None}
        return self.phone.follow(self.phone.post(f"{self.url}/strays", fields))


def send(scorer, game, *changes):
    """Post changes as the script does, and return the cause of a refusal."""
    stamp = scorer.get(f"{game}/poll").body.decode()
    changes = [{"id": f"{stamp}-{at}"} | change for at, change in enumerate(changes)]
    page = scorer.send(f"{game}/sync", stamp=stamp, changes=json.dumps(changes), clock=int(time.time()))
    reply = json.loads(page.body)
    return reply.get("refused", {}).get("error")
