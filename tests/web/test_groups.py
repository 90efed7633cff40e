import pytest

from scorekeeper import network

from ..support.database import sql
from ..support.games import conceded
from ..support.phone import Phone


def test_a_browser_with_no_key_is_told_how_to_join_and_gets_a_group_of_its_own(app, phone):
    assert "Looking for your games?" not in phone.get("/").text
    phone.new_game()
    stranger = Phone(app)
    assert "Looking for your games?" in stranger.get("/").text
    stranger.new_game(["X", "Y"])
    assert [len(each.export()) for each in (phone, stranger)] == [1, 1]


def test_an_invited_phone_is_told_so_and_adds_to_the_group_it_used_last(app, phone):
    url, guest = phone.new_game(), Phone(app)
    own = guest.new_game(["X", "Y"])
    assert "has joined the group" in guest.follow(guest.get(phone.shared(url, "invite"))).one(".done")
    assert "Group: Anna, Bartek, Celina" in guest.get("/games/new").text
    guest.new_game()
    guest.get(own)
    guest.new_game(["X", "Z"])
    assert [len(each.export()) for each in (phone, guest)] == [2, 2]
    guest.send("/tables/1/use")
    assert guest.export() == phone.export()


def test_links_made_on_localhost_use_the_network_address(phone, monkeypatch):
    monkeypatch.setattr(network, "network_addresses", lambda version: ["192.168.1.20"])
    page = phone.get(f"{phone.new_game()}/share")
    assert page.one("#watch-link").startswith("http://192.168.1.20/watch/")
    assert page.one("#invite-link").startswith("http://192.168.1.20/join/")
    assert len(page.soup.select(".qr svg")) == 3


def test_a_public_address_wins(make_app):
    phone = Phone(make_app(PUBLIC_URL="http://scores.example.org/"))
    assert phone.get(f"{phone.new_game()}/share").one("#watch-link").startswith("http://scores.example.org/watch/")


def test_a_new_invite_also_ends_the_watch_links_that_a_member_could_read(app, phone):
    url = phone.new_game()
    watch = phone.shared(url, "watch")
    assert watch == phone.get(url).link("#watch")
    phone.send("/tables/1/key")
    assert [Phone(app).get(link).status for link in (watch, phone.get(url).link("#watch"))] == [404, 200]


def test_a_session_that_was_checked_once_vouches_for_no_other_cookie(phone):
    url = phone.new_game()
    tokens, cookie = phone.tokens(url), phone.client.get_cookie("scorekeeper_session").value
    for value, status in [(cookie.rpartition(".")[0] + ".unsigned", 400), (cookie, 303)]:
        phone.client.set_cookie("scorekeeper_session", value)
        assert phone.post(f"{url}/rounds", tokens | conceded(0)).status == status


def test_a_poll_says_so_while_the_database_cannot_be_read_and_then_recovers(app, phone):
    url = phone.new_game()
    sql(app, "ALTER TABLE games RENAME TO away")
    try:
        assert phone.get(f"{url}/poll").status == 503
    finally:
        sql(app, "ALTER TABLE away RENAME TO games")
    assert phone.get(f"{url}/poll").status == 200


def test_a_group_with_no_games_can_replace_its_key(app, phone):
    phone.send("/tables/new")
    old = phone.get("/table").one("#invite-link")
    assert phone.follow(phone.send("/tables/1/key")).one("#invite-link") != old
    assert Phone(app).get(f"/join/{old.split('/')[-1]}").status == 404


@pytest.mark.postgresql
def test_a_new_invite_makes_open_pages_fetch_their_new_watch_link(phone):
    url = phone.new_game()
    stamp = phone.get(f"{url}/poll").body
    phone.send("/tables/1/key")
    assert phone.get(f"{url}/poll").body != stamp
