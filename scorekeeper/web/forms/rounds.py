"""The form for one entry of the sheet."""

from collections.abc import Mapping
from typing import Any

from ...scoring import Adjustment, Conceded, Game, Played, Redeal, Refusal, Round, Talon
from ...scoring.engine import is_golden
from ...scoring.facts import KINDS, round_facts
from ...scoring.rounds import (
    MARRIAGES,
    SUITS,
    check_bid,
    check_marriages,
    check_seat,
    derive_cards,
    marriages_in_play,
    sitting_out,
    whole_deck_counts,
)
from ...scoring.text import MAX_NOTE, clean_text
from ...storage.games import Draft
from .fields import Form, flag, one_of, required, whole

COMMON_BIDS = {
    5: (100, 105, 110, 115, 120, 130, 140, 150, 160, 180),
    10: (100, 110, 120, 130, 140, 150, 160, 170, 180, 200),
}
GOLDEN_BID = 120

_PARSERS = {
    "kind": one_of(list(KINDS.values())),
    **dict.fromkeys(("dealer", "bidder", "bid", "other_bid", "talon_aces", "talon_cards", "seat", "points"), whole),
    **dict.fromkeys((f"cards-{seat}" for seat in range(4)), whole),
    **dict.fromkeys(MARRIAGES, whole),
    "talon_marriage": one_of(SUITS),
    "dark": flag,
    "note": lambda text: clean_text(text, MAX_NOTE),
}


class RoundForm(Form):
    """`dealer` deals unless the form names another."""

    def __init__(self, game: Game, dealer: int, typed: Mapping[str, Any] | None = None) -> None:
        super().__init__(_PARSERS, typed)
        self.game, self.rules, self.players = game, game.rules, len(game.players)
        named = self["dealer"].data
        self.dealer: int = named if named in range(self.players) else dealer
        self.out = sitting_out(self.dealer, self.players)

    @classmethod
    def for_next_round(cls, game: Game, draft: Draft | None, bidder: int | None = None) -> "RoundForm":
        typed: dict[str, Any] = {"bid": GOLDEN_BID if is_golden(game, game.number_at(len(game.rounds))) else None}
        if draft:
            typed = {"bidder": draft.bidder, "bid": draft.bid, "dark": draft.dark or None, **draft.marriages}
        return cls(game, game.dealer, typed if bidder is None else typed | {"bidder": bidder})

    @classmethod
    def for_correction(cls, game: Game, position: int) -> "RoundForm":
        typed = round_facts(game.rounds[position])
        # The bidder's pile is left to be derived again, so that correcting an opponent's is one change.
        derived = typed.get("bidder") if whole_deck_counts(game.rules, len(game.players)) else None
        cards = {f"cards-{seat}": each for seat, each in enumerate(typed.pop("cards", ())) if seat != derived}
        talon = {f"talon_{name}": value for name, value in typed.pop("talon", {}).items()}
        marriages = typed.pop("marriages", {})
        return cls(game, game.dealer_at(position), typed | cards | talon | marriages)

    @property
    def common_bids(self) -> tuple[int, ...]:
        return COMMON_BIDS[self.rules.bid_step]

    @property
    def other_bid(self) -> str:
        """What belongs in the field for a bid that has no button."""
        bid = self["bid"]
        return str(self["other_bid"].typed or ("" if bid.data in self.common_bids else bid.typed))

    @property
    def marriages(self) -> Mapping[str, int]:
        return marriages_in_play(self.rules)

    @property
    def derives(self) -> bool:
        return whole_deck_counts(self.rules, self.players)

    @property
    def blank_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if seat != self.out and self[f"cards-{seat}"].data is None]

    def draft(self) -> Draft | None:
        """What is known before the cards are counted; None until there is a bidder."""
        values = self.values()
        if values["bidder"] is None:
            return None
        draft = Draft(values["bidder"], _bid(values), _marriages(values), bool(values["dark"] and self.rules.dark_bid))
        check_seat(draft.bidder, self.players, self.out)
        if draft.bid is not None:
            check_bid(draft.bid, self.rules)
        check_marriages(draft.marriages, self.rules, self.players, self.out)
        return draft

    def round(self) -> Round:
        """The entry as typed, with any derived card points. It is not checked yet."""
        values = self.values()
        if values["kind"] == "adjustment":
            return Adjustment(
                seat=required(values["seat"], Refusal("Choose whose total to adjust.")),
                points=required(values["points"], Refusal("Enter the points to add or take away.")),
                note=values["note"] or "",
            )
        dealer = self.dealer if values["dealer"] is None else values["dealer"]
        if values["kind"] == "redeal":
            return Redeal(dealer=dealer)
        bidder = required(values["bidder"], Refusal("Choose who won the bidding."))
        bid = required(_bid(values), Refusal("Choose the bid."))
        if values["kind"] == "conceded":
            return Conceded(dealer=dealer, bidder=bidder, bid=bid, dark=bool(values["dark"]))
        for seat in range(self.players, 4):
            if values[f"cards-{seat}"] is not None:
                check_seat(seat, self.players)
        talon = Talon(
            aces=values["talon_aces"] or 0, cards=values["talon_cards"] or 0, marriage=values["talon_marriage"]
        )
        return Played(
            dealer=dealer,
            bidder=bidder,
            bid=bid,
            cards=derive_cards([values[f"cards-{seat}"] for seat in range(self.players)], dealer, self.rules),
            marriages=_marriages(values),
            dark=bool(values["dark"]),
            talon=None if talon == Talon() else talon,
        )


def _bid(values: Mapping[str, Any]) -> int | None:
    bid: int | None = values["bid"] if values["other_bid"] is None else values["other_bid"]
    return bid


def _marriages(values: Mapping[str, Any]) -> dict[str, int]:
    return {name: values[name] for name in MARRIAGES if values[name] is not None}
