"""The words that the scripts say, in the reader's language: `Words` in static/scoring/types.d.ts."""

import json
from collections.abc import Mapping
from typing import Any

from flask_babel import get_translations

from scorekeeper.scoring import Rules
from scorekeeper.scoring.rules import PRESETS
from scorekeeper.settings import PACKAGE

from ...common.i18n import _, language
from ..sheet import reasons, reference, revision_wording, sides, wording

MESSAGES = PACKAGE / "static/built/messages.json"
"""The scripts' English messages. The bundle names each by its position here."""

_PLURAL_FORMS = {"one": 1, "few": 2, "many": 5, "other": 5}
"""A number that takes each of the forms that `Intl.PluralRules` names."""


def catalog() -> dict[str, Any]:
    return {
        "language": language(),
        "messages": [_translated(each) for each in json.loads(MESSAGES.read_bytes())],
        "terms": _terms(),
        "presets": {name: Rules.from_preset(name).as_dict() for name in PRESETS},
    }


def _translated(message: str | list[str]) -> str | dict[str, str]:
    if isinstance(message, list):
        return {form: get_translations().ungettext(*message, number) for form, number in _PLURAL_FORMS.items()}
    if message in sides.OF_A_PAIR:
        return {"player": _(message), "pair": _(sides.OF_A_PAIR[message])}
    return _(message)


def _terms() -> dict[str, str]:
    """Return the server's own tables of words, which the scripts read too."""
    tables: dict[str, Mapping[Any, str]] = {
        "why": reasons.ARITHMETIC,
        "tag": reasons.TAGS,
        "nth": reasons.ORDINALS,
        "trumps": wording.TRUMPS,
        "did": revision_wording.ACTIONS,
        "preset": PRESETS,
    }
    terms = {f"{prefix}.{key}": _(message) for prefix, table in tables.items() for key, message in table.items()}
    for name, (symbol, label) in wording.marriage_signs().items():
        terms |= {f"symbol.{name}": symbol, f"marriage.{name}": label}
    return terms | {f"card.{points}": letter for _name, letter, points in reference.cards()}
