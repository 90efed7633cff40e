"""Everything in a game, on its usual screens, with no network. `tests/scripts` has the many ways to merge it."""

import pytest
from playwright.sync_api import expect

from ..support.games import adjustment, conceded, game, played
from .device import PLAIN, SECURE


def cut_off(screen, entry):
    other = screen.start(entry)
    screen.page.wait_for_function("() => localStorage.release")
    screen.context.set_offline(True)
    return other


def from_the_menu(screen, name, **fields):
    screen.tap("#options")
    screen.press(f"page {name}")
    for field, value in fields.items():
        screen.page.fill(f".over [name={field}]", value)


def rename(screen, seat, name, action="edit"):
    screen.tap(f"[data-seat='pick {seat}']", f"[data-seat={action}]")
    screen.page.fill(f"[name=players-{seat}]", name)


def hand_over(screen, seat, name, role="takes_over"):
    """Put a new name in a seat of a game that has begun."""
    from_the_menu(screen, "players")
    rename(screen, seat, name, "leave" if role == "takes_over" else "edit")
    screen.tap(f"[name=roles-{seat}][value={role}]", ".over .primary")


def test_rounds_are_corrected_inserted_and_removed_and_each_is_marked_until_it_arrives(screen):
    cut_off(screen, game(conceded(0), adjustment(1, 5, note="a bonus"), conceded(1, 110)))
    screen.open_row(1)
    screen.tap(".over :text-is('Correct')")
    screen.press("rebid", "bidder 2", "bid 120", "save")
    screen.shows(120, 65, 60)
    screen.says(".sheet tr.unsaved", "✎")
    screen.says(".sheet", "a bonus")
    screen.open_row(3)
    screen.tap(":text('Insert before')")
    screen.concede(0, 130)
    screen.shows(120, 125, 120)
    screen.open_row(2)
    screen.tap(".over :text-is('Remove')")
    screen.says("#status", "Removed · Adjustment: Bartek +5 (a bonus)")
    screen.says("#status", "3 changes are kept on this phone")
    screen.press("put-back", "redo")
    screen.shows(120, 120, 120)
    screen.waits(2)
    screen.context.set_offline(False)
    assert [round["bid"] for round in screen.saved()] == [120, 130, 110]


@pytest.mark.slow
def test_the_menus_forms_check_what_is_typed_and_change_the_game(screen):
    other = cut_off(screen, game(played(0, 100, [66, 31, 23], spades=0)))
    from_the_menu(screen, "adjustment", points="7", note="misdeal")
    screen.tap(".over .primary")
    screen.says(".error", "a multiple of 5")
    screen.page.fill("[name=points]", "−120")
    screen.tap(".over .primary")
    screen.shows(-20, 30, 25)
    screen.says(".sheet tr.unsaved", "misdeal")

    from_the_menu(screen, "players")
    screen.tap("[data-seat='pick 2']", "[data-seat=deal]", ".over .primary")
    screen.says(".tiles li:last-child", "deals")

    from_the_menu(screen, "rules")
    screen.tap(".over [name=preset][value=polish]", ".over .primary")
    expect(screen.page.locator("dialog tbody tr").last).to_have_text("Celina2520")
    screen.answer("play-by")
    screen.shows(-20, 30, 20)

    from_the_menu(screen, "rules")
    screen.tap("summary:text('Totals from paper')")
    screen.page.fill("[name=start-1-total]", "500")
    screen.tap("#paper button")
    screen.shows(-20, 530, 20)

    from_the_menu(screen, "end")
    screen.press("stop highest")
    screen.says("#headline", "Bartek wins")
    screen.press("reopen")
    screen.says("#headline", "Round 2")
    screen.context.set_offline(False)
    screen.saved()
    kinds = ["Reopened", "Ended", "Starting totals changed", "Rules changed", "Dealer changed", "Recorded"]
    assert (other.get(f"{screen.url}/changes").all(".meta b"), other.get(screen.url).totals) == (kinds, [-20, 530, 20])


@pytest.mark.slow
def test_a_round_that_is_entered_has_to_be_finished_or_dropped_first(screen):
    screen.start(game(conceded(0)))
    screen.bid(0, 140, hearts=0)
    screen.enter(31, 23)
    screen.press("close")
    hand_over(screen, 1, "Zosia")
    screen.says(".over .error", "A round is in progress")
    screen.press("close")
    from_the_menu(screen, "end")
    screen.says(".over .wrong", "Anna plays 140")
    expect(screen.page.locator("[data-form], [data-tap^=stop]")).to_have_count(0)
    screen.press("resume", "save")
    from_the_menu(screen, "end")
    screen.says(".over", "Anna wins")


@pytest.mark.slow
@pytest.mark.parametrize("device", [SECURE, PLAIN], indirect=True)
def test_an_evening_goes_on_with_other_players_and_both_kinds_of_rematch(device):
    other = device.start(game(conceded(0)))
    device.prepare()
    device.open(device.url)
    device.server.stop()
    hand_over(device, 1, "Zosia")
    device.says("#tiles", "Zosia")
    device.concede(2, 110)
    device.shows(60, 120, 60)
    device.page.go_back()
    device.says("#headline", "Players changed")
    device.tap("#dock .primary")
    from_the_menu(device, "end")
    device.press("stop highest", "rematch")
    device.concede(0, 120)
    from_the_menu(device, "end")
    device.press("stop none")
    device.tap("#options", "[href*=rematch]")
    expect(device.page.locator("[name=players-1]")).to_have_value("Zosia")
    rename(device, 2, "Darek")
    device.begin()
    device.concede(0, 130)
    device.server.start()
    device.has_sent_everything()
    games = other.export()
    assert [[round["bid"] for round in each["rounds"]] for each in games] == [[100], [110], [120], [130]]
    assert (games[1]["continues"]["id"], games[3]["players"]) == (games[0]["id"], ["Anna", "Zosia", "Darek"])
    assert other.get(device.url).one("#headline") == "Players changed"


@pytest.mark.slow
def test_rounds_that_are_shown_as_waiting_outlive_a_browser_that_is_killed(device, tmp_path):
    device.start()
    device.prepare()
    device.restart()  # Chromium writes cookies lazily too.
    device.open(device.url)
    device.server.stop()
    for bid in (100, 110, 120):
        device.concede(0, bid)
    device.waits(3)
    device.kill(tmp_path / "profile")
    device.restart()
    device.server.start()
    device.open(device.url)
    assert [round["bid"] for round in device.saved()] == [100, 110, 120]


@pytest.mark.slow
def test_a_game_begun_since_the_backup_is_listed_at_home_and_sent_again(device, tmp_path):
    other, server = device.start(), device.server
    server.run("backup", tmp_path / "copy")
    device.open(other.new_game(["Ola", "Piet"]))
    device.concede(0)
    device.has_sent_everything()
    device.page.goto("about:blank")
    server.stop()
    server.run("restore", tmp_path / "copy")
    server.start()
    device.page.goto("/")
    device.says("#waiting", "The server no longer has this game.")
    device.tap("text=Send it again")
    expect(device.page.locator(".featured .scores")).to_contain_text("Piet 60")
    assert [len(each["rounds"]) for each in other.export()] == [0, 1]


@pytest.mark.slow
def test_a_question_about_the_last_game_is_pointed_out_on_the_next(screen):
    other = cut_off(screen, game(conceded(0)))
    hand_over(screen, 1, "Zosia")
    screen.says("#tiles", "Zosia")
    other.record(screen.url, conceded(1))
    screen.context.set_offline(False)
    screen.tap("#status .offer a")
    screen.says("dialog", "Players changed: Anna, Zosia, Celina")
    screen.answer("answer both")
    screen.tap("#dock .primary")
    screen.says("#tiles", "Zosia")
    screen.shows(60, 60, 120)


@pytest.mark.slow
def test_a_correction_outlives_a_reload_with_no_server_and_back_then_asks_about_it(device):
    device.start(game(conceded(0)))
    device.prepare()
    device.open(device.url)
    device.server.stop()
    device.open_row(1)
    device.tap(".over .primary")
    device.press("rebid", "bid 120")
    device.reload()
    device.says(".entry h1", "Anna plays 120")
    device.page.go_back()
    device.says("dialog", "Drop what is typed?")


@pytest.mark.slow
def test_an_insertion_that_was_left_untouched_does_not_take_the_next_round(screen):
    screen.start(game(conceded(0)))
    screen.open(f"{screen.other.entry(screen.url, 1)}/insert")
    screen.says(".entry", "Insert")
    screen.wait_for_writes()
    screen.page.goto("/")
    screen.open(f"{screen.url}?bidder=1")
    screen.press("bid 120", "concede", "save")
    assert [round["bid"] for round in screen.saved()] == [100, 120]


@pytest.mark.slow
def test_the_menu_says_that_it_needs_a_connection_until_its_markup_has_come(screen):
    screen.context.route("**/offline", lambda route: route.abort())
    screen.start()
    screen.tap("#options")
    screen.says(".over", "That needs a connection")
    screen.context.unroute("**/offline")
    screen.says(".over", "End the game")


@pytest.mark.slow
def test_a_round_limit_that_has_passed_is_refused(screen):
    cut_off(screen, game(conceded(0), conceded(1)))
    from_the_menu(screen, "rules")
    screen.tap(".section:has([name=round_limit]) summary")
    screen.page.fill("[name=round_limit]", "2")
    screen.tap(".over .primary")
    screen.says(".error", "The game has reached round 3")


@pytest.mark.slow
def test_a_correction_opens_while_another_game_waits(screen):
    other = screen.start(game(conceded(0)))
    second = other.new_game(["Ola", "Jan"])
    other.record(second, conceded(0))
    screen.page.route(f"**{screen.url}/sync", lambda route: route.abort())
    screen.concede(1)
    screen.waits(1)
    for path in (other.entry(second, 1), f"{second}/adjustment", f"{second}/changes"):
        screen.page.goto(path, wait_until="networkidle")
    screen.open(f"{other.entry(second, 1)}/edit")
    screen.press("rebid", "bidder 1", "bid 100", "save")
    screen.shows(60, 0)


@pytest.mark.slow
def test_the_offline_home_page_leads_with_the_same_players(device):
    other = device.start(game(played(0, 120, [100, 10, 10], hearts=0), totals=[880, 0, 0]))
    device.prepare()
    device.server.stop()
    device.page.goto("/")
    device.says("#again", "Anna, Bartek, Celina")
    device.tap_twice("#again button")
    device.concede(0)
    device.shows(0, 60, 60)
    device.server.start()
    device.has_sent_everything()
    assert [each["rounds"][0]["bid"] for each in other.export()] == [120, 100]
