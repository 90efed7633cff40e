"""Joining two groups. `phone` has the family's, which is the older, and `stray` has both."""

import pytest

from scorekeeper.storage import turns
from scorekeeper.storage.games import derived
from scorekeeper.storage.joining import join

from ..support.database import owner_link, sql
from ..support.games import EXAMPLE, conceded, file_of, game, played, result, seated
from ..support.phone import Phone
from ..support.players import address, leaders

OURS = game(conceded(0), id="one", started_at="2026-03-14T19:00:00Z")
WIN = played(0, 120, [100, 10, 10], spades=0)


@pytest.fixture
def stray(app, phone):
    other = Phone(app)
    for each in (phone, other):
        each.send("/tables/new")
    return other


def enter_family(phone, stray):
    return stray.follow(stray.get("/join/" + phone.get("/table").one("#invite-link").split("/")[-1]))


def joined(phone, stray, path="/tables/1/join/2"):
    enter_family(phone, stray)
    return stray.follow(stray.send(path))


def wins(phone):
    return sorted(" ".join(row.split()[:4]) for row in leaders(phone))


@pytest.mark.postgresql
@pytest.mark.parametrize("path", ["/tables/1/join/2", "/tables/2/join/1"])
def test_the_links_of_both_work_until_a_new_invite_ends_them_all(app, phone, stray, path):
    urls = [phone.new_game(), stray.new_game(["Anna", "Darek"])]
    guests = [each.invite(url, Phone(app)) for each, url in zip((phone, stray), urls, strict=True)]
    links = [
        each.shared(url, kind)
        for each, url in zip((phone, stray), urls, strict=True)
        for kind in ("watch", "board", "invite")
    ]
    joined(phone, stray, path)
    assert sql(app, "SELECT joined_to FROM tables WHERE id = 2") == 1
    assert [Phone(app).get(link).status for link in links] == [200, 200, 303] * 2
    assert Phone(app).get(links[4]).totals == [0] * 5
    for guest in guests:
        assert [guest.get(f"{url}/poll").status for url in urls] == [200, 200]
        assert len(guest.export()) == 2
    guests[1].follow(guests[1].post("/tables/2/key", guests[1].get("/tables/2/key").fields("form")))
    assert {Phone(app).get(link).status for link in links} == {404}
    assert [each.get(urls[1]).status for each in (phone, stray, *guests)] == [404, 404, 404, 200]


@pytest.mark.parametrize(("kind", "path"), [("invite", "/tables/2/key"), ("board", "/tables/2/board-key")])
def test_a_replacement_asked_for_before_the_join_ends_the_links_of_both(app, phone, stray, kind, path):
    links = [each.shared(each.new_game(), kind) for each in (phone, stray)]
    form = stray.get(path).fields("form")
    joined(phone, stray)
    stray.follow(stray.post(path, form))
    assert [Phone(app).get(link).status for link in links] == [404, 404]


def test_it_is_offered_only_where_players_are_shared_and_says_who_will_see_what(app, phone, stray):
    phone.new_game()
    stray.new_game(["X", "Y"])
    assert not enter_family(phone, stray).all(".offer")
    assert not stray.get("/table").all("a[href*='/join/2']")
    friend = stray.invite(stray.new_game(["bartek", "Y"], table=2), Phone(app))
    assert not enter_family(phone, friend).all(".offer")
    page = friend.get(friend.get("/table").link("a[href*='/join/2']"))
    assert "probably different people" in page.one(".wrong")
    assert "one player each: Bartek" in page.text
    assert "see, change and delete the games of both" in page.text
    assert page.one("form .primary") == "Keep them apart"


@pytest.mark.parametrize("change", [{"title": "Wigilia"}, {"players": ["Anna", "Bartłomiej", "Celina"]}])
def test_a_copy_that_differs_is_asked_about_and_never_doubled(phone, stray, change):
    phone.load(OURS)
    stray.load(OURS | change)
    page = joined(phone, stray)
    assert (page.all("section h2")[0], len(phone.export())) == ("This game has two versions", 1)
    stray.follow(stray.post("/import/choice", page.fields("form.buttons") | {"choice": "replace"}))
    (kept,) = phone.export()
    assert {key: kept[key] for key in change} == change


@pytest.mark.parametrize(("renamer", "name"), [(0, "Ania"), (1, "Anna")])
def test_a_copy_under_a_former_spelling_is_the_same_game(phone, stray, renamer, name):
    for each in (phone, stray):
        each.load(EXAMPLE | {"id": "both"})
    stray.load(result(1000, 0, 0))
    (phone, stray)[renamer].send(f"{address((phone, stray)[renamer], 'Anna')}/name", name="Ania")
    page = joined(phone, stray)
    assert ("now count once: 1." in page.text, page.all(".versions")) == (True, [])
    assert wins(phone) == [f"{name} 2 of 2", "Bartek 0 of 2", "Celina 0 of 2"]


@pytest.mark.postgresql
def test_a_copys_further_rounds_are_taken_even_if_saved_during_the_join(app, phone, stray, monkeypatch):
    (ours,), (theirs,) = phone.load(OURS), stray.load(OURS)
    scorer, lock = stray.invite(theirs, Phone(app)), join.writing_both

    def save_first(*ids):
        with app.app_context():  # Or the request would share the join's session.
            scorer.record(theirs, conceded(1))
        return lock(*ids)

    monkeypatch.setattr(join, "writing_both", save_first)
    assert not joined(phone, stray).all(".versions")
    assert (phone.get(ours).totals, len(phone.export())) == ([60, 60, 120], 1)


def test_a_round_that_the_join_overtakes_is_kept_on_the_page_and_can_be_sent_again(app, phone, stray, monkeypatch):
    (ours,), (theirs,) = phone.load(OURS), stray.load(OURS)
    scorer, tokens = stray.invite(theirs, Phone(app)), stray.tokens()
    enter_family(phone, stray)

    def join_first(stored):
        monkeypatch.undo()
        with app.app_context():
            assert stray.post("/tables/1/join/2", tokens).status == 303
        return turns.changing(stored)

    monkeypatch.setattr(turns, "changing", join_first)
    page = scorer.act(theirs, "rounds", **conceded(1))
    assert (page.status, phone.get(ours).totals) == (404, [0, 60, 60])
    scorer.follow(scorer.post(f"{theirs}/rounds", page.fields("main form")))
    assert phone.get(ours).totals == [60, 60, 120]


@pytest.mark.parametrize("deleter", [0, 1])
def test_a_game_that_one_group_deleted_stays_with_its_id(phone, stray, deleter):
    urls = [each.load(EXAMPLE | {"id": "both"})[0] for each in (phone, stray)]
    (phone, stray)[deleter].act(urls[deleter], "delete")
    joined(phone, stray)
    assert ([each["id"] for each in phone.export()], wins(phone)[0]) == (["both"], "Anna 1 of 1")


@pytest.mark.postgresql
@pytest.mark.parametrize("ended", [False, True])
def test_a_continued_game_stays_whole_and_nothing_derived_is_stale(app, phone, stray, ended):
    first = game(played(0, 100, [100, 10, 10]), totals=[780, 0, 0], id="first", started_at="2026-03-14T19:00:00Z")
    phone.load(first | {"ended": ended})
    (url,) = stray.load(first)
    later = stray.act(url, "players", **seated(2, "Zosia")).location
    stray.record(later, WIN)
    joined(phone, stray)
    earlier = phone.get(phone.get(later).link("p.caption a"))
    assert (earlier.one("#headline"), len(phone.export())) == ("Players changed", 2)
    assert leaders(phone)[0] == "Anna 1 of 1 100% 2/2"
    figures = ["SELECT sum(id) FROM games WHERE state = 'continued'", "SELECT sum(rounds * player_id) FROM results"]
    before = [sql(app, each) for each in figures]
    with app.app_context():
        derived.rebuild()
    assert [sql(app, each) for each in figures] == before


def merge(phone, name, into):
    phone.follow(phone.send(f"{address(phone, name)}/merge", into=address(phone, into).split("/")[-1]))


def test_merged_spellings_come_along_and_can_still_be_parted(phone, stray):
    phone.load(result(1000, 0))
    stray.load(result(1000, 0, id="a"), result(1000, 0, players=["Ania", "Zosia"]))
    spelling = address(stray, "Ania")
    merge(stray, "Ania", "Anna")
    joined(phone, stray)
    assert wins(phone) == ["Anna 3 of 3", "Bartek 0 of 2", "Zosia 0 of 1"]
    phone.follow(phone.send(f"{spelling}/unmerge"))
    assert wins(phone)[:2] == ["Ania 1 of 1", "Anna 2 of 2"]


def test_a_shared_name_that_the_newer_group_has_merged_into_another_is_one_player(phone, stray):
    for each in (phone, stray):
        each.load(result(1000, 0, id="both", started_at="2026-03-14"))
    stray.load(result(1000, 0, players=["Ania", "Bartek"]))
    merge(stray, "Anna", "Ania")
    assert not joined(phone, stray).all(".versions")
    assert wins(phone) == ["Anna 2 of 2", "Bartek 0 of 2"]


@pytest.mark.parametrize("path", ["{}/watch-key", "/tables/1/key"])
def test_the_second_copys_address_and_watch_link_lead_to_the_one_that_counts(app, phone, stray, path):
    (ours,), (theirs,) = phone.load(OURS), stray.load(OURS)
    watch, tv = stray.shared(theirs, "watch"), Phone(app)
    joined(phone, stray)
    assert stray.record(theirs, conceded(1)).totals == phone.get(ours).totals == tv.get(watch).totals == [60, 60, 120]
    assert stray.get(f"{theirs}/poll").body == tv.get(f"{watch}/poll").body == phone.get(f"{ours}/poll").body
    assert phone.get("/games?state=deleted").all(".scores") == []
    phone.follow(phone.send(path.format(ours)))
    assert tv.get(watch).status == 404


def test_opponents_who_are_one_player_in_the_other_group_stop_the_join(phone, stray):
    phone.load(result(1000, 0), result(1000, 0, players=["Ania", "Bartek"]))
    merge(phone, "Ania", "Anna")
    stray.load(result(1000, 0, players=["Ania", "Anna"]))
    enter_family(phone, stray)
    page = stray.send("/tables/1/join/2")
    assert (page.status, "Ania and Anna are merged in one group" in page.text, len(phone.export())) == (422, True, 2)


def test_undoing_an_import_keeps_a_game_that_the_other_group_had_too(phone, stray):
    phone.load(OURS, game(id="two"))
    report = phone.get("/import").link("a[href^='/imports/']")
    stray.load(OURS)
    joined(phone, stray)
    phone.follow(phone.send(f"{report}/undo"))
    assert [each["id"] for each in phone.export()] == ["one"]


def test_each_groups_example_is_still_no_game(phone, stray):
    urls = [each.send("/example").location for each in (phone, stray)]
    joined(phone, stray)
    assert (phone.export(), stray.send("/example").location) == ([], urls[0])


@pytest.mark.postgresql
def test_the_owner_finds_the_group_with_the_most_games_first(app, phone, stray):
    phone.new_game(["X", "Y"])
    stray.load(game(id="a"), game(id="b"))
    Phone(app).new_game(["Stray", "Group"])
    owner = Phone(app)
    page = owner.follow(owner.get(owner_link(app)))
    assert page.all("section h2") == ["Anna, Bartek, Celina", "X, Y", "Stray, Group"]


def test_a_browser_with_no_group_is_led_to_the_invite_before_it_imports(app, phone):
    assert "Looking for your games?" not in phone.get("/import").text
    phone.new_game()
    stranger = Phone(app)
    assert stranger.get("/import").all("main h2")[:2] == ["Looking for your games?", "Import games"]
    assert stranger.upload(file_of(OURS)).status == 303
    assert "Looking for your games?" not in stranger.get("/import").text
