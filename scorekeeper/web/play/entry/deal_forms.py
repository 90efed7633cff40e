"""What the forms for an entry of the sheet share."""

from collections.abc import Mapping
from typing import Any

from wtforms import Field, ValidationError
from wtforms.widgets import HiddenInput

from scorekeeper.scoring import Round
from scorekeeper.scoring.rounds import MARRIAGES, Kind, marriages_in_play, talon_scores
from scorekeeper.scoring.validity import check_bid, check_marriages, check_seat
from scorekeeper.storage.games.conflicts import check_change, check_next_round, check_not_deleted
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import RevisionForm, a_seat
from ...common.fields import ChoiceField, FlagField, PickField, WholeField, at_field
from ...common.i18n import _, _l


class EntryForm(RevisionForm):
    """A form for the entry at `position`, or with no position for the next one."""

    kind = ChoiceField(words=list(Kind), coerce=Kind, widget=HiddenInput())

    def __init__(self, stored: StoredGame, position: int | None = None, **options: Any) -> None:
        super().__init__(stored, **options)
        self.position = position
        self.rules, self.players, self.seating = self.game.rules, len(self.game.players), self.game.seating

    def check_ticket(self) -> None:
        (check_next_round if self.position is None else check_change)(self.stored, self.ticket)
        check_not_deleted(self.stored)

    def round(self) -> Round:
        """Return the entry that the valid fields describe. The engine has yet to check it as a whole."""
        raise NotImplementedError


def _marriage(form: "DealForm", field: Field) -> None:
    if field.data is not None and form.chosen_kind in (Kind.PLAYED, Kind.CALLED) and form.has_bidder:
        with at_field():
            check_marriages({field.name: field.data}, form.rules, form.players, form.out)


class DealForm(EntryForm):
    """The fields that every deal has: the dealer, the bidder, the bid and the marriages."""

    dealer = PickField(_l("Dealer"), [a_seat])
    bidder = WholeField()
    bid = WholeField(_l("Bid"))
    other_bid = WholeField()  # A bid that has no button. It overrides `bid`.
    dark = FlagField()
    hearts = PickField(validators=[_marriage])
    diamonds = PickField(validators=[_marriage])
    clubs = PickField(validators=[_marriage])
    spades = PickField(validators=[_marriage])
    aces = PickField(validators=[_marriage])

    def __init__(self, stored: StoredGame, position: int | None = None, due: int | None = None, **options: Any) -> None:
        """Set up the form. `due` is the dealer if the form names none, and by default follows the rotation."""
        super().__init__(stored, position, **options)
        if due is None:
            due = (
                self.game.dealer
                if position in (None, len(self.game.rounds))
                else self.game.dealer_at(max(0, position or 0))
            )
        self.dealer.offer(dict(enumerate(self.game.players)))
        self.dealing: int = self.dealer.data if self.dealer.data in range(self.players) else due
        self.out = self.seating.out(self.dealing)
        if self.dealer.data is None:
            self.dealer.data = due

    def validate_bidder(self, field: Field) -> None:
        if not self.has_bidder:
            return
        if field.data is None:
            raise ValidationError(_("Choose who won the bidding."))
        with at_field():
            check_seat(field.data, self.players, self.out)

    def validate_bid(self, field: Field) -> None:
        if not self.other_bid.typed:
            self._check_bid(field.data)

    def validate_other_bid(self, field: Field) -> None:
        if field.data is not None:
            self._check_bid(field.data)

    def _check_bid(self, bid: int | None) -> None:
        if not self.has_bidder:
            return
        if bid is None:
            raise ValidationError(_("Choose the bid."))
        with at_field():
            check_bid(bid, self.rules)

    @property
    def chosen_kind(self) -> Kind:
        return Kind(self.kind.data or Kind.PLAYED)

    @property
    def has_bidder(self) -> bool:
        return self.chosen_kind is not Kind.REDEAL

    @property
    def chosen_bid(self) -> Any:
        return self.bid.data if self.other_bid.data is None else self.other_bid.data

    @property
    def chosen_marriages(self) -> dict[str, int]:
        return {name: self[name].data for name in MARRIAGES if self[name].data is not None}

    @property
    def marriages(self) -> Mapping[str, int]:
        return marriages_in_play(self.rules)

    @property
    def talon_scores(self) -> bool:
        return talon_scores(self.rules)
