import json
import re
from functools import cache

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po
from babel.support import Translations

from scorekeeper.web.play.phone import script_words

from ..support.games import CATALOGS, ROOT, endless_rounds, game
from ..support.phone import Phone
from ..support.routes import Site

OTHERS = ["pl", "ru", "uk"]
KEYWORDS = DEFAULT_KEYWORDS | {"_l": None, "Text": None, "Refusal": None, "say": None, "sayCounted": (1, 2)}


@cache
def messages():
    sources = [("scorekeeper", "**.py", "python"), ("templates", "**.html", "jinja2")]
    options = {"**.html": {"silent": "false"}}
    found = (extract_from_dir(ROOT / name, [(glob, how)], options, KEYWORDS) for name, glob, how in sources)
    return {entry[2] for entries in found for entry in entries} | script_messages()


@cache
def script_messages():
    methods = [("built/**", "ignore"), ("**.js", "javascript")]
    options = {"**.js": {"parse_template_string": "true"}}
    return {entry[2] for entry in extract_from_dir(ROOT / "scorekeeper/static", methods, options, KEYWORDS)}


def test_the_bundle_has_the_very_messages_that_babel_extracts_from_the_scripts():
    """Babel misses a message that stands inside another call of `say`."""
    bundled = json.loads(script_words.MESSAGES.read_bytes())
    assert len(bundled) > 200
    assert {each if isinstance(each, str) else tuple(each) for each in bundled} == script_messages()


def source(language):
    with (CATALOGS / language / "LC_MESSAGES/messages.po").open("rb") as file:
        return read_po(file)


@pytest.mark.parametrize("language", OTHERS)
def test_the_compiled_catalog_matches_its_source(language):
    """A missing or outdated one would silently give English."""
    compiled = Translations.load(CATALOGS, [language])
    for message in (each for each in source(language) if each.id):
        if message.pluralizable:
            found = tuple(compiled.ngettext(*message.id, number) for number in (1, 2, 5))
        else:
            found = compiled.gettext(message.id)
        assert found == message.string, "run `make translations`"


def gaps(text):
    return set(re.findall(r"%\(\w+\)s|%", text))


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_with_the_same_gaps(language):
    catalog = {message.id: message for message in source(language) if message.id}
    assert set(catalog) == messages(), "run `make translations`"
    for english, message in catalog.items():
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (3 if message.pluralizable else 1) and all(forms) and not message.fuzzy, english
        assert all(gaps(form) == gaps(english[1] if message.pluralizable else english) for form in forms), english


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_no_page_shows_english(make_app, language):
    app = make_app()
    phone = Phone(app, language)
    allowed = {
        "English",
        "Polski",
        "Excel",
        "LibreOffice",
        "CSV",
        "Enter",
        "Esc",
        "UTC",
        "Etc",
        "Safari",
        "Stats",
        "games",
        "json",
        "JavaScript",
        "Windows",
        "UTF",
        *("scorekeeper", "Python", "host", "VPN", "TCP"),
    }
    for path in Site(phone, ["Аня", "Борис", "Вера"], "Заметка").pages(app):
        page = phone.get(path)
        if "html" in page.headers["Content-Type"] and path != "/zone":
            labels = [each["aria-label"] for each in page.soup.select("[aria-label]")]
            text = re.sub(r"http\S+|__\w+__", "", " ".join([page.soup.get_text(" "), *labels]))
            assert set(re.findall("[A-Za-z]{3,}", text)) <= allowed, path


@pytest.mark.parametrize(
    ("header", "language"),
    [("pl-PL,en;q=0.8", "pl"), ("de,uk;q=0.9,ru;q=0.8", "uk"), ("ru;q=0,de", "en"), ("", "en"), (";;,=", "en")],
)
def test_the_language_follows_the_browser_until_one_is_picked(make_app, header, language):
    phone = Phone(make_app(), header)
    assert phone.get("/").soup.html["lang"] == language
    assert phone.get("/language/ru?next=/rules").location == "/rules"
    assert phone.get("/").soup.html["lang"] == "ru"


@pytest.mark.parametrize("target", ["//example.org", "https://example.org", "/\\example.org", "/a\r\nX: y"])
def test_the_language_link_leads_nowhere_else(make_app, target):
    assert make_app().test_client().get("/language/pl", query_string={"next": target}).location == "/"


def test_plurals_dates_and_errors_are_in_the_readers_language(make_app):
    phone = Phone(make_app(), "pl")
    phone.get("/zone?name=UTC")
    (url,) = phone.load(game(started_at="2026-03-14T12:00:00Z"))
    assert phone.get("/").one("time") == "14 mar 2026 · 12:00"
    page = phone.act(url, "rounds", bidder=0, bid=100, **{"cards-0": 66, "cards-1": 31, "cards-2": 20})
    assert "117" in page.one(".strip") and "missing" not in page.one(".strip")
    lengths = [phone.get(phone.load(game(*endless_rounds(n), id=str(n), ended=True))[0]).text for n in (1, 22, 12)]
    assert all(form in text for form, text in zip(["1 rozdanie", "22 rozdania", "12 rozdań"], lengths, strict=True))
