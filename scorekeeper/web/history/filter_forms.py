"""The forms that narrow the history and the statistics, and the one that sets their time zone."""

import re
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement
from wtforms import Field, SelectField, ValidationError
from wtforms.fields.choices import SelectChoice
from wtforms.widgets import HiddenInput, SearchInput

from scorekeeper.scoring.text import MAX_TITLE
from scorekeeper.storage import players
from scorekeeper.storage.models import ENDED, PLAYING, WON, Group, StoredGame
from scorekeeper.storage.reports import history, search, statistics
from scorekeeper.storage.reports.history import ALL_TIME, DELETED, Period, Selection
from scorekeeper.storage.reports.standings import RANKINGS

from ..common.base_forms import QueryForm
from ..common.fields import ChoiceField, CodeField, DayField, PickField, TextField, WholeField
from ..common.i18n import _, _l, day_text, ngettext, start_day, this_evening, zone, zone_names
from ..groups.forms import by_name

LAST = "last"


class PeriodForm(QueryForm):
    first = DayField(_l("From"), name="from")
    last = DayField(_l("To"), name="to")
    page = WholeField(widget=HiddenInput())

    def validate_last(self, field: Field) -> None:
        if self.first.data and field.data and self.first.data > field.data:
            raise ValidationError(_("The first date is after the second."))

    def period(self) -> Period:
        return evenings_between(self.first.data, self.last.data)

    @property
    def query(self) -> dict[str, str]:
        """Return the filters that were filled in, as query arguments for a link."""
        return {field.name: field.typed for field in self if field.data is not None and not field.flags.hidden}


def evenings_between(first: date | None, last: date | None) -> Period:
    """Return the period from the first evening to the last, both included, in the reader's zone."""
    return Period.of_evenings(first, last, zone())


class _EveningField(DayField):
    def parse(self, text: str) -> Any:
        return text if text == LAST else super().parse(text)


class StandingsForm(PeriodForm):
    """The filters of the statistics. `evening`, which is a date or "last", overrides the two dates."""

    by = CodeField()
    evening = _EveningField(widget=HiddenInput())
    size = ChoiceField(words=["2", "3", "4"], name="players", widget=HiddenInput())

    def __init__(self, group: Group | None) -> None:
        super().__init__()
        self.validate()
        self.day: date | None = None if self.errors else self.evening.data
        if self.evening.data == LAST:
            last = statistics.last_won(group) if group else None
            self.day = start_day(last.first) if last else this_evening()

    def period(self) -> Period:
        return ALL_TIME if self.errors else evenings_between(self.day, self.day) if self.day else super().period()

    def selection(self, group: Group) -> Selection:
        return Selection(group.id, self.period(), int(self.size.data) if self.size_query else None)

    @property
    def period_query(self) -> dict[str, str]:
        return {} if self.errors else {"evening": self.evening.typed} if self.day else super().query

    @property
    def size_query(self) -> dict[str, str]:
        return {"players": self.size.data} if self.size.data and not self.errors else {}

    @property
    def query(self) -> dict[str, str]:
        """Return the filters without the ranking, as query arguments for a link."""
        return self.period_query | self.size_query

    @property
    def dates(self) -> dict[str, str]:
        """Return the period as `from` and `to`, for a link to a page that has no `evening` filter."""
        return {"from": str(self.day), "to": str(self.day)} if self.day else self.period_query

    @property
    def ranking(self) -> str:
        return str(self.by.data) if self.by.data in RANKINGS else "wins"

    @property
    def quick_periods(self) -> dict[str, dict[str, str]]:
        today = this_evening()
        return {
            _("All time"): {},
            _("This year"): {"from": today.replace(month=1, day=1).isoformat()},
            _("30 days"): {"from": (today - timedelta(days=29)).isoformat()},
            _("Last evening"): {"evening": LAST},
        }

    @property
    def sizes(self) -> dict[str, dict[str, str]]:
        counted = {ngettext("%(num)s player", "%(num)s players", count): {"players": str(count)} for count in (2, 3, 4)}
        return {_("Any number"): {}} | counted

    @property
    def label(self) -> str:
        size = (label for label, query in self.sizes.items() if query and query == self.size_query)
        return " · ".join([self._period_label, *size])

    @property
    def _period_label(self) -> str:
        if self.day:
            return _("The evening of %(date)s", date=day_text(self.day))
        quick = (label for label, query in self.quick_periods.items() if query == self.period_query)
        return next(quick, " – ".join(day_text(each.data) if each.data else "…" for each in (self.first, self.last)))


class HistoryForm(PeriodForm):
    words = TextField(_l("Search"), name="q", most=MAX_TITLE, widget=SearchInput())
    together = CodeField()  # The ids of exactly those who played, with dots between them.
    player = PickField(_l("Player"))
    state = ChoiceField(
        _l("State"),
        words={
            "": _l("Any"),
            PLAYING: _l("In progress"),
            WON: _l("Won"),
            ENDED: _l("Ended without a winner"),
            DELETED: _l("Deleted"),
        },
    )

    def __init__(self, group: Group | None) -> None:
        super().__init__()
        known = list(players.known(group))
        # A saved address may name a player who has since been merged, or has only deleted games.
        asked = players.by_id(self.player.data) if self.player.data else None
        if asked and asked.group is group:
            self.player.data, self.player.raw_data = asked.person.id, None
            known.append(asked.person)
        self.player.offer(by_name(known), blank=_("Anyone"))
        seated = map(players.by_id, map(int, re.findall("[0-9]{1,9}", self.together.data or "")[:4]))
        self.seated = {each.person.id: each.person.name for each in seated if each and each.group is group}

    @property
    def query(self) -> dict[str, str]:
        return super().query | ({"together": ".".join(map(str, self.seated))} if self.seated else {})

    @property
    def is_filtered(self) -> bool:
        """Return whether any of the filters in the fold is set."""
        return bool(self.query.keys() - {"q", "together"})

    def conditions(self, group: Group) -> list[ColumnElement[bool]]:
        """Return the conditions for the words that are searched for, and for those who played together."""
        found = search.conditions(group, self.words.data, zone()) if self.words.data else []
        return [*found, StoredGame.id.in_(history.of_exactly(group, list(self.seated)))] if self.seated else found


class ZoneForm(QueryForm):
    name = SelectField(_l("Show times as in"), validate_choice=False)

    def __init__(self) -> None:
        super().__init__(name=str(zone()))
        self.name.choices = [SelectChoice(each) for each in sorted(zone_names()) if "/" in each or each == "UTC"]

    def validate_name(self, field: Field) -> None:
        # A browser may name an alias, which the list leaves out.
        if field.data not in zone_names():
            raise ValidationError(_("Choose a time zone from the list."))
