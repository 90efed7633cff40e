"""An evening of 14 people on which everything goes wrong, beside a result that is worked out from the rules."""

import csv

import pytest
from playwright.sync_api import expect

from ..support.games import conceded
from ..support.phone import Phone
from ..support.process import Server
from ..support.tournament import PEOPLE, Cup

TITLE = "The ninth autumn tournament of the volunteer fire brigade in Kutno"
PASTED = "Coming on Saturday:\n" + "\n".join(
    f"{number}. {name.replace('Irena', 'Irnea')} 600 100 2{number:02}" for number, name in enumerate(PEOPLE[:13], 1)
)
SCORED = {3: [180, -120, 180], 4: [180, -120, 120, 180]}
"""Each opponent of a concession gets 60, and the third zero costs 120. The dealer of four takes no part."""
FOR_PLACES = {3: [6, 3, 0], 4: [6, 4, 2, 0]}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, RATE_LIMITS="off") as running:
        yield running


def worked_out(tables):
    """Each player's place points and sum of totals. `tables` has the totals by name of each game that counts."""
    result = dict.fromkeys(PEOPLE, (0, 0))
    for table in tables:
        order = sorted(table.values(), reverse=True)
        for name, total in table.items():
            shared = [points for points, each in zip(FOR_PLACES[len(table)], order, strict=True) if each == total]
            result[name] = result[name][0] + sum(shared) / len(shared), result[name][1] + total
    return result


class Hall:
    def __init__(self, open_screen, server):
        self.organiser, self.tv = open_screen(), open_screen(1920, 1080)
        self.page, self.server, self.played = self.organiser.page, server, []
        self.phones = [open_screen() for _ in range(4)]

    def set_up(self):
        """A pasted list, a wish, a swap, a late entrant and a wrong name."""
        organiser, page = self.organiser, self.page
        page.goto("/tournaments/new")
        for name, value in {"title": TITLE, "players": PASTED, "rounds": "3"}.items():
            page.fill(f"[name={name}]", value)
        organiser.tap("form > .primary")
        organiser.says("#left-out", "13 phone numbers")
        organiser.tap("form > .primary")
        organiser.says(".stage", "Next: series 1 of 3")
        second = Phone(self.server.url)
        second.client.cookies.update({each["name"]: each["value"] for each in organiser.context.cookies()})
        cup = self.cup = Cup(second, page.url.partition(str(self.server.port))[2])
        page.goto(f"{cup.url}/players?name=Halina")
        page.select_option("[name=table]", "1")
        page.select_option("[name=apart]", "Jan")
        organiser.tap("form[action$=wishes] button")
        organiser.says(".menu", "Stays at table 1 · Kept apart from: Jan")
        swapped = cup.draw[0][1][0], cup.draw[0][2][0]
        self.swap(1, *swapped)
        page.goto(f"{cup.url}/players")
        page.fill("[name=name]", PEOPLE[13])
        organiser.tap_twice("form button")
        organiser.tap(".menu a:has-text('Irnea')")
        page.fill("[name=new]", "Irena")
        organiser.tap("form[action$=name] button")
        organiser.says(".menu", "Irena")
        swapped = [name.replace("Irnea", "Irena") for name in swapped]
        assert [swapped[1] in cup.draw[0][1], swapped[0] in cup.draw[0][2]] == [True, True]
        assert [("Halina" in tables[0], "Jan" in tables[0]) for tables in cup.draw] == [(True, False)] * 3
        self.tv.page.goto(cup.hall)

    def swap(self, series, one, other):
        self.page.goto(f"{self.cup.url}/series/{series}")
        self.organiser.tap("summary")
        self.page.select_option("[name=one]", one)
        self.page.select_option("[name=other]", other)
        self.organiser.tap("details button")
        self.organiser.says(".done", "Swapped")

    def start(self, series):
        self.page.goto(self.cup.url)
        self.organiser.tap_twice(".stage button")
        self.organiser.says(".stage h2", f"Series {series} of 3")

    def scan(self, phone, table):
        phone.open(self.cup.card(table))
        phone.page.wait_for_function("() => localStorage.release")

    def score(self, phone):
        """Play the game that the phone shows. The second seat concedes each round, unless it sits out."""
        phone.key("redeal").wait_for()
        names = phone.page.locator(".tiles .name").all_text_contents()
        for dealer in range(len(names)):
            phone.concede(2 if len(names) == 4 and dealer == 1 else 1)
        phone.shows(*SCORED[len(names)])
        self.played.append(dict(zip(names, SCORED[len(names)], strict=True)))

    def hand_in(self, series, table, *totals):
        self.page.goto(f"{self.cup.url}/series/{series}/tables/{table}/totals")
        names = self.page.locator(".handed-in span").all_text_contents()
        for seat, total in enumerate(totals):
            if total is None:
                self.organiser.tap("summary", f"[name=left-{seat}]")
            else:
                self.page.fill(f"[name=totals-{seat}]", str(total))
        self.organiser.tap("form .primary")
        self.organiser.says(".done", "Saved.")
        return {name: total for name, total in zip(names, totals, strict=True) if total is not None}

    def place_strays(self):
        self.page.goto(self.cup.url)
        assert self.page.locator(".stray").count()
        while self.page.locator(".stray").count():
            with self.page.expect_navigation():
                self.organiser.tap(".stray .primary")
            self.organiser.says(".done", "now count at table")

    def first_series(self):
        """A start is taken back under a table with no network, and two paper tables each lose a player."""
        cup, page, (away, other, *_) = self.cup, self.page, self.phones
        tables = dict(enumerate(cup.draw[0], 1))
        one, two, paper, changed = sorted(tables, key=lambda number: len(tables[number]))
        self.start(1)
        self.scan(away, one)
        away.context.set_offline(True)
        self.score(away)
        self.organiser.tap("form[action$='take-back'] button")
        self.organiser.says(".done", "taken back")
        self.swap(1, tables[one][1], tables[two][1])
        self.start(1)
        away.context.set_offline(False)
        away.has_sent_everything()
        self.place_strays()
        self.organiser.says("#not-taken-back", f"begun to score: {one}.")
        self.scan(other, two)
        self.score(other)
        other.has_sent_everything()
        self.hand_in(1, paper, 400, None, 300, 20)
        self.played.append(self.hand_in(1, paper, 400, 300, 200))
        game = cup.games(1)[changed - 1]
        cup.phone.record(game, conceded(1))
        self.organiser.open(game)
        self.organiser.tap("#options", "[data-tap='page players']", ".place:nth-child(4)")
        page.fill("[name=players-3]", tables[two][0])
        self.organiser.tap("[name=roles-3][value=takes_over]", ".table-form .pinned")
        self.organiser.says(".error", f"plays at table {two} in this series")
        page.fill("[name=players-3]", "")
        self.organiser.tap(".table-form .pinned")
        self.organiser.shows(0, 0, 60)
        self.organiser.has_sent_everything()
        self.played.append(self.hand_in(1, changed, 150, 150, -40))

    def second_series(self):
        """The phones move, and the whole series is lost in a restore, after which it is drawn differently."""
        cup, server, mover = self.cup, self.server, self.phones[0]
        server.run("backup", server.folder / "copy")
        self.start(2)
        tables = cup.draw[1]
        self.swap(2, tables[0][1], tables[3][1])
        left = mover.context.new_page()
        left.goto("/my-table")
        left.wait_for_selector("[data-tap=redeal]")
        table = cup.games(2).index(left.url.partition(str(server.port))[2]) + 1
        self.scan(mover, table % 4 + 1)
        expect(left.locator("#dock")).to_contain_text("moved to another table")
        expect(left.locator(".bidder-links")).to_have_count(0)
        left.close()
        for step, phone in enumerate(self.phones):
            self.scan(phone, (table + step) % 4 + 1)
            self.score(phone)
            phone.has_sent_everything()
        server.stop()
        assert server.run("restore", server.folder / "copy").returncode == 0
        server.start()
        tables = cup.draw[1]
        self.swap(2, tables[1][0], tables[2][0])
        for step, phone in enumerate(self.phones):
            if step == 2:
                self.start(2)
            phone.press("send-again")
            expect(phone.key("send-again")).to_have_count(0)
            phone.has_sent_everything()
        self.place_strays()

    def third_series(self):
        """The cards are replaced, a table with no network is ended, and one table never plays."""
        cup, (first, second, away, _) = self.cup, self.phones
        old = cup.card(1)
        self.start(3)
        cup.act("cards-key")
        first.page.goto(old)
        first.says("h1", "This card was replaced")
        for table, phone in enumerate((first, second, away), 1):
            self.scan(phone, table)
            phone.context.set_offline(phone is away)
            self.score(phone)
        for phone in (first, second):
            phone.has_sent_everything()
        self.page.goto(cup.url)
        self.organiser.tap(".stage button", "[value=end]")
        self.organiser.says(".stage h2", "Final result, without 2 tables")
        away.context.set_offline(False)
        away.says("#status", "sent to the organiser")
        away.has_sent_everything()
        self.place_strays()


@pytest.mark.slow
def test_the_result_is_right_after_every_mishap(open_screen, server):
    hall = Hall(open_screen, server)
    hall.set_up()
    hall.first_series()
    hall.second_series()
    hall.third_series()
    expected, tv = worked_out(hall.played), hall.tv
    tv.says("#headline", "Final result, without 1 table")
    columns = (tv.page.locator(f"tbody {each}").all_text_contents() for each in (".entrant", ".points", ".sum"))
    shown = {
        name: (float(points.replace("½", ".5")), int(total.replace("−", "-")))
        for name, points, total in zip(*columns, strict=True)
    }
    assert (len(hall.played), shown, list(shown.values())) == (11, expected, sorted(expected.values(), reverse=True))
    _, *lines = csv.reader(hall.cup.phone.get(f"{hall.cup.url}/standings.csv").body.decode("utf-8-sig").splitlines())
    assert {name: (float(points), int(total)) for _, name, points, total, *_ in lines} == expected


@pytest.mark.slow
def test_a_swap_that_a_restore_lost_does_not_give_a_tables_rounds_to_the_wrong_player(screen, server):
    cup = Cup.new(Phone(server.url), PEOPLE[:9])
    cup.start(1)
    (bidder, left, third), (came, *_), _ = cup.draw[0]
    server.run("backup", server.folder / "copy")
    screen.open(cup.card(1))
    cup.act("series/1", one=left, other=came)
    screen.says(".tiles", came)
    screen.concede(0)
    screen.has_sent_everything()
    server.stop()
    server.run("restore", server.folder / "copy")
    server.start()
    screen.until(lambda: cup.phone.get(cup.url).all(".stray ol") == [f"{bidder} 0 {came} 60 {third} 60"])
    assert cup.phone.get(cup.games(1)[0]).totals == [0, 0, 0]
