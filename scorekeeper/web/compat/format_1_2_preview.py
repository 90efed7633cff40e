"""`/preview`, which the game pages of formats 1 and 2 ask at every tap, since they cannot score a round themselves."""

from dataclasses import asdict, dataclass, field, replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...scoring import Game, Played, edits
from ...scoring.draft import Draft
from ...scoring.engine import replay_valid
from ...scoring.hints import bid_hints, count_hints
from ...scoring.points import bid_made, bidders_points
from ...scoring.validity import check_round
from ...storage.models import StoredGame
from ..display import wording
from ..display.i18n import _, say
from ..display.reasons import number
from ..forms.played import DraftForm
from ..guards import access

blueprint = Blueprint("format_1_2_preview", __name__)


class PreviewForm(DraftForm):
    """The round form's fields, read from the query string."""

    class Meta:
        csrf = False

    def __init__(self, stored: StoredGame) -> None:
        super().__init__(stored, formdata=request.args)

    def check_ticket(self) -> None:
        """A preview changes nothing, so it cannot be stale."""


@blueprint.get("/games/<key:code>/preview")
def show(code: str) -> ResponseReturnValue:
    """Preview the round in the query string. `position` counts the entries before it, by default all."""
    form = PreviewForm(access.member_game(code))
    rounds = form.game.rounds
    game = replace(edits.reopen(form.game), rounds=rounds[: max(0, request.args.get("position", len(rounds), int))])
    draft = None
    if form.validate():
        draft = form.draft()
        if not form.complete:
            return asdict(_of_draft(game, draft))
        with form.refusals():
            round = form.played()
            check_round(round, game.rules, game.seating)
            return asdict(_of_round(game, draft, round, next(iter(form.blank_piles), None)))
    return asdict(_of_error(game, draft, form.first_error or ""))


@dataclass
class Preview:
    title: str
    totals: list[str]
    message: str = ""
    hints: list[str] = field(default_factory=list)
    wrong: bool = False


def _of_draft(game: Game, draft: Draft | None) -> Preview:
    """Preview a round whose cards are not counted yet. `game` holds the rounds before this one."""
    sheet = replay_valid(game)
    totals = list(map(number, sheet.totals))
    if draft is None:
        title = wording.round_title(game.number_at(len(game.rounds)), game.rules)
        return Preview(title, totals, _("Choose who won the bidding."))
    symbols = [wording.symbol(name) for name, seat in draft.marriages.items() if seat == draft.bidder]
    title = " ".join([wording.draft_title(draft, game.players), *symbols])
    if draft.bid is None:
        return Preview(title, totals, _("Choose the bid."))
    hints = list(map(say, bid_hints(sheet, draft.bidder, draft.bid, draft.dark)))
    return Preview(title, totals, _("After the last trick, enter the card points."), hints)


def _of_round(game: Game, draft: Draft | None, round: Played, derived: int | None) -> Preview:
    """Preview a checked round. `derived` is the seat whose card points were worked out from the others'."""
    shown = _of_draft(game, draft)
    after = replay_valid(replace(game, rounds=(*game.rounds, round)))
    said = [_outcome(round, game), *wording.events(after.rows[-1], after)]
    if after.winners and after.rows[-1].counted:
        said.append(_("Saving ends the game: %(result)s.", result=wording.headline(after)))
    return Preview(
        title=shown.title,
        totals=[f"{old} → {number(new)}" for old, new in zip(shown.totals, after.totals, strict=True)],
        message=" ".join(said),
        hints=[*shown.hints, *map(say, count_hints(round, game, derived))],
    )


def _of_error(game: Game, draft: Draft | None, message: str) -> Preview:
    return replace(_of_draft(game, draft), message=message, hints=[], wrong=True)


def _outcome(round: Played, game: Game) -> str:
    values = {"name": game.players[round.bidder], "taken": bidders_points(round, game.rules), "bid": round.bid}
    if bid_made(round, game.rules):
        return _("%(name)s has %(taken)s of %(bid)s: made.", **values)
    return _("%(name)s has %(taken)s of %(bid)s: failed.", **values)
