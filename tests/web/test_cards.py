"""What a phone can do with the card of a tournament's table."""

import json

import pytest

from ..support.games import adjustment, conceded, form_fields
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup


@pytest.fixture
def cup(phone):
    return Cup.new(phone, PEOPLE[:9], rounds=2)


def send(scorer, game, *changes):
    """Post changes as the script does, and return the cause of a refusal."""
    stamp = scorer.get(f"{game}/poll").body.decode()
    changes = [{"id": f"{stamp}-{at}"} | change for at, change in enumerate(changes)]
    reply = json.loads(scorer.send(f"{game}/sync", stamp=stamp, changes=json.dumps(changes)).body)
    return reply.get("refused", {}).get("error")


@pytest.mark.postgresql
def test_a_card_waits_scores_and_moves_on_with_the_series(cup):
    scorer, card = cup.scorer(2), cup.card(2)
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
    assert [each["href"] for each in scorer.get(cup.card(1)).soup.select("#stage > a")] == [second, game]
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
