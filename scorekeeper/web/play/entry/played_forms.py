"""The form for a round by its card points, a concession or a redeal, and the form for its draft."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, assert_never
from urllib.parse import parse_qsl, urlencode

from flask import request
from wtforms import Field

from scorekeeper.scoring import Called, Conceded, Played, Redeal, Refusal, Round, Talon
from scorekeeper.scoring.draft import Draft, Seen
from scorekeeper.scoring.hints import sounds_called
from scorekeeper.scoring.points import as_called
from scorekeeper.scoring.rounds import DECK, SUITS, Kind, talon_count, whole_deck_counts
from scorekeeper.scoring.validity import check_round, check_side, check_talon, derive_cards
from scorekeeper.storage.games.conflicts import Clash, check_draft

from ...common.fields import ButtonField, ChoiceField, CodeField, SeatList, WholeField, at_field
from ...common.i18n import _
from ..sheet.wording import draft_line
from .deal_forms import DealForm

COMMON_BIDS = {
    5: (100, 105, 110, 115, 120, 130, 140, 150, 160, 180),
    10: (100, 110, 120, 130, 140, 150, 160, 170, 180, 200),
}


def _talon(form: "RoundForm", field: Field) -> None:
    if field.data and form.chosen_kind is Kind.PLAYED:
        with at_field():
            check_talon(Talon(**{field.name.removeprefix("talon_"): field.data}), form.seating)


class RoundForm(DealForm):
    """The form for card points. The button that is pressed sets `kind`, which decides the required fields."""

    cards = SeatList(WholeField())
    talon_aces = WholeField(validators=[_talon])
    talon_cards = WholeField(validators=[_talon])
    talon_marriage = ChoiceField(words=list(SUITS))
    as_called = ButtonField()  # Saves nothing, and leads to the called form.
    seen = CodeField()  # The round in progress that the form was filled in from, as a query string.

    @property
    def seen_draft(self) -> Seen | None:
        return dict(parse_qsl(self.seen.typed)) if "seen" in request.form else None

    def take_as_seen(self, draft: Draft | None) -> None:
        self.seen.data, self.seen.raw_data = urlencode(draft.texts if draft else {}), None

    def explain(self, refusal: Refusal) -> str:
        if isinstance(refusal, Clash) and (theirs := self.stored.current_draft):
            self.take_as_seen(theirs)
            return _(
                "Another phone has: %(draft)s. Check yours, and save again.",
                draft=draft_line(theirs, self.game.players),
            )
        return super().explain(refusal)

    def round(self) -> Round:
        kind, bidder, bid = self.chosen_kind, self["bidder"].data, self.chosen_bid
        match kind:
            case Kind.PLAYED:
                return self.played()
            case Kind.CONCEDED:
                return Conceded(dealer=self.dealing, bidder=bidder, bid=bid, dark=bool(self.dark.data))
            case Kind.REDEAL:
                return Redeal(dealer=self.dealing)
            case Kind.CALLED | Kind.ADJUSTMENT:
                raise TypeError("These have forms of their own.")
            case _:
                assert_never(kind)

    def played(self) -> Played:
        """Return the played round, with the blank pile worked out from the others."""
        for side, pile in enumerate(self.cards.data):
            if pile is not None:
                check_side(side, self.seating)
        talon = Talon(
            aces=self.talon_aces.data or 0, cards=self.talon_cards.data or 0, marriage=self.talon_marriage.data
        )
        return Played(
            dealer=self.dealing,
            bidder=self["bidder"].data,
            bid=self.chosen_bid,
            cards=derive_cards(self.cards.data[: self.seating.sides], self.dealing, self.rules, self.seating),
            marriages=self.chosen_marriages,
            dark=bool(self.dark.data),
            talon=None if talon == Talon() else talon,
        )

    def called_fields(self) -> dict[str, Any]:
        """Return what was typed, as fields of the called form. Complete card points are converted to scores."""
        bidding = None if self.bidder.data is None else self.seating.side(self.bidder.data)
        scores = {side: pile.typed for side, pile in enumerate(self.cards) if side != bidding}
        fields = {name: self[name].typed for name in ("bidder", "dark", *self.marriages)}
        fields["bid"] = self.other_bid.typed or self.bid.typed
        called = self._converted()
        if called:
            scores = {side: str(score) for side, score in enumerate(called.scores) if score is not None}
        if self.position is None:
            fields["revision"] = self.revision.typed  # So that Back, after saving, leads to a form that is stale.
        else:
            fields |= {"dealer": str(self.dealing), "made": str(called.made).lower() if called else ""}
        fields |= {f"scores-{side}": score for side, score in scores.items()}
        return {name: text[:40] for name, text in fields.items() if text}

    def _converted(self) -> Called | None:
        if self.bidder.data is not None and self.chosen_bid is not None:
            with suppress(Refusal):
                round = self.played()
                check_round(round, self.rules, self.seating)
                if self.position is not None or not sounds_called(round, self.game):
                    return as_called(round, self.rules, self.seating)
        return None

    # What the page lays out.

    @property
    def common_bids(self) -> tuple[int, ...]:
        return COMMON_BIDS[self.rules.bid_step]

    @property
    def uncommon_bid(self) -> str:
        """Return the text for the "other bid" field, which holds any bid that has no button."""
        return self.other_bid.typed or ("" if self.bid.data in self.common_bids else self.bid.typed)

    @property
    def deck(self) -> int | None:
        """Return the sum of all piles, or None if the rules leave it open. With a known sum, one pile may be blank."""
        return DECK if whole_deck_counts(self.rules, self.seating) else None

    @property
    def talon_field(self) -> Field | None:
        """Return the field for the talon's cards or aces, or None if the rules count neither."""
        return {"cards": self.talon_cards, "aces": self.talon_aces, None: None}[talon_count(self.rules)]


class DraftForm(RoundForm):
    """The round form as "Save the bid" posts it, when any field may still be blank."""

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
        talon: dict[str, Any] = {
            each.name: each.data for each in (self.talon_aces, self.talon_cards, self.talon_marriage)
        }
        draft = Draft(bidder=self["bidder"].data, bid=self.chosen_bid, marriages=self.chosen_marriages, dark=dark)
        return replace(draft, **talon) if self.seating.dealer_sits_out else draft
