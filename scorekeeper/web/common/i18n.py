"""The reader's language and time zone."""

from collections.abc import Callable
from datetime import date, datetime, tzinfo
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

import flask_babel
from flask import Flask, request
from tzlocal import get_localzone

from scorekeeper.scoring.refusal import Refusal, Text
from scorekeeper.storage.models import moment, now
from scorekeeper.storage.reports import evenings
from scorekeeper.storage.reports.evenings import Dated

from ..guards.cookies import cookie

LANGUAGES = {"en": "English", "pl": "Polski", "ru": "Русский", "uk": "Українська"}
LANGUAGE_COOKIE = "scorekeeper_language"
ZONE_COOKIE = "scorekeeper_zone"

# Flask-Babel's own, with the types that it lacks.
_: Callable[..., str] = flask_babel.gettext
ngettext: Callable[..., str] = flask_babel.ngettext
_l: Callable[[str], str] = flask_babel.lazy_gettext
"""Translates a form's fixed labels. Templates do not escape the result, so never give it values."""


def install(app: Flask) -> None:
    app.config["WTF_I18N_ENABLED"] = False  # Every message that a form shows is in our own catalogs.
    flask_babel.Babel(app, locale_selector=_choose_language)


def language() -> str:
    return str(flask_babel.get_locale())


def _choose_language() -> str:
    # Werkzeug's own match would put an exact "en" before a preferred "pl-PL".
    wanted = sorted(request.accept_languages, key=lambda each: -each[1])
    codes = [tag.lower().replace("_", "-").split("-")[0] for tag, quality in wanted if quality]
    return next((code for code in (cookie(LANGUAGE_COOKIE), *codes) if code in LANGUAGES), "en")


def say(text: Text | Refusal) -> str:
    return text.word(_)


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


def zone() -> tzinfo:
    """Return the reader's time zone from its cookie, or the server's if there is none."""
    name = unquote(cookie(ZONE_COOKIE))
    return ZoneInfo(name) if name in zone_names() else get_localzone()


def local(seconds: int) -> datetime:
    return moment(seconds).astimezone(zone())


def start_day(game: Dated) -> date:
    """Return a game's date, which is that of the evening in which it began."""
    return evenings.of_start(game, zone())


def evening_at(seconds: int) -> date:
    return evenings.at(seconds, zone())


def this_evening() -> date:
    return evening_at(now())


def start_clock(game: Dated) -> str:
    """Return the time of day at which a game began, if that is known."""
    return "" if game.day_only else f"{local(game.started_at):%H:%M}"


def start_text(game: Dated) -> str:
    return " · ".join(filter(None, [day_text(start_day(game)), start_clock(game)]))


def day_text(day: date) -> str:
    return str(flask_babel.format_date(day, "d MMM y"))


def short_day_text(day: date) -> str:
    """Return a date without its year."""
    return str(flask_babel.format_date(day, "d\u00a0MMMM"))


def time_text(seconds: int) -> str:
    when = local(seconds)
    return f"{day_text(when.date())}, {when:%H:%M}"
