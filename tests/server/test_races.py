"""Pairs of actions race on the real server. None fails, and each write that is acknowledged has its effect."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ..support.games import EXAMPLE, conceded, file_of, game
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup


class Race:
    """A family's group and a stray one with an import, and a phone in the stray one for each of two actions."""

    def __init__(self, url):
        self.family, self.first, self.second = Phone(url), Phone(url), Phone(url)
        own = self.family.new_game()
        self.group = self.family.get("/games/new").fields("form")["table"]
        won = [EXAMPLE | {"id": f"g{number}", "started_at": "2026-03-14T19:00:00Z"} for number in range(15)]
        self.game = self.first.load(*won, game(id="open"))[0]
        self.stray = self.first.get("/games/new").fields("form")["table"]
        self.report = self.first.get("/import").link("a[href^='/imports/']")
        self.board = self.first.shared(self.game, "board")
        self.first.invite(self.game, self.second)
        for each in (self.first, self.second):
            self.family.invite(own, each).send(f"/tables/{self.stray}/use")
        self.tokens = {each: each.tokens(self.game) for each in (self.first, self.second)}

    def post(self, phone, path, **fields):
        return phone.post(path, self.tokens[phone] | fields)

    def games(self):
        return self.second.export()


# Each action returns its reply, and a check of its effect.
def join(race, phone):
    page = race.post(phone, f"/tables/{race.group}/join/{race.stray}")
    return page, lambda: race.family.export() == race.games()


def undo_import(race, phone):
    return race.post(phone, f"{race.report}/undo"), lambda: "g0" not in [each["id"] for each in race.games()]


def has_zosia(race):
    return lambda: ["Anna", "Zosia"] in [each["players"] for each in race.games()]


NAMES = {"players-0": "Anna", "players-1": "Zosia"}


def new_game(race, phone):
    return race.post(phone, "/games/new", table=race.stray, **NAMES), has_zosia(race)


def past_result(race, phone):
    totals = {"totals-0": 1000, "totals-1": 5, "date": "2026-03-01"}
    return race.post(phone, "/results/new", table=race.stray, **NAMES, **totals), has_zosia(race)


def offline_game(race, phone):
    file = file_of(game(players=["Anna", "Zosia"])).decode()
    return race.post(phone, "/games/sync", table=race.stray, code="0123456789ab", file=file), has_zosia(race)


def import_file(race, phone):
    page = phone.open(
        "POST", f"/import?table={race.stray}", race.tokens[phone], file_of(game(players=["Anna", "Zosia"]))
    )
    return page, has_zosia(race)


def save_round(race, phone):
    page = race.post(phone, f"{race.game}/rounds", **conceded(0))
    return page, lambda: [len(each["rounds"]) for each in race.games() if each["id"] == "open"] == [1]


def set_title(race, phone):
    page = race.post(phone, f"{race.game}/details", title="Wigilia")
    return page, lambda: "Wigilia" in [each.get("title") for each in race.games()]


def name_group(race, phone):
    page = race.post(phone, f"/tables/{race.stray}/name", name="Klub")
    return page, lambda: race.second.get("/table").all("main > h2") == ["Klub"]


def look(race, phone):
    statuses = {(page := phone.get(path)).status for path in (race.board, "/games", "/players", "/phone") * 2}
    assert statuses == {200}
    return page, lambda: race.family.export()[0]["players"] == ["Anna", "Bartek", "Celina"]


ACTIONS = [join, undo_import, new_game, past_result, offline_game, import_file, save_round, set_title, name_group, look]


@pytest.mark.postgresql
@pytest.mark.slow
@pytest.mark.parametrize("job", [join, undo_import])
def test_an_acknowledged_write_is_kept(phone, job):
    chance, acknowledged = random.Random(job.__name__), set()
    for action in ACTIONS * 2:
        race = Race(phone.base)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(job, race, race.first)
            time.sleep(chance.uniform(0, 0.04))  # It chooses where in the job the action lands.
            page, has_effect = action(race, race.second)
        job_page, job_has_effect = running.result()
        assert (job_page.status, job_has_effect()) == (303, True), action.__name__
        assert page.status in (200, 303, 404, 422), action.__name__
        if page.status < 400:
            assert has_effect(), action.__name__
            acknowledged.add(action)
    assert acknowledged >= set(ACTIONS) - {import_file, save_round, set_title}


@pytest.mark.postgresql
def test_organisers_who_act_at_once_draw_and_start_once(app):
    cup = Cup.new(Phone(app), PEOPLE[:12])
    invite = cup.phone.shared(cup.phone.new_game(), "invite")
    phones = [Phone(app) for _ in range(4)]
    for each in phones:
        each.get(invite)

    def at_once(action, page):
        forms = [each.get(f"{cup.url}{page}").fields("form") | {"name": f"Late {at}"} for at, each in enumerate(phones)]
        with ThreadPoolExecutor(len(phones)) as pool:
            return sorted(pool.map(lambda each, form: each.post(f"{cup.url}/{action}", form).status, phones, forms))

    assert at_once("arrive", "/players") == [303, 409, 409, 409]
    assert at_once("series/1/start", "") == [303] * 4
    assert [each["players"] for each in cup.phone.export()[1:]] == cup.draw[0]
