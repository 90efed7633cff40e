import pytest
from playwright.sync_api import expect

from ..support.games import NAMES, conceded


def begin(screen, names, preset=None):
    page = screen.page
    page.goto("/")
    page.get_by_role("link", name="New game").click()
    for seat, name in enumerate(names):
        page.get_by_label(f"Player {seat + 1}", exact=True).fill(name)
    if preset:
        page.get_by_label(preset).check()
    page.get_by_role("button", name="Start the game").click()


@pytest.mark.slow
def test_a_whole_game_through_a_fall_from_the_barrel_without_javascript(open_screen):
    screen = open_screen(height=640, java_script_enabled=False)
    page = screen.page

    def play(bidder, bid, piles, marriages=()):
        page.get_by_role("link", name=bidder, exact=True).click()
        page.get_by_label("Another bid").fill(str(bid))
        for marriage in marriages:
            page.get_by_label(f"{bidder}: {marriage}").check()
        page.get_by_role("button", name="Save the bid").click()
        screen.says(".draft", f"{bidder} plays {bid}")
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
    screen.says("#headline", "Anna wins")
    page.get_by_role("button", name="Rematch").click()
    screen.shows(0, 0, 0)


@pytest.mark.slow
def test_a_polish_game_of_four(open_screen):
    screen = open_screen(height=640)
    begin(screen, NAMES, "Lock at 800, bombs")
    expect(screen.page.locator("#bidder-0")).to_be_hidden()
    screen.bid(1, 200, hearts=1)
    screen.tap("[name=talon_marriage][value=spades]")
    screen.keys("15041")
    assert screen.overflow() == [0, 0]
    screen.save()
    screen.shows(90, 200, 20, 0)
    for totals in [(90, 200, 20, 0), (130, 240, 60, 0)]:
        screen.bid(3, 100)
        screen.tap("[value=conceded]")
        screen.says("#headline", "Round 3" if totals[0] == 90 else "Round 4")
        screen.shows(*totals)
    # Darek, Anna, Bartek and Celina deal in turn.
    for bidder, totals in [(1, (130, 640, 60, 0)), (2, (130, 640, 460, 0)), (2, (130, 640, 860, 0))]:
        screen.tap(f"#bidder-{bidder}", "[name=other_bid]")
        screen.keys("4000000")
        screen.tap(*(f"[name={suit}][value='{bidder}']" for suit in ("hearts", "diamonds", "clubs", "spades")))
        screen.save()
        screen.shows(*totals)
    screen.play(1, 100, "10101")
    screen.shows(140, 740, 860, 10)
    screen.play(2, 140, "1010", clubs=2)
    screen.shows(150, 750, 1000, 10)
    screen.says("#headline", "Celina wins")


@pytest.mark.slow
def test_a_russian_game_of_two(open_screen):
    screen = open_screen(height=640)
    begin(screen, NAMES[:2], "Barrel, 555, ace marriage")
    for bid, totals in [(400, (400, 10)), (155, (0, 20)), (400, (400, 30)), (400, (800, 40)), (300, (880, 50))]:
        screen.tap("#bidder-0", "[name=other_bid]")
        screen.keys(f"{bid}10")
        screen.tap("[name=aces][value='0']", "[name=hearts][value='0']")
        screen.save()
        screen.shows(*totals)
    screen.says(".sheet", "dump truck 555 → 0")
    screen.play(0, 120, "10", spades=0)
    screen.shows(1000, 60)


def test_only_the_settings_that_apply_are_shown_and_a_preset_fills_them(screen):
    page = screen.page
    page.goto("/games/new")
    page.get_by_text("House rules", exact=True).click()
    page.evaluate("document.querySelectorAll('.group').forEach((each) => { each.open = true; })")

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
    page.get_by_role("button", name="Start with these rules").click()
    page.get_by_role("link", name="Rules").click()
    for sentence in ("Totals stop at 900", "first pays nothing"):
        screen.says("main", sentence)
    expect(page.locator("main")).not_to_contain_text("gains only as the bidder")


def test_the_summary_of_the_rules_follows_the_switches_and_the_presets(screen):
    screen.start()
    page = screen.page
    page.goto(f"{screen.url}/rules")
    doubles, finish = page.locator(".group").nth(1), page.locator(".group").nth(2)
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
    screen.keys("9060")
    screen.says(".strip", "If they include marriages")
    screen.tap("[name=as_called]", "[name=made][value=false]")
    expect(screen.page.locator("[name=scores-0]")).to_be_hidden()
    screen.tap(".called .primary")
    screen.shows(-120, 90, 60)
    screen.tap("#bidder-1")
    assert screen.piles() == ["", "", ""]


def test_a_called_round_outlasts_a_lost_connection_and_a_reload_during_its_conflict(screen):
    other = screen.start()
    screen.bid(0, 120)
    screen.keys("3020")
    screen.tap("[name=as_called]", "[name=made][value=true]")
    screen.context.set_offline(True)
    screen.tap(".called .primary")
    screen.says(".unsent", "not saved yet")
    screen.context.set_offline(False)
    other.record(screen.url, conceded(1))
    screen.tap(".called .primary")
    screen.says(".conflict", "Anna makes 120")
    screen.page.reload()
    screen.tap("[data-replace]")
    screen.shows(120, 30, 20)
