"""The forms that narrow the history and the statistics, and the one that sets their time zone."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from wtforms import Field, SelectField, ValidationError
from wtforms.fields.choices import SelectChoice
from wtforms.widgets import HiddenInput

from ...storage.history import DELETED, Midnight, Period
from ...storage.models import ENDED, PLAYING, WON, Player
from ..display.i18n import _, _l, zone, zone_names
from .base import QueryForm
from .fields import ChoiceField, DayField, PickField, WholeField
from .people import by_name


class PeriodForm(QueryForm):
    first = DayField(_l("From"), name="from")
    last = DayField(_l("To"), name="to")

    def validate_last(self, field: Field) -> None:
        if self.first.data and field.data and self.first.data > field.data:
            raise ValidationError(_("The first date is after the second."))

    def period(self) -> Period:
        """Both days count, in the reader's zone."""
        first, last = self.first.data, self.last.data
        return Period(_midnight(first) if first else None, _midnight(last + timedelta(days=1)) if last else None)

    @property
    def query(self) -> dict[str, str]:
        """The filters that were filled in, to carry into a link."""
        return {field.name: field.typed for field in self if field.data is not None and not field.flags.hidden}

    @property
    def quick_periods(self) -> dict[str, dict[str, str]]:
        today = datetime.now(zone()).date()
        return {
            _("All time"): {},
            _("This year"): {"from": today.replace(month=1, day=1).isoformat()},
            _("30 days"): {"from": (today - timedelta(days=29)).isoformat()},
        }


def _midnight(day: date) -> Midnight:
    return Midnight(day, int(datetime.combine(day, time(), zone()).timestamp()))


class HistoryForm(PeriodForm):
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
    page = WholeField(widget=HiddenInput())

    def __init__(self, known: Iterable[Player]) -> None:
        super().__init__()
        self.player.offer(by_name(known), blank=_("Anyone"))


class ZoneForm(QueryForm):
    name = SelectField(_l("Show times as in"), validate_choice=False)

    def __init__(self) -> None:
        super().__init__(name=str(zone()))
        self.name.choices = [SelectChoice(each) for each in sorted(zone_names()) if "/" in each or each == "UTC"]

    def validate_name(self, field: Field) -> None:
        # A browser may name an alias, which the list leaves out.
        if field.data not in zone_names():
            raise ValidationError(_("Choose a time zone from the list."))
