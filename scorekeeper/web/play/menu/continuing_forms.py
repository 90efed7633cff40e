"""Going on with other players."""

from typing import Any

from wtforms import Field, ValidationError
from wtforms.validators import Optional

from scorekeeper.scoring import Refusal, Start
from scorekeeper.scoring.continuation import NewSeat
from scorekeeper.scoring.game import check_start
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import RevisionForm, a_seat
from ...common.fields import NameField, PickField, SeatList, WholeField, at_field
from ...common.i18n import _, _l


def _keeps_their_seat(form: "ContinueForm", field: Field) -> None:
    """Refuse a present player's name in another seat, which would swap the two totals."""
    seats = {name_key(name): seat for seat, name in enumerate(form.game.players)}
    seat = seats.get(name_key(field.data or ""))
    if seat is not None and field is not form.players[seat]:
        raise ValidationError(
            _("%(name)s is in this game already. Whoever stays keeps their own seat.", name=field.data)
        )


class ContinueForm(RevisionForm):
    """A seat with no name is dropped, and one with a new name is handed over. Two players may swap places."""

    players = SeatList(NameField(validators=[_keeps_their_seat]))
    newcomer = NameField(_l("Name"), [_keeps_their_seat])
    total = WholeField(_l("Starting total"))
    after = PickField(_l("Sits after"), [Optional(), a_seat])
    mover = PickField(_l("Who moves"), [Optional(), a_seat])
    swaps_with = PickField(_l("Swaps places with"), [Optional(), a_seat])

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        super().__init__(stored, players=stored.names, after=len(stored.names) - 1, **options)
        self.after.offer(dict(enumerate(stored.names)))
        for field in (self.mover, self.swaps_with):
            field.offer(dict(enumerate(stored.names)), blank="–")

    def validate_mover(self, field: Field) -> None:
        if self.swaps_with.data in (None, field.data):
            raise ValidationError(_("Choose two different players to swap places."))

    def validate_swaps_with(self, field: Field) -> None:
        if self.mover.data is None:
            raise ValidationError(_("Choose two different players to swap places."))

    def validate_total(self, field: Field) -> None:
        if field.data and not self.newcomer.typed:
            raise ValidationError(_("A total is carried over for a seat with no name."))
        with at_field():
            check_start(Start(total=field.data or 0), self.game.rules)

    def places(self) -> list[NewSeat]:
        places, last = [], len(self.game.players) - 1
        swapped = {self.mover.data: self.swaps_with.data, self.swaps_with.data: self.mover.data}
        for seat in (swapped.get(each, each) for each in range(last + 1)):
            if name := self.players[seat].data:
                places.append(NewSeat(name, seat))
            if self.newcomer.data and seat == (last if self.after.data is None else self.after.data):
                places.append(NewSeat(self.newcomer.data, None, self.total.data or 0))
        if [name_key(place.name) for place in places] == [name_key(name) for name in self.game.players]:
            raise Refusal("These are the same players. Empty a seat, type another name in it, or add someone.")
        return places
