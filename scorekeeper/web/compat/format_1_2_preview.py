"""What saving an entry would do, for pages from before the twin, which ask at every tap."""

from dataclasses import dataclass, field, replace

from ...scoring import Game, Played
from ...scoring.draft import Draft
from ...scoring.engine import replay_valid
from ...scoring.hints import bid_hints, count_hints
from ...scoring.points import bid_made, bidders_points
from ..display import wording
from ..display.i18n import _, say
from ..display.reasons import number


@dataclass
class Preview:
    title: str
    totals: list[str]
    message: str = ""
    hints: list[str] = field(default_factory=list)
    wrong: bool = False


def of_draft(game: Game, draft: Draft | None) -> Preview:
    """Before the cards are counted. `game` holds the rounds before this one."""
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


def of_round(game: Game, draft: Draft | None, round: Played, derived: int | None) -> Preview:
    """`round` is checked, and `derived` is the seat whose card points were worked out from the others'."""
    shown = of_draft(game, draft)
    after = replay_valid(replace(game, rounds=(*game.rounds, round)))
    said = [_outcome(round, game), *wording.events(after.rows[-1], after)]
    if after.winners and after.rows[-1].counted:
        said.append(_("Saving ends the game: %(result)s.", result=wording.headline(after)))
    return Preview(
        title=shown.title,
        totals=[f"{old} → {number(new)}" for old, new in zip(shown.totals, after.totals, strict=True)],
        message=" ".join(said),
        hints=[*shown.hints, *map(say, count_hints(round, game.rules, derived))],
    )


def of_error(game: Game, draft: Draft | None, message: str) -> Preview:
    return replace(of_draft(game, draft), message=message, hints=[], wrong=True)


def _outcome(round: Played, game: Game) -> str:
    values = {"name": game.players[round.bidder], "taken": bidders_points(round, game.rules), "bid": round.bid}
    if bid_made(round, game.rules):
        return _("%(name)s has %(taken)s of %(bid)s: made.", **values)
    return _("%(name)s has %(taken)s of %(bid)s: failed.", **values)
