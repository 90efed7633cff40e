"""The entry under a finger and a keyboard. `tests/scripts` has what each tap means."""

import pytest
from playwright.sync_api import expect

from ..support.games import called, conceded, game, played
from ..support.phone import Phone
from ..support.taps import bid_taps, pile_taps

LONG = ["Małgorzata Wiśniewsk", "Bartłomiej Brzęczysz", "Aleksandra-Katarzyna"]


def test_card_points_take_eight_taps_a_called_round_five_a_concession_four_and_a_redeal_one(screen):
    def taps(totals, *actions):
        screen.taps = 0
        screen.press(*actions)
        screen.shows(*totals)
        return screen.taps

    screen.start()
    assert taps((140, 30, 25), *bid_taps(0, 140, hearts=0), *pile_taps(31, 23), "save") == 8
    expect(screen.page.locator("#announcer")).to_have_text("Round 1. Anna 140, Bartek 30, Celina 25.")
    assert taps((200, 30, 85), "bidder 1", "bid 100", "concede", "save") == 4
    assert taps((200, 30, 85), "redeal") == 1
    screen.enter_as_called()
    assert taps((230, 50, -25), "bidder 2", "bid 110", "number 30", "number 20", "failed") == 5
    assert len(screen.saved()) == 4
    screen.reload()
    assert taps((350, 50, 35), "bidder 0", "bid 120", "number 0", "number 60", "made") == 5
    assert [round["kind"] for round in screen.saved()] == ["played", "conceded", "redeal", "called", "called"]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "pl", "ru", "uk"])
def test_every_step_fits_a_small_phone_with_targets_of_44_px(open_screen, language):
    screen = open_screen(locale=language)
    names = ["Олександра", "Małgorzata", "Bartłomiej"]
    screen.start(game(players=names, start=[{"total": 880}, {"zeros": 2}, {}], rules={"target": 1001}))
    with_cards = [
        *bid_taps(2, 130),
        *pile_taps(0, 31),
        "concede",
        "back",
        "back",
        "back",
        "count",
        "card 11",
        "number 11",
    ]
    as_called = ["pile 0", "hundreds 100", "number 110", "failed"]
    for action in [*with_cards, *as_called]:
        if action == as_called[0]:
            screen.press("close")
            screen.enter_as_called()
            screen.press("bidder 2")
        screen.press(action)
        assert (screen.scrolled_parts(), screen.broken_words()) == ([], []), action
        assert screen.smallest_target() >= 44, action


@pytest.mark.parametrize(("width", "height", "text"), [(360, 560, 100), (640, 320, 100), (360, 560, 200)])
@pytest.mark.slow
def test_save_stays_in_view_with_long_names_in_landscape_and_in_large_text(open_screen, width, height, text):
    screen = open_screen(width, height, locale="pl")
    screen.start(game(players=LONG, totals=[880, -120, 0]))
    screen.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    assert screen.overflow()[0] == 0
    screen.bid(0, 140, hearts=0)
    screen.enter(31, 23)
    expect(screen.key("save")).to_be_in_viewport(ratio=1)
    assert screen.overflow()[0] == 0
    screen.press("save")
    screen.shows(1020, -90, 25)


def test_a_pile_shows_what_was_tapped_and_the_verdict_comes_last(screen):
    screen.start()
    screen.bid(0, 100)
    screen.press("tens 0", "number 0", "tens 40")
    assert screen.piles() == ["", "0", "4_"]
    expect(screen.page.locator(".entry .wrong")).to_have_count(0)
    expect(screen.key("save")).to_be_disabled()
    screen.press("number 45")
    assert screen.piles() == ["75", "0", "45"]
    for line in ("25 short", "−100"):
        screen.says(".verdict", line)
    screen.press("marriage spades 0")
    screen.says(".verdict strong", "Made")
    screen.says(".in-play .sum", "= 115")
    screen.press("back", "save")
    screen.shows(-100, 0, 45)


@pytest.mark.slow
def test_a_miscount_is_named_and_cannot_be_saved(screen):
    screen.start()
    screen.bid(0, 100)
    screen.enter(90, 60)
    screen.says(".verdict", "30 too many")
    expect(screen.key("save")).to_be_disabled()


@pytest.mark.slow
def test_a_bid_can_be_raised_and_a_marriage_has_one_owner(screen):
    screen.start()
    screen.bid(0, 120, hearts=1)
    screen.enter(31)
    screen.press("marriage hearts 0", "rebid", "bid 130")
    screen.says(".entry h1", "Anna plays 130")
    screen.says(".in-play .needs", "Needs 30 in cards")
    screen.enter(23)
    screen.press("save")
    screen.shows(130, 30, 25)


@pytest.mark.slow
def test_counting_cards(screen):
    screen.start()
    screen.bid(0, 100)
    screen.press("count", "card 11")
    screen.key("card 2").click(click_count=4)
    expect(screen.key("card 2")).to_be_disabled()
    screen.press("number 19", "count")
    screen.says("[data-tap='number 0']", "An empty pile")
    screen.press("number 0")
    assert screen.piles() == ["101", "19", "0"]


@pytest.mark.slow
def test_a_laptop_needs_only_its_keyboard(open_screen):
    screen = open_screen(1280, 720)
    keyboard = screen.page.keyboard
    screen.start()
    for keys, totals in [
        ("1140h3123\n", (140, 30, 25)),
        ("2100045\n", (140, -70, 70)),
        ("31007\t35\t\n", (145, -35, -30)),
        ("11001046 \n", (45, 70, -25)),
        ("3 100 10 10 \n", (55, 80, 75)),  # As the guide says.
    ]:
        for key in keys:
            keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
        screen.shows(*totals)
    keyboard.type("1120h")
    screen.says(".in-play .needs", "Needs 20 in cards")
    keyboard.press("Escape")
    keyboard.type("2180")
    keyboard.press("Backspace")
    keyboard.type("5x")
    keyboard.press("Enter")
    assert screen.saved()[5].items() >= conceded(1, 185).items()


@pytest.mark.slow
def test_a_double_tap_does_one_thing(screen):
    def twice(action):
        screen.tap_twice(f"[data-tap='{action}']", 0.05 if action.startswith(("tens", "number")) else 0.2)

    screen.start()
    twice("redeal")
    twice("bidder 0")
    screen.says(".entry h1", "Anna is the bidder")
    twice("bid 180")
    assert screen.piles() == ["", "", ""]
    expect(screen.page.locator(".marriage[aria-pressed=true]")).to_have_count(0)
    for action in pile_taps(31, 23):
        twice(action)
    assert screen.piles() == ["66", "31", "23"]
    screen.tap_twice("[data-tap=save]", 0.7)
    screen.shows(-180, 30, 25)
    assert [round["kind"] for round in screen.saved()] == ["redeal", "played"]
    twice("undo")
    screen.shows(0, 0, 0)
    assert [round["kind"] for round in screen.saved()] == ["redeal"]


@pytest.mark.slow
def test_a_quick_tap_in_another_place_counts(screen):
    screen.start()
    screen.tap_twice("[data-tap='bidder 0']", then="[data-tap='bid 100']")
    screen.says(".entry h1", "Anna plays 100")


@pytest.mark.slow
def test_any_score_can_be_entered_as_called(screen):
    screen.start()
    screen.enter_as_called()
    screen.press("bidder 0", "bid 100", "exact", "digit 8", "digit 8", "exact", "digit 2", "end")
    assert screen.piles() == ["88", "2"]
    screen.press("failed")
    assert screen.saved()[0]["scores"] == [None, 88, 2]


@pytest.mark.slow
def test_undo_takes_back_the_bid_before_it_takes_back_a_round(screen):
    screen.start().record(screen.url, conceded(0))
    screen.reload()
    with screen.page.expect_response(lambda response: "bid=140" in (response.request.post_data or "")):
        screen.bid(1, 140)
    screen.press("close")
    screen.says("#undo", "Undo the bid")
    with screen.page.expect_response("**/sync"):
        screen.press("undo")
    assert (screen.other.get(screen.url).all(".draft"), len(screen.recorded())) == ([], 1)
    screen.press("undo")
    screen.shows(0, 0, 0)


@pytest.mark.slow
def test_what_is_typed_is_dropped_only_after_a_question(screen):
    screen.start()
    screen.bid(0, 100)
    screen.enter(10, 10)
    screen.press("close", "redeal")
    screen.says("dialog", "Drop it, and redeal?")
    screen.page.keyboard.press("Escape")
    screen.press("bidder 0", "save")
    screen.shows(100, 10, 10)


@pytest.mark.slow
def test_rounds_do_not_pile_up_behind_the_back_button(screen):
    screen.start()
    lengths = []
    for rounds in (1, 2):
        screen.concede(0)
        screen.shows(0, 60 * rounds, 60 * rounds)
        lengths.append(screen.page.evaluate("history.length"))
    assert len(set(lengths)) == 1
    screen.bid(0, 100)
    screen.page.go_back()
    screen.shows(0, 120, 120)
    screen.says("#draft", "Anna plays 100")
    screen.says("#dock", "Tap the bidder to enter the points")


def test_a_correction_uses_the_same_screens(screen):
    screen.start(game(conceded(1), players=4))
    screen.open_row(1)
    screen.tap("text=Correct")
    screen.press("rebid")
    screen.tap("summary")
    screen.press("dealer 3", "bid 100")
    expect(screen.key("concede")).to_have_attribute("aria-pressed", "true")
    screen.press("concede")
    screen.enter(10, 10)
    screen.reload()
    screen.press("save")
    screen.shows(10, 100, 10, 0)


@pytest.mark.slow
def test_the_plain_form_of_a_correction_leads_to_the_pad(screen):
    screen.start(game(called(0, 120, True, [None, 30, 20])))
    screen.open(f"{screen.other.entry(screen.url, 1)}/insert")
    screen.concede(1)
    screen.shows(180, 30, 80)
    assert [round["kind"] for round in screen.saved()] == ["conceded", "called"]


@pytest.mark.parametrize(("width", "height"), [(360, 560), (640, 320)])
@pytest.mark.slow
def test_tapping_the_totals_fills_the_screen_with_them(open_screen, width, height):
    screen = open_screen(width, height)
    screen.start(game(played(0, 100, [100, 10, 10])))
    screen.tap(".enlarge")
    tiles, total = (screen.page.locator(part).first.bounding_box() for part in (".tiles", ".total"))
    assert tiles["width"] * tiles["height"] > 0.8 * width * height and total["height"] > 70
    screen.tap(".enlarge")
    screen.concede(0)
    screen.shows(100, 70, 70)


def test_an_older_browser_gets_the_plain_forms(screen):
    screen.page.add_init_script("delete Array.prototype.findLast")
    screen.open = screen.page.goto
    screen.start()
    screen.tap("#bidder-0", "[name=bid][value='100']", "#concede summary")
    screen.says("#concede", "Each opponent gets 60.")
    screen.tap("[value=conceded]")
    screen.shows(0, 60, 60)
    expect(screen.page.locator("[data-tap]")).to_have_count(0)


@pytest.mark.slow
def test_no_key_slides_under_a_finger_that_is_tapping_undo_or_redo(screen):
    screen.start().record(screen.url, conceded(0))
    screen.reload()
    places = [screen.key(action).bounding_box() for action in ("undo", "redeal")]
    screen.press("undo")
    screen.key("redo").wait_for()
    assert [screen.key(action).bounding_box() for action in ("undo", "redeal")] == places


@pytest.mark.slow
def test_a_double_tap_does_not_reach_the_next_page(screen):
    screen.start(game(played(0, 100, [100, 10, 10])))
    screen.page.goto(f"{screen.url}/details")
    screen.page.add_init_script("""addEventListener("DOMContentLoaded", () => {
        const { x, y } = document.querySelector("#redeal").getBoundingClientRect();
        window.under = document.elementFromPoint(x + 20, y + 20).tagName;
    })""")
    screen.tap("main .primary")
    screen.page.wait_for_function("() => window.under")
    assert screen.page.evaluate("window.under") == "HTML"
    screen.press("redeal")
    assert len(screen.saved()) == 2


@pytest.mark.slow
def test_a_tap_counts_though_the_script_arrives_between_the_press_and_the_release(screen):
    page, scripts, other = screen.page, [], Phone(screen.server.url)
    (url,) = other.load(game(conceded(0)))
    screen.borrow_keys(other)
    page.route("**/app.js", lambda route: scripts.append(route), times=1)
    page.add_init_script("performance.now = () => 0")  # The script waits for as long as the test does.
    page.goto(url, wait_until="commit")
    screen.until(lambda: scripts)
    page.hover(".sheet tbody a")
    page.mouse.down()
    scripts[0].continue_()
    screen.until(screen.held)
    screen.wait_for_writes()
    page.mouse.up()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
