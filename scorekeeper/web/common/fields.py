"""Fields that keep what was typed, and complain in the reader's language."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

from wtforms import DateField, Field, FieldList, HiddenField, IntegerField, SelectField, StringField, ValidationError
from wtforms.fields.choices import SelectChoice
from wtforms.validators import StopValidation
from wtforms.widgets import TextArea, TextInput

from scorekeeper.formats.cells.values import whole
from scorekeeper.scoring.refusal import Refusal, quoted
from scorekeeper.scoring.text import clean_name, clean_note, clean_text

from .i18n import say

SEATS = range(4)


@contextmanager
def at_field() -> Iterator[None]:
    """Turn a `Refusal` raised inside a validator into that field's error."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(say(refusal)) from None


class _OneValue(Field):
    """A field whose `data` is None when blank or unreadable. Two different values are an error, never a guess."""

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data, self.raw_data = None, [value for value in valuelist if value.strip(" ")]
        with at_field():
            if len(set(self.raw_data)) > 1:
                raise Refusal("Only one can be chosen. A marriage, for instance, goes to one player.")
            if self.raw_data:
                self.data = self.parse(self.raw_data[0])

    def pre_validate(self, form: Any) -> None:
        if self.process_errors:
            raise StopValidation

    @property
    def typed(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else "" if self.data is None else str(self.data)

    def _value(self) -> str:
        return self.typed

    def holds(self, value: object) -> bool:
        """Return whether the field has this value, so that its radio button or checkbox is checked."""
        return self.data == value or str(value) in (self.raw_data or ())


def _whole(text: str) -> int:
    if (number := whole(text)) is None:
        raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(text))
    return number


class WholeField(_OneValue, IntegerField):
    """A whole number, read as an import reads one: "1 000" and "−85" will do."""

    widget = TextInput()  # A number input would drop what it cannot read.

    def parse(self, text: str) -> int:
        return _whole(text)


class TextField(_OneValue, StringField):
    def __init__(self, *args: Any, most: int, **options: Any) -> None:
        super().__init__(*args, **options)
        self.most = most

    def parse(self, text: str) -> str:
        return clean_text(text, self.most)


class NoteField(_OneValue, StringField):
    widget = TextArea()

    def parse(self, text: str) -> str:
        return clean_note(text)


class NameField(_OneValue, StringField):
    def parse(self, text: str) -> str:
        return clean_name(text)


class FlagField(_OneValue):
    """A checkbox, or a program's `true` or `false`."""

    def parse(self, text: str) -> bool:
        return text.lower() not in ("false", "0", "off")


class VerdictField(_OneValue):
    """A yes or a no. Unlike `FlagField`, it refuses any other word."""

    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in ("true", "1", "yes", "y", "on", "false", "0", "no", "n", "off"):
            raise Refusal("%(value)s is not one of: %(choices)s.", value=quoted(text), choices="true, false")
        return word in ("true", "1", "yes", "y", "on")


class CodeField(_OneValue, HiddenField):
    """A hidden code or token. It may name nothing, so any text is accepted."""

    def parse(self, text: str) -> str:
        return text.replace("\0", "\ufffd")  # PostgreSQL refuses even to look for it.


class ButtonField(Field):
    """A named submit button, whose value does not matter."""

    @property
    def pressed(self) -> bool:
        return bool(self.raw_data)


class DayField(_OneValue, DateField):
    def parse(self, text: str) -> date:
        try:
            found = date.fromisoformat(text.strip())
        except ValueError:
            found = date.min
        if not 1900 <= found.year <= 2999:
            raise Refusal("%(value)s is not a date such as 2026-03-14.", value=quoted(text))
        return found


class ChoiceField(_OneValue, SelectField):
    """One of a list of words. `words` may also be a mapping from each word to its label."""

    def __init__(self, *args: Any, words: Iterable[str], **options: Any) -> None:
        super().__init__(*args, **options)
        labels = words if isinstance(words, Mapping) else {word: word for word in words}
        self.choices = [SelectChoice(word, label) for word, label in labels.items()]
        self.words = [word for word in labels if word]

    def parse(self, text: str) -> Any:
        if text not in self.words:
            raise Refusal("%(value)s is not one of: %(choices)s.", value=quoted(text), choices=", ".join(self.words))
        return self.coerce(text)


class PickField(_OneValue, SelectField):
    """A seat or a player, by number. The form calls `offer` with the choices, and must validate the number."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.coerce = lambda value: None if value == "" else int(value)

    def parse(self, text: str) -> int:
        return _whole(text)

    def offer(self, names: Mapping[int, str], blank: str | None = None) -> None:
        first = [] if blank is None else [SelectChoice("", blank)]
        self.choices = [*first, *(SelectChoice(str(number), name) for number, name in names.items())]


class SeatList(FieldList):  # type: ignore[type-arg]  # Only its stub is generic.
    """An entry for each of the four seats. A plain `FieldList` closes gaps, which would move points to another seat."""

    def __init__(self, unbound_field: Any, **options: Any) -> None:
        super().__init__(unbound_field, min_entries=len(SEATS), **options)

    def process(self, formdata: Any, *args: Any, **options: Any) -> None:
        super().process(None, *args, **options)  # Without the posted fields, it makes all four entries.
        for entry in self.entries if formdata is not None else ():
            entry.process(formdata, entry.object_data)
