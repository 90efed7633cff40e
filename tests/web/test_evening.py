"""The group's scoreboard, and what a finished game offers."""

from datetime import UTC, date, datetime, timedelta

import pytest
import tzlocal

from scorekeeper.storage.reports import evenings
from scorekeeper.web.common import i18n

from ..support import sync
from ..support.games import EXAMPLE, adjustment, conceded, form_fields, game, played, seated
from ..support.phone import Phone

WIN = played(0, 120, [100, 10, 10], spades=0)


def won_game(phone, names=("Anna", "Bartek", "Celina")):
    url = phone.new_game(names, **{"start-0-total": 880})
    phone.record(url, WIN)
    return url


def test_the_scoreboard_follows_the_evening(app, phone):
    phone.load(EXAMPLE | {"started_at": "2020-03-14T19:00:00Z"}, game(started_at="2999-01-01T00:00:00Z"))
    first, tv = phone.new_game(**{"start-0-total": 880}), Phone(app)
    board, stamps = phone.shared(first, "board"), set()

    def shown():
        stamp = tv.get(f"{board}/poll").body
        assert stamp not in stamps
        stamps.add(stamp)
        page = tv.get(board)
        return page.one("#headline"), page.totals, page.all(".tally")

    assert shown() == ("Round 1", [880, 0, 0], [])
    phone.record(first, WIN)
    assert shown() == ("Anna wins", [1000, 10, 10], ["Wins this evening: Anna 1 Bartek 0 Celina 0"])
    abandoned = phone.act(first, "rematch").location
    assert shown() == ("Round 1", [0, 0, 0], ["Wins this evening: Anna 1 Bartek 0 Celina 0"])
    phone.record(abandoned, conceded(0))
    won_game(phone, ["Bartek", "Anna", "Darek"])
    assert shown() == ("Bartek wins", [1000, 10, 10], ["Wins this evening: Anna 1 Bartek 1 Celina 0 Darek 0"])


@pytest.mark.postgresql
def test_it_shows_every_game_in_progress_and_leads_a_guest_nowhere_else(app, phone):
    phone.send("/tables/new")
    board, tv = "/board/" + phone.get("/table").one("#board-link").split("/")[-1], Phone(app)
    assert "The next game will appear here" in tv.get(board).text
    phone.record(phone.new_game(), conceded(0))
    assert {link["href"].split("/")[1] for link in tv.get(board).soup.select("a")} == {"board", "language"}
    phone.new_game(["X", "Y"])
    assert tv.get(board).totals == [0, 60, 60, 0, 0]


def test_share_offers_it_first_and_a_scorers_scoreboard_leads_back(app, phone):
    url = phone.new_game()
    assert "/board/" in phone.get(f"{url}/share").all("textarea")[0]
    for link in (phone.shared(url, kind) for kind in ("board", "watch")):
        assert phone.get(link).link(".bar > a") == url
        assert url.encode() not in Phone(app).get(link).body


def test_a_watch_link_stays_on_its_game_and_outlives_a_deletion(app, phone):
    url, tv = won_game(phone), Phone(app)
    watch = phone.shared(url, "watch")
    phone.act(url, "rematch")
    phone.act(url, "delete")
    assert [tv.get(path).status for path in (watch, f"{watch}/poll")] == [404, 410]
    phone.act(url, "restore")
    assert tv.get(watch).one("#headline") == "Anna wins"


@pytest.mark.parametrize("names", [["Anna", "Bartek", "Celina"], ["Celina", "Anna", "Bartek"]])
def test_a_second_scorer_is_offered_the_new_game_and_a_rematch_starts_no_other(app, phone, names):
    url = won_game(phone)
    other = phone.invite(url, Phone(app))
    stamp, form = other.get(f"{url}/poll").body, other.tokens(url)
    new = phone.new_game(names)
    assert other.get(f"{url}/poll").body != stamp
    assert other.get(url).link("#following") == new
    assert other.post(f"{url}/rematch", form).location == new


def test_other_peoples_game_in_the_group_is_no_rematch(phone):
    url = won_game(phone)
    theirs = phone.new_game(["X", "Y"])
    assert not phone.get(url).all("#following")
    assert phone.act(url, "rematch").location != theirs


def test_a_namesake_in_a_game_that_began_earlier_takes_away_neither_the_rematch_nor_the_result(app, phone):
    url = phone.new_game(**{"start-0-total": 880})
    began = (datetime.now(UTC) - timedelta(minutes=5)).isoformat()
    theirs = next(each for each in phone.load(game(players=["Anna", "Y"], started_at=began)) if each != url)
    phone.record(theirs, conceded(0))
    assert not phone.record(url, WIN).all("#following")
    board = phone.shared(url, "board")
    assert Phone(app).get(board).all("#games h2") == ["Anna wins", "Round 2"]
    assert phone.act(url, "rematch").location != theirs


def record_at(phone, url, when, round):
    """Send a round that a phone entered at that time."""
    sync.record_at(phone, url, int(datetime.fromisoformat(when).timestamp()), round)


def old_game(phone, *rounds):
    (url,) = phone.load(game(players=["Ola", "Piet", "Runa"], totals=[880, 0, 0], started_at="2026-03-14T19:00:00Z"))
    for round in rounds:
        record_at(phone, url, "2026-03-14T20:00:00Z", round)
    return url


@pytest.mark.parametrize(
    "correction",
    [
        [("rounds/1/edit", form_fields(WIN | {"cards": [90, 20, 10]}))],
        [("undo", {}), ("rounds", adjustment(1, 5)), ("rounds/2/insert", form_fields(WIN))],
        [("undo", {}), ("rounds", form_fields(WIN))],
        [("details", {"title": "Spring"})],
    ],
)
def test_a_corrected_old_game_stays_in_its_own_evening(phone, correction):
    old, tonight = old_game(phone, WIN), won_game(phone)
    for action, fields in correction:
        phone.follow(phone.act(old, action, **fields))
    page = phone.get(phone.shared(tonight, "board"))
    assert (page.one("#headline"), page.one(".tally")) == ("Anna wins", "Wins this evening: Anna 1 Bartek 0 Celina 0")


def test_an_old_game_comes_to_this_evening_with_its_next_round_and_not_with_an_adjustment(phone):
    old, tonight = old_game(phone), won_game(phone)
    phone.record(old, adjustment(1, 5))
    assert "Ola" not in phone.get(phone.shared(tonight, "board")).text
    phone.record(old, WIN)
    assert "Ola 1 Anna 1" in phone.get(phone.shared(tonight, "board")).one(".tally")


def test_a_game_given_an_earlier_date_leaves_this_evening(phone):
    url = won_game(phone)
    phone.follow(phone.act(url, "details", date="2026-03-14"))
    assert "Wins on the evening of" in phone.get(phone.shared(url, "board")).one(".tally")


def test_a_past_evening_has_its_date_and_ends_at_six_in_the_screens_zone(app, phone):
    first, tv = old_game(phone), Phone(app)
    board = phone.shared(first, "board")
    assert tv.get(board).one(".tally") == "The evening of 14 Mar 2026"
    record_at(phone, first, "2026-03-14T20:00:00Z", WIN)
    second = phone.load(game(totals=[880, 0, 0], started_at="2026-03-15T04:00:00Z"))[0]
    record_at(phone, second, "2026-03-15T05:30:00Z", WIN)
    for zone, tally in [
        ("Europe/London", "14 Mar 2026: Ola 1 Anna 1 Piet 0 Runa 0 Bartek 0 Celina 0"),
        ("Europe/Warsaw", "15 Mar 2026: Anna 1 Bartek 0 Celina 0"),
    ]:
        tv.get(f"/zone?name={zone}")
        assert tv.get(board).one(".tally") == f"Wins on the evening of {tally}"


def test_a_tv_that_is_left_on_learns_that_the_evening_has_ended(phone, monkeypatch):
    board, tomorrow = phone.shared(won_game(phone), "board"), evenings.now() + 25 * 3600
    stamp = phone.get(f"{board}/poll").body
    assert "this evening" in phone.get(board).one(".tally")
    monkeypatch.setattr(evenings, "now", lambda: tomorrow)
    assert phone.get(f"{board}/poll").body != stamp
    assert "on the evening of" in phone.get(board).one(".tally")


@pytest.mark.parametrize(("days", "added"), [([14], 0), ([15], 0), ([13], 1), ([14, 15], 1)])
def test_a_sheet_may_date_a_game_after_midnight_by_its_evening_or_by_the_calendar(phone, days, added):
    phone.get("/zone?name=Europe/Warsaw")
    phone.load(game(WIN, totals=[880, 0, 0], started_at="2026-03-14T23:20:00Z"))
    rows = "Date,Anna,Bartek,Celina\n" + "".join(f"2026-03-{day},1000,10,10\n" for day in days)
    phone.follow(phone.send(phone.upload(rows.encode()).location))
    assert len(phone.export()) == 1 + added


@pytest.mark.postgresql
def test_the_game_page_leads_to_the_scoreboard_and_hears_of_a_new_link(phone):
    url = phone.new_game()
    stamp = phone.get(f"{url}/poll").body
    phone.send("/tables/1/board-key")
    assert phone.get(f"{url}/poll").body != stamp
    assert phone.get(url).link(".caption a") == phone.shared(url, "board")


@pytest.mark.postgresql
def test_a_watch_link_follows_a_change_of_players_until_any_parts_link_is_replaced(app, phone):
    url, tv = phone.new_game(), Phone(app)
    watch = phone.shared(url, "watch")
    stamp = tv.get(f"{watch}/poll").body
    later = phone.act(url, "players", **seated(2, "Zosia")).location
    phone.record(later, conceded(2))
    assert tv.get(f"{watch}/poll").body == phone.get(f"{later}/poll").body != stamp
    assert (tv.get(watch).totals, "Zosia" in tv.get(tv.get(watch).link(".sheet a")).text) == ([60, 60, 0], True)
    phone.act(later, "watch-key")
    assert tv.get(watch).status == 404


def sides(phone, url):
    return [
        " ".join(name.text for name in each.select(".name"))
        for each in phone.get(phone.shared(url, "board")).soup.select(".tiles")
    ]


def test_two_tables_keep_their_sides_their_rematch_and_their_own_game_when_players_swap(app, phone):
    left = phone.new_game(["A", "B", "C"], **{"start-0-total": 880})
    second = phone.invite(left, Phone(app))
    right = won_game(second, ["D", "E", "F"])
    phone.record(left, WIN)
    right_next = second.new_game(["D", "E", "C"])
    assert sides(phone, left) == ["A B C", "D E C"]
    assert (phone.get(left).all("#following"), phone.get(left).all("#rematch")) == ([], ["Rematch"])
    left_next = phone.new_game(["A", "B", "F"])
    assert sides(phone, left) == ["A B F", "D E C"]
    assert second.get(right).all("#rematch") == ["Rematch"]
    assert [each.get("/").link(".featured a") for each in (phone, second)] == [left_next, right_next]
    second.record(left_next, conceded(0))
    later = second.act(left_next, "players", **seated(2, "G")).location
    second.record(second.new_game(["X", "Y"]), conceded(0))
    assert phone.get("/").link(".featured a") == later


def test_a_running_game_stays_on_show_when_another_starts_with_a_shared_name(phone):
    url = phone.new_game(["Anna", "B", "C"])
    phone.record(url, conceded(0))
    phone.record(phone.new_game(["Anna", "E", "F"]), conceded(0))
    assert sides(phone, url) == ["Anna B C", "Anna E F"]


def test_home_resumes_this_evenings_game_before_this_phones_old_one(app, phone):
    old = old_game(phone, conceded(1))
    tonight = phone.invite(old, Phone(app)).new_game()
    assert phone.get("/").link(".featured a") == tonight


def test_the_servers_own_zone_turns_the_evening_at_six(app, monkeypatch):
    with monkeypatch.context() as patch, app.test_request_context():
        patch.setenv("TZ", "Europe/Warsaw")
        tzlocal.reload_localzone()
        began = evenings.start(date(2026, 3, 14), i18n.zone())
    tzlocal.reload_localzone()
    assert began == datetime(2026, 3, 14, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("action", ["end", "delete"])
def test_the_way_to_the_new_game_goes_once_that_is_over_or_deleted(phone, action):
    url = phone.new_game()
    phone.act(url, "end", winner="none")
    again = phone.act(url, "rematch").location
    assert phone.get(url).link("#following") == again
    phone.act(again, action, winner="none")
    assert phone.get(url).all("#following") == []
