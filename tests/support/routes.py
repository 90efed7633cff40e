"""Every route of the app, with its addresses filled in for one game."""

import re
from itertools import count

from ..formats.samples import xlsx
from .games import EXAMPLE, adjustment, conceded, file_of, game
from .tournament import Cup

# Valid for each form that knows the field.
FIELDS = {
    **conceded(1),
    **{"players-0": "Anna", "players-1": "Bartek", "dealer": 0, "title": "A title"},
    **{"choice": "keep", "confirm": 1, "date": "2026-03-14", "won-0": "true"},
    **{"code": "0123456789ab", "file": file_of(game()).decode()},
    **{"series": 3, "unfinished": "leave"},
}
_ROWS = [
    "Дата;{};{};{}\n14.03.2026;1000;5;-85\nСумма;1000;5;-85",
    "Дата;{};{};{}\n03/04/2026;1000;5;-85",
    "Дата;{};{};{}\n14.03.2026;1000;5;-85\n15.03.2026;1020!;5;-85",
    "{};{};{}\n100;5;-85\n20;140;5\n0;60;120",
    "{};{};{}\n1000;5;-85",
    "Дата;{};{};{}\n14.03.2018;1000;50;-85",  # It corrects a result of the site's.
]


class Site:
    """A scorer's group, with a won game, three results, one in progress, and a tournament in its first series."""

    def __init__(self, phone, names=EXAMPLE["players"], text="A note"):
        self.phone = phone
        base = EXAMPLE | {"players": names, "title": text, "note": text}
        self.game, self.won = phone.load(base, base | {"rounds": [*base["rounds"][:18], adjustment(1, 5, note=text)]})
        *_, self.result, self.for_two = phone.load(
            {"players": names, "totals": [1000, None, -85], "winners": [0], "note": text, "started_at": "2020-03-14"},
            {"players": names[:2], "totals": [1000, 5], "started_at": "2019-03-14"},
        )
        self.watch, self.invite = phone.shared(self.game, "watch"), phone.shared(self.game, "invite").partition("?")[0]
        self.board = phone.shared(self.game, "board")
        self.group = phone.get("/games/new").fields("form")["table"]
        self.player = phone.get("/players").link(".leaders a").split("/")[-1]
        cells = ['"{}"'.format(name.replace('"', '""')) for name in names]
        phone.load(
            {
                "players": names,
                "totals": [1000, 5, -85],
                "winners": [0],
                "places": [1, 3, 2],
                "started_at": "2018-03-14",
            }
        )
        self.previews = [phone.upload(rows.format(*cells).encode()).location for rows in _ROWS]
        year = [["Дата", *names, "Сумма"], ["14.03", 700, 5, -85, 620], ["14.03.2926", 1000, 5, 5, 1010]]
        workbook = xlsx(**{"2019": year, "2020": year, "Всё": [["Год", *names], [2019, 7580, 6000, 5000]]})
        self.previews.append(phone.upload(workbook).location)
        self.imported = phone.get("/import").link("a[href^='/imports/']")
        self._numbers = count()
        self.cup = Cup.new(phone, [f"{name} {number}" for name in names for number in "123"], title=text)
        self.at_tables = self.cup.start(1)
        self.cup.hand_in(1, 2, 300, 5, -85)
        self.hall, self.card = self.cup.hall, self.cup.card(2)
        phone.get(self.card)

    def game_at(self, path):
        """The game whose revision a post to this address names."""
        games = [each for each in (self.for_two, *self.at_tables) if path.startswith(each)]
        return self.at_tables[1] if path.endswith("/totals") else next(iter(games), self.game)

    def valid_fields(self, path):
        """For a post to this address, with a name that nobody has yet."""
        own = {"players-2": "Celina", "players-3": "Darek"} if path.startswith(self.for_two) else {}
        if path == "/tournaments/new":
            own = {"players": "\n".join("ABCDEFGHI")}
        elif path.startswith("/games/") and path.endswith("/players"):
            shown = self.phone.filled_in(path)
            own = {name: value for name, value in shown.items() if name.startswith("players-")}
        elif path.endswith("/totals"):
            own = {"totals-0": 5, "totals-1": 10, "totals-2": 15}
        elif path.endswith("/series/1"):
            own = {"one": self.cup.draw[0][0][0], "other": self.cup.draw[0][2][0]}
        elif path.endswith(("/leave", "/series/3", "/wishes")) or re.fullmatch("/tournaments/.*/name", path):
            one, other = self.cup.draw[2][0][:2]
            own = {"name": one, "one": one, "other": other, "person": "other", "new": f"Zosia {next(self._numbers)}"}
        return FIELDS | {"link": self.invite, "into": self.player, "name": f"Zosia {next(self._numbers)}"} | own

    def path(self, rule):
        links = {"watch": self.watch, "board": self.board, "join": self.invite, "hall": self.hall, "card": self.card}
        key = links.get(rule.rule.split("/")[1], "/wrong")
        values = {"code": self.game.split("/")[-1], "key": key.split("/")[-1], "kind": "json", "filename": "game.css"}
        values |= {"group_id": self.group, "other_id": self.group, "player_id": self.player}
        values |= {"size": "100", "entry": "e0"}
        values |= {"kind": "years", "when": "2020"} if rule.endpoint.startswith("summaries.") else {}
        values |= {"when": "2020-03-14"} if rule.endpoint == "summaries.rename" else {}
        values |= {"code": self.for_two.split("/")[-1]} if rule.endpoint == "options.make_pairs" else {}
        values |= {"code": "pl"} if rule.endpoint == "home.language" else {}
        values |= {"code": self.imported.split("/")[-1]} if rule.endpoint.startswith("imports.") else {}
        values |= {"code": self.cup.url.split("/")[-1]} if rule.rule.startswith("/tournaments") else {}
        values |= {"kind": "csv"} if rule.endpoint == "tournaments.as_spreadsheet" else {}
        values |= {"series": {"series.show": "3", "series.start": "2"}.get(rule.endpoint, "1"), "table": "2"}
        return re.sub(r"<[^>]*:(\w+)>", lambda match: values.get(match[1], "1"), rule.rule)

    def requests(self, app):
        """(endpoint, method, path) for each route."""
        methods = ("GET", "POST")
        rules = app.url_map.iter_rules()
        return [
            (rule.endpoint, method, self.path(rule)) for rule in rules for method in methods if method in rule.methods
        ]

    def pages(self, app):
        """Every address that a scorer can open without changing a cookie."""
        skipped = (
            "static",
            "home.language",
            "home.text",
            "keys.join",
            "keys.owner",
            "connect.enter",
            "history.review",
            "cards.scan",
        )
        paths = [path for endpoint, method, path in self.requests(app) if method == "GET" and endpoint not in skipped]
        return [
            *paths,
            *self.previews,
            *(f"{self.previews[0]}?cells=1.2", f"{self.previews[-2]}/games?list=corrected"),
            *(f"{self.previews[-1]}/games?list={kind}" for kind in ("games", "left-out", "absent")),
            "/players?by=wins&evening=last",
            "/players?by=rating",
            "/evenings/2020-03-14",
            self.won,
            self.result,
            f"{self.result}/details",
            f"{self.game}/rounds/e0/edit?kind=called",
            f"{self.won}?share",
            "/games?q=a&together=1.2.3",
            f"{self.game}?bidder=0",
            f"{self.game}/rounds/e18/edit",
            f"{self.cup.url}/series/1",
            self.phone.get(f"{self.cup.url}/players").link(".menu a"),
            f"{self.cup.url}/series/1/start",
            *self.at_tables[:2],
            "/offline#/games/new",
            "/offline#/rules",
            "/nowhere",
        ]
