"""The forms of the import page and of a preview."""

import hashlib
from datetime import date, timedelta
from typing import Any

from flask import request
from flask_wtf.file import FileField
from werkzeug.datastructures import CombinedMultiDict
from wtforms import Field, TextAreaField, ValidationError
from wtforms.validators import InputRequired
from wtforms.widgets import HiddenInput

from scorekeeper.formats.cells import dates
from scorekeeper.formats.cells.worksheets import Line, SheetPlace
from scorekeeper.formats.reading import Findings
from scorekeeper.formats.results import answers
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import quoted
from scorekeeper.scoring.text import MAX_TITLE
from scorekeeper.settings import MEGABYTE
from scorekeeper.storage.models import short_hash

from ..common.base_forms import Form, OnceForm
from ..common.fields import ButtonField, ChoiceField, CodeField, WholeField
from ..common.i18n import _, _l, say, this_evening
from ..guards.tickets import form_digest
from ..services import services


def too_large_to_import() -> str:
    return _(
        "The file is larger than %(most)s MB. The server's setting SCOREKEEPER_MAX_IMPORT_MB raises the limit.",
        most=services().settings.max_import_mb,
    )


class ImportForm(OnceForm):
    file = FileField()
    text = TextAreaField()
    progress = ButtonField()  # The page's own button. A program that leaves it out waits for the end.

    content = b""

    def __init__(self, **options: Any) -> None:
        if self.is_submitted():
            options.setdefault("formdata", CombinedMultiDict[str, Any]([request.form, request.files]))
        super().__init__(**options)
        self.most_mb = services().settings.max_import_mb
        self.pasted = bool(self.text.raw_data) and not self.file.data
        self.only_field = "text" if self.pasted else "file"

    def validate_file(self, field: Field) -> None:
        if not self.pasted:
            self._take(field.data.read() if field.data else b"", _("Choose a file that is not empty."))

    def validate_text(self, field: Field) -> None:
        if self.pasted:
            # The byte-order mark saves the parser from guessing the character set.
            self._take(field.data.encode("utf-8-sig") if field.data.strip() else b"", _("Paste some rows first."))

    def _take(self, content: bytes, if_empty: str) -> None:
        self.content = content
        if self._too_large:
            raise ValidationError(too_large_to_import())
        if not content:
            raise ValidationError(if_empty)

    @property
    def file_name(self) -> str:
        name = "" if self.pasted else self.file.data.filename
        return "".join(filter(str.isprintable, name))[-MAX_TITLE:]

    @property
    def digest(self) -> str:
        return form_digest(hashlib.sha256(self.content).hexdigest())

    def explain(self, refusal: Refusal) -> str:
        return nothing_imported(refusal)

    @property
    def _too_large(self) -> bool:
        return len(self.content) > self.most_mb * MEGABYTE

    @property
    def status(self) -> int:
        return 413 if self._too_large else super().status


def nothing_imported(refusal: Refusal) -> str:
    return say(refusal) + " " + _("Nothing was imported.")


class ReadingForm(Form):
    """A preview's form. The query string holds the reader's answers so far, and a post lays its own over them.

    Its fields depend on the file, so `formats.answers` names and checks them. A blank one leaves the guess.
    """

    NICKNAME = "name:"
    """The prefix of the fields that match a name in the file to a player. The name's key follows it."""
    SHOWN = "shown:"
    """The prefix of a hidden field with a hash of a cell's text. The cell is corrected only if it then differs."""
    PAGES = ("sheets", "names")
    CHOICES = ("when", "corrected")
    """The day of the games that have none, and whether corrected results `replace` earlier ones or are `add`ed."""

    apply = CodeField()  # A button that shows the preview again. Its value is the place on the page.
    games = ButtonField()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        posted = request.form.to_dict() if options.get("formdata", True) else {}
        name, _is, value = posted.get("answer", "").partition("=")  # A question's button.
        posted = self._with_corrections(posted | {name: value})
        before, self.query = (
            self._ours(fields) for fields in (request.args.to_dict(), request.args.to_dict() | posted)
        )
        given = {name: value for name, value in self.query.items() if answers.is_answer(name)}
        changed = {name for name, _value in self.query.items() ^ before.items()}
        self.changes_reading = any(answers.is_answer(name) or name in self.CHOICES for name in changed)
        self.only_shows = any(name in posted for name in ("apply", "answer", "cells", *self.PAGES))
        """A button other than Import was pressed."""
        self.nicknames = {
            name.removeprefix(self.NICKNAME): value
            for name, value in self.query.items()
            if name.startswith(self.NICKNAME)
        }
        self.valid_answers: dict[str, str] = {}
        self.bad_answers: list[str] = []
        for name, value in given.items():
            try:
                answers.check(name, value)
                self.valid_answers[name] = value
            except Refusal as refusal:
                self.bad_answers.append(say(refusal))

    @staticmethod
    def hash_of(cell: str) -> str:
        """A field of one line drops a cell's line breaks."""
        return short_hash("".join(cell.split()))

    def _with_corrections(self, posted: dict[str, str]) -> dict[str, str]:
        return {
            name: (value.strip() or answers.EMPTY) if self.SHOWN + name in posted else value
            for name, value in posted.items()
            if posted.get(self.SHOWN + name) != self.hash_of(value)
        }

    def undated(self) -> date | None:
        """Return the day for the games that have none. A year stands for its first day."""
        typed = self.query.get("when", "")
        cell, doubts = f"{typed}-01-01" if dates.is_year(typed) else typed[:100], Findings({})
        day = dates.read_column([(SheetPlace(Line(0, {})), cell)], None, doubts).get(cell)
        if typed and (day is None or doubts.questions):
            raise Refusal("%(value)s is not a year or a date such as 2026-03-14.", value=quoted(typed))
        if day and day > this_evening() + timedelta(days=1):
            raise Refusal("That date is in the future.")
        return day

    @property
    def fingerprint(self) -> str:
        """Return a hash of the answers and the nicknames, or "" if there are none."""
        chosen = sorted(each for each in self.query.items() if each[0] not in self.PAGES)
        return short_hash(repr(chosen)) if chosen else ""

    def _ours(self, fields: dict[str, str]) -> dict[str, str]:
        return {
            name: value if name == "game" else value.strip()
            for name, value in fields.items()
            if value.strip()
            and (answers.is_answer(name) or name.startswith(self.NICKNAME) or name in (*self.PAGES, *self.CHOICES))
        }


class ReplacementForm(Form):
    """Keep or replace the game named by `game`, or the name of the `player`; with neither, all that is waiting."""

    choice = ChoiceField(
        validators=[InputRequired(_l("Choose which version to keep."))],
        words=["keep", "replace", "apart"],
        widget=HiddenInput(),
    )
    game = CodeField()
    player = WholeField(widget=HiddenInput())
    fingerprint = CodeField(name="mark")  # A hash of the versions that the page showed.
