"""The forms of the import page."""

from typing import Any

from flask import request
from flask_wtf.file import FileField
from werkzeug.datastructures import CombinedMultiDict
from wtforms import Field, ValidationError
from wtforms.validators import InputRequired
from wtforms.widgets import HiddenInput

from ...scoring import Refusal
from ...settings import MEGABYTE
from ..display.i18n import _, _l
from ..services import services
from .base import Form, OnceForm
from .fields import ChoiceField, CodeField


def too_large_to_import() -> str:
    return _(
        "The file is larger than %(most)s MB. The server's setting SCOREKEEPER_MAX_IMPORT_MB raises the limit.",
        most=services().settings.max_import_mb,
    )


class ImportForm(OnceForm):
    file = FileField()

    only_field = "file"
    content = b""

    def __init__(self, **options: Any) -> None:
        if self.is_submitted():
            options.setdefault("formdata", CombinedMultiDict[str, Any]([request.form, request.files]))
        super().__init__(**options)
        self.most_mb = services().settings.max_import_mb

    def validate_file(self, field: Field) -> None:
        self.content = field.data.read() if field.data else b""
        if self._too_large:
            raise ValidationError(too_large_to_import())
        if not self.content:
            raise ValidationError(_("Choose a game file that is not empty."))

    def explain(self, refusal: Refusal) -> str:
        return super().explain(refusal) + " " + _("Nothing was imported.")

    @property
    def _too_large(self) -> bool:
        return len(self.content) > self.most_mb * MEGABYTE

    @property
    def status(self) -> int:
        return 413 if self._too_large else super().status


class OfferForm(Form):
    """Keep or replace the game named by `game`; without one, every game that is waiting."""

    choice = ChoiceField(
        validators=[InputRequired(_l("Choose which version to keep."))],
        words=["keep", "replace"],
        widget=HiddenInput(),
    )
    game = CodeField()
