"""The reader's language and time zone."""

from contextvars import ContextVar
from datetime import UTC, date, datetime, tzinfo
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_date, get_timezone
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from ..scoring.refusal import Refusal, Text
from ..settings import PACKAGE

LANGUAGES = {"en": "English", "pl": "Polski", "ru": "Русский", "uk": "Українська"}
LANGUAGE_COOKIE = "scorekeeper_language"
ZONE_COOKIE = "scorekeeper_zone"

# A page looks this up hundreds of times, and `flask.g` is several times slower.
_language = ContextVar("language", default="en")


def install(app: Flask) -> None:
    app.before_request(_choose_language)
    app.teardown_request(_forget_language)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(_lookup, _plural_lookup, newstyle=True)  # type: ignore[attr-defined]


def language() -> str:
    return _language.get()


def _choose_language() -> None:
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    _language.set(chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language", "")))


def _forget_language(error: BaseException | None) -> None:
    _language.set("en")


@lru_cache(maxsize=64)
def _preferred(header: str) -> str:
    # Werkzeug's own match would put an exact "en" before a preferred "pl-PL".
    wanted = sorted(parse_accept_header(header, LanguageAccept), key=lambda each: -each[1])
    codes = (tag.lower().replace("_", "-").split("-")[0] for tag, quality in wanted if quality)
    return next((code for code in codes if code in LANGUAGES), "en")


@cache
def _catalog(code: str) -> NullTranslations:
    """Compiled when first needed, so that there is no build step to forget."""
    if code == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (PACKAGE / "translations" / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _lookup(message: str) -> str:
    return _catalog(language()).gettext(message)


def _plural_lookup(singular: str, plural: str, number: int) -> str:
    return _catalog(language()).ngettext(singular, plural, number)


def _(message: str, /, **values: object) -> str:
    return _lookup(message) % values


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return _plural_lookup(singular, plural, num) % {"num": num, **values}


def say(text: Text | Refusal) -> str:
    return text.word(_lookup)


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


def zone() -> tzinfo:
    """The browser's zone, once a script or the reader has named it; until then the server's."""
    name = unquote(request.cookies.get(ZONE_COOKIE, ""))
    return ZoneInfo(name) if name in zone_names() else get_timezone() or UTC


def local(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC).astimezone(zone())


def day_text(day: date) -> str:
    return format_date(day, "d MMM y", locale=language())


def time_text(seconds: int) -> str:
    time = local(seconds)
    return f"{day_text(time.date())}, {time:%H:%M}"
