"""Whatever is typed is stored as text or refused clearly."""

import re
from urllib.parse import quote, urlencode

import pytest
from werkzeug.http import dump_cookie

from ..support.database import sql
from ..support.games import file_of
from ..support.phone import Phone
from ..support.routes import Site

ODD = ["", " ", "-1", "7", "999999999", "9" * 5000, "1e3", "٣", "²", "\x00", "<i>'\"", "%s%(x)s{{7*7}}", "0001-01-01"]


PLAYED = {"kind": "played", "cards-0": 10, "cards-2": 10}
CALLED = {"kind": "called", "made": "true", "scores-0": 20, "scores-2": 20}
ADJUSTMENT = {"kind": "adjustment", "seat": 0, "points": 5}


ALSO_ALLOWED = dict.fromkeys(["table", "game", "rematch", "cells"], 404)
ALSO_ALLOWED |= dict.fromkeys(["revision", "mark", "seen"], 409)
"""The status for a field that names something which is not there, or has changed."""


def how_late(action):
    """Sort last the forms that would break others: an import's undo removes games, and a new link ends the old one.

    Previews go first, since a player's new name changes what they ask.
    """
    of_an_import = action.startswith("/imports/")
    return action.endswith("key"), of_an_import and action.endswith("/undo"), not of_an_import


def forms_of(app, phone, site):
    """The names of the fields, by method and address."""
    forms = {}
    for path in site.pages(app):
        if path.startswith("/offline"):  # Its forms are blanks for the script.
            continue
        for form in phone.get(path).soup.select("form"):
            actions = {form.get("action", path), *(each["formaction"] for each in form.select("[formaction]"))}
            names = {re.sub(r"start-[1-3]", "start-0", each["name"]) for each in form.select("[name]")}
            for action in actions:
                forms.setdefault((form.get("method", "get"), action), set()).update(names - {"csrf_token"})
    forms["get", f"{site.game}/called"] = {"bidder", "bid", "made", "dealer", "dark", "hearts", "scores-1"}
    forms["get", "/games/new"] = {"rematch"}
    forms["post", "/import/choice"] = {"choice", "game"}
    forms["get", site.previews[-1]] = forms["post", site.previews[-1]] | {"sheets", "names", "charset"}
    forms["get", "/rules"] = {"game", "preset", "players"}
    forms["get", "/games"].add("page")
    forms["get", site.invite] = {"game"}
    return [
        (method, action, sorted(names))
        for (method, action), names in sorted(forms.items(), key=lambda form: how_late(form[0][1]))
        if not action.endswith(("/delete", "/end", "/tables/new"))
        and not any(game in action for game in (site.won, site.result, *site.at_tables))
        and "?kind" not in action
    ]


@pytest.mark.slow
@pytest.mark.parametrize("step", [3, pytest.param(1, marks=pytest.mark.release)])
def test_no_form_value_gives_a_500(app, step):
    """Each field of each form on the site gets odd values, in a form that is otherwise valid and current.

    With a `step` of 3 it gets a third of them, and the next field another third.
    """
    phone = Phone(app)
    site, tokens, tried = Site(phone), phone.tokens(), 0

    def revision(game):
        return sql(app, f"SELECT revision FROM games WHERE code = '{game.split('/')[-1]}'")

    def send(method, action, fields):
        if method == "get":
            return phone.get(f"{action}?{urlencode(fields)}").status
        game = site.game_at(action)
        before, file = revision(game), file_of() if action.startswith("/import?") else None
        status = phone.open("POST", action, tokens | {"revision": before} | fields, file).status
        if revision(game) != before:
            back = "reopen" if action.endswith("/players") else "undo"
            assert phone.post(f"{game}/{back}", tokens | {"revision": revision(game)}).status == 303
        return status

    for method, action, names in forms_of(app, phone, site):
        plain = site.valid_fields(action) | ({"name": "UTC"} if action == "/zone" else {})
        rounds = [plain, plain | PLAYED] if "cards-1" in names else [plain]
        rounds += [plain | CALLED] if "scores-1" in names else []
        for valid in [*rounds, plain | ADJUSTMENT] if "points" in names else rounds:
            assert send(method, action, valid) == success(method, action, valid, site), (action, valid)
        for name, value in [(name, value) for name in names for value in ODD][::step]:
            valid = plain | ADJUSTMENT if name in ("seat", "points", "note") else rounds[tried % len(rounds)]
            valid = plain | CALLED if name.startswith(("scores", "made")) else valid
            allowed = (200, 303, 422, ALSO_ALLOWED.get(name))
            assert send(method, action, valid | {name: value}) in allowed, (action, name, value)
            tried += 1
    assert tried > 1500 / step


def success(method, action, fields, site):
    if method == "get":
        return 303 if action in ("/zone", site.invite) else 200
    if action in site.previews[1:]:  # They have an open question.
        return 200
    # The server holds no card points, so a draft that has some comes back as the form.
    return 200 if action.endswith("/draft") and "cards-0" in fields else 303


@pytest.mark.postgresql
def test_no_cookie_or_address_gives_a_500(phone):
    names = ("keys", "cards", "owner", "table", "language", "zone", "session")
    for value in ["\x7f", "ł", "9" * 40, "../../etc/passwd", "\x00", "%00", "." * 3000]:
        cookies = "; ".join(dump_cookie(f"scorekeeper_{name}", value, path=None) for name in names)
        for path in ("/", "/games?from=2026-01-01", "/table"):
            assert phone.get(path, Cookie=cookies).status == 200, (path, value)
        for start in ("games", "watch", "join", "players", "owner", "card", "hall", "tournaments"):
            assert phone.get(f"/{start}/{quote(value, safe='')}", Cookie=cookies).status == 404, (start, value)


@pytest.mark.slow
def test_markup_in_names_titles_and_notes_stays_text(app):
    phone = Phone(app)
    names = ["<i is=x>A</i>", "\"><i is=x>'", "</textarea></title><i is=x>%s"]
    site = Site(phone, names, "<i is=x>{{7*7}}")
    phone.act(site.game, "draft", bidder=1, bid=100, hearts=2)
    phone.send("/tables/1/name", name=names[1])
    for path in site.pages(app):
        page = phone.get(path)
        assert "html" not in page.headers["Content-Type"] or b"<i is=x" not in page.body, path
        assert "is=x" not in page.headers.get("Content-Disposition", ""), path
    assert phone.get(site.game).all(".tiles .name") == names
    assert phone.get(site.won).all(".compared .name") == names


@pytest.mark.postgresql
def test_a_control_character_is_refused_by_its_code(phone):
    for char, code in [("\x00", "U+0000"), ("\x1b", "U+001B"), ("\u202e", "U+202E")]:
        page = phone.send("/games/new", **{"players-0": f"An{char}na", "players-1": "Bartek"})
        assert (page.status, f"control character ({code})" in page.text) == (422, True)
    assert phone.get("/games").all(".games a") == []
