"""The forms for an adjustment and a round's note, and the functions that choose and fill in the form for an entry."""

from typing import Any, assert_never

from flask import request
from wtforms import Field
from wtforms.validators import InputRequired

from scorekeeper.scoring import Adjustment, Called, Conceded, Played, Redeal, Sheet, Talon
from scorekeeper.scoring.rounds import Kind, dealer_of, whole_deck_counts
from scorekeeper.scoring.text import MAX_NOTE
from scorekeeper.scoring.validity import check_points
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import AnyRevisionForm, a_seat
from ...common.fields import PickField, TextField, WholeField, at_field
from ...common.i18n import _l
from .called_forms import CalledForm
from .deal_forms import EntryForm
from .played_forms import RoundForm

GOLDEN_BID = 120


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


class NoteForm(AnyRevisionForm):
    note = TextField(_l("Note"), most=MAX_NOTE)


def posted_entry(stored: StoredGame, position: int | None = None, due: int | None = None) -> EntryForm:
    """Return the form for the kind of entry that was posted."""
    if Kind.ADJUSTMENT in request.form.getlist("kind"):
        return AdjustmentForm(stored, position)
    return (CalledForm if Kind.CALLED in request.form.getlist("kind") else RoundForm)(stored, position, due)


def posted_correction(stored: StoredGame, position: int) -> EntryForm:
    """Return the posted form that corrects an entry. The entry keeps its dealer unless the form names another."""
    return posted_entry(stored, position, next(map(dealer_of, stored.game.rounds[position : position + 1]), None))


def switched(stored: StoredGame, position: int | None = None, kind: str | None = Kind.CALLED) -> EntryForm | None:
    """Return the called or the played form, filled in from the query string. Return None for any other `kind`."""
    if kind not in (Kind.CALLED, Kind.PLAYED):
        return None
    form = (CalledForm if kind == Kind.CALLED else RoundForm)(stored, position, formdata=request.args)
    if position is not None or form.ticket.revision is None:
        form.catch_up()
    return form


def next_round(stored: StoredGame, sheet: Sheet, bidder: int | None = None) -> RoundForm:
    """Return the next round's form, filled in with the round in progress, and with `bidder` if one was tapped."""
    draft = stored.current_draft
    data: dict[str, Any] = draft.fields if draft else {"bid": GOLDEN_BID if sheet.golden else None}
    form = RoundForm(stored, formdata=None, data=data if bidder is None else data | {"bidder": bidder})
    form.take_as_seen(draft)
    return form


def correction(stored: StoredGame, position: int) -> EntryForm:
    """Return the form for correcting the entry at `position`, filled in with it."""
    game = stored.game
    round = game.rounds[position]
    match round:
        case Played():
            # The bidder's pile is left to be derived again, so that correcting an opponent's is one change.
            derived = game.seating.side(round.bidder) if whole_deck_counts(game.rules, game.seating) else None
            talon = round.talon or Talon()
            data = {
                "bidder": round.bidder,
                "bid": round.bid,
                "dark": round.dark,
                **round.marriages,
                "cards": [None if side == derived else each for side, each in enumerate(round.cards)],
                "talon_aces": talon.aces or None,
                "talon_cards": talon.cards or None,
                "talon_marriage": talon.marriage,
            }
            return RoundForm(stored, position, round.dealer, data=data, kind=round.kind)
        case Called():
            return CalledForm(stored, position, round.dealer, data=vars(round) | dict(round.marriages))
        case Conceded() | Redeal():
            return RoundForm(stored, position, round.dealer, obj=round)
        case Adjustment():
            return AdjustmentForm(stored, position, obj=round)
        case _:
            assert_never(round)
