"""The forms that narrow the history and the statistics."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from ...scoring.refusal import N_, Refusal
from ...storage.games import ENDED, PLAYING, WON
from ...storage.history import DELETED, Period
from ...storage.players import Player
from ..i18n import zone
from .fields import Form, day, one_of, whole

STATES = {PLAYING: N_("In progress"), WON: N_("Won"), ENDED: N_("Ended without a winner"), DELETED: N_("Deleted")}


class FilterForm(Form):
    def __init__(self, typed: Mapping[str, Any]) -> None:
        super().__init__({"from": day, "to": day, "player": whole, "state": one_of(STATES), "page": whole}, typed)

    def period(self) -> Period:
        """Both days count, in the reader's zone."""
        values = self.values()
        first, last = values["from"], values["to"]
        if first and last and first > last:
            raise Refusal("The first date is after the second.")
        return Period(first and _midnight(first), last and _midnight(last + timedelta(days=1)))

    def chosen(self, *names: str) -> dict[str, str]:
        """The given fields that were filled in, to carry into a link."""
        return {name: self[name].typed for name in names if self[name].data is not None}

    @property
    def quick_periods(self) -> dict[str, dict[str, str]]:
        today = datetime.now(zone()).date()
        return {
            N_("All time"): {},
            N_("This year"): {"from": today.replace(month=1, day=1).isoformat()},
            N_("30 days"): {"from": (today - timedelta(days=29)).isoformat()},
        }


def name_options(players: Iterable[Player]) -> list[tuple[int, str]]:
    return sorted(((player.id, player.name) for player in players), key=lambda option: option[1].casefold())


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time(), zone()).timestamp())
