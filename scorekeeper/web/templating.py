"""The names that every template can use."""

from datetime import date

from flask import Flask
from markupsafe import Markup
from wtforms import Field

from scorekeeper.scoring.hints import called_hints
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import MARRIAGE_VALUES, SUITS, dealer_of
from scorekeeper.scoring.rules import PRESETS
from scorekeeper.scoring.seating import seated_in_pairs
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.reports.evenings import Dated

from .common import addresses, i18n, people, text_size
from .guards import access, cookies, tickets
from .history import figure_wording, headlines
from .imports import preview_wording, report_wording
from .play.setup import rules_summary
from .play.sheet import hand, reasons, reference, revision_wording, rows, sides, tiles, wording
from .tournaments import wording as tournaments


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        LANGUAGES=i18n.LANGUAGES,
        MARRIAGE_VALUES=MARRIAGE_VALUES,
        N_=N_,
        PRESETS=PRESETS,
        SUITS=SUITS,
        TEXT_SIZES=text_size.SIZES,
        called_hints=called_hints,
        changes=revision_wording,
        dealer_of=dealer_of,
        digits_of=tiles.digits,
        figures=figure_wording,
        form_token=tickets.form_token,
        hand_of=hand.hand,
        headlines=headlines.of_games,
        https=cookies.https,
        is_own_https=cookies.is_own_https,
        is_owner=access.is_owner,
        language=i18n.language,
        name_key=name_key,
        of_side=sides.of_side,
        people=people,
        preview=preview_wording,
        qr_code=addresses.qr_code,
        reasons=reasons,
        reference=reference,
        report_wording=report_wording,
        rows=rows,
        rules_summary=rules_summary,
        seated_in_pairs=seated_in_pairs,
        start_day=i18n.start_day,
        text_size=text_size.text_size,
        tiles_of=tiles.tiles,
        tournaments=tournaments,
        wording=wording,
        zone=i18n.zone,
    )
    app.jinja_env.filters.update(
        badge=people.badge_tag,
        day=i18n.day_text,
        evening=lambda seconds: i18n.day_text(i18n.evening_at(seconds)),
        halves=reasons.halves,
        marked=hand.marked,
        name=people.name_tag,
        number=reasons.number,
        own_error=_own_error,
        percent=_percent,
        say=i18n.say,
        signed=lambda change: reasons.signed(round(change)),
        started=_started,
        time=_time,
    )


def _own_error(field: Field) -> object:
    """Return a field's own error. A list field's errors also hold its entries', which are shown beside those."""
    return next((error for error in field.errors if not isinstance(error, list | dict)), None)


def _percent(part: int, whole: int) -> str:
    """Format a share as a whole percentage, rounding a half up."""
    return f"{(200 * part + whole) // (2 * whole)}%"


def _time_tag(when: date, text: str) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(when.isoformat(), text)


def _time(seconds: int) -> Markup:
    return _time_tag(i18n.local(seconds), i18n.time_text(seconds))


def _started(game: Dated) -> Markup:
    return _time_tag(i18n.start_day(game), i18n.start_text(game))
