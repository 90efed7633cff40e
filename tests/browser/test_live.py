"""Other screens, and bad Wi-Fi. `tests/scripts` has the many ways in which two phones can cross."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from ..support.games import conceded, form_fields, game, played
from ..support.phone import Phone


def is_draft(response):
    return "draft=" in (response.request.post_data or "")


@pytest.mark.slow
def test_the_round_in_progress_survives_a_reload_and_a_change_of_phone(screen, open_screen):
    other = screen.start(game(players=4, rules={"preset": "polish"}))
    watcher, second = open_screen(1280, 720), open_screen()
    watcher.page.goto(other.shared(screen.url, "watch"))
    screen.bid(1, 140, spades=0)
    screen.press("number 1", "marriage hearts 1")
    screen.enter(31)
    watcher.says("#draft", "hearts are trumps")
    screen.reload()
    screen.says(".entry h1", "Bartek plays 140")
    screen.says(".in-play .trumps", "♥")
    assert screen.piles() == ["1", "", "31", ""]
    second.open(other.shared(screen.url, "invite"))
    second.press("bidder 1")
    second.enter(31, 23)
    second.press("save")
    watcher.shows(90, 140, 30, 20)
    assert watcher.page.locator(".total").first.bounding_box()["height"] > 90


@pytest.mark.slow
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


@pytest.mark.slow
def test_an_update_never_disturbs_typing(screen):
    other = screen.start(game(conceded(0)))
    screen.bid(0, 140, hearts=0)
    screen.press("tens 30")
    other.act(screen.url, "rounds/1/edit", **conceded(1))
    screen.says(".pile:first-child .total", "60")
    screen.press("number 31", "tens 20", "number 23", "save")
    screen.shows(200, 30, 85)
    assert len(screen.saved()) == 2


@pytest.mark.slow
def test_an_idle_scorer_follows_the_other_phone_and_can_take_over(screen):
    other = screen.start()
    other.record(screen.url, conceded(0))
    other.act(screen.url, "draft", bidder=1, bid=150, hearts=1)
    screen.says("#draft", "Bartek plays 150")
    screen.press("bidder 1")
    screen.enter(10, 10)
    screen.press("save")
    screen.shows(10, 210, 70)


@pytest.mark.parametrize("dropped", ["request", "reply"])
@pytest.mark.slow
def test_a_dropped_save_counts_at_once_and_is_retried_until_it_is_recorded_once(screen, dropped):
    screen.start()

    def drop(route):
        if "changes=" not in (route.request.post_data or ""):
            return route.continue_() if route.request.method == "POST" else route.abort()
        if dropped == "reply":
            route.fetch(url=screen.server.url + screen.url + "/sync", headers=route.request.all_headers())
        return route.abort()

    screen.page.route("**/sync*", drop)
    screen.play(0, 140, (31, 23), hearts=0)
    screen.says("#status", "1 round is kept on this phone")
    screen.shows(140, 30, 25)
    screen.waits(1)
    assert len(screen.recorded()) == (dropped == "reply")
    screen.page.unroute_all(behavior="wait")
    assert len(screen.saved()) == 1
    screen.shows(140, 30, 25)
    expect(screen.page.locator("#status")).to_have_text("")


@pytest.mark.slow
def test_scoring_goes_on_through_a_server_restart(screen):
    screen.start(game(players=4))
    screen.server.stop(kill=True)
    screen.play(1, 100, (10, 10))
    screen.play(0, 100, (10, 10))
    screen.press("redeal")
    screen.waits(3)
    screen.bid(0, 130)
    screen.press("tens 30")
    with screen.page.expect_response(is_draft):  # It goes after the waiting rounds.
        screen.server.start()
    screen.press("number 30", "tens 20", "number 20", "save")
    screen.shows(-30, 130, 20, 40)
    assert [round["dealer"] for round in screen.saved()] == [0, 1, 2, 2]


def close_with_a_round_waiting(screen):
    other = screen.start()
    screen.server.stop(kill=True)  # A closing page tries once more, and by then routes and offline mode have ended.
    screen.play(0, 140, (31, 23), hearts=0)
    screen.says("#status", "1 round is kept on this phone")
    screen.waits(1)
    screen.page.close()
    screen.server.start()
    assert not screen.recorded()
    screen.context.clear_cookies(name="scorekeeper_session")
    screen.open_tab()
    return other


def test_a_waiting_round_is_sent_when_the_page_is_next_opened(screen):
    close_with_a_round_waiting(screen)
    screen.open(screen.url)
    screen.shows(140, 30, 25)
    assert len(screen.saved()) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choice", "totals"), [("theirs", (10, 100, 10)), ("mine", (140, 30, 25)), ("both", (150, 130, 35))]
)
def test_it_asks_which_to_keep_if_another_phone_recorded_that_round(screen, choice, totals):
    close_with_a_round_waiting(screen).record(screen.url, played(1, 100, [10, 100, 10]))
    for _ in range(2):  # The question is asked until it is answered.
        screen.open(screen.url)
        screen.says("dialog .runs td:first-child", "Bartek plays 100")
    screen.says("dialog .runs td:last-child", "Anna plays 140")
    expect(screen.page.locator("dialog .primary")).to_have_count(0)
    screen.says(f"[data-tap='answer {choice}']", "Anna {}, Bartek {}, Celina {}".format(*totals))
    screen.answer(f"answer {choice}")
    screen.shows(*totals)
    screen.concede(2)
    screen.saved()
    assert screen.other.get(screen.url).totals == [totals[0] + 60, totals[1] + 60, totals[2]]


@pytest.mark.slow
def test_a_round_recorded_elsewhere_while_typing_is_announced_moves_no_key_and_is_then_compared(screen):
    other = screen.start()
    screen.bid(0, 140, hearts=0)
    screen.enter(31)
    pad = screen.page.locator(".pad").bounding_box()
    other.record(screen.url, conceded(1))
    screen.says(".entry .offer", "moved on")
    assert screen.page.locator(".pad").bounding_box() == pad
    screen.enter(23)
    screen.press("save")
    screen.says("dialog .runs td:last-child", "Anna plays 140 · Anna 66")
    assert len(screen.recorded()) == 1


@pytest.mark.slow
def test_the_screen_is_kept_awake_by_a_browser_that_allows_it_only_from_a_tap(open_screen):
    screen = open_screen(host="localhost")
    screen.page.add_init_script("""navigator.wakeLock.request = async (kind) => {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        window.locks = [...(window.locks ?? []), kind];
        return { released: false };
    }""")
    screen.start()
    screen.bid(0, 100)
    assert screen.page.evaluate("window.locks") == ["screen"]


@pytest.mark.slow
def test_with_no_connection_undo_takes_back_waiting_rounds_and_what_needs_the_server_says_so(screen):
    screen.start(game(conceded(0), players=4, first_dealer=3))
    screen.context.set_offline(True)
    screen.tap(".caption a")
    screen.says("#status", "needs a connection")
    screen.concede(1)
    screen.concede(2, 110)
    screen.waits(2)
    screen.press("undo", "undo")
    screen.shows(0, 60, 60, 0)
    screen.concede(3, 120)
    screen.context.set_offline(False)
    assert [(round["bid"], round["dealer"]) for round in screen.saved()] == [(100, 3), (120, 0)]
    expect(screen.page.locator("#status")).to_have_text("")


def test_a_win_is_shown_before_the_server_has_it(screen):
    screen.start(game(totals=[880, 0, 0]))
    screen.context.set_offline(True)
    screen.play(0, 120, (20, 20), spades=0)
    screen.says("#headline", "Anna wins")
    expect(screen.page.locator("#bidder-0")).to_have_count(0)
    screen.context.set_offline(False)
    expect(screen.page.locator("#summary .chart")).to_be_visible()


@pytest.mark.slow
def test_a_waiting_round_that_the_rules_have_come_to_forbid_is_kept_until_it_is_put_right(screen):
    other = screen.start(game(rules={"ace_marriage": True}))
    screen.context.set_offline(True)
    screen.play(0, 200, (10, 10), aces=0)
    screen.concede(1)
    other.follow(other.act(screen.url, "rules", ace_marriage="false", confirm=1))
    screen.context.set_offline(False)
    screen.answer("dismiss")
    screen.press("check")
    screen.tap("dialog :text('Correct')")
    screen.press("marriage hearts 0", "save")
    assert [round.get("marriages") for round in screen.saved()] == [{"hearts": 0}, None]


@pytest.mark.slow
def test_rounds_queued_by_a_page_of_format_1_or_2_are_delivered(screen):
    tokens = screen.start().tokens(screen.url)
    rounds = played(0, 140, [None, 31, 23], hearts=0), conceded(1)
    outbox = [
        {"url": f"{screen.url}/rounds", "token": f"1-2-3-{number}", "revision": 0, "label": "", "kind": round["kind"]}
        | {"body": urlencode(tokens | form_fields(round) | {"token": f"1-2-3-{number}"})}
        for number, round in enumerate(rounds)
    ]
    screen.page.evaluate("(item) => localStorage.setItem(...item)", [f"outbox {screen.url}", json.dumps(outbox)])
    screen.reload()
    screen.shows(200, 30, 85)
    assert len(screen.saved()) == 2
    assert not [key for key in screen.page.evaluate("Object.keys(localStorage)") if key.startswith(("outbox", "game"))]


@pytest.mark.slow
def test_a_round_takes_at_most_six_requests_besides_polls(screen):
    screen.start()
    asked = []
    screen.page.on("request", lambda request: asked.append(request.url))
    screen.play(0, 140, (31, 23), hearts=0, spades=1)
    assert len(screen.saved()) == 1
    with screen.page.expect_response("**/poll"):
        pass
    assert 1 <= len([url for url in asked if screen.url in url and not url.endswith("/poll")]) <= 6, asked


@pytest.mark.slow
@pytest.mark.parametrize("typed", [False, True])
def test_a_script_that_comes_late_brings_the_pad_unless_the_plain_form_has_been_typed_in(screen, typed):
    page, scripts = screen.page, []
    screen.start()
    page.route("**/app.js", lambda route: scripts.append(route), times=1)
    page.goto(f"{screen.url}?bidder=0", wait_until="commit")
    screen.until(lambda: scripts)
    if typed:
        page.fill("[name=cards-1]", "31")
    scripts[0].continue_()
    page.wait_for_load_state()
    screen.wait_for_writes()
    expect(page.locator("[name=cards-1]" if typed else "[data-tap='bid 100']")).to_be_visible()
    assert (page.locator("dialog").count() == 0) == typed


@pytest.mark.slow
def test_a_tap_meant_for_an_entry_that_another_phone_has_just_closed_does_nothing(screen):
    other = screen.start()
    with screen.page.expect_response(is_draft):
        screen.bid(1, 100)
    screen.page.evaluate("""() => new MutationObserver((_, watching) => {
        if (document.querySelector(".entering")) return;
        watching.disconnect();
        const tap = new MouseEvent("click", { bubbles: true, detail: 1, clientX: 50, clientY: 530 });
        window.tapped = document.querySelector("#undo").dispatchEvent(tap);
    }).observe(document.querySelector("#game"), { attributes: true })""")
    other.record(screen.url, conceded(1))
    screen.page.wait_for_function("() => window.tapped")
    screen.page.wait_for_timeout(300)
    assert len(screen.recorded()) == 1


@pytest.mark.slow
def test_a_tv_follows_the_evening_and_a_watcher_outlives_a_deletion(screen, open_screen):
    other, tv = screen.start(game(totals=[880, 0, 0])), open_screen(1280, 720)
    tv.page.goto(other.shared(screen.url, "board"))
    other.record(screen.url, played(0, 120, [100, 10, 10], spades=0))
    tv.says(".tally", "Anna 1")
    rematch = other.act(screen.url, "rematch").location
    tv.shows(0, 0, 0)
    screen.says("#following", "Go to the new game")
    other.new_game(["X", "Y"])
    expect(tv.page.locator(".tiles")).to_have_count(2)
    tv.page.goto(other.shared(rematch, "watch"))
    other.act(rematch, "delete")
    tv.says("#deleted", "deleted")
    other.act(rematch, "restore")
    other.record(rematch, conceded(0))
    tv.shows(0, 60, 60)
    expect(tv.page.locator("#deleted")).to_be_hidden()


@pytest.mark.slow
def test_a_phone_that_is_locked_out_in_mid_entry_takes_no_round_saves_a_file_and_keeps_its_entry(screen):
    other = screen.start()
    screen.page.route("**/sync", lambda route: route.abort())
    screen.concede(1, 110)
    screen.bid(0, 140)
    screen.enter(66)
    group = other.get("/games/new").fields("form")["table"]
    other.follow(other.send(f"/tables/{group}/key"))
    screen.page.unroute("**/sync")
    screen.says("#status", "no longer works")
    assert screen.page.locator("#dock button, #panel button").filter(visible=True).all_text_contents() == [
        "Save as a game file"
    ]
    assert [round["bid"] for round in screen.saved_file()["games"][0]["rounds"]] == [110]
    screen.page.goto(other.shared(screen.url, "invite"))
    screen.open(screen.url)
    screen.press("bidder 0")
    assert "66" in screen.piles()


@pytest.mark.slow
def test_a_tv_tells_the_server_its_zone_and_gets_that_zones_evening(screen, open_screen):
    other = screen.start(game(started_at="2026-03-14T23:00:00Z"))
    tv = open_screen(1280, 720, timezone_id="Asia/Tokyo")
    tv.page.goto(other.shared(screen.url, "board"))
    tv.says(".tally", "The evening of 15 Mar 2026")


@pytest.mark.slow
def test_a_phone_on_a_game_that_both_joined_groups_had_goes_on_and_loses_no_round(screen, server):
    family, entry = Phone(server.url), game(conceded(0), id="both", started_at="2026-03-14T19:00:00Z")
    (ours,) = family.load(entry)
    stray = screen.start(entry)
    groups = [each.get("/games/new").fields("form")["table"] for each in (family, stray)]
    screen.concede(1)
    screen.has_sent_everything()
    screen.page.context.set_offline(True)
    screen.concede(2)
    screen.waits(1)
    family.invite(ours, stray).follow(stray.send("/tables/{}/join/{}".format(*groups)))
    screen.page.context.set_offline(False)
    screen.has_sent_everything()
    screen.reload()
    screen.concede(0)
    screen.has_sent_everything()
    screen.shows(120, 180, 180)
    assert (family.get(ours).totals, len(family.export())) == ([120, 180, 180], 1)
