"""The group's scoreboard, and what a finished game offers."""

from datetime import UTC, datetime, timedelta

import pytest

from ..support.games import EXAMPLE, conceded, game, played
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
    assert shown() == ("Round 1", [0, 0, 0], [])
    phone.record(abandoned, conceded(0))
    won_game(phone, ["Bartek", "Anna", "Darek"])
    assert shown() == ("Bartek wins", [1000, 10, 10], ["Wins this evening: Anna 1 Bartek 1 Celina 0 Darek 0"])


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


@pytest.mark.parametrize("names", [["Anna", "Bartek", "Celina"], ["Anna", "Darek"]])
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
