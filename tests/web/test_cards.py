"""What a phone can do with the card of a tournament's table."""

import json
import time

import pytest

from ..support.games import adjustment, conceded, form_fields
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup, send


@pytest.fixture
def cup(phone):
    return Cup.new(phone, PEOPLE[:9], rounds=2)


@pytest.mark.postgresql
def test_a_card_waits_scores_and_moves_on_with_the_series(cup):
    scorer, card = cup.scorer(2), "/my-table"
    assert scorer.get(card).one(".seats ol") == " ".join(cup.draw[0][1])
    first = cup.start(1)[1]
    assert (scorer.get(card).location, scorer.get("/").link(".opening a")) == (first, card)
    assert list(json.loads(scorer.get("/phone").body)["stamps"]) == [first]
    page = scorer.record(first, conceded(0), conceded(1))
    assert (page.totals, page.link("#onward")) == ([60, 60, 120], card)
    assert "Series 2 has not begun" in scorer.get(card).text
    second = cup.start(2, unfinished="leave")[1]
    assert (scorer.get(card).location, scorer.get(first).link("#following")) == (second, second)


def test_a_card_may_finish_an_open_game_of_an_earlier_series_and_then_not_change_it(cup):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    second, *_ = cup.start(2, unfinished="leave")
    assert [each["href"] for each in scorer.follow(scorer.get(cup.card(1))).soup.select("#stage > a")] == [second, game]
    scorer.record(game, conceded(0), conceded(1))
    for action, fields in [("undo", {}), ("rounds/1/edit", form_fields(conceded(2))), ("rounds/1/remove", {})]:
        page = scorer.act(game, action, **fields)
        assert (page.status, "Only the organiser can change" in page.text) == (422, True)
    assert scorer.get(game).totals == [60, 60, 120]
    assert cup.phone.act(game, "undo").status == 303


@pytest.mark.postgresql
def test_a_card_cannot_change_a_game_that_the_organiser_has_ended(cup):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    scorer.record(game, conceded(0))
    cup.phone.act(game, "end", winner="highest")
    assert (
        send(scorer, game, {"kind": "record", "round": adjustment(0, 500, id="a")})
        == "This game is closed. Only the organiser can change it now."
    )


def test_a_card_learns_that_its_game_was_taken_back(cup):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    cup.act("take-back")
    again = cup.start(1)[0]
    assert (scorer.get(game).one("#headline"), scorer.get(scorer.get(game).link("#onward")).location) == (
        "Deleted",
        again,
    )


def test_a_finished_tournament_takes_no_change_from_a_card_until_it_is_reopened(cup):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    scorer.record(game, conceded(0), conceded(1))
    cup.act("finish", unfinished="end")
    assert scorer.act(game, "undo").status == 422
    cup.act("reopen")
    assert scorer.act(game, "undo").status == 303


def test_a_card_changes_entries_and_the_dealer_and_nothing_else_by_any_way(cup):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    assert send(scorer, game, {"kind": "dealer", "dealer": 1}, {"kind": "record", "round": conceded(0, id="a")}) is None
    before = cup.phone.export()
    for change in [
        *[{"kind": "rules", "rules": {}}, {"kind": "end", "highest_wins": True}, {"kind": "continue"}],
        {"kind": "start", "start": [{"total": 500}, {}, {}]},
        {"kind": "copy", "game": {"players": [], "rounds": [], "rules": {}}},
    ]:
        assert send(scorer, game, change) == "A table's card is for its rounds. Only the organiser can do this."
    assert cup.phone.export() == before
    cup.hand_in(1, 1, 300, 200, 100)
    assert (scorer.act(game, "undo").status, cup.phone.export(game)[0]["totals"]) == (422, [300, 200, 100])
    assert "is closed" in send(scorer, game, {"kind": "dealer", "dealer": 2})


def test_a_card_cannot_be_made_into_that_of_another_table_or_tournament(cup):
    other, key = Cup.new(cup.phone, PEOPLE[:9]), cup.card(1).split("/")[-1]
    number, _, signature = key.split("-", 2)
    scorer = cup.scorer(1)
    assert [scorer.get(f"/card/{each}-{signature}").status for each in (f"{number}-2", f"{int(number) + 1}-1")] == [
        404
    ] * 2
    assert scorer.get(other.start(1)[0]).status == 404


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("replaced", "statuses"), [("cards-key", [404, 404, 200]), ("hall-key", [200, 303, 404]), ("invite", [404] * 3)]
)
def test_replacing_a_key_locks_out_those_who_had_it(cup, replaced, statuses):
    scorer, paths = cup.scorer(1), [cup.start(1)[0], cup.card(1), cup.hall]
    assert (cup.phone.send("/tables/1/key") if replaced == "invite" else cup.act(replaced)).status == 303
    assert [scorer.get(path).status for path in paths] == statuses
    assert Phone(cup.phone.client.application).get(cup.card(1)).location == paths[0]


def test_a_phone_scores_only_at_the_table_whose_card_it_scanned_last(cup):
    scorer, (first, *_) = cup.scorer(1), cup.start(1)
    scorer.record(first, conceded(0), conceded(1))
    left, _, own = cup.start(2, unfinished="end")
    stamp = scorer.get(f"{left}/poll").body
    scorer.get(cup.card(3))
    assert scorer.get(f"{left}/poll").body != stamp
    for action, fields in [("rounds", form_fields(conceded(0))), ("draft", {"bidder": 0, "bid": 100})]:
        page = scorer.act(left, action, **fields)
        assert (page.status, "moved to another table" in page.text) == (422, True)
    assert "moved to another table" in send(scorer, left, {"kind": "record", "round": conceded(0, id="a")})
    for page in map(scorer.get, (first, left)):
        assert (page.all("#following, .bidder-links"), scorer.get(page.link("#onward")).location) == ([], own)
    assert list(json.loads(scorer.get("/phone").body)["stamps"]) == [own]
    assert scorer.record(own, conceded(0)).totals == [0, 60, 60]
    scorer.get(cup.card(1))
    assert scorer.record(left, conceded(1)).totals == [60, 0, 60]


def test_rounds_that_waited_before_the_move_arrive_and_later_ones_do_not(cup, monkeypatch):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    moved = int(time.time()) - 60
    monkeypatch.setattr("scorekeeper.web.guards.guests.now", lambda: moved)
    scorer.get(cup.card(3))
    rounds = [{"kind": "record", "round": conceded(0, id=f"r{at}"), "at": moved + at} for at in (-30, 30)]
    assert "moved to another table" in send(scorer, game, *rounds)
    assert cup.phone.get(game).totals == [0, 60, 60]


@pytest.mark.postgresql
def test_a_replaced_card_says_so_and_a_made_up_one_does_not(cup):
    scorer, (game, *_), card = cup.scorer(1), cup.start(1), cup.card(1)
    for _ in range(2):
        cup.act("cards-key")
        assert [scorer.get(path).one("h1") for path in (card, game, "/my-table")] == ["This card was replaced"] * 3
    assert scorer.get(f"{card}x").one("h1") == "Nothing here"
