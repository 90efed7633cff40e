"""A tournament's mishaps: a start that is taken back, a restore, and totals from paper."""

import json

import pytest

from ..support.database import sql
from ..support.games import conceded, file_of, seated
from ..support.phone import Phone
from ..support.tournament import PEOPLE, Cup, send

ROUND = {"kind": "record", "round": conceded(0, id="a")}


@pytest.fixture
def cup(phone):
    return Cup.new(phone, PEOPLE[:9], rounds=1)


def send_again(scorer, cup, series, table, names, code="0123456789ab", **game):
    """Post a table's game as a phone does when the server has lost it, and then one round."""
    tournament = json.loads(cup.phone.get("/export.json").body)["tournaments"][0]["id"]
    lost = {"id": f"tournament:{tournament}:{series}:{table}", "players": names, "rules": {"round_limit": 1}}
    page = scorer.send("/games/sync", code=code, table=1, file=file_of(lost | {"rounds": []} | game).decode())
    if page.status != 200:
        return page.status
    url = json.loads(page.body)["url"]
    assert send(scorer, url, ROUND) is None
    return url


def scored(cup):
    """A concession gives each opponent 60."""
    return {name for name, (_, _, total) in cup.standings.items() if total == "60"}


def strays(cup):
    return cup.phone.get(cup.url).all(".stray ol")


@pytest.mark.postgresql
@pytest.mark.parametrize("arrives", ["before the new start", "after it"])
def test_rounds_for_a_start_that_was_taken_back_count_where_the_same_people_sit(cup, arrives):
    scorer, (game, *_) = cup.scorer(1), cup.start(1)
    cup.act("take-back")
    if arrives == "after it":
        cup.start(1)
    assert send(scorer, game, ROUND) is None
    if arrives != "after it":
        assert (len(strays(cup)), "Series 1 has not begun" in cup.phone.get(cup.url).one(".stray")) == (1, True)
        cup.start(1)
    assert (cup.games(1)[0], scored(cup), strays(cup), len(cup.phone.export())) == (
        game,
        set(cup.draw[0][0][1:]),
        [],
        3,
    )


@pytest.mark.postgresql
@pytest.mark.parametrize("drop", [False, True])
def test_rounds_of_people_who_sit_elsewhere_now_wait_for_the_organiser(cup, drop):
    scorer, (game, *_), (played, second, third) = cup.scorer(1), cup.start(1), cup.draw[0]
    cup.act("take-back")
    cup.act("series/1", one=played[1], other=second[0])
    cup.start(1)
    send(scorer, game, ROUND)
    assert (strays(cup), scored(cup)) == (["{} 0 {} 60 {} 60".format(*played)], set())
    assert ("not in the standings" in scorer.get(game).text, cup.phone.get("/players").all(".leaders a")) == (True, [])
    again = cup.phone.get(cup.url).fields(".stray form") | {"drop": 1}
    cup.settle(drop)
    assert "placed or dropped already" in cup.phone.follow(cup.phone.post(f"{cup.url}/strays", again)).text
    assert (strays(cup), scored(cup), len(cup.phone.export())) == ([], set() if drop else set(played[1:]), 3)
    assert drop or [*map(sorted, cup.draw[0])] == [*map(sorted, (played, second, third))]


@pytest.mark.postgresql
def test_a_series_that_a_restore_lost_comes_back_from_its_tables_whatever_was_drawn_since(cup):
    cup.start(1)
    cup.hand_in_all(1)
    before = {name: int(total) for name, (_, _, total) in cup.standings.items()}
    played = cup.draw[2]  # Any seating but that of the second series.
    scorers = [cup.scorer(table) for table in (1, 2, 3)]
    assert scorers[0].get("/games/0123456789ab/sync?table=1").status == 410
    send_again(scorers[0], cup, 2, 1, played[0])
    cup.start(2)
    for table in (2, 3):
        send_again(scorers[table - 1], cup, 2, table, played[table - 1], f"00000000000{table}")
    assert {name: int(total) for name, (_, _, total) in cup.standings.items()} == before
    while strays(cup):
        cup.settle()
    gains = {name: 60 * (seat > 0) for table in played for seat, name in enumerate(table)}
    assert {name: int(total) - before[name] for name, (_, _, total) in cup.standings.items()} == gains
    assert (cup.draw[1], len(cup.phone.export())) == (played, 6)


def test_a_name_that_a_restore_took_back_can_be_corrected_to_the_strays(cup):
    scorer, (first, *_) = cup.scorer(1), cup.draw[0]
    cup.start(1)
    send_again(scorer, cup, 1, 1, [*first[:2], "Corrected"])
    cup.settle()
    assert cup.act("name", name=first[2], new="Corrected").status == 303
    assert (len(cup.standings), cup.standings["Corrected"][2], "Corrected" in str(cup.draw[1])) == (9, "60", True)


def test_a_lost_game_of_the_same_people_is_their_tables_game(cup):
    scorer, games = cup.scorer(2), cup.start(1)
    assert (send_again(scorer, cup, 1, 2, cup.draw[0][1]), scored(cup)) == (games[1], set(cup.draw[0][1][1:]))


def test_a_card_sends_only_its_own_tables_games_and_none_counts_with_a_head_start(cup):
    scorer, names = cup.scorer(1), cup.draw[0][0]
    assert [send_again(each, cup, 1, 2, names) for each in (scorer, Phone(scorer.client.application))] == [404, 404]
    send_again(scorer, cup, 1, 1, names, start=[{"total": 500}, {}, {}], title="Mine")
    cup.start(1)
    assert (len(strays(cup)), cup.phone.get(cup.url).all("#results tbody tr")) == (1, [])
    assert {each["title"] for each in cup.phone.export()} == {"Autumn cup"}


def test_a_stray_replaces_one_tables_result_and_never_two(cup):
    scorer, (one, two, _) = cup.scorer(1), cup.draw[0]
    cup.start(1)
    cup.hand_in_all(1)
    send_again(scorer, cup, 1, 1, [one[0], *two[:2]])
    assert "other rounds in this series, at tables 1, 2" in cup.phone.get(cup.url).one(".stray")
    cup.settle(drop=True)
    send_again(scorer, cup, 1, 1, one[::-1], "00000000000b")
    cup.act("finish", unfinished="leave")
    assert cup.phone.get(f"{cup.url}/result").one("h1") == "Standings so far"
    cup.settle()
    assert (scored(cup), strays(cup)) == (set(one[:2]), ["{} 400 {} 300 {} 200".format(*one)])


@pytest.mark.postgresql
@pytest.mark.parametrize(("stage", "back"), [("series/2/start", "take-back"), ("finish", "reopen")])
def test_taking_a_stage_back_reopens_the_games_that_it_ended_and_no_other(phone, stage, back):
    cup = Cup.new(phone, PEOPLE[:9])
    games = cup.start(1)
    for game in (games[0], games[2]):
        phone.record(game, conceded(0))
    phone.act(games[2], "end", winner="highest")
    cup.act(stage, unfinished="end")
    assert "open again: 2." in phone.follow(cup.act(back)).text
    assert phone.get(f"{cup.url}/series/1").all(".seats h2 small") == ["1 of 12", "0 of 12", "finished"]


@pytest.mark.postgresql
@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("continued", [False, True])
def test_a_table_that_lost_a_player_hands_in_its_totals_and_undo_survives_corrections(app, phone, continued, left):
    cup = Cup.new(phone, PEOPLE[:8], 1)
    game, _ = cup.start(1)
    phone.record(game, conceded(1))
    if continued:
        first, game = game, phone.act(game, "players", **seated(0, "Substitute")).location
        phone.record(game, conceded(2))
    rounds, names, path = phone.get(game).totals, cup.draw[0][0], f"{cup.url}/series/1/tables/1/totals"
    totals = {"totals-0": 1010, "totals-1": "" if left else 0, "totals-2": 300, "totals-3": 200, "left-1": left}
    assert phone.post(path, phone.tokens(path) | totals).status == 303
    assert [cup.standings[name][1] for name in names] == (["6", "0", "3", "0"] if left else ["6", "0", "4", "2"])
    if continued:
        assert phone.act(first, "rounds/1/remove").status == 303
    other = Phone(app)
    other.upload(phone.get("/export.json").body)
    assert (Cup.first_of(other).standings, other.get("/export.json").body) == (
        cup.standings,
        phone.get("/export.json").body,
    )
    assert [phone.get(f"{game}{each}").status for each in ("", "/export.csv", "/picture.png")] == [200] * 3
    cup.hand_in(1, 1, 5, 10, 15, 20)
    assert phone.act(game, "details", **{"totals-0": 25}).status == 303
    for _ in range(3):
        assert phone.get(game).all("#undo") == ["Undo"]
        phone.act(game, "undo")
    assert (cup.draw[0][0], len(phone.export(game)[-1]["rounds"])) == (names, 1)
    assert continued or phone.get(game).totals == rounds


@pytest.mark.parametrize(("days", "sent"), [(6, True), (8, False)])
def test_a_card_takes_late_rounds_for_a_week_after_the_finish(app, phone, days, sent):
    cup = Cup.new(phone, PEOPLE[:6], series=1, rounds=1)
    scorer = cup.scorer(1)
    cup.start(1)
    cup.hand_in_all(1)
    cup.act("finish")
    sql(app, f"UPDATE tournaments SET changed_at = changed_at - {days * 24 * 3600}")
    send_again(scorer, cup, 1, 1, ["X", "Y", "Z"])
    assert len(strays(cup)) == sent
