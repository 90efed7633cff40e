import pytest
from playwright.sync_api import expect

from ..support.games import NAMES

pytestmark = pytest.mark.slow


def begin(screen, names, preset=None):
    page = screen.page
    page.goto("/")
    page.get_by_role("link", name="New game").click()
    for seat, name in enumerate(names):
        page.get_by_label(f"Player {seat + 1}", exact=True).fill(name)
    if preset:
        page.get_by_text("Change the rules").click()
        page.get_by_label(preset).check()
    page.get_by_role("button", name="Start the game").click()


def test_a_whole_game_through_a_fall_from_the_barrel_without_javascript(open_screen):
    screen = open_screen(height=640, java_script_enabled=False)
    page = screen.page

    def play(bidder, bid, piles, marriages=()):
        page.get_by_role("link", name=bidder, exact=True).click()
        page.get_by_label("Another bid").fill(str(bid))
        for marriage in marriages:
            page.get_by_label(f"{bidder}: {marriage}").check()
        page.get_by_role("button", name="Save the bid").click()
        screen.says("#draft", f"{bidder} plays {bid}")
        page.get_by_role("link", name=bidder, exact=True).click()
        for name, points in zip([name for name in NAMES[:3] if name != bidder], piles, strict=True):
            page.get_by_label(f"{name}: card points").fill(str(points))
        page.keyboard.press("Enter")

    begin(screen, NAMES[:3])
    for _ in range(3):
        play("Anna", 300, [10, 12], ["hearts", "diamonds", "clubs"])
    screen.shows(880, 30, 30)
    screen.says("#standing .notice", "Anna must bid and make 120. 3 rounds left.")
    for _ in range(3):
        play("Bartek", 100, [10, 10])
    screen.shows(760, 330, 60)
    screen.says(".sheet .loss", "fall −120")
    play("Anna", 140, [31, 23], ["hearts"])
    play("Anna", 120, [20, 20], ["spades"])
    screen.shows(1000, 380, 105)
    screen.says("#headline", "Anna leads from start to finish")
    page.get_by_role("button", name="Rematch").click()
    screen.shows(0, 0, 0)


def test_a_polish_game_of_four(open_screen):
    screen = open_screen(height=640)
    begin(screen, NAMES, "Lock at 800, bombs")
    expect(screen.key("bidder 1")).to_be_visible()
    expect(screen.page.locator("#bidder-0")).to_have_count(0)

    def play(bidder, bid, aces, piles, **marriages):
        screen.bid(bidder, bid, **marriages)
        screen.press(f"number {aces}")
        screen.enter(*piles)
        screen.press("save")

    play(1, 200, 1, (15, 4), hearts=1, spades=0)
    screen.shows(90, 200, 20, 0)
    for totals in [(90, 200, 20, 0), (130, 240, 60, 0)]:
        screen.concede(3)
        screen.says("#headline", "Round 3" if totals[0] == 90 else "Round 4")
        screen.shows(*totals)
    # Darek, Anna, Bartek and Celina deal in turn.
    for bidder, totals in [(1, (130, 640, 60, 0)), (2, (130, 640, 460, 0)), (2, (130, 640, 860, 0))]:
        play(bidder, 400, 0, (0, 0), **dict.fromkeys(("hearts", "diamonds", "clubs", "spades"), bidder))
        screen.shows(*totals)
    play(1, 100, 1, (10, 10))
    screen.shows(140, 740, 860, 10)
    play(2, 140, 0, (10, 10), clubs=2)
    screen.shows(150, 750, 1000, 10)
    screen.says("#dock", "Rematch")
    screen.says("#headline", "Celina wins")


def test_a_russian_game_of_two(open_screen):
    screen = open_screen(height=640)
    begin(screen, NAMES[:2], "Barrel, 555, ace marriage")
    for bid, totals in [(400, (400, 10)), (155, (0, 20)), (400, (400, 30)), (400, (800, 40)), (300, (880, 50))]:
        screen.play(0, bid, [10], aces=0, hearts=0)
        screen.shows(*totals)
    screen.says("#sheet", "dump truck 555 → 0")
    screen.play(0, 120, [10], spades=0)
    screen.shows(1000, 60)


def test_only_the_settings_that_apply_are_shown_and_a_preset_fills_them(screen):
    page = screen.page
    page.goto("/games/new")
    page.get_by_text("Change the rules").click()
    page.evaluate("document.querySelectorAll('.section').forEach((each) => { each.open = true; })")

    def shown():
        return [
            page.locator(f"[name={name}]:not([type=hidden])").first.is_visible()
            for name in ("barrel_jump", "talon", "discards")
        ]

    for count, expected in [(2, [True, False, True]), (3, [True, False, False]), (4, [True, True, False])]:
        for seat in range(count):
            page.fill(f"[name=players-{seat}]", NAMES[seat])
        assert shown() == expected
    page.get_by_label("Lock at 800, bombs").check()
    assert shown() == [False, True, False]
    page.check("[name=finish][value=barrel-900]")
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("link", name="Rules").click()
    for sentence in ("Totals stop at 900", "first pays nothing"):
        screen.says("main", sentence)
    expect(page.locator("main")).not_to_contain_text("gains only as the bidder")


def test_the_summary_of_the_rules_follows_the_switches_and_the_presets(screen):
    screen.start()
    page = screen.page
    page.goto(f"{screen.url}/rules")
    doubles, finish = page.locator(".section").nth(1), page.locator(".section").nth(2)
    doubles.locator("summary").click()
    expect(page.get_by_role("switch", name="Golden rounds begin again")).to_be_hidden()
    page.get_by_role("switch", name="Golden rounds", exact=True).check()
    page.get_by_role("switch", name="Golden rounds begin again").check()
    expect(doubles.locator("small")).to_have_text("Golden rounds. Golden rounds begin again.")
    expect(doubles.locator(".says span:visible").first).to_contain_text("all scores double")
    page.get_by_label("Lock at 800, bombs").check()
    expect(doubles.locator("small")).to_have_text("")
    finish.locator("summary").click()
    page.fill("[name=round_limit]", "12")
    expect(finish.locator("small")).to_have_text("Target: 1000. Round limit: 12. Lock 800.")
    expect(page.locator("#changed")).to_be_visible()
    screen.tap(".pinned")
    expect(page.locator("#effect")).to_be_visible()
    finish.locator("summary").click()
    screen.tap("[name=target][value='1001']")
    expect(page.locator("#effect")).to_have_count(0)
    screen.tap("form > .primary", "[name=confirm]")
    screen.says("#headline", "Round 1 of 12")
    assert screen.other.export(screen.url)[0]["rules"].items() >= {"lock": 800, "golden_rounds": False}.items()


def test_called_scores_typed_as_card_points_are_taken_over_and_leave_nothing_behind(screen):
    screen.start()
    screen.bid(0, 120, hearts=0)
    screen.enter(90, 60)
    screen.says(".verdict", "If they include marriages")
    screen.press("mode called", "failed")
    screen.shows(-120, 90, 60)
    screen.bid(1, 100)
    assert screen.piles() == ["", "", ""]
