"""A tournament on the phones at its tables, the organiser's, and the hall's screen."""

import re

import pytest
from playwright.sync_api import expect

from ..support.games import conceded
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup

TV = 1920, 1080
LONG_TITLE = "XIV OTWARTE MISTRZOSTWA OCHOTNICZEJ STRAŻY POŻARNEJ W GRZE W TYSIĄCA W WAŁBRZYCHU"[:80]
HIDDEN_PARTS = """() => [...document.querySelectorAll(".hall-page:first-child :is(tr, li)")].filter((each) => {
    const box = each.getBoundingClientRect();
    return box.bottom > innerHeight || box.right > innerWidth;
}).length"""

# Each opponent of a concession gets 60, and the third zero costs 120. The dealer of four takes no part.
SCORED = {3: [(4.5, 180), (0, -120), (4.5, 180)], 4: [(5, 180), (0, -120), (2, 120), (5, 180)]}
ON_PAPER = {3: [(6, 400), (3, 300), (0, 200)], 4: [(6, 400), (4, 300), (2, 200), (0, 100)]}
"""Each seat's place points and total, by the size of the table."""


def score(screen, names):
    """Play a table's game, in which each player has three rounds. The second seat concedes, unless it sits out."""
    for dealer in range(len(names)):
        screen.concede(2 if len(names) == 4 and dealer == 1 else 1)


@pytest.mark.slow
def test_14_people_play_three_series_with_one_who_leaves_a_table_on_paper_and_one_with_no_network(open_screen, server):
    organiser, tv = open_screen(), open_screen(*TV)
    page = organiser.page
    page.goto("/more")
    organiser.tap("a[href='/tournaments']", "a[href='/tournaments/new']")
    for name, value in {"title": "Autumn cup", "players": "\n".join(PEOPLE), "series": "3", "rounds": "3"}.items():
        page.fill(f"[name={name}]", value)
    organiser.tap("form > .primary")
    organiser.says(".stage", "Next: series 1 of 3")
    second = Phone(server.url)
    second.client.cookies.update({each["name"]: each["value"] for each in organiser.context.cookies()})
    cup = Cup(second, page.url.partition(str(server.port))[2])
    tv.page.goto(cup.hall)
    expect(tv.page.locator(".seats li")).to_have_count(14)
    phones = {table: open_screen() for table in (1, 3, 4)}  # The second table keeps paper.
    for table, phone in phones.items():
        phone.page.goto(cup.card(table))
    away, expected = phones[3], dict.fromkeys(PEOPLE, (0, 0))

    for series in (1, 2, 3):
        organiser.says(".stage button", f"Start series {series}")
        organiser.tap_twice(".stage button")
        if series == 2:
            organiser.says("form b", "have not finished: 3.")
            organiser.tap("[value=leave]")
            away.context.set_offline(False)
            away.has_sent_everything()
        organiser.says(".stage h2", f"Series {series} of 3")
        assert cup.start(series, unfinished="end") == cup.games(series)  # The second organiser, a moment late.
        assert len(second.export()) == 4 * series
        tables = cup.draw[series - 1]
        for table, phone in phones.items():
            if series > 1:
                phone.tap("#following")
            phone.says(".caption", f"Series {series} · Table {table}")
            expect(phone.page.locator(".tiles .name")).to_have_text(tables[table - 1])
            phone.key("redeal").wait_for()
            if (series, phone) == (1, away):
                phone.page.wait_for_function("() => localStorage.release")
                phone.context.set_offline(True)
            score(phone, tables[table - 1])
            phone.shows(*(total for _, total in SCORED[len(tables[table - 1])]))
        page.click("a[href$='/tables/2/totals']")  # It waits for a link that the tables' rounds are replacing.
        for seat, (_, total) in enumerate(ON_PAPER[len(tables[1])]):
            page.fill(f"[name=totals-{seat}]", str(total))
        organiser.tap("form .primary")
        organiser.says(".done", "Saved.")
        for table, names in enumerate(tables, 1):
            for name, (points, total) in zip(names, (ON_PAPER if table == 2 else SCORED)[len(names)], strict=True):
                expected[name] = expected[name][0] + points, expected[name][1] + total
        if series == 1:
            expect(tv.page.locator(".strip li")).to_have_text(
                [re.compile(each) for each in ("fin", "fin", "0 of 4", "fin")]
            )
            organiser.tap("a[href$='/players']:not([href='/players'])")
            organiser.tap(".menu a:has-text('Rita')", "form[action$='/leave'] button")
            organiser.says(".done", "No longer taking part: Rita.")
            organiser.tap(".bar a")
        else:
            expect(page.locator(".seats h2 small:text('finished')")).to_have_count(4 * (series == 3))

    assert [sum(map(len, tables)) for tables in cup.draw] == [14, 13, 13]
    page.click(".stage .primary")
    tv.says("#headline", "Final result")
    columns = (tv.page.locator(f"tbody {each}").all_text_contents() for each in (".entrant", ".points", ".sum"))
    shown = {
        name: (float(points.replace("½", ".5")), int(total.replace("−", "-")))
        for name, points, total in zip(*columns, strict=True)
    }
    assert (shown, list(shown.values())) == (expected, sorted(expected.values(), reverse=True))


@pytest.mark.slow
@pytest.mark.parametrize(("closing", "reloads"), [("paper", False), ("paper", True), ("end", False)])
def test_rounds_that_waited_for_a_closed_game_go_to_the_organiser_under_their_present_names(screen, closing, reloads):
    """The game's log has changes that a card may not make: a start that was taken back, and a swap."""
    cup = Cup.new(Phone(screen.server.url), PEOPLE[:9])
    (game, *_), (first, second, _) = cup.start(1), cup.draw[0]
    screen.open(cup.card(1))
    screen.page.wait_for_function("() => localStorage.release")
    screen.context.set_offline(True)
    screen.concede(0)
    cup.act("take-back")
    cup.start(1)
    screen.context.set_offline(False)
    screen.has_sent_everything()
    cup.act("series/1", one=first[1], other=second[1])
    screen.says(".tiles", second[1])
    screen.context.set_offline(True)
    screen.concede(0)
    screen.waits(1)
    cup.act("name", name=first[2], new="Corrected")
    cup.hand_in(1, 1, 300, 200, 100) if closing == "paper" else cup.start(2, unfinished="end")
    if reloads:
        screen.page.goto("about:blank")
    screen.context.set_offline(False)
    if reloads:
        screen.page.goto(game)
    else:
        screen.says("#status", "sent to the organiser")
    screen.until(lambda: cup.phone.get(cup.url).all(".stray ol") == [f"{first[0]} 0 {second[1]} 120 Corrected 120"])
    assert cup.phone.get(game).totals == ([300, 200, 100] if closing == "paper" else [0, 60, 60])


@pytest.mark.slow
def test_a_phone_whose_series_is_taken_back_is_led_to_the_new_start(screen):
    cup = Cup.new(Phone(screen.server.url), PEOPLE[:9])
    cup.start(1)
    screen.open(cup.card(1))
    cup.act("take-back")
    screen.tap("#onward")
    screen.says("#stage", "Series 1 has not begun")
    screen.page.wait_for_url(f"**{cup.start(1)[0]}")


@pytest.mark.slow
def test_a_tap_on_the_organisers_page_counts_though_tables_enter_rounds_before_it_is_sent(screen):
    page, cup, probes = screen.page, Cup.new(Phone(screen.server.url), PEOPLE[:9]), []
    game, *_ = cup.start(1)

    def round_arrives():
        with page.expect_request_finished(lambda request: request.url.endswith(cup.url)):
            cup.phone.record(game, conceded(0))
        page.wait_for_event("request", lambda request: request.url.endswith("/poll"))

    screen.borrow_keys(cup.phone)
    page.goto(cup.url)
    page.route("**/healthz", lambda route: probes.append(route))
    page.evaluate("AbortSignal.timeout = () => undefined")  # The probe waits for as long as the test does.
    page.hover(".stage button")
    page.mouse.down()
    round_arrives()
    with page.expect_request("**/healthz"):
        page.mouse.up()
    round_arrives()
    probes[0].continue_()
    screen.says("form b", "have not finished")


def test_back_from_the_check_keeps_the_pasted_list(screen):
    screen.page.goto("/tournaments/new")
    screen.page.fill("textarea", "1. Ola\n2. Jan")
    screen.tap("form > .primary")
    screen.says("#left-out", "numbers")
    screen.page.go_back()
    expect(screen.page.locator("textarea")).to_have_value("1. Ola\n2. Jan")


def many(count):
    return [f"{name} Wiśniewska {number}" for number in range(15) for name in PEOPLE][:count]


@pytest.mark.slow
@pytest.mark.parametrize(("people", "series"), [(14, 3), (26, 2), (40, 12)])
def test_up_to_40_people_fit_the_halls_screen_at_every_stage_and_print_on_one_sheet(
    open_screen, server, people, series
):
    tv, cup = open_screen(*TV, locale="pl"), Cup.new(Phone(server.url), many(people), series, title=LONG_TITLE)
    tv.page.goto(cup.hall)
    for step, shown in [
        (lambda: None, ".seats li"),
        (lambda: cup.phone.record(cup.start(1)[0], conceded(0)), ".seats:has(li b) li"),
        (lambda: cup.hand_in_all(1), ".hall:has-text('Następna') tbody tr"),
        (lambda: cup.start(2), ".hall:has-text('0 z 12') tbody tr"),
    ]:
        step()
        expect(tv.page.locator(shown)).to_have_count(people)
        assert (tv.overflow(), tv.page.evaluate(HIDDEN_PARTS), tv.broken_words()) == ([0, 0], 0, [])
    tv.borrow_keys(cup.phone)
    for path in ("series/2", "result"):
        tv.page.goto(f"{cup.url}/{path}")
        assert len(re.findall(rb"/Type /Page\b", tv.page.pdf(prefer_css_page_size=True))) == 1


def test_more_people_are_shown_a_page_at_a_time_with_no_script(open_screen, server):
    tv, cup = open_screen(*TV, java_script_enabled=False), Cup.new(Phone(server.url), many(90), 1)
    tv.page.goto(cup.hall)
    pages = tv.page.locator(".hall-page")
    expect(pages).to_have_count(2)
    expect(pages.last).not_to_be_in_viewport()
    tv.page.evaluate("document.getElementById('pages').getAnimations()[0].currentTime = 12001")
    expect(pages.last).to_be_in_viewport(ratio=1)
