import re
from urllib.parse import urlencode

import pytest

from scorekeeper.storage import revisions

from ..support.games import conceded, file_of, game
from ..support.phone import Phone
from ..support.routes import FIELDS, Site

ODD = ["", " ", "-1", "7", "999999999", "9" * 5000, "1e3", "٣", "²", "\x00", "<i>'\"", "%s%(x)s{{7*7}}", "0001-01-01"]


def test_no_form_value_gives_a_500(app, phone):
    """Each field of each form on the site gets each odd value. An exception in a view fails the test."""
    site, tried = Site(phone), 0
    forms = {}
    for path in site.pages(app):
        for form in phone.get(path).soup.select("form"):
            actions = {form.get("action", path), *(each["formaction"] for each in form.select("[formaction]"))}
            names = {re.sub(r"start-[1-3]", "start-0", each["name"]) for each in form.select("[name]")}
            for action in actions:
                forms.setdefault((form.get("method", "get"), action), set()).update(names - {"csrf_token"})
    forms["get", f"{site.game}/preview"] = forms["post", f"{site.game}/rounds"] | {"position"}
    forms["post", "/import/choice"] = {"choice", "game"}
    forms["get", "/rules"] = {"game", "preset", "players"}
    forms["get", "/games"].add("page")
    forms["get", site.invite] = {"game"}
    tokens = phone.tokens()
    for (method, action), names in forms.items():
        if action.endswith(("/delete", "/end", "/tables/new")) or site.won in action:
            continue
        for name, value in ((name, value) for name in sorted(names) for value in ODD):
            kinds = [{}, {"kind": "played", "cards-0": 10, "cards-2": 10}] if "cards-1" in names else [{}]
            kinds += [{"kind": "adjustment", "seat": 0, "points": 5}] if name in ("seat", "points", "note") else []
            fields = FIELDS | kinds[(tried if name not in ("seat", "points", "note") else -1) % len(kinds)]
            if method == "get":
                status = phone.get(f"{action}?{urlencode(fields | {name: value})}").status
            else:
                before = revision(app)
                status = phone.post(action, tokens | {"revision": before} | fields | {name: value}).status
                if revision(app) != before:
                    phone.post(f"{site.game}/undo", tokens | {"revision": revision(app)})
            tried += 1
            assert status in (200, 303, 404, 409, 422), (action, name, value)
    assert tried > 1500


def revision(app):
    with app.extensions["scorekeeper"].store.reading() as connection:
        return connection.exec_driver_sql("SELECT revision FROM games WHERE id = 2").scalar()


@pytest.mark.parametrize("value", ["\x7f", "ł", "9" * 40, "../../etc/passwd", "%00", "." * 3000])
def test_no_cookie_or_address_gives_a_500(app, phone, value):
    for name in ("keys", "owner", "table", "language", "zone", "session"):
        phone.client.set_cookie(f"scorekeeper_{name}", value)
    assert [phone.get(path).status for path in ("/", "/games?from=2026-01-01", "/table")] == [200] * 3
    assert {phone.get(f"/{start}/{value}").status for start in ("games", "watch", "join", "players", "owner")} == {404}


def test_markup_in_names_titles_and_notes_stays_text(app, phone):
    names = ["<i id=x>A</i>", "\"><i id=x>'", "</textarea></title><i id=x>%s"]
    site = Site(phone, names, "<i id=x>{{7*7}}")
    phone.act(site.game, "draft", bidder=1, bid=100, hearts=2)
    phone.send("/tables/1/name", name=names[1])
    for path in site.pages(app):
        page = phone.get(path)
        assert "html" not in page.headers["Content-Type"] or b"<i id=x" not in page.body, path
    assert phone.get(site.game).all(".tiles .name") == names
    assert "<i id=x>A…" in phone.get(site.won).all(".chart text")


def test_a_game_and_a_form_have_limits(phone, monkeypatch):
    (url,) = phone.load(game(*[{"kind": "redeal"}] * 1000))
    page = phone.act(url, "rounds", **conceded(0))
    assert (page.status, "at most 1000 rounds" in page.text) == (422, True)
    page = phone.act(url, "title", title="x" * 70_000)
    assert (page.status, "at most 64 KB" in page.text) == (413, True)
    assert "limit in characters is 80" in phone.act(url, "title", title="x" * 81).text
    monkeypatch.setattr(revisions, "MAX_REVISIONS", 1)
    assert [phone.act(url, "rounds/1/remove").status for _ in range(2)] == [303, 422]


@pytest.mark.parametrize("limits", ["on", "off"])
def test_rate_limits_stop_a_script_but_never_a_right_key(make_app, limits):
    app = make_app(RATE_LIMITS=limits)
    phone = Phone(app)
    watch, tokens = phone.shared(phone.new_game(), "watch"), phone.tokens()
    last = 429 if limits == "on" else None
    assert [phone.post("/tables/new", tokens).status for _ in range(200)] == [303] * 199 + [last or 303]
    assert [phone.open("POST", "/import", tokens, file_of()).status for _ in range(201)] == [303] * 200 + [last or 303]
    assert [phone.get("/watch/wrong").status for _ in range(601)] == [404] * 600 + [last or 404]
    assert ("Retry-After" in phone.get("/join/wrong").headers) == (limits == "on")
    assert phone.get(watch).status == 200


def test_a_post_needs_its_csrf_token_and_only_our_own_is_offered_again(app, phone):
    url = phone.new_game()
    fields = phone.tokens(url) | conceded(0)
    phone.client.delete_cookie("scorekeeper_session")
    page = phone.post(f"{url}/rounds", fields)
    assert (page.status, phone.get(url).totals) == (400, [0, 0, 0])
    assert phone.follow(phone.post(f"{url}/rounds", page.fields("form"))).totals == [0, 60, 60]
    from_elsewhere = Phone(app).post(f"{url}/rounds", fields)
    assert (from_elsewhere.status, from_elsewhere.all("form")) == (400, [])


def test_error_pages_are_styled_and_lead_somewhere(phone):
    for page, status in [(phone.get("/nowhere"), 404), (phone.get("/example"), 405)]:
        assert (page.status, page.link("main .button")) == (status, "/")
        assert phone.get(page.link("[rel=stylesheet]")).status == 200
