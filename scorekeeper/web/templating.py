"""The names that every template can use."""

from functools import lru_cache

from flask import Flask, get_template_attribute
from markupsafe import Markup

from ..scoring import Adjustment, Conceded, Played, Redeal, Row, Rules
from ..scoring.rounds import CARD_POINTS, DECK, SUITS, marriages_in_play
from ..scoring.rules import PRESETS, SETTINGS
from . import addresses, i18n, security, tickets, wording
from .forms.games import dependents, value_text


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        CARD_POINTS=CARD_POINTS,
        DECK=DECK,
        SUITS=SUITS,
        LANGUAGES=i18n.LANGUAGES,
        PRESETS=PRESETS,
        SETTINGS=SETTINGS,
        https=security.https,
        language=i18n.language,
        csrf_field=tickets.csrf_token,
        form_token=tickets.form_token,
        qr_code=addresses.qr_code,
        row_cells=lambda row, rules, explained: _row_cells(row, rules, explained, i18n.language()),
        wording=wording,
        zone=i18n.zone,
    )
    app.jinja_env.filters.update(
        dependents=dependents,
        marriages_in_play=marriages_in_play,
        number=wording.number,
        numbered=lambda items: list(enumerate(items)),
        time=_time,
        value_text=value_text,
    )
    for kind in (Played, Conceded, Redeal, Adjustment):
        app.jinja_env.tests[kind.__name__.lower()] = lambda value, kind=kind: isinstance(value, kind)


@lru_cache(maxsize=4096)
def _row_cells(row: Row, rules: Rules, explained: bool, language: str) -> Markup:
    """The cells are most of a game page's work, and a new round leaves the earlier ones as they were."""
    return Markup(get_template_attribute("macros/sheet.html", "cells")(row, rules, explained))


def _time(seconds: int) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(i18n.local(seconds).isoformat(), i18n.time_text(seconds))
