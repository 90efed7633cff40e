"""Errors whose English text can be translated by whoever shows them."""

from collections.abc import Callable
from typing import Self


def N_(message: str) -> str:
    """Mark a message for translation without translating it yet."""
    return message


class Text:
    """A message and the values for its `%(name)s` gaps."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message
        self.values = values

    def word(self, translate: Callable[[str], str] = N_) -> str:
        return translate(self.message) % self.values

    def at(self, *places: "Text") -> "Refusal":
        """Return the text as a refusal that names these places, the widest first."""
        refusal = Refusal(self.message, **self.values)
        refusal.places = list(places)
        return refusal


class Refusal(ValueError):
    """Input that cannot be accepted. `str()` names the place and the cause in English."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.cause = Text(message, **values)
        self.places: list[Text] = []

    def within(self, place: Text) -> Self:
        """Name a wider place than those named so far, such as the game around a round."""
        self.places.insert(0, place)
        return self

    def word(self, translate: Callable[[str], str] = N_) -> str:
        place = ", ".join(place.word(translate) for place in self.places)
        cause = self.cause.word(translate)
        return f"{place[0].upper()}{place[1:]}: {cause}" if place else cause

    def __str__(self) -> str:
        return self.word()


def quoted(value: object) -> str:
    """Show a stranger's value in a message: short, on one line, and with no control character."""
    text = "null" if value is None else repr(value)
    return text if len(text) <= 48 else text[:47] + "…"
