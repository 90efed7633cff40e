"""What saving the entry would do, worked out while it is typed."""

from dataclasses import dataclass, field, replace

from ..scoring import Game, Played
from ..scoring.engine import replay_valid
from ..scoring.hints import bid_hints, count_hints
from ..scoring.rounds import check_round
from . import wording
from .forms.fields import BAD_INPUT
from .forms.rounds import RoundForm
from .i18n import _, say


@dataclass
class Preview:
    title: str
    totals: list[str]
    message: str = ""
    hints: list[str] = field(default_factory=list)
    wrong: bool = False


def preview(game: Game, position: int, form: RoundForm) -> Preview:
    """The entry follows the first `position` of the game's rounds."""
    earlier = replace(game, rounds=game.rounds[:position])
    before = replay_valid(earlier)
    shown = Preview(_("Round %(number)s", number=game.number_at(position)), list(map(wording.number, before.totals)))
    try:
        draft = form.draft()
        if draft is None:
            shown.message = _("Choose who won the bidding.")
            return shown
        symbols = [wording.symbol(name) for name, seat in draft.marriages.items() if seat == draft.bidder]
        shown.title = " ".join([wording.draft_title(draft, game.players), *symbols])
        if draft.bid is None:
            shown.message = _("Choose the bid.")
            return shown
        shown.hints += map(say, bid_hints(before, draft.bidder, draft.bid, draft.dark))
        blank = form.blank_seats
        if len(blank) > form.derives:
            shown.message = _("After the last trick, enter the card points.")
            return shown
        round = form.round()
        check_round(round, game.rules, len(game.players))
    except BAD_INPUT as error:
        form.refuse(error)
        return replace(shown, message=form.refusal or "", hints=[], wrong=True)
    if isinstance(round, Played):
        after = replay_valid(replace(earlier, rounds=(*earlier.rounds, round)))
        shown.totals = [f"{old} → {wording.number(new)}" for old, new in zip(shown.totals, after.totals, strict=True)]
        shown.hints += map(say, count_hints(round, blank[0] if blank else None))
        said = [_outcome(round, game), *wording.events(after.rows[-1], after)]
        if after.winners and not before.winners:
            said.append(_("Saving ends the game: %(result)s.", result=wording.headline(after, False)))
        shown.message = " ".join(said)
    return shown


def _outcome(round: Played, game: Game) -> str:
    values = {"name": game.players[round.bidder], "taken": round.points_taken(round.bidder), "bid": round.bid}
    if round.made:
        return _("%(name)s has %(taken)s of %(bid)s: made.", **values)
    return _("%(name)s has %(taken)s of %(bid)s: failed.", **values)
