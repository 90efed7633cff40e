"""Replacing links, the owner's choice of group, and joining two groups."""

import pytest

from ..support.database import owner_link
from ..support.games import EXAMPLE, conceded, game
from ..support.phone import Phone
from ..support.players import leaders

COOKIES = ("scorekeeper_keys", "scorekeeper_owner", "scorekeeper_session")


def as_it_is_now(phone, app):
    """The same browser, if the next reply never reaches it."""
    copy = Phone(app)
    for name in COOKIES:
        if cookie := phone.client.get_cookie(name):
            copy.client.set_cookie(name, cookie.value)
    return copy


@pytest.fixture
def owner(app):
    phone = Phone(app)
    phone.get(owner_link(app))
    return phone


def test_a_replacement_asks_first(app, phone, owner):
    url = phone.new_game()
    links = [phone.shared(url, kind) for kind in ("invite", "watch", "board")]
    for path in ("/tables/1/key", "/tables/1/board-key", f"{url}/watch-key"):
        assert phone.get(path).one("form .danger") == "Yes, replace it"
    assert "owner link still gets in" in phone.get("/tables/1/key").text
    assert owner.get("/owner-key").status == 200
    assert [Phone(app).get(link).status for link in [*links, owner_link(app)]] == [303, 200, 200, 303]


@pytest.mark.parametrize("path", ["/tables/1/key", "/owner-key"])
def test_a_lost_reply_locks_out_everyone_but_the_browser_that_asked(app, phone, path):
    url, other = phone.new_game(), Phone(app)
    if path == "/owner-key":
        phone = Phone(app)
    for each in (other, phone):
        each.get(owner_link(app) if path == "/owner-key" else phone.shared(url, "invite"))
    theirs, form = other.get(path).fields("form"), phone.get(path).fields("form")
    unanswered = as_it_is_now(phone, app)
    phone.follow(phone.post(path, form))
    assert [each.get(url).status for each in (phone, unanswered, other)] == [200, 200, 404]
    assert [other.post(path, fields).status for fields in (theirs, form | {"csrf_token": theirs["csrf_token"]})] == [
        404
    ] * 2
    for each in (unanswered, phone):  # A double tap, with either cookie.
        each.follow(each.post(path, form))
    assert [each.get(url).status for each in (phone, unanswered)] == [200, 200]


@pytest.mark.postgresql
@pytest.mark.parametrize("path", ["/tables/1/key", "/owner-key"])
def test_after_a_lost_reply_the_next_replacement_is_made_too(app, phone, path):
    url = phone.new_game()
    if path == "/owner-key":
        phone.get(owner_link(app))
    for _ in range(3):
        link = owner_link(app) if path == "/owner-key" else phone.shared(url, "invite")
        form = phone.get(path).fields("form")
        assert as_it_is_now(phone, app).post(path, form).status == 303
        assert (Phone(app).get(link).status, phone.get(url).status) == (404, 200)


@pytest.mark.parametrize(("kind", "path"), [("board", "/tables/1/board-key"), ("watch", "{}/watch-key")])
def test_a_repeat_does_not_replace_the_new_link(app, phone, kind, path):
    url = phone.new_game()
    links, form = [phone.shared(url, kind)], phone.get(path.format(url)).fields("form")
    for _ in range(2):
        phone.post(path.format(url), form)
        links.append(phone.shared(url, kind))
    assert [Phone(app).get(link).status for link in links] == [404, 200, 200]


def test_with_several_groups_the_owner_is_asked_which_and_may_keep_just_that(app, phone):
    ours, theirs, owner = phone.new_game(), Phone(app).new_game(["X", "Y"]), Phone(app)
    page = owner.follow(owner.get(owner_link(app)))
    assert page.all("section h2") == ["Anna, Bartek, Celina", "X, Y"]
    assert owner.get("/").location == "/tables"
    assert [owner.get(url).status for url in (theirs, ours)] == [200, 200]
    for _ in range(2):
        assert owner.follow(owner.send("/tables/1/keep")).all(".scores") == ["Anna 0 Bartek 0 Celina 0"]
    assert [owner.get(url).status for url in (theirs, ours, "/tables")] == [404, 200, 404]


def test_with_one_group_the_owner_link_opens_it(phone, app):
    phone.new_game()
    owner = Phone(app)
    assert owner.follow(owner.get(owner_link(app))).all(".scores") == ["Anna 0 Bartek 0 Celina 0"]


@pytest.mark.parametrize("by", ["invite", "owner"])
def test_a_phone_that_started_a_second_group_is_offered_to_join_the_two(app, phone, by):
    first, lost = phone.load(EXAMPLE | {"id": "both"})[0], Phone(app)
    lost.load(EXAMPLE | {"id": "both"}, EXAMPLE | {"id": "own", "players": ["anna", "Bartek", "Zosia"]})
    playing = lost.new_game()
    links = [lost.shared(playing, kind) for kind in ("watch", "board", "invite")]
    second = lost.get("/games/new").fields("form")["table"]
    lost.get(phone.shared(first, "invite").partition("?")[0] if by == "invite" else owner_link(app))
    offer = (lost.get("/") if by == "invite" else lost.follow(lost.send("/tables/1/keep"))).link(".offer a")
    form = lost.get(offer).fields("form")
    for _ in range(2):
        assert "The two groups are one now." in lost.follow(lost.post(offer, form)).text
    assert sorted(row.split()[:2] for row in leaders(phone)) == [
        ["Anna", "2"],
        ["Bartek", "0"],
        ["Celina", "0"],
        ["Zosia", "0"],
    ]
    assert len(phone.export()) == 3
    assert phone.record(playing, conceded(0)).totals == [0, 60, 60]
    assert [Phone(app).get(link).status for link in links] == [200, 200, 303]
    lost.new_game(table=second)  # From a form that was open.
    assert len(phone.export()) == 4


def test_a_guest_with_an_older_group_is_not_asked_to_join_them(app, phone):
    guest = Phone(app)
    guest.new_game()
    assert not guest.follow(guest.get(phone.shared(phone.new_game(), "invite"))).all(".offer")


def test_the_51st_group_drops_the_key_unused_for_longest(phone):
    urls = []
    for _ in range(2):
        phone.send("/tables/new")
        urls += phone.load(game())
    phone.get(urls[0])
    for _ in range(49):
        phone.post("/tables/new", {"csrf_token": phone.tokens()["csrf_token"]})
    assert [phone.get(url).status for url in urls] == [200, 404]


def test_a_pasted_link_is_opened_here_whatever_its_address(app, phone):
    url, installed = phone.new_game(), Phone(app)
    page = installed.send("/link", link=f" Join us: https://old.example{phone.shared(url, 'invite')} ")
    assert installed.get(page.location).location == url
    page = installed.send("/link", link="https://example.org/games")
    assert (page.status, page.fields("form")["link"]) == (422, "https://example.org/games")
    page = installed.send("/link", link="https://example.org/join/replaced")
    assert (page.status, page.one(".error")) == (422, "This link no longer works. Ask for a new one.")
