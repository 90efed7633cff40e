"""The names that every template can use."""

from flask import Flask
from markupsafe import Markup

from ..scoring import Adjustment, Conceded, Played, Redeal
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


def _time(seconds: int) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(i18n.local(seconds).isoformat(), i18n.time_text(seconds))
