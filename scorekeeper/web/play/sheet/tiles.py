"""Each side's tile: the total, and the counts that matter under these rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.scoring import Game, Rules, Sheet, Standing
from scorekeeper.scoring.needs import REACH, bid_to_win
from scorekeeper.scoring.setting import STRIKES

from ...common.i18n import _
from .reasons import number


@dataclass(frozen=True)
class Mark:
    label: str
    used: int | None = None
    """Shown as dots, out of `most`."""
    most: int = STRIKES


@dataclass(frozen=True)
class Tile:
    name: str
    total: int | None
    gold: bool
    marks: list[Mark]
    deals: str | None


def tiles(sheet: Sheet, playing: bool, tally: Sequence[str] = ()) -> Iterator[Tile]:
    """Yield each side's tile. On a result, `tally` has a line for each."""
    game, rules = sheet.game, sheet.game.rules
    for side, name in enumerate(game.side_names):
        standing = sheet.standing[side]
        if playing:
            held = rules.holds_back(standing.total)
            bid = side != game.seating.out(game.dealer) and bid_to_win(sheet, side)
            wins = [Mark(_("bid %(bid)s to win", bid=bid))] if bid and bid <= REACH else []
            deals = _deals(game) if side == game.seating.side(game.dealer) else None
            yield Tile(name, standing.total, held, [*wins, *_marks(standing, rules)], deals)
        else:
            won = side in sheet.winners
            marks = [Mark(tally[side])] if tally else [Mark("★ " + _("the win"))] if won else []
            yield Tile(name, sheet.totals[side], won, marks, None)


def _deals(game: Game) -> str:
    if game.pairs:
        return _("%(name)s deals", name=game.players[game.dealer])
    return _("deals")


def digits(sheet: Sheet) -> int:
    """Return how many characters the widest total has, for the style sheet to fit them all at one size."""
    return max(3, *(len(number(total)) for total in sheet.totals))


def _marks(standing: Standing, rules: Rules) -> Iterator[Mark]:
    if standing.barrel_rounds is not None:
        yield Mark(_("barrel"), standing.barrel_rounds if rules.barrel_rounds else None, rules.barrel_rounds)
    elif rules.holds_back(standing.total):
        yield Mark(_("locked"))
    if standing.zeros and rules.zeros != "off":
        yield Mark(_("zeros"), standing.zeros, rules.zeros_limit)
    if standing.falls % STRIKES and rules.barrel and rules.barrel_third_fall:
        yield Mark(_("falls"), standing.falls % STRIKES)
    if standing.concessions % STRIKES and rules.concession_penalty:
        yield Mark(_("concessions"), standing.concessions % STRIKES)
    if standing.concessions and rules.concession_pay == "bomb":
        yield Mark(_("bombs: %(count)s", count=standing.concessions))
