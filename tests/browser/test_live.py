"""Other screens, and bad Wi-Fi."""

import pytest
from playwright.sync_api import expect

from ..support.games import conceded, game, played


def test_the_round_in_progress_survives_a_reload_and_a_change_of_phone(screen, open_screen):
    other = screen.start()
    watcher, second = open_screen(1280, 720), open_screen()
    watcher.page.goto(other.shared(screen.url, "watch"))
    screen.bid(0, 140, hearts=0)
    screen.keys("31")
    watcher.says(".draft", "Anna plays 140, hearts are trumps")
    screen.page.reload()
    screen.says("#entry h1", "Anna plays 140 ♥")
    assert screen.piles() == ["", "31", ""]
    second.page.goto(other.shared(screen.url, "invite"))
    second.tap("#bidder-0")
    second.keys("3123")
    second.save()
    watcher.shows(140, 30, 25)
    assert watcher.page.locator(".total").first.bounding_box()["height"] > 120


def test_a_watcher_asks_often_enough_to_see_a_change_within_three_seconds(screen, open_screen):
    other, watcher = screen.start(), open_screen()
    watcher.page.clock.install(time=0)
    watcher.page.clock.pause_at(10)
    with watcher.page.expect_response("**/poll"):
        watcher.page.goto(other.shared(screen.url, "watch"))
    watcher.page.wait_for_load_state("networkidle")
    other.record(screen.url, conceded(0))
    watcher.page.clock.run_for(2000)
    watcher.shows(0, 60, 60)
    other.act(screen.url, "watch-key")
    watcher.page.clock.resume()
    watcher.says("#locked-out", "no longer works")


def test_an_update_never_disturbs_typing(screen):
    other = screen.start(game(conceded(0)))
    screen.bid(0, 140, hearts=0)
    screen.keys("3")
    other.act(screen.url, "rounds/1/edit", **conceded(1))
    screen.says("[data-seat='0']", "60")
    screen.keys("123")
    screen.save()
    screen.shows(200, 30, 85)


def test_an_idle_scorer_follows_the_other_phone_and_can_take_over(screen):
    other = screen.start()
    other.record(screen.url, conceded(0))
    other.act(screen.url, "draft", bidder=1, bid=150, hearts=1)
    screen.says(".draft", "Bartek plays 150")
    screen.tap("#bidder-1")
    screen.keys("1010")
    screen.save()
    screen.shows(10, 210, 70)


@pytest.mark.parametrize("dropped", ["request", "reply"])
def test_a_dropped_save_is_retried_until_it_is_recorded_once(screen, dropped):
    screen.start()

    def drop(route):
        if dropped == "reply":
            route.fetch(
                url=screen.server.url + screen.url + "/rounds", headers=route.request.all_headers(), max_redirects=0
            )
        route.abort()

    screen.page.route("**/rounds", drop)
    screen.play(0, 140, "3123", hearts=0)
    screen.says("#waiting", "Anna 140")
    assert len(screen.recorded()) == (dropped == "reply")
    screen.page.unroute_all(behavior="wait")
    expect(screen.page.locator("#waiting")).to_be_hidden()
    screen.play(1, 100, "1010")
    screen.shows(150, 130, 35)
    assert len(screen.recorded()) == 2


@pytest.mark.slow
def test_scoring_goes_on_through_a_server_restart(screen):
    screen.start(game(players=4))
    screen.server.stop(kill=True)
    screen.play(1, 100, "1010")
    screen.says("#waiting", "Not saved yet")
    screen.play(0, 100, "1010")
    screen.tap("#redeal")
    expect(screen.page.locator("#waiting li")).to_have_count(3)
    screen.bid(0, 130)
    screen.keys("3")
    screen.server.start()
    expect(screen.page.locator("#waiting li")).to_have_count(0)
    screen.keys("020")
    screen.save()
    screen.shows(-30, 130, 20, 40)
    assert [round["dealer"] for round in screen.recorded()] == [0, 1, 2, 2]


def close_with_a_round_waiting(screen):
    other = screen.start()
    screen.page.route("**/rounds", lambda route: route.abort())
    screen.play(0, 140, "3123", hearts=0)
    screen.says("#waiting", "Not saved yet")
    screen.page.close()
    screen.context.clear_cookies(name="scorekeeper_session")
    screen.open_tab()
    return other


def test_a_waiting_round_reappears_when_the_page_is_next_opened(screen):
    close_with_a_round_waiting(screen)
    screen.page.goto(screen.url)
    screen.shows(140, 30, 25)
    screen.play(1, 100, "1010")
    screen.shows(150, 130, 35)


@pytest.mark.parametrize(
    ("choice", "totals"),
    [("Keep the recorded", (10, 100, 10)), ("Replace it", (140, 30, 25)), ("both", (150, 130, 35))],
)
def test_it_asks_which_to_keep_if_another_phone_recorded_that_round(screen, choice, totals):
    close_with_a_round_waiting(screen).record(screen.url, played(1, 100, [10, 100, 10]))
    for _ in range(2):  # The question is asked until it is answered.
        screen.page.goto(screen.url)
        screen.says(".conflict", "Recorded: Bartek plays 100")
    screen.says(".conflict", "Yours: Anna plays 140")
    screen.tap(f".conflict .buttons >> text={choice}")
    screen.shows(*totals)
    screen.page.reload()
    screen.bid(2, 100)
    screen.tap("[value=conceded]")
    screen.shows(totals[0] + 60, totals[1] + 60, totals[2])


def test_a_round_recorded_elsewhere_while_typing_is_announced_and_then_compared(screen):
    other = screen.start()
    screen.bid(0, 140, hearts=0)
    screen.keys("31")
    keypad = screen.page.locator(".keypad").bounding_box()
    other.record(screen.url, conceded(1))
    screen.says("#overtaken", "moved on")
    assert screen.page.locator(".keypad").bounding_box() == keypad
    screen.keys("23")
    screen.save()
    screen.says(".conflict", "Yours: Anna plays 140 · Anna 66")
    assert len(screen.recorded()) == 1


def test_the_screen_is_kept_awake_where_the_browser_allows_it(open_screen):
    screen = open_screen(host="localhost")
    screen.page.add_init_script("navigator.wakeLock.request = async (kind) => { window.locked = kind; }")
    screen.start()
    assert screen.page.evaluate("window.locked") == "screen"


def queue_two_rounds(screen):
    """After a concession that leaves 0, 60, 60, these add 140, 30, 25 and then 10, 100, 10."""
    other = screen.start(game(conceded(0)))
    screen.context.set_offline(True)
    screen.play(0, 140, "3123", hearts=0)
    screen.says("#waiting", "Anna 140")
    screen.play(1, 100, "1010")
    expect(screen.page.locator("#waiting li")).to_have_count(2)
    return other


@pytest.mark.slow
@pytest.mark.parametrize(
    ("meanwhile", "choices", "bids"),
    [
        (["rounds/1/edit"], ["Save mine"], [105, 140, 100]),
        (["rounds"], ["both"], [100, 105, 140, 100]),
        (["rounds"], ["Replace it"], [100, 140, 100]),
        (["rounds/1/edit", "rounds"], ["Keep the recorded"], [105, 110, 100]),
        (["rounds", "rounds"], ["Replace it", "Keep the recorded"], [100, 140, 110]),
        (["rounds", "rounds"], ["Keep the recorded", "Replace it"], [100, 105, 100]),
    ],
)
def test_each_queued_round_is_compared_with_its_own_rival_alone(screen, meanwhile, choices, bids):
    other = queue_two_rounds(screen)
    for action, bid in zip(meanwhile, (105, 110), strict=False):
        other.act(screen.url, action, **conceded(2, bid))
    screen.context.set_offline(False)
    for mine, choice in zip(("Anna plays 140", "Bartek plays 100"), choices, strict=False):
        screen.says(".conflict", f"Yours: {mine}")
        screen.tap_again(f".conflict .buttons >> text={choice}")
    screen.page.wait_for_function("() => !localStorage.length")
    screen.says("#headline", f"Round {len(bids) + 1}")
    screen.bid(0, 120)
    screen.tap("[value=conceded]")
    screen.says("#headline", f"Round {len(bids) + 2}")
    assert [(round["bid"], round["dealer"]) for round in screen.recorded()] == [
        (bid, number % 3) for number, bid in enumerate([*bids, 120])
    ]


def test_the_form_is_cleared_when_the_network_returns_just_before_a_second_save(screen):
    screen.start()
    screen.page.clock.install(time=0)
    screen.page.clock.pause_at(10)  # No retry comes between.
    screen.page.route("**/rounds", lambda route: route.abort())
    screen.play(0, 140, "3123", hearts=0)
    screen.says("#waiting", "Anna 140")
    screen.page.unroute_all(behavior="wait")
    screen.play(1, 100, "1010")
    screen.shows(150, 130, 35)
    screen.tap("#bidder-2")
    assert screen.piles() == ["", "", ""]


def test_a_reload_with_a_round_waiting_opens_on_the_deal_after_it(screen):
    screen.start(game(players=4))
    screen.page.route("**/rounds", lambda route: route.abort())
    screen.play(1, 100, "1010")
    screen.says("#waiting", "Not saved yet")
    screen.page.reload()
    screen.play(0, 100, "1010")
    screen.page.unroute_all(behavior="wait")
    screen.shows(100, 100, 20, 20)


def test_with_no_connection_undo_and_links_say_so_and_the_page_stays_usable(screen):
    screen.start().record(screen.url, conceded(0))
    screen.shows(0, 60, 60)
    screen.context.set_offline(True)
    for control in ("#undo", "#share"):
        screen.tap(control)
        screen.says("#no-answer", "needs a connection")
    screen.play(0, 140, "3123", hearts=0)
    screen.context.set_offline(False)
    screen.shows(140, 90, 85)


def test_a_miscount_is_caught_with_no_connection(screen):
    screen.start()
    screen.context.set_offline(True)
    screen.play(0, 100, "312360")
    screen.says(".strip", "do not add up to 120")
    assert screen.piles() == ["60", "31", "23"]


def test_a_queued_round_that_the_server_refuses_is_kept_until_it_is_put_right(screen):
    screen.start()
    screen.context.set_offline(True)
    screen.play(0, 100, "0120")
    screen.says("#waiting", "Anna 100")
    screen.context.set_offline(False)
    screen.says(".strip", "No cards add up to 1.")
    screen.tap("[data-close]")
    screen.says("#waiting", "Anna 100")
    screen.tap("#bidder-2", "[name=cards-1]")
    screen.keys("0")
    screen.save()
    screen.shows(100, 0, 20)
    expect(screen.page.locator("#waiting")).to_be_hidden()


def test_discarding_a_waiting_round_gives_the_deal_back(screen):
    screen.start(game(players=4))
    screen.context.set_offline(True)
    screen.play(1, 100, "1010")
    screen.page.once("dialog", lambda dialog: dialog.accept())
    screen.tap("[data-discard]")
    screen.play(1, 100, "1010")
    screen.context.set_offline(False)
    screen.shows(0, 100, 10, 10)


def test_a_round_that_is_refused_twice_keeps_its_place_in_the_queue(screen):
    screen.start()
    screen.context.set_offline(True)
    screen.play(0, 100, "0120")
    screen.says("#waiting", "Anna 100")
    screen.play(1, 100, "1010")
    expect(screen.page.locator("#waiting li")).to_have_count(2)
    screen.context.set_offline(False)
    screen.says(".strip", "No cards add up to 1.")
    with screen.page.expect_response("**/rounds"):
        screen.tap_again(".actions .primary")
    screen.tap_again("[name=cards-1]")
    screen.keys("0")
    screen.save()
    screen.shows(110, 100, 30)
    assert [round["bidder"] for round in screen.recorded()] == [0, 1]


@pytest.mark.slow
def test_a_bid_tapped_while_a_discarded_rounds_page_is_on_its_way_is_kept(screen):
    other = screen.start()
    screen.bid(0, 100)
    screen.keys("1010")
    other.record(screen.url, conceded(1))
    screen.save()
    screen.says(".conflict", "Yours: Anna plays 100")
    delayed = []
    screen.page.route(f"**{screen.url}", lambda route: delayed.append(route), times=1)
    for path in ("poll", "draft"):
        screen.page.route(f"**/{path}", lambda route: route.abort())
    screen.tap_again("text=Keep the recorded")
    screen.page.wait_for_timeout(550)
    screen.bid(2, 120)
    delayed[0].continue_()
    screen.tap_again("[value=conceded]")
    screen.shows(120, 60, 60)


@pytest.mark.slow
def test_an_update_that_overtakes_a_preview_leaves_no_old_error_in_the_strip(screen):
    other = screen.start()
    screen.bid(0, 100)
    screen.keys("9090")
    screen.says(".strip", "60 too many")
    screen.page.route("**/preview?*", lambda route: None, times=1)
    screen.tap("[data-erase]")
    other.send(f"{screen.url}/title", title="Any change")
    screen.says(".strip", "Anna has 21 of 100: failed.")
