import pytest
from playwright.sync_api import expect

from ..support.games import conceded, game

LONG = ["Małgorzata Wiśniewsk", "Bartłomiej Brzęczysz", "Aleksandra-Katarzyna"]


def test_a_round_takes_eight_taps_a_concession_three_and_a_redeal_one(screen):
    screen.start()
    screen.play(0, 140, "3123", hearts=0)
    screen.shows(140, 30, 25)
    assert screen.taps == 8
    expect(screen.page.locator("#announcer")).to_have_text("Round 1. Anna 140, Bartek 30, Celina 25.")
    screen.bid(1, 100)
    screen.tap("[value=conceded]")
    screen.shows(200, 30, 85)
    assert screen.taps == 8 + 3
    screen.tap("#redeal")
    screen.says(".sheet", "Redeal")
    assert screen.taps == 8 + 3 + 1
    for left in (2, 1, 0):
        screen.tap_again("#undo")
        expect(screen.page.locator(".sheet tbody tr")).to_have_count(left)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "pl", "ru", "uk"])
def test_the_classic_entry_fits_a_small_phone_with_every_hint_showing(open_screen, language):
    screen = open_screen(locale=language)
    screen.start(game(start=[{"total": 880}, {"zeros": 2}, {}], rules={"target": 1001}))
    assert screen.overflow() == [0, 0]
    screen.bid(2, 130)
    keypad = screen.page.locator(".keypad").bounding_box()
    screen.keys("0000")
    expect(screen.page.locator(".strip p")).to_have_count(2)
    assert screen.overflow() == [0, 0]
    assert screen.page.locator(".keypad").bounding_box() == keypad
    controls = screen.page.locator("#entry :is(a, button:not(.unseen), input):visible").all()
    assert len(controls) > 40
    assert min(min(box["width"], box["height"]) for box in (each.bounding_box() for each in controls)) >= 44
    assert {each.get_attribute("inputmode") for each in screen.page.locator(".points").all()} == {"none"}


@pytest.mark.parametrize(("width", "height", "text"), [(360, 560, 100), (640, 320, 100), (360, 560, 200)])
@pytest.mark.slow
def test_save_stays_pinned_with_long_names_in_landscape_and_in_large_text(open_screen, width, height, text):
    screen = open_screen(width, height, locale="pl")
    screen.start(game(players=LONG, totals=[880, -120, 0]))
    screen.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    assert screen.overflow()[0] == 0
    screen.bid(0, 140, hearts=0)
    screen.page.evaluate("scrollTo(0, 0)")
    expect(screen.page.locator(".actions .primary")).to_be_in_viewport(ratio=1)
    assert screen.overflow()[0] == 0
    screen.keys("3123")
    screen.save()
    screen.shows(1020, -90, 25)


def test_the_keypad(screen):
    screen.start()
    screen.bid(1, 100)
    screen.keys("114")
    assert screen.piles() == ["11", "", "4"]
    expect(screen.page.locator("[name=cards-1]")).to_have_attribute("placeholder", "105")
    screen.tap("[data-erase]", "[data-erase]")
    assert screen.piles() == ["1", "", ""]
    screen.tap("[name=cards-0]")
    screen.keys("1140>3")
    assert screen.piles() == ["114", "3", "0"]
    screen.says(".strip", "These add up to 117; 3 are missing.")
    screen.save()
    expect(screen.page.locator(".strip[role=alert]")).to_contain_text("3 are missing")
    assert screen.piles() == ["114", "3", "0"]
    screen.tap("[name=cards-1]")
    screen.keys("6")
    screen.says("[data-seat='1']", "0 → −100")
    screen.save()
    screen.shows(115, -100, 0)


def test_a_bid_can_be_raised_and_a_marriage_has_one_owner(screen):
    screen.start()
    screen.bid(0, 120, hearts=1)
    screen.tap("[data-raise]", "[name=hearts][value='0']")
    screen.says("#entry h1", "Anna plays 125 ♥")
    screen.tap("[data-raise]")
    expect(screen.page.locator("[name=bid][value='130']")).to_be_checked()
    screen.save()
    screen.says(".strip", "Enter the card points")
    screen.keys("3123")
    screen.save()
    screen.shows(130, 30, 25)


def test_counting_cards(screen):
    screen.start()
    screen.bid(0, 100)
    screen.tap("[data-count]", *(f"[data-card='{points}']" for points in (11, 2, 2, 2, 2)))
    expect(screen.page.locator("[data-card='2']")).to_be_disabled()
    screen.keys(">")
    screen.tap("[data-card='10']", "[data-recount]", "[data-card='4']", "[data-card='3']")
    assert screen.piles() == ["", "19", "7"]


def test_a_laptop_needs_only_its_keyboard(open_screen):
    screen = open_screen(1280, 720)
    screen.start()
    for keys, totals in [("1140h3123", (140, 30, 25)), ("32851010", (150, 40, -260))]:
        screen.page.keyboard.type(keys)
        screen.page.keyboard.press("Enter")
        screen.shows(*totals)
    screen.page.keyboard.type("1120h")
    expect(screen.page.locator("[name=bid][value='120']")).to_be_checked()
    screen.page.keyboard.press("Escape")
    screen.page.keyboard.type("2100x")
    screen.shows(210, 40, -200)


def test_a_double_tap_does_one_thing(screen):
    screen.start()
    screen.page.dblclick("#redeal", delay=40)
    screen.page.dblclick("#bidder-0", delay=40)
    screen.tap("[name=bid][value='100']")
    assert screen.piles() == ["", "", ""]
    screen.page.dblclick("[value=conceded]", delay=60)
    screen.shows(0, 60, 60)
    assert [round["kind"] for round in screen.recorded()] == ["redeal", "conceded"]
    screen.page.dblclick("#undo", delay=120)
    screen.shows(0, 0, 0)
    screen.page.wait_for_load_state("networkidle")
    assert [round["kind"] for round in screen.recorded()] == ["redeal"]


def test_undo_takes_back_the_bid_before_it_takes_back_a_round(screen):
    screen.start().record(screen.url, conceded(0))
    screen.page.reload()
    screen.bid(1, 140, hearts=1)
    screen.tap("[data-close]")
    screen.says("#undo", "Undo the bid")
    screen.tap("#undo")
    expect(screen.page.locator("#undo")).to_have_text("Undo")
    assert (screen.other.get(screen.url).all(".draft"), len(screen.recorded())) == ([], 1)
    screen.tap_again("#undo")
    screen.shows(0, 0, 0)


def test_conceding_with_points_typed_asks_first(screen):
    screen.start()
    screen.bid(0, 100)
    screen.keys("1010")
    screen.page.once("dialog", lambda dialog: dialog.dismiss())
    screen.tap("[value=conceded]")
    screen.save()
    screen.shows(100, 10, 10)


def test_rounds_do_not_pile_up_behind_the_back_button(screen):
    screen.start()
    lengths = []
    for rounds in (1, 2, 3):
        screen.play(0, 100, "1010")
        screen.shows(100 * rounds, 10 * rounds, 10 * rounds)
        lengths.append(screen.page.evaluate("history.length"))
    assert len(set(lengths)) == 1
    screen.tap("#bidder-0")
    screen.page.go_back()
    screen.shows(300, 30, 30)


def test_a_correction_uses_the_same_keypad(screen):
    screen.start(game(conceded(1), players=4))
    screen.tap(".sheet a", "text=Correct")
    screen.page.select_option("[name=dealer]", "3")
    screen.keys("1010")
    screen.says("[data-seat='1']", "0 → 100")
    screen.save()
    screen.shows(10, 100, 10, 0)
