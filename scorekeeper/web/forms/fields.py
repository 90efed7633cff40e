"""Fields that keep what was typed, and complain in the reader's language."""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import date
from typing import Any, cast

from werkzeug.datastructures import MultiDict
from wtforms import Field
from wtforms.form import BaseForm

from ...scoring.refusal import Refusal, quoted
from ..i18n import say


class Parsed(Field):
    """A text field whose `data` is `parse(text)`, or None when it is blank."""

    def __init__(self, parse: Callable[[str], Any], **options: Any) -> None:
        super().__init__(**options)
        self.parse = parse

    def process_formdata(self, valuelist: list[Any]) -> None:
        typed = [value for value in valuelist if value.strip(" ")]
        try:
            if len(set(typed)) > 1:
                raise Refusal("Only one can be chosen. A marriage, for instance, goes to one player.")
            self.data = self.parse(typed[0]) if typed else None
        except Refusal as refusal:
            raise ValueError(say(refusal)) from None

    @property
    def typed(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else ""

    def holds(self, value: object) -> bool:
        return str(value) in (self.raw_data or ())


class Form(BaseForm):
    """Built from a mapping of field names to parsers, because the fields depend on the seats and the rules."""

    def __init__(self, parsers: Mapping[str, Callable[[str], Any]], typed: Mapping[str, Any] | None = None) -> None:
        super().__init__(())
        self._parsers = parsers
        self.refusal: str | None = None
        if not isinstance(typed, MultiDict):
            typed = MultiDict({name: str(value) for name, value in (typed or {}).items() if value is not None})
        self._typed = typed

    def __getitem__(self, name: str) -> Parsed:
        """A field is built when it is first wanted: most posts fill in few, and building them all slows a save."""
        if name not in self:
            self._fields[name] = Parsed(self._parsers[name], name=name, _form=self)
            self._fields[name].process(self._typed)
        return cast(Parsed, self._fields[name])

    def values(self) -> dict[str, Any]:
        """Every field's value. Raises `Invalid` if one could not be read."""
        filled = [self[name] for name in self._parsers if name in self._typed]
        for field in filled:
            if field.process_errors:
                raise Invalid(field.process_errors[0])
        return dict.fromkeys(self._parsers) | {field.name: field.data for field in filled}

    def refuse(self, error: "Refusal | Invalid") -> None:
        self.refusal = say(error) if isinstance(error, Refusal) else str(error)


class Invalid(Exception):
    """A field could not be read. The message is already in the reader's language."""


BAD_INPUT = (Refusal, Invalid)


def whole(text: str) -> int:
    plain = text.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch("[-+]?[0-9]{1,9}", plain):
        raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(text))
    return int(plain)


def flag(text: str) -> bool:
    return text.lower() not in ("false", "0", "off")


def day(text: str) -> date:
    try:
        found = date.fromisoformat(text.strip())
    except ValueError:
        found = date.min
    if not 1900 <= found.year <= 2999:
        raise Refusal("%(value)s is not a date such as 2026-03-14.", value=quoted(text))
    return found


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in choices:
            raise Refusal("%(value)s is not one of: %(choices)s.", value=quoted(text), choices=", ".join(choices))
        return text

    return parse


def required(value: Any, refusal: Refusal) -> Any:
    if value is None:
        raise refusal
    return value
