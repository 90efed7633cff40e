"""Nobody gets in: every route, as every kind of visitor, against the real process."""

import re
import sqlite3
from contextlib import closing

import pytest

from ..support.database import owner_link
from ..support.games import conceded, file_of
from ..support.https import turn_on
from ..support.phone import Phone
from ..support.process import Server
from ..support.routes import Site

# Anyone may use these. They must still show nothing of another group's.
OPEN = {
    *("static", "home.index", "home.rules", "home.language", "home.zone", "home.health", "home.manifest"),
    *("home.more", "home.text", "games.new", "history.index", "players.index", "groups.show", "groups.create"),
    *("imports.upload", "home.example", "results.new", "keys.paste"),
    *("offline.shell", "offline.game", "offline.worker", "offline.data", "tournaments.index", "tournaments.new"),
    *("kept.pages", "connect.show", "move.show", "move.root", "move.receive"),
}
# These act on the visitor's own group, and are 404 for one who has none.
OWN_GROUP = {
    *("exports.export_group", "imports.choose", "imports.index", "sync.start_game", "connect.poll", "move.token"),
    *("summaries.show", "summaries.as_picture"),
}
# The key is in the address.
BY_LINK = {
    *("watch.show", "watch.poll", "watch.round", "watch.rules", "keys.join"),
    *("board.show", "board.poll", "board.rules", "board.standings", "board.poll_standings"),
    *("hall.show", "hall.poll", "cards.scan"),
}
# A table's card opens these, for its own game.
AT_TABLE = {
    *("games.show", "games.poll", "sync.show", "sync.receive", "options.menu", "options.players"),
    *("rounds.record", "rounds.called", "rounds.hold_draft", "rounds.undo", "rounds.redo"),
    *(f"corrections.{name}" for name in ("show", "edit", "insert", "remove", "adjust", "changes")),
}
BY_CARD = {"cards.show", "cards.poll"}
OWNER = {"keys.owner", "keys.replace_owner", "groups.choose", "connect.enter", "connect.turn_on", "connect.turn_off"}
# Any other route, present or future, is for the group's scorers alone.

LINK = r"^/(watch|board|join|hall|card)/[^/]+"
NAMES = ["Hidden0", "Hidden1", "Hidden2"]


@pytest.fixture
def scorer(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        turn_on(server)
        scorer = Phone(server.url)
        scorer.https = f"https://127.0.0.1:{server.https_port}"
        yield scorer


def ask(phone, method, path, form):
    if method == "GET":
        return phone.get(path)
    fields = phone.tokens() | form
    return phone.open("POST", path, fields, file_of()) if path == "/import" else phone.post(path, fields)


def valid_form(scorer, site, path):
    revision = scorer.tokens(f"{site.game_at(path)}/adjustment")["revision"]
    return site.valid_fields(path) | {"revision": revision, "origin": scorer.https}


@pytest.mark.slow
@pytest.mark.postgresql
def test_every_route_serves_those_who_hold_its_key(app, scorer):
    """Without this, a refusal could be that of a bad form or a wrong address."""
    site, owner, link = Site(scorer), Phone(scorer.base), owner_link(app)
    owner.get(link)

    def turn(route):
        """The import is undone, https turned off and links are replaced last, so that the others still work."""
        endpoint, method, _ = route
        return method, "replace" in endpoint, endpoint in ("imports.undo", "connect.turn_off")

    for endpoint, method, path in sorted(site.requests(app), key=turn):
        assert [scorer.act(site.game, action).status for action in ("restore", "reopen")] == [303, 303]
        form = valid_form(scorer, site, path)
        if endpoint in OWNER:
            assert ask(scorer, method, path, form).status == 404, endpoint
        page = ask(owner if endpoint in OWNER else scorer, method, link if endpoint == "keys.owner" else path, form)
        assert page.status == success(endpoint, method), (endpoint, method)


def success(endpoint, method):
    leads_on = method == "POST" or endpoint in (
        "history.review",
        "cards.scan",
        "home.language",
        "home.text",
        "keys.join",
        "keys.owner",
        "connect.enter",
    )
    return 303 if leads_on and not endpoint.endswith((".start_game", "sync.receive", "move.token")) else 200


@pytest.mark.slow
def test_every_route_refuses_everyone_else(app, scorer):
    """As a stranger, a watcher, and a neighbour who has another table."""
    site, neighbour = Site(scorer, NAMES, "HiddenNote"), Phone(scorer.base)
    neighbour.new_game()
    routes = site.requests(app)
    assert {endpoint for endpoint, *_ in routes} > OPEN | OWN_GROUP | BY_LINK | OWNER | AT_TABLE

    def state():
        return [scorer.get(path).body for path in ("/export.json", f"{site.game}/poll")], scorer.get("/table").text

    before = state()
    for endpoint, method, path in routes:
        form, stranger, watcher = valid_form(scorer, site, path), Phone(scorer.base), Phone(scorer.base)
        watcher.get(site.watch)
        for visitor in (stranger, watcher, neighbour):
            # Someone without the link can only guess its key.
            given = visitor is watcher and path.startswith(("/watch/", "/board/", "/hall/"))
            page = ask(visitor, method, path if given else re.sub(LINK, r"/\1/guess", path), form)
            allowed = given or endpoint in OPEN or (visitor is neighbour and endpoint in OWN_GROUP)
            assert page.status == (success(endpoint, method) if allowed else 404), (endpoint, method)
            assert given or b"Hidden" not in page.body, endpoint
            pasted = (endpoint, method) == ("keys.paste", "POST")  # The form holds the invite.
            for secret in (site.won, *([] if pasted else [site.invite]), *([site.game] if given else [])):
                assert secret.split("/")[-1].encode() not in page.body, endpoint
            assert not given or ("Set-Cookie" not in page.headers and not page.soup.select("form"))
    assert state() == before


@pytest.mark.slow
def test_a_card_opens_its_game_alone(app, scorer):
    """As a phone that has scanned the first table's card: with that table's game, the third's, and an ordinary one."""
    site = Site(scorer, NAMES, "HiddenNote")
    own, _, other = site.at_tables
    keys = [site.invite, site.board, site.hall, site.card, scorer.shared(own, "watch"), site.game, other, site.cup.url]
    scorer.record(other, conceded(1))
    card = site.cup.card(1)
    for endpoint, method, ordinary in site.requests(app):
        for game in {site.game, other, own} if site.game in ordinary else [site.game]:
            path = re.sub(LINK, r"/\1/guess", ordinary.replace(site.game, game))
            allowed = endpoint in OPEN | BY_CARD or (game == own and endpoint in AT_TABLE)
            if game == own and not scorer.export(own)[0]["rounds"]:
                scorer.record(own, conceded(1))
            if game == own:
                path = path.replace(f"{own}/rounds/e0", scorer.entry(own, 1))
            form, before = valid_form(scorer, site, path), scorer.get(f"{game}/poll").body
            guest = Phone(scorer.base)
            guest.get(card)
            page = ask(guest, method, path, form)
            expected = 303 if endpoint == "cards.show" else success(endpoint, method)
            assert page.status == (expected if allowed else 404), (endpoint, method, game)
            assert allowed or scorer.get(f"{game}/poll").body == before
            if endpoint != "keys.paste":
                assert not [key for key in keys if key.split("/")[-1].encode() in page.body and key not in path], (
                    endpoint
                )


def test_replacing_a_key_locks_its_old_holders_out(app, phone):
    url = phone.new_game()
    invite, watch, old_owner = phone.shared(url, "invite"), phone.shared(url, "watch"), owner_link(app)
    guest, owner, thief = phone.invite(url, Phone(phone.base)), Phone(phone.base), Phone(phone.base)
    for each in (owner, thief):
        each.get(old_owner)
    thiefs_group = thief.follow(thief.send("/tables/new")).fields("form")["table"]
    assert [each.get(url).status for each in (guest, thief)] == [200, 200]
    phone.send("/tables/1/key")
    phone.act(url, "watch-key")
    owner.send("/owner-key")
    assert [each.get(url).status for each in (guest, thief, phone, owner)] == [404, 404, 200, 200]
    assert thief.send(f"/tables/{thiefs_group}/use").status == 404
    assert guest.send(f"{url}/rounds", revision=0, **conceded(0)).status == 404
    assert [Phone(phone.base).get(link).status for link in (invite, watch, f"{watch}/poll", old_owner)] == [404] * 4


def test_every_page_has_a_strict_policy_no_inline_script_and_sends_no_referer(server, routes):
    phone = Phone(server.url)
    script = phone.get("/").soup.select_one("script[src]")["src"]
    assert phone.get(script).headers["X-Content-Type-Options"] == "nosniff"
    for path in [f"{script}.missing", *Site(phone).pages(routes)]:
        page = phone.get(path)
        assert page.headers["X-Content-Type-Options"] == "nosniff"
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "frame-ancestors 'none'" in policy
        assert page.headers["Referrer-Policy"] == "no-referrer"
        assert page.headers["Cache-Control"] == "no-store" or path.startswith(("/static/", "/offline", "/worker.js"))
        if "html" in page.headers["Content-Type"]:
            assert not page.soup.select("script:not([src], [type='application/json']), style, [style]"), path
            assert not [name for tag in page.soup.find_all() for name in tag.attrs if name.startswith("on")], path


def test_cookies_are_http_only_and_same_site(server):
    phone = Phone(server.url)
    phone.new_game()
    for path in ("/language/pl", "/zone?name=UTC", "/owner/" + server.run("link").stdout.split()[0].split("/")[-1]):
        phone.get(path)
    assert len(phone.client.cookies) == 7
    for cookie in phone.client.cookies:
        assert cookie.has_nonstandard_attr("HttpOnly") and cookie.get_nonstandard_attr("SameSite") == "Lax"
        assert cookie.expires and not cookie.secure


@pytest.mark.slow
def test_keys_stay_out_of_the_log_even_when_their_page_fails(server):
    phone = Phone(server.url)
    url = phone.new_game()
    keys = [phone.shared(url, kind).split("/")[2][:22] for kind in ("watch", "invite")]
    keys.append(server.run("link").stdout.split()[0].split("/")[-1])
    with closing(sqlite3.connect(server.database)) as connection, connection:
        connection.execute("ALTER TABLE games RENAME COLUMN title TO misspelt")
        connection.execute("ALTER TABLE server RENAME TO gone")
    page = phone.get(f"/watch/{keys[0]}")
    assert (page.status, page.link("main .button")) == (500, "/")
    assert [phone.get(f"/join/{keys[1]}").status, phone.get(f"/owner/{keys[2]}").status] == [303, 503]
    server.stop()
    assert "Exception on /watch/…" in server.output
    assert not [key for key in keys if key in server.output]


@pytest.mark.slow
def test_a_club_of_50_phones_behind_one_address_meets_no_limit_and_a_guesser_does(server):
    for phone in [Phone(server.url) for _ in range(50)]:
        assert [phone.get("/watch/replaced").status for _ in range(3)] == [404] * 3
        assert phone.upload(file_of()).status == 303
        assert phone.get(phone.shared(phone.new_game(), "watch")).status == 200
    assert [phone.get(f"/join/guess{number}").status for number in range(451)] == [404] * 450 + [429]
