"""What every page must be: accessible, narrow enough, and light."""

import re
from collections import defaultdict

import pytest
from axe_playwright_python.sync_playwright import Axe
from babel.support import Translations
from playwright.sync_api import expect

from scorekeeper.web.common import i18n
from scorekeeper.web.play.sheet import reasons

from ..support.family import year_of_games
from ..support.games import (
    CATALOGS,
    EXAMPLE,
    adjustment,
    conceded,
    endless_rounds,
    file_of,
    game,
    pairs,
    played,
    result,
)
from ..support.phone import Phone
from ..support.routes import Site
from ..web.test_importing_pairs import SHEET
from .test_entry import LONG

LOOKS = [("light", 360, "pl", 100), ("dark", 1280, "en", 100), ("dark", 360, "ru", 200), ("dark", 360, "uk", 200)]
MORE_LOOKS = [("dark", 360, "uk", 100), ("light", 360, "ru", 100), ("dark", 360, "en", 200), ("dark", 360, "pl", 200)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "width", "language", "text"),
    [*LOOKS, *(pytest.param(*each, marks=pytest.mark.release) for each in MORE_LOOKS)],
)
def test_no_page_has_an_axe_violation_scrolls_sideways_or_breaks_a_word(
    open_screen, server, routes, scheme, width, language, text
):
    screen, phone = open_screen(width, 640, color_scheme=scheme, locale=language), Phone(server.url)
    page, faults = screen.page, []

    def check():
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
        # The size of text changes nothing that axe looks at.
        if text == 100 and (results := Axe().run(page)).violations_count:
            faults.append(f"{page.url}\n{results.generate_report()}")
        if screen.overflow()[0] > 0:
            faults.append(f"{page.url} overflows by {screen.overflow()[0]}")
        if screen.broken_words() or screen.overlaps():
            faults.append(f"{page.url} breaks {screen.broken_words()} or overprints its title")

    def enter_as(setting, bidder):
        beside = width > 1000  # A wide screen has the entry beside the sheet.
        screen.press(*[] if beside else ["close"])
        screen.tap("#options")
        screen.press(setting, "close", *[] if beside else [f"bidder {bidder}"])

    page.goto(f"/text/{text}")
    page.goto("/")
    check()
    site = Site(phone, LONG)
    phone.load(*year_of_games([*LONG, "Ola", "Tata"], 14, 2020))
    phone.act(site.game, "rounds/1/edit", **conceded(0))
    four = phone.load(
        game(conceded(1), players=[*LONG, "Darek"], id="four", rules={"preset": "russian", "dark_bid": True})
    )
    phone.upload(file_of(game(id="four")))
    for name in ("Ewa", LONG[0] + " II"):  # A rename.
        phone.upload(file_of(*(result(1000, 5, players=[name, "Tata"], id=each) for each in "ab")))
    ways = [pairs(played(2, 140, [66, 54], hearts=0), totals=[total, 0], id=str(total)) for total in (880, 700)]
    ways.append(result(1000, 5, players=[f"{LONG[0].split()[0]} & Ola", "Tata i Ewa"]))
    won, playing, invented = (
        phone.load(each | {"players": [*LONG, "Darek"]} if "pairs" in each else each)[0] for each in ways
    )
    in_pairs = [won, playing, f"{playing}/called", f"{playing}/rounds/e0", f"{playing}?bidder=2"]
    in_pairs += [f"{invented}/pairs", "/results/new?pairs=true", "/rules?players=pairs", "/players", "/games", "/"]
    in_pairs += [f"/games/new?rematch={won.split('/')[-1]}", phone.upload(SHEET.encode()).location]
    page.goto(site.invite)
    for path in [
        *site.pages(routes),
        f"{four[0]}?bidder=0",
        *in_pairs,
    ]:
        # With no game named, the offline game page only leads on to the home page.
        if path != "/offline/game" and "html" in phone.get(path).headers["Content-Type"]:
            page.goto(path, wait_until="commit")
            pad = path.endswith(("/edit", "/insert", "?bidder=0", "?bidder=2")) and "/e18/" not in path
            page.wait_for_selector("[data-tap]", state="attached") if pad else page.wait_for_load_state()
            check()
    screen.open(site.game)
    for actions in (
        ["bidder 0", "rebid all"],
        ["bid 100"],
        [*(["marriages"] if text == 200 else []), "tens 30"],
        ["count", "card 11"],
        [*(["marriages"] if text == 200 else []), "concede"],
        ["concede"],
    ):
        screen.press(*actions)
        check()
    enter_as("calling on", 0)
    check()
    screen.turn_to_points()
    check()
    screen.press("exact")
    check()
    screen.wait_for_writes()
    for path in (site.watch, site.board, "/games/new?rematch=" + site.won.split("/")[-1], site.game):
        page.goto(path)
        check()
    screen.open(f"{site.game}?resume")
    page.wait_for_function("() => localStorage.release")
    screen.context.set_offline(True)
    for actions in (["digit 5", "end"], ["made"]):
        screen.press(*actions)
        check()
    for row in (1, 19):
        screen.open_row(row)
        check()
        screen.press("close")
    for name in ("adjustment", "players", "end", "rules"):
        screen.tap("#options")
        check()
        screen.press(f"page {name}")
        page.wait_for_selector(f"#page-{name} :is(.primary)")
        check()
        screen.press("close")
    phone.record(site.game, conceded(2))
    screen.context.set_offline(False)
    screen.key("answer mine").wait_for()
    check()
    screen.answer("answer theirs")
    screen.tap(".enlarge")
    check()
    screen.open(playing)
    screen.bid(2, 100)
    check()
    enter_as("calling off", 2)
    check()
    stray = Phone(server.url)
    page.goto(stray.shared(stray.new_game(LONG), "invite").partition("?")[0])
    page.goto("/table")
    check()
    page.goto(page.get_attribute("a.quiet[href*='/join/']", "href"))
    check()
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.slow
def test_every_label_fits_a_column_of_a_sheet_for_four(open_screen, language):
    screen = open_screen(locale=language)
    rounds = played(1, 100, [None, 100, 10, 10]), conceded(2), adjustment(0, 5)
    screen.start(game(*rounds, players=4, totals=[5] * 4))
    catalog = Translations.load(CATALOGS, [language])
    tags = [catalog.gettext(tag) % defaultdict(lambda: 120) for tag in reasons.TAGS.values()]
    screen.page.locator(".sheet small").last.evaluate("(cell, text) => cell.append(' ' + text)", " ".join(tags))
    assert screen.broken_words() == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_30_round_game_is_light(open_screen, server, language):
    screen, phone = open_screen(locale=language), Phone(server.url)
    rounds = [*EXAMPLE["rounds"][:15], *endless_rounds(19)[3:]]
    (url,) = phone.load(game(*rounds))
    assert phone.get(url).one("#headline") == "Round 31"
    screen.borrow_keys(phone)
    first, whole = screen.transferred(url)
    icon = 0 if len(first) > 4 else 500  # The headless shell does not fetch it, and a phone does.
    assert sum(first) + icon <= 75_000 and len(first) <= 8
    assert sum(whole) <= 110_000 and len(whole) <= 20
    assert sum(screen.transferred(url)[0]) <= 10_000


def test_times_are_in_the_browsers_zone_from_the_first_page(open_screen):
    screen = open_screen(timezone_id="Asia/Tokyo")
    screen.start(game(started_at="2026-03-14T23:30:00Z"))
    screen.until(lambda: any("Tokyo" in each["value"] for each in screen.context.cookies()))
    screen.page.goto("/")
    screen.says("time", "15 Mar 2026 · 08:30")


@pytest.mark.slow
def test_a_new_phones_first_history_has_its_own_zones_evenings(open_screen, server):
    """In Tokyo these are 05:00 and 07:00, on either side of an evening's turn. In UTC they are one evening."""
    screen, phone = open_screen(timezone_id="Asia/Tokyo"), Phone(server.url)
    phone.load(*(result(1000, 5, id=hour, started_at=f"2026-03-14T{hour}:00:00Z") for hour in ("20", "22")))
    screen.borrow_keys(phone)
    screen.page.goto("/games")
    expect(screen.page.locator(".evening")).to_have_count(2)


def test_on_plain_http_share_shows_the_picture_and_the_text_to_copy(screen):
    pictures = []
    screen.page.on("request", lambda request: "picture.png" in request.url and pictures.append(request))
    screen.start(EXAMPLE)
    assert not pictures
    screen.tap("#share")
    screen.page.wait_for_function("() => document.querySelector('#sharing img').naturalWidth === 1080")
    screen.tap("[data-copy]")
    screen.page.goto(f"{screen.url}/details")
    screen.page.press("[name=title]", "ControlOrMeta+v")
    assert "Anna wins" in screen.page.input_value("[name=title]")


SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files, text }) => {
      if (window.refuses) throw new DOMException("", window.refuses);
      window.shared = [files?.[0].type, files?.[0].size > 10000, text];
    };
"""


@pytest.mark.slow
def test_one_tap_shares_the_picture_and_the_text_or_else_shows_them(screen):
    screen.page.add_init_script(SHARE_SHEET)
    screen.start(EXAMPLE | {"started_at": "2020-03-14T12:00:00Z"})
    for path, words in [("/years/2020", "Anna: 1 win"), (screen.url, "Anna wins from 410 behind")]:
        screen.page.goto(path, wait_until="networkidle")
        screen.tap("#share")
        kind, whole, text = screen.page.wait_for_function("() => window.shared").json_value()
        assert (kind, whole, words in text) == ("image/png", True, True)
    screen.page.evaluate("window.refuses = 'NotAllowedError'")
    screen.tap("#share")
    expect(screen.page.locator("#sharing img")).to_be_visible()


@pytest.mark.slow
def test_a_picture_that_never_comes_does_not_spend_the_tap(screen):
    screen.page.add_init_script(SHARE_SHEET)
    unanswered = []
    screen.page.route("**/picture.png*", lambda route: unanswered.append(route))
    screen.start(EXAMPLE)
    screen.tap("#share")
    kind, _, text = screen.page.wait_for_function("() => window.shared").json_value()
    assert (kind, "Anna wins" in text) == (None, True)
    for route in unanswered:
        route.abort()


def test_with_no_network_and_no_share_sheet_the_result_is_copied(screen):
    screen.start(game(totals=[880, 0, 0]))
    screen.context.set_offline(True)
    screen.play(0, 120, (0, 0))
    screen.tap("#share")
    screen.says("#share", "Copied")
    screen.page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), { id: 'chat' }))")
    screen.page.press("#chat", "ControlOrMeta+v")
    assert screen.page.input_value("#chat") == "1000\nAnna wins\nAnna: 1000\nBartek: 0\nCelina: 0"


@pytest.mark.slow
def test_a_full_page_of_standings_prints_on_one_sheet(screen):
    phone = Phone(screen.server.url)
    phone.load(*(result(1000, 5, players=[f"Aleksandra Nowakowska {n}", f"Bartłomiej {n}"]) for n in range(25)))
    screen.borrow_keys(phone)
    for path in ("/players", "/players?by=rating"):
        screen.page.goto(path)
        assert len(re.findall(rb"/Type /Page\b", screen.page.pdf(prefer_css_page_size=True))) == 1
