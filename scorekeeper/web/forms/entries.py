"""The forms for one entry of the sheet: a round or an adjustment."""

from collections.abc import Mapping
from typing import Any, assert_never

from flask import request
from wtforms import Field, ValidationError
from wtforms.validators import InputRequired
from wtforms.widgets import HiddenInput

from ...scoring import Adjustment, Conceded, Played, Redeal, Round, Talon
from ...scoring.draft import Draft
from ...scoring.engine import is_golden
from ...scoring.rounds import (
    DECK,
    MARRIAGES,
    SUITS,
    Kind,
    check_bid,
    check_marriages,
    check_points,
    check_seat,
    check_talon,
    derive_cards,
    marriages_in_play,
    sitting_out,
    talon_count,
    whole_deck_counts,
)
from ...scoring.text import MAX_NOTE
from ...storage.conflicts import check_change, check_draft, check_next_round
from ...storage.models import StoredGame
from ..display.i18n import _, _l
from .base import RevisionForm, a_seat
from .fields import ButtonField, ChoiceField, FlagField, PickField, SeatList, TextField, WholeField, at_field

COMMON_BIDS = {
    5: (100, 105, 110, 115, 120, 130, 140, 150, 160, 180),
    10: (100, 110, 120, 130, 140, 150, 160, 170, 180, 200),
}
GOLDEN_BID = 120


class EntryForm(RevisionForm):
    """For the entry at `position`, or with none for the next one."""

    kind = ChoiceField(words=list(Kind), coerce=Kind, widget=HiddenInput())

    def __init__(self, stored: StoredGame, position: int | None = None, **options: Any) -> None:
        super().__init__(stored, **options)
        self.position = position
        self.rules, self.players = self.game.rules, len(self.game.players)

    def check_ticket(self) -> None:
        (check_next_round if self.position is None else check_change)(self.stored, self.ticket)

    def round(self) -> Round:
        """What a form with valid fields holds. The engine has not checked it as a whole yet."""
        raise NotImplementedError


class AdjustmentForm(EntryForm):
    seat = PickField(_l("Player"), [InputRequired(_l("Choose whose total to adjust.")), a_seat])
    points = WholeField(_l("Points, such as −120 or 50"), [InputRequired(_l("Enter the points to add or take away."))])
    note = TextField(_l("Note (optional)"), most=MAX_NOTE)

    def __init__(self, stored: StoredGame, position: int | None = None, **options: Any) -> None:
        super().__init__(stored, position, **options)
        self.seat.offer(dict(enumerate(self.game.players)))

    def validate_points(self, field: Field) -> None:
        with at_field():
            check_points(field.data)

    def round(self) -> Adjustment:
        return Adjustment(seat=self["seat"].data, points=self["points"].data, note=self.note.data or "")


def _marriage(form: "RoundForm", field: Field) -> None:
    if field.data is not None and form.chosen_kind is Kind.PLAYED and form.has_bidder:
        with at_field():
            check_marriages({field.name: field.data}, form.rules, form.players, form.out)


def _talon(form: "RoundForm", field: Field) -> None:
    if field.data and form.chosen_kind is Kind.PLAYED and form.complete:
        with at_field():
            check_talon(Talon(**{field.name.removeprefix("talon_"): field.data}), form.players)


class RoundForm(EntryForm):
    """Its buttons choose the kind, which decides the fields that are needed."""

    dealer = PickField(_l("Dealer"), [a_seat])
    bidder = WholeField()
    bid = WholeField()
    other_bid = WholeField()  # A bid that has no button. It goes before `bid`.
    dark = FlagField()
    cards = SeatList(WholeField())
    hearts = WholeField(validators=[_marriage])
    diamonds = WholeField(validators=[_marriage])
    clubs = WholeField(validators=[_marriage])
    spades = WholeField(validators=[_marriage])
    aces = WholeField(validators=[_marriage])
    talon_aces = WholeField(validators=[_talon])
    talon_cards = WholeField(validators=[_talon])
    talon_marriage = ChoiceField(words=list(SUITS))

    def __init__(self, stored: StoredGame, position: int | None = None, due: int | None = None, **options: Any) -> None:
        """`due` deals unless the form names another; by default it is whoever the rotation gives."""
        super().__init__(stored, position, **options)
        if due is None:
            due = self.game.dealer if position is None else self.game.dealer_at(max(0, position))
        self.dealer.offer(dict(enumerate(self.game.players)))
        self.dealing: int = self.dealer.data if self.dealer.data in range(self.players) else due
        self.out = sitting_out(self.dealing, self.players)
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
    def complete(self) -> bool:
        """Whether valid fields are enough for `round`."""
        return True

    def round(self) -> Round:
        kind, bidder, bid = self.chosen_kind, self["bidder"].data, self._bid
        match kind:
            case Kind.PLAYED:
                return self.played()
            case Kind.CONCEDED:
                return Conceded(dealer=self.dealing, bidder=bidder, bid=bid, dark=bool(self.dark.data))
            case Kind.REDEAL:
                return Redeal(dealer=self.dealing)
            case Kind.ADJUSTMENT:
                raise TypeError("An adjustment has a form of its own.")
            case _:
                assert_never(kind)

    def played(self) -> Played:
        """With the blank pile worked out from the others."""
        for seat, pile in enumerate(self.cards.data):
            if pile is not None:
                check_seat(seat, self.players)
        talon = Talon(
            aces=self.talon_aces.data or 0, cards=self.talon_cards.data or 0, marriage=self.talon_marriage.data
        )
        return Played(
            dealer=self.dealing,
            bidder=self["bidder"].data,
            bid=self._bid,
            cards=derive_cards(self.cards.data[: self.players], self.dealing, self.rules),
            marriages=self._marriages,
            dark=bool(self.dark.data),
            talon=None if talon == Talon() else talon,
        )

    @property
    def _bid(self) -> Any:
        return self.bid.data if self.other_bid.data is None else self.other_bid.data

    @property
    def _marriages(self) -> dict[str, int]:
        return {name: self[name].data for name in MARRIAGES if self[name].data is not None}

    # What the page lays out.

    @property
    def common_bids(self) -> tuple[int, ...]:
        return COMMON_BIDS[self.rules.bid_step]

    @property
    def uncommon_bid(self) -> str:
        """What belongs in the field for a bid that has no button."""
        return self.other_bid.typed or ("" if self.bid.data in self.common_bids else self.bid.typed)

    @property
    def marriages(self) -> Mapping[str, int]:
        return marriages_in_play(self.rules)

    @property
    def deck(self) -> int | None:
        """What the piles add up to, if that is known. Then one may be left blank."""
        return DECK if whole_deck_counts(self.rules, self.players) else None

    @property
    def talon_field(self) -> Field | None:
        """Where the dealer of four enters what the talon held, if they score it."""
        return {"cards": self.talon_cards, "aces": self.talon_aces, None: None}[talon_count(self.rules)]

    @property
    def crowded(self) -> bool:
        return self.out is not None or self.rules.ace_marriage or self.rules.dark_bid


class DraftForm(RoundForm):
    """The same fields before the cards are counted, when any may still be blank."""

    clear = ButtonField()

    def check_ticket(self) -> None:
        check_draft(self.stored, self.ticket)

    def _check_bid(self, bid: int | None) -> None:
        if bid is not None:
            super()._check_bid(bid)

    @property
    def chosen_kind(self) -> Kind:
        return Kind.PLAYED

    @property
    def has_bidder(self) -> bool:
        return self.bidder.data is not None and not self.clear.pressed

    def draft(self) -> Draft | None:
        if not self.has_bidder:
            return None
        dark = bool(self.dark.data and self.rules.dark_bid)
        return Draft(bidder=self["bidder"].data, bid=self._bid, marriages=self._marriages, dark=dark)

    @property
    def blank_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if seat != self.out and self.cards[seat].data is None]

    @property
    def complete(self) -> bool:
        return self.has_bidder and self._bid is not None and len(self.blank_seats) <= bool(self.deck)


class PreviewForm(DraftForm):
    """It reads the address, and changes nothing."""

    class Meta:
        csrf = False

    def __init__(self, stored: StoredGame) -> None:
        super().__init__(stored, formdata=request.args)

    def check_ticket(self) -> None:
        """It has none."""


def posted_entry(stored: StoredGame, position: int | None = None, due: int | None = None) -> EntryForm:
    """One address takes both forms."""
    if Kind.ADJUSTMENT in request.form.getlist("kind"):
        return AdjustmentForm(stored, position)
    return RoundForm(stored, position, due)


def next_round(stored: StoredGame, bidder: int | None = None) -> RoundForm:
    """Filled in with the round in progress, and with `bidder` if one was tapped."""
    game, draft = stored.game, stored.current_draft
    data: dict[str, Any] = {"bid": GOLDEN_BID if is_golden(game, game.number_at(len(game.rounds))) else None}
    if draft:
        data = {"bidder": draft.bidder, "bid": draft.bid, "dark": draft.dark, **draft.marriages}
    return RoundForm(stored, formdata=None, data=data if bidder is None else data | {"bidder": bidder})


def correction(stored: StoredGame, position: int) -> EntryForm:
    """Filled in with the entry at `position`."""
    game = stored.game
    round = game.rounds[position]
    match round:
        case Played():
            # The bidder's pile is left to be derived again, so that correcting an opponent's is one change.
            derived = round.bidder if whole_deck_counts(game.rules, len(game.players)) else None
            talon = round.talon or Talon()
            data = {
                "bidder": round.bidder,
                "bid": round.bid,
                "dark": round.dark,
                **round.marriages,
                "cards": [None if seat == derived else each for seat, each in enumerate(round.cards)],
                "talon_aces": talon.aces or None,
                "talon_cards": talon.cards or None,
                "talon_marriage": talon.marriage,
            }
            return RoundForm(stored, position, round.dealer, data=data, kind=round.kind)
        case Conceded() | Redeal():
            return RoundForm(stored, position, round.dealer, obj=round)
        case Adjustment():
            return AdjustmentForm(stored, position, obj=round)
        case _:
            assert_never(round)
