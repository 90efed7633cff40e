"""An evening or a year: its dates, its name and its page."""

from datetime import date
from typing import NamedTuple

from flask import url_for

from scorekeeper.storage.reports.history import Period

from ..common.i18n import _, day_text
from .filter_forms import evenings_between


class Span(NamedTuple):
    kind: str
    first: date
    last: date

    @classmethod
    def around(cls, kind: str, day: date) -> "Span":
        return cls(kind, day, day) if kind == "evenings" else cls(kind, date(day.year, 1, 1), date(day.year, 12, 31))

    @property
    def is_evening(self) -> bool:
        return self.kind == "evenings"

    @property
    def period(self) -> Period:
        return evenings_between(self.first, self.last)

    @property
    def when(self) -> str:
        return str(self.first if self.is_evening else self.first.year)

    @property
    def name(self) -> str:
        return day_text(self.first) if self.is_evening else self.when

    @property
    def title(self) -> str:
        return _("The evening of %(date)s", date=self.name) if self.is_evening else _("Our %(year)s", year=self.name)

    def url(self, endpoint: str = "show") -> str:
        return url_for(f"summaries.{endpoint}", kind=self.kind, when=self.when)
