"""What every form does with a refusal, and what a form that changes a game does with its ticket."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import Field, HiddenField
from wtforms.widgets import HiddenInput

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.validity import check_seat
from scorekeeper.storage.games.conflicts import Conflict, Ticket, check_change
from scorekeeper.storage.models import StoredGame

from ..guards import guests
from ..guards.tickets import form_digest, form_token
from .fields import WholeField, at_field
from .i18n import say


class Form(FlaskForm):  # type: ignore[misc]
    """A form that reads the posted fields. Any other form on the same page is built with `formdata=None`."""

    class Meta:
        def render_field(self, field: Field, render_kw: dict[str, Any]) -> Any:
            # A page may hold one field twice, so a label wraps its control and there are no ids.
            # The browser's own complaints would be in the browser's language, so nothing is `required`.
            attributes: dict[str, Any] = {"id": False, "required": False}
            if field.errors and not field.flags.hidden:
                attributes |= {"aria-invalid": "true", "aria-describedby": f"{field.id}-error", "autofocus": True}
            return field.widget(field, **attributes | render_kw)

    conflict: Conflict | None = None
    only_field: str | None = None
    """In a form of one field, that field's name. A refusal is then shown at the field."""

    def __init__(self, **options: Any) -> None:
        # Left to itself, Flask-WTF would also take a JSON body or a file for a field's text.
        options.setdefault("formdata", request.form if self.is_submitted() else None)
        super().__init__(**options)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Catch a `Refusal` raised in the block, and make it the form's error."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        errors = self[self.only_field].errors if self.only_field else self.form_errors
        errors.append(self.explain(refusal))
        if isinstance(refusal, Conflict):
            self.conflict = refusal

    def explain(self, refusal: Refusal) -> str:
        return say(refusal)

    @property
    def status(self) -> int:
        return 409 if self.conflict else 422 if self.errors else 200

    @property
    def problems(self) -> list[str]:
        """Return the errors that belong to no visible field."""
        return [*self.form_errors, *(error for field in self if field.flags.hidden for error in field.errors)]

    @property
    def first_error(self) -> str | None:
        return next(_messages([self.form_errors, *(field.errors for field in self)]), None)


def _messages(errors: Any) -> Iterator[str]:
    """Yield every message in `errors`, where a list field's are nested by entry."""
    for each in errors.values() if isinstance(errors, dict) else errors:
        yield from _messages(each) if isinstance(each, list | tuple | dict) else [str(each)]


class QueryForm(Form):
    """A form that reads the query string, and changes nothing."""

    class Meta:
        csrf = False

    def __init__(self, **options: Any) -> None:
        super().__init__(formdata=request.args, **options)


class OnceForm(Form):
    """A form with a token, which makes a second tap or a resent post harmless."""

    token = HiddenField(filters=[lambda token: token or form_token()])

    @property
    def digest(self) -> str:
        return form_digest()


class RevisionForm(OnceForm):
    """A form that changes a game, and names the revision that its page showed. With no more fields, a button."""

    revision = WholeField(widget=HiddenInput())

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        super().__init__(revision=stored.revision, **options)
        self.stored, self.game = stored, stored.game
        named = self.revision.data
        self.revision.process_errors = []  # An unreadable revision makes the form stale, not invalid.
        revision = None if named is None or named < 0 else named
        self.ticket = Ticket(revision, self.digest, scorer=guests.scorer_of(stored))

    def check_ticket(self) -> None:
        """Raise if the form is a repeat or is stale. Storage checks that again under the write lock."""
        check_change(self.stored, self.ticket)

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        with self.refusals():
            self.check_ticket()
        return not self.errors

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if self.conflict:
            self.catch_up()

    def catch_up(self) -> None:
        """Give the form the game's present revision, since the page will show the game as it now stands."""
        self.revision.process(None, self.stored.revision)
        self.revision.raw_data = None


class AnyRevisionForm(RevisionForm):
    """A form that never goes stale, for a change that does not depend on the rounds, such as a title."""

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        super().__init__(stored, **options)
        self.ticket = replace(self.ticket, revision=stored.revision)


def a_seat(form: RevisionForm, field: Field) -> None:
    """Validate that the field names one of the game's seats."""
    with at_field():
        check_seat(field.data, len(form.game.players))
