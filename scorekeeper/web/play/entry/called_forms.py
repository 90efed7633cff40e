"""The form for a round as it was called."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Field, ValidationError

from scorekeeper.scoring import Called
from scorekeeper.scoring.rounds import MARRIAGES, Kind
from scorekeeper.scoring.validity import check_called_score, check_side
from scorekeeper.storage.models import StoredGame

from ...common.fields import FlagField, SeatList, VerdictField, WholeField, at_field
from ...common.i18n import _
from .deal_forms import DealForm


def _score(form: "CalledForm", field: Field) -> None:
    side, seating = form.scores.entries.index(field), form.seating
    with at_field():
        if field.data is not None:
            check_side(side, seating)
        if side < seating.sides and not form.bidder.errors:
            bidding = seating.side(form["bidder"].data)
            check_called_score(field.data, side, bidding, form.out, form.made.data is not False, form.rules)


class CalledForm(DealForm):
    made = VerdictField()
    scores = SeatList(WholeField(validators=[_score]))
    hides_bidder = FlagField()  # The page hides the bidder's field, which may hold what was typed for another choice.

    def __init__(self, stored: StoredGame, position: int | None = None, due: int | None = None, **options: Any) -> None:
        super().__init__(stored, position, due, **options)
        if self.hides_bidder.data and self.bidder.data in range(self.players):
            self.scores[self.seating.side(self["bidder"].data)].process(MultiDict())
        for name in MARRIAGES:
            self[name].offer(self.bidders, blank="–")

    @property
    def chosen_kind(self) -> Kind:
        return Kind.CALLED

    @property
    def bidders(self) -> dict[int, str]:
        """Return the names of those who may bid, by seat. A correction can change who sits out, so it offers all."""
        seats = (seat for seat in self.seating.side_by_side if seat != self.out or self.position is not None)
        return {seat: self.game.players[seat] for seat in seats}

    def validate_made(self, field: Field) -> None:
        if field.data is None:
            raise ValidationError(_("Say whether the bid was made."))

    def played_fields(self) -> dict[str, str]:
        """Return what was typed here that the form for card points also asks for."""
        fields = {name: self[name].typed for name in ("bidder", "bid", "dealer", *self.marriages)}
        fields["dark"] = "true" if self.dark.data else ""
        return {name: text[:40] for name, text in fields.items() if text}

    def round(self) -> Called:
        return Called(
            dealer=self.dealing,
            bidder=self["bidder"].data,
            bid=self.chosen_bid,
            made=self["made"].data,
            scores=tuple(self.scores.data[: self.seating.sides]),
            marriages=self.chosen_marriages,
            dark=bool(self.dark.data),
        )
