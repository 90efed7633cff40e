import pytest

from ..support.games import conceded, game, played

ROUND = played(1, 100, [10, 100, 10])


def leaders(phone):
    return phone.get("/players").all(".leaders .name")


STOPPED = "Stopped early: Bartek wins by 90"


def test_the_highest_total_wins_counts_and_is_reopened(phone):
    (url,) = phone.load(game(ROUND))
    page = phone.get(f"{url}/end")
    assert (page.all("[name=winner]"), "Bartek wins." in page.text) == (["The highest total wins", "No winner"], True)
    fields = page.fields("form") | {"winner": "highest"}
    assert [phone.follow(phone.post(f"{url}/end", fields)).one(".sentence") for _ in range(2)] == [STOPPED] * 2
    assert (leaders(phone)[0], phone.export(url)[0]["highest_wins"]) == ("Bartek", True)
    assert "Shortest game" not in phone.get("/players").text
    assert phone.get(url).one("#reopen") == "Reopen"
    assert phone.act(url, "rounds", **conceded(0)).status == 409
    assert (phone.follow(phone.act(url, "reopen")).one("#headline"), leaders(phone)) == ("Round 2", [])
    assert phone.follow(phone.act(url, "undo")).one(".sentence") == STOPPED


def test_with_no_winner_or_no_choice_the_game_counts_nowhere(phone):
    (url,) = phone.load(game(ROUND))
    for choice in ("none", None):
        page = phone.follow(phone.act(url, "end", winner=choice))
        assert page.one(".sentence") == "Stopped with no winner, Bartek ahead"
        assert (page.one("#reopen"), leaders(phone)) == ("Reopen", [])
        phone.act(url, "reopen")


def test_an_end_chosen_on_older_totals_shows_the_new_leader_first(phone):
    (url,) = phone.load(game(ROUND))
    fields = phone.get(f"{url}/end").fields("form") | {"winner": "highest"}
    phone.record(url, played(0, 120, [120, 0, 0]))
    page = phone.post(f"{url}/end", fields)
    assert (page.status, "Anna wins." in page.text, leaders(phone)) == (409, True, [])


def test_a_round_limit_is_counted_down_and_ends_the_game(phone):
    url = phone.new_game(round_limit="2")
    assert phone.get(url).all("h1") == ["Round 1 of 2"] * 2
    assert "The last round" in phone.record(url, ROUND).one("#standing")
    page = phone.record(url, ROUND)
    assert (page.one(".sentence"), page.all("#reopen")) == ("Bartek leads from start to finish", [])
    assert "Shortest game" not in phone.get("/players").text
    assert "The round limit was reached" in page.one("#standing")


def test_a_round_limit_cannot_be_set_below_the_round_being_played(phone):
    url = phone.new_game()
    phone.record(url, ROUND, ROUND)
    form = phone.get(f"{url}/rules").fields("form")
    refused, allowed = (phone.post(f"{url}/rules", form | {"round_limit": limit}) for limit in (2, 3))
    assert "The game has reached round 3" in refused.one(".error")
    assert (refused.status, allowed.all(".error"), len(allowed.all("#effect"))) == (422, [], 1)


@pytest.mark.parametrize("entries", [[], [{"kind": "redeal"}]])
def test_a_game_with_no_rounds_and_no_totals_has_no_result(phone, entries):
    (url,) = phone.load(game(*entries))
    assert phone.get(f"{url}/end").all("form button") == ["No winner", "Delete the game"]
    page = phone.follow(phone.act(url, "end", winner="highest"))
    assert (page.one(".sentence"), page.all("#standing .notice")) == ("Ended without a winner", [])
    assert phone.get("/players").all(".leaders tbody tr") == []
    assert phone.follow(phone.act(url, "reopen")).one("#headline") == "Round 1"


def test_totals_from_paper_are_enough_for_a_result(phone):
    (url,) = phone.load(game(totals=[0, 5, 0], highest_wins=True))
    assert phone.get(url).one(".sentence") == "Stopped early: Bartek wins by 5"


def test_a_round_in_progress_is_dropped_before_the_form_is_offered(phone):
    url = phone.new_game()
    phone.act(url, "draft", bidder=0, bid=140)
    page = phone.get(f"{url}/end")
    assert page.all("main button") == ["Drop it", "Delete the game"]
    assert phone.post(page.soup.select_one("main form")["action"], page.fields("main form")).status == 303
    assert "Drop it" not in phone.get(f"{url}/end").text
    assert phone.get(url).all(".draft") == []
